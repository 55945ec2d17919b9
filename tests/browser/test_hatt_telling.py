"""The page teaches Hatt over Hatt, and tells what happens in it."""

import json
import random
import re

import pytest

from support.hosted import long_hatt
from support.tables import AI, create, hatt, hold_timers, play, release_timers, sit

TEAMS = {"players": "4", "teams": "true"}


def news(page):
    return page.text(".log li span:last-child")


def test_the_page_says_the_aim_the_legend_the_variants_and_what_to_do(page, web):
    sit(page, web, hatt(web, "j7:r/j1:r/j17:b r 3", sweep="true", quiet="40"))
    guide = page.text(".guide")
    for words in ("The last player with a free hat wins", "A tower.", "A free zone.",
                  "A start field.", "takes every pile that it passes", "Quiet limit: 40"):
        assert words in guide
    assert "lap" not in guide and len(page.all(".legend svg")) == 9
    assert "Choose a pile, and then a ring." in page.text(".turn")
    page.press("How to play")
    page.wait(lambda: page.script("return localStorage['guide hatt']") == "false")
    page.driver.refresh()
    page.game_name()
    assert "A tower." not in page.text(".guide")
    page.press("Help")
    page.shows("A tower.", ".guide")


@pytest.mark.parametrize("start, options, actions, told", [
    ("j7:r/j9:br/j17:b r", {}, ["2", "j7-j9"],
     "Red rolled 2 and moved a hat from j7 to j9. Took 1 blue hat and 1 red hat."),
    ("j4:rrbb/j17:b r", {}, ["3", "j4-j1"],
     "Red rolled 3 and moved a tower home from j4. Brought 2 blue hats home, out of the game."
     " Freed 1 red hat."),
    ("j7:r/j8:b/j10:b,b/j17:b r", {"sweep": "true"}, ["3", "j7-j10"],
     "Red rolled 3 and moved a hat from j7 to j10. Took 3 blue hats."),
    ("j11:r/j13:b,g/j17:b r", {"players": "3"}, ["2", "j11-j13"],
     "Red rolled 2 and moved a hat from j11 to j13. Took 1 green hat."
     " No free hat is left for green."),
    ("k2:r/j17:b r - 0 r+50", {"lap": "true", "hats": "3"}, ["2", "k2-h2"],
     "Red rolled 2 and moved a hat from k2 to h2. Freed 2 red hats. Completed the lap."),
], ids=["capture", "home", "sweep", "protected", "lap"])
def test_a_turn_is_told_in_words(page, web, start, options, actions, told):
    sit(page, web, hatt(web, start, moves=actions, **options))
    assert news(page) == told


def test_the_ais_turns_come_one_by_one_with_time_to_read_each(page, web):
    page.pose(has_motion=True)
    name = sit(page, web, hatt(web, "j1:r/a9:g/j17:b/r9:y r 1", [{}, AI, AI, AI], players="4"))
    hold_timers(page)
    page.record(".log")
    page.pick("j2")
    page.reaches(1)
    page.wait(lambda: len(web.post("GameService/GetGame", {"name": name})["position"]["moves"]) > 6)
    assert news(page).startswith("Red rolled 1")
    release_timers(page)
    page.reaches(7)
    assert [re.search(r"(\w+) rolled \d(\.| and)", text[1:]).groups() for text in page.recorded()
            ] == [("Red", " and")] + [(colour, ending) for colour in ("Green", "Blue", "Yellow")
                                      for ending in (".", " and")]
    assert page.script("return heldTimers") == [550, 700, 1400, 700, 1400, 700]


def test_partners_see_the_teams_chance_and_win_together(page, web):
    seats = [{"participant": name} for name in ("Ann", "Bob", "Cy", "Di")]
    sit(page, web, hatt(web, "j7:r/j9:g/j17:b r 2", seats, **TEAMS))
    page.press("Show move values")
    page.shows("100%", '[data-move="j7-j9"] .value')
    assert "the team's chance" in page.text(".legend-of-values")
    assert "red, with blue" in page.text(".players")
    page.pick("j9")
    page.shows("Winning team: Ann and Cy", ".status")


def test_a_team_also_wins_by_resignation(page, web):
    sit(page, web, hatt(web, "j7:r/j9:g/j17:b r", moves=["resign:green"], **TEAMS))
    assert page.text(".status") == "Winning team: Red and Blue by resignation"


def test_advice_can_be_read_on_the_board_and_is_in_words(screen, web):
    sit(screen, web, hatt(web, "j7:rbb/j1:r/j9:b/j17:b r 2"))
    screen.press("Show move values")
    screen.shows("Tower from j7 to j9", ".advice")
    assert "j7-j9" not in screen.text()
    heights = screen.script("""
        const {a: scale} = document.querySelector(".board").getScreenCTM();
        return [".name.note", ".name:not(.note)"].map((selector) =>
          scale * parseFloat(getComputedStyle(document.querySelector(selector)).fontSize))""")
    assert heights[0] >= 12.5 and heights[1] >= 9.5


def test_the_log_agrees_with_the_game_through_random_moves_and_undos(page, web):
    chance = random.Random(1)
    name = sit(page, web, hatt(web, "", first="red", sweep="true", hats="3"))
    turns = []
    for _ in range(30):
        if turns and chance.random() < 0.25:
            for _ in turns.pop():
                web.post("GameService/UndoMove", {"name": name})
        else:
            face = str(chance.randint(1, 6))
            web.post("GameService/RollDie", {"name": name, "face": face, "overrule": True})
            moves = web.post("RulesService/ListLegalMoves", {"gameName": name})["moves"]
            move = chance.choice([each for each in moves if "captures" not in each] or moves)
            play(web, name, move["move"])
            turns.append((face, move["toField"]))
        page.wait(lambda: re.findall(r"rolled (\d) .* to (\w+)\.", page.text(".log"))[::-1]
                  == turns)


def test_a_move_in_a_long_game_sends_and_fetches_no_more_than_in_a_short_one(page, web):
    def traffic(length):
        sit(page, web, create(web, position=long_hatt(length), physicalDie=True))
        page.script("""
            const [{parse}, measure] = [JSON, (text) => (window.traffic += text.length)];
            window.traffic = 0;
            JSON.parse = (text) => (measure(text), parse(text));
            Response.prototype.json = async function () { return JSON.parse(await this.text()); };
            window.fetch = ((real) => (path, rest) => (measure(rest.body), real(path, rest)))(fetch)
            """)
        page.press("1")
        page.pick("j2")
        page.pick("j3")
        page.reaches(length + 2)
        return page.script("return traffic")

    assert 0 < traffic(5004) < 1.1 * traffic(4) < len(json.dumps(long_hatt(5004)))
