"""Friends at seats of their own, and watchers."""

import pytest

from support.access import ANN
from support.othello import WIPE
from support.tables import create, first_round, hatt, moves_in, play, sit, stored
from support.web import Web

AS_ANN = {"Authorization": f"Bearer {ANN}"}
PEOPLE = [{"participant": "Ann"}, {"participant": "Bob"}]


def link(page, whom):
    return page.find(f'.link[data-for="{whom}"] input').get_attribute("value").partition("#")[2]


def seat_name(web, name, colour, headers=None):
    game = web.post("GameService/ShareGame", {"name": name, "colour": colour}, headers)
    return next(seat["seatName"] for seat in game["seats"] if seat["colour"] == colour)


def ways_out(page):
    return page.script("""return [...document.querySelectorAll("a[href]")]
        .filter((each) => each.checkVisibility()).map((each) => each.getAttribute("href"))""")


def test_a_friend_is_invited_at_the_start_and_the_host_waits_for_them(page, web):
    page.open(web)
    page.choose('[aria-label="White is played by"]', "friend")
    page.find('[aria-label="White\'s name"]').send_keys("Bob")
    page.press("Start the game")
    seat = link(page, "white")
    page.press("Close")
    page.pick("f5")
    page.shows("Waiting for Bob.", ".turn")
    assert seat.startswith("seats/") and not page.all(".pickable")
    play(web, seat, "d6")
    page.pick("c3")
    page.reaches(3)

    page.press("Share")
    page.press("Withdraw")
    page.wait(lambda: len(page.all(".link input")) == 1)
    page.press("Close")
    page.pick("d3")
    page.reaches(4)
    page.open(web, seat)
    page.shows("This cannot be shown")
    assert not ways_out(page)


def test_a_guest_without_a_token_plays_one_seat_and_nothing_else(page, tokens):
    with Web("--tokens", tokens) as web:
        rules = {"gameType": "hatt", "options": {"players": "2", "sweep": "true"}}
        name = create(web, AS_ANN, seats=PEOPLE, physicalDie=True,
                      position={"rules": rules, "start": "j7:r/j1:r/j11:b r"})
        red, blue = (seat_name(web, name, colour, AS_ANN) for colour in ("red", "blue"))
        page.open(web)
        page.script("localStorage.advice = true")
        sit(page, web, blue)
        page.shows("You play as Bob. Waiting for Ann.", ".turn")
        play(web, red, "2", "j7-j9")
        page.press("2")
        page.pick("j9")
        page.shows("Bob rolled 2 and moved a hat from j11 to j9. Took 1 red hat.", ".log")
        assert "Sweep" in page.text(".guide") and not ways_out(page)
        assert page.text(".controls").split() == ["Resign", "Help"]
        page.press("Resign")
        page.shows("Resign as blue?", "dialog")
        page.press("Resign")
        page.shows("Winner: Ann by resignation", ".status")


def test_a_guest_is_told_of_an_undo(page, web):
    name = hatt(web, "j7:r/j11:b r", moves=["1", "j7-j8"])
    sit(page, web, seat_name(web, name, "blue"))
    web.post("GameService/UndoMove", {"name": name})
    page.shows("A move was taken back.", "#notice")


def test_a_watch_link_leads_to_no_page_that_can_move(page, web, tmp_path):
    name = create(web, position={"moves": ["f5"]})
    shared = sit(page, web, web.post("GameService/ShareGame", {"name": name})["sharedName"])
    assert ways_out(page) == [f"#watch/review/{shared}"]
    (tmp_path / "game.txt").write_text("f5d6")
    page.drop(tmp_path / "game.txt")
    page.press("Review")
    page.shows("To the game")
    assert all(shared in way for way in ways_out(page)) and "Play on" not in page.text()
    assert moves_in(web, name) == ["f5"] and len(page.driver.window_handles) == 1


@pytest.mark.parametrize("has_tokens", [False, True])
def test_sharing_says_whether_anyone_can_move(page, tokens, has_tokens):
    with Web(*["--tokens", tokens] * has_tokens) as web:
        page.open(web, "shared/none")
        page.script("sessionStorage.token = arguments[0]", ANN)
        sit(page, web, create(web, AS_ANN))
        page.press("Share")
        page.shows("To watch", "dialog")
        assert ("Anyone who can reach it" in page.text("dialog")) != has_tokens
        assert ("A watcher needs a token" in page.text("dialog")) == has_tokens


def test_a_watch_link_made_in_an_earlier_round_follows_all_the_rest(page, web):
    first = first_round(web, roundCount=3, seats=PEOPLE)
    series = {"name": first["seriesName"]}
    play(web, first["name"], *WIPE)
    second = web.post("GameService/StartRound", series)["name"]
    sit(page, web, first["name"])
    page.press("Share")
    sit(page, web, link(page, "watchers"))
    page.shows("round 2 of 3")
    play(web, second, *WIPE)
    page.shows("The next round will appear here.", ".turn")
    third = web.post("GameService/StartRound", series)["name"]
    page.shows("Winner: Bob, 13–0. Round 3 has begun.", "#notice")
    play(web, third, "d3")
    page.reaches(1)
    assert "round 3 of 3" in page.text() and len(page.all(".log li")) == 1


def test_a_guest_changes_colour_with_the_round(page, web):
    first = first_round(web, seats=PEOPLE)
    sit(page, web, seat_name(web, first["name"], "white"))
    web.post("GameService/ResignGame", {"name": first["name"]})
    second = web.post("GameService/StartRound", {"name": first["seriesName"]})["name"]
    page.pick("f5")
    page.shows("Bob played f5", ".log")
    assert stored(web, second)["seats"][0]["participant"] == "Bob"
