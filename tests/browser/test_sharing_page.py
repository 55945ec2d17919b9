"""Links, other people's games and text, tokens, and a lost connection."""

from selenium.webdriver import Keys

from support.access import ANN
from support.daemon import Daemon, wait_until
from support.hosted import code_of
from support.web import Web

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_game_played_through_the_api_is_listed_and_watched(page):
    with Daemon() as daemon, Web("--server", daemon.address, store=None) as web:
        game = {"seats": [{"participant": MARKUP}], "time_control": {"initial": {"seconds": 7200}}}
        name = daemon.CreateGame(game=game).name
        page.open(web)
        page.shows(MARKUP, ".games")
        page.press("Watch")
        page.shows(f"{MARKUP} to move")
        page.shows("1:59:", ".clock")
        daemon.ApplyMove(name=name, move="f5")
        page.reaches(1)
        assert not page.all(".pickable") and not page.all("main img")

        daemon.stop()
        page.shows("connection is lost", "body")
        daemon.launch()
        page.shows("No game is named")


def test_a_shared_link_shows_the_game_and_takes_no_move(page, web):
    name = web.post("GameService/CreateGame", {"game": {"position": {"moves": ["f5"]}}})["name"]
    page.open(web, name)
    page.press("Share")
    link = page.find("dialog input").get_attribute("value")
    page.open(web, link.partition("#")[2])
    page.reaches(1)
    assert "#shared/" in link and "You are watching" in page.text() and not page.all(".pickable")


def test_a_watcher_follows_a_series_and_stays_a_watcher(page, web):
    series = {"name": web.post("GameService/CreateSeries", {"series": {"roundCount": 2}})["name"]}
    first = web.post("GameService/StartRound", series)["name"]
    web.post("GameService/ResignGame", {"name": first})
    page.open(web, f"watch/{first}")
    page.press("Review")
    page.press("To the game")
    page.shows("round 1 of 2")
    second = web.post("GameService/StartRound", series)["name"]
    page.press("Next round")
    page.shows("round 2 of 2")
    assert page.game_name() == f"watch/{second}"


def test_a_question_goes_with_its_page(page, web):
    page.open(web, web.post("GameService/CreateGame")["name"])
    page.press("Resign")
    page.find("dialog")
    page.script("location.hash = ''")
    page.shows("New game")
    assert not page.all("dialog")


def test_a_move_made_while_the_connection_is_lost_arrives_once_it_is_back(page):
    with Web(store=None) as web:
        page.open(web, web.post("GameService/CreateGame")["name"])
        page.reaches(0)
        web.kill()
        page.shows("connection is lost", "body")
        page.pick("f5")
        web.launch()
        page.reaches(1)
        page.wait(lambda: "connection is lost" not in page.text("body"))


def test_a_token_is_asked_for(page, tokens):
    with Web("--tokens", tokens) as web:
        page.open(web)
        page.find("dialog input").send_keys("wrong", Keys.ENTER)
        page.shows("unknown", "dialog")
        page.find("dialog input").send_keys(ANN, Keys.ENTER)
        page.shows("New game")


def test_a_rate_limit_only_slows_the_page_and_an_undo_of_the_end_is_seen(page):
    with Daemon("--max-rate", "5") as daemon, Web("--server", daemon.address, store=None) as web:
        name = daemon.CreateGame().name
        page.open(web, name)
        for length, move in enumerate(["f5", "d6", "c3"]):
            page.reaches(length)
            page.pick(move)
        page.reaches(3)
        wait_until(lambda: code_of(daemon.ResignGame, name=name) == "OK")
        page.shows("by resignation")
        wait_until(lambda: code_of(daemon.UndoMove, name=name) == "OK")
        page.shows("White to move")
