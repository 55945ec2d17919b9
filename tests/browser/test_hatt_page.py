"""Hatt over Hatt in a real browser."""

import math

import pytest

from support.paths import ROOT
from support.tables import hatt


@pytest.mark.parametrize("is_phone", [False, True], ids=["mouse", "touch"])
def test_a_whole_game_with_a_capture_and_a_homecoming(page, web, is_phone):
    page.pose(is_phone)
    page.open(web)
    page.press("Hatt over Hatt")
    page.choose("[name=players]", "2")
    page.press("Variants")
    page.choose("[name=hats]", "2")
    page.choose("[name=first]", "red")
    page.wait(lambda: len(page.all(".seat")) == 2)
    page.choose('[aria-label="Blue is played by"]', "person")
    page.find(".option:has(small) > [type=checkbox]:not([name])").click()
    page.press("Start the game")

    def turn(face, source, target):
        length = int(page.find(".table[data-length]").get_attribute("data-length"))
        page.press(face)
        page.reaches(length + 1)
        if not page.all(".selected"):
            page.pick(source, is_phone)
            page.find(".selected")
        page.pick(target, is_phone)
        if target == "j1":
            page.press("Tower from j5 to j1")
        page.reaches(length + 2)

    page.press("3")
    page.reaches(1)
    page.press("Undo")
    page.reaches(0)
    turn("6", "j1", "j7")
    turn("6", "j17", "j11")
    turn("4", "j7", "j11")
    assert "j11: red over blue" in page.labels(".piles") and page.all(".height")
    assert page.text(".tower") == "Tower on j11: red over blue"
    turn("5", "j17", "j12")
    page.driver.refresh()
    turn("6", "j11", "j5")
    turn("6", "j12", "j6")
    turn("4", "j5", "j1")
    assert sorted(page.labels(".piles")) == ["j1: red; red", "j6: blue"]
    turn("2", "j6", "j4")
    turn("3", "j1", "j4")
    page.shows("Winner: Player 1", ".status")
    assert page.script("return document.documentElement.scrollWidth <= innerWidth")


def test_the_board_is_round_and_the_roll_off_the_die_and_the_ai_are_shown(page, web):
    page.pose(has_motion=True)
    ai = {"ai": {"level": "1"}}
    game = {"position": {"rules": {"gameType": "hatt", "options": {"quiet": "50"}}},
            "seats": [{"participant": "Ann"}, ai, ai, ai]}
    page.open(web, web.post("GameService/CreateGame", {"game": game, "seed": 1})["name"])
    page.shows("Roll-off won by")
    page.shows("Roll", ".turn")
    page.keys("r")
    page.find(".status .die")
    assert page.all(".target") and len(page.all(".board .field.free")) == 12
    before = page.text(".progress")
    page.record(".status")
    page.pick(page.find(".pickable:has(.target)").get_attribute("data-key"))
    page.shows("Ann to roll")
    assert "Green to move" in page.recorded()
    assert "Quiet limit" in before and len(page.all(".log li")) >= 4
    places = page.script("return [...document.querySelectorAll('.board .field')]"
                         ".map(({transform}) => transform.baseVal[0].matrix).map(m => [m.e, m.f])")
    radii = [round(math.hypot(*place), 2) for place in places]
    assert max(map(radii.count, radii)) == 52


def test_two_piles_that_reach_one_field_each_show_their_own_value(page, web):
    page.open(web, hatt(web, "j7:rbb/j1:r/j9:b/j17:b r 3"))
    page.reaches(0)
    page.press("Show move values")
    page.shows("Hat from j1 to j4", ".advice")
    for source in ("j1", "j7"):
        page.pick(source)
        listed, labels = page.script("""
            const items = [...document.querySelectorAll(".advice li")];
            const rank = items.findIndex((item) => item.dataset.move === arguments[0]);
            return [items[rank].querySelector(".value").textContent + (rank ? "" : "★"),
                    [...document.querySelectorAll(".name")].map((each) => each.textContent)]""",
                                     f"{source}-j4")
        assert f"j4 {listed}" in labels


def test_a_persons_clock_waits_for_no_playback(page, web):
    page.pose(has_motion=True)
    game = {"position": {"rules": {"gameType": "hatt", "options": {"first": "red"}}},
            "seats": [{}, *[{"ai": {"level": "1"}}] * 3], "timeControl": {"initial": "600s"}}
    name = web.post("GameService/CreateGame", {"game": game, "seed": 1})["name"]
    page.open(web, name)
    page.press("Roll")
    page.reaches(1)
    # No pause of the playback ends until the page has heard that the person is on turn again.
    page.script("""
        const {setTimeout: wait, JSON: {parse}} = window;
        const heard = new Promise((resolve) => {
          JSON.parse = (text) => {
            const {keptCount = 0, addedMoves = []} = parse(text).historyChange ?? {};
            if (keptCount + addedMoves.length === 8) resolve();
            return parse(text);
          };
        });
        window.setTimeout = (then, ms) => ms < 1000 ? heard.then(() => wait(then)) : wait(then, ms)
        """)
    page.record(".status")
    page.pick(page.find(".pickable:has(.target)").get_attribute("data-key"))
    page.reaches(8)
    assert "Yellow to roll" not in page.recorded()


def test_a_lap_is_offered_its_progress_shown_and_its_end_warned_of(page, web):
    page.open(web, hatt(web, "f2:r/j17:b r 3", lap="true"))
    page.shows("You may announce a lap")
    page.pick("c2")
    page.press("Hat from f2 to c2: announces a lap")
    page.shows("Red's lap: 3 of 52 steps")

    page.open(web, hatt(web, "k2:r/j17:b r 2 0 r+20", lap="true"))
    page.pick("j3")
    page.shows("Give up your lap?", "dialog")
    page.press("Keep the lap")
    page.pick("h2", beside=9)
    page.shows("Red's lap: 22 of 52 steps")


def test_a_board_file_as_windows_saves_it(page, web, tmp_path):
    text = (ROOT / "engine/hatt/boards/small.board").read_text()
    (tmp_path / "my.board").write_text(text.replace("\n", "\r\n"), "utf-16")
    page.open(web)
    page.press("Hatt over Hatt")
    page.choose("[name=players]", "2")
    page.wait(lambda: len(page.all(".seat")) == 2)
    page.press("Variants")
    page.find("[name=teams]").click()
    page.shows("needs four players")
    page.find("[name=teams]").click()
    page.find("[name=board]").send_keys(str(tmp_path / "my.board"))
    page.press("Start the game")
    page.game_name()
    assert len(page.all(".board .field")) == text.count("\nfield ")
