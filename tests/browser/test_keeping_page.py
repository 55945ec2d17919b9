"""Saving and copying an analysis, and the list of finished games."""

import pytest
from selenium.webdriver import ActionChains, Keys

from support.othello import PASS, WIPE
from support.paths import ROOT
from support.study import HATT, analyse, check_screen, listed_moves, paste, play, stands_at
from support.web import Web

TREE = {"position": {"moves": [*PASS, "c5"]}, "givenCount": 9, "event": "Vårcup",
        "seats": [{"colour": "black", "participant": "Åse <b>"}],
        "variations": [{"parent": 0, "after": 8, "moves": ["e7"]},
                       {"parent": 0, "after": 1, "moves": ["d6", "c3"]},
                       {"parent": 2, "after": 1, "moves": ["c5"]}]}


def save(page, ending, folder):
    """The browser's own download is left out: the file is what its link holds."""
    page.script("""
        const create = URL.createObjectURL;
        window.blobs = {};
        URL.createObjectURL = (blob) => { const url = create(blob); blobs[url] = blob; return url; }
        """)
    page.press("Save or copy")
    link = page.find(f'[download$=".{ending}"]')
    file = folder / link.get_attribute("download")
    file.write_text(page.driver.execute_async_script(
        "blobs[arguments[0].href].text().then(arguments[1])", link))
    return file


def copied(page, web, label):
    """Copies by the button, and pastes into the field of the first page."""
    page.press("Save or copy")
    page.tap(f'[aria-label="Copy: {label}"]')
    page.shows("Copied", "dialog")
    page.open(web)
    page.find("textarea").click()
    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    return page.wait(lambda: page.find("textarea").get_attribute("value"))


@pytest.mark.parametrize("ending", ["sgf", "pgn", "jsonl"])
def test_a_saved_analysis_opens_again_whole(page, web, tmp_path, ending):
    analyse(page, web, TREE)
    play(page, 0, "d3")
    tree = listed_moves(page)
    file = save(page, ending, tmp_path)
    assert file.name == f"othello-Åse-b.{ending}"
    page.open(web)
    page.shows("New game")
    page.drop(file)
    stands_at(page, 0)
    assert listed_moves(page) == tree and tree.count("(") == 4
    assert "Åse <b>" in page.text(".players") and "Vårcup" in page.text()


def test_a_free_analysis_of_hatt_opens_again_on_its_own_board(page, web, tmp_path):
    board = (ROOT / "engine/hatt/boards/small.board").read_text()
    analyse(page, web, {"position": {"rules": {**HATT, "options": {"players": "2",
                                                                   "board": board}}}})
    fields = len(page.all(".field"))
    for face in "23":
        page.press("Start")
        stands_at(page, 0)
        page.tap(f'[aria-label="Try a roll of {face}"]')
        stands_at(page, 1)
    file = save(page, "jsonl", tmp_path)
    assert len(page.all("[download]")) == 1
    page.open(web)
    page.shows("New game")
    page.drop(file)
    stands_at(page, 0)
    assert listed_moves(page) == "1. rolls 2 (1. rolls 3)" and len(page.all(".field")) == fields


def test_each_format_says_what_it_leaves_out(screen, web):
    analyse(screen, web, {**TREE, "givenCount": 0})
    screen.press("Save or copy")
    screen.shows("GGF\nwithout variations", "dialog")
    assert "SGF\nwithout" not in screen.text("dialog")
    check_screen(screen, "save")


def test_the_line_the_position_and_the_link_are_copied(page, web):
    here = {**TREE, "at": [3, 1]}
    analyse(page, web, here)
    tree = listed_moves(page)
    assert copied(page, web, "The moves of this line") == "f5d6c5"
    analyse(page, web, here)
    assert copied(page, web, "This position") == web.post(
        "RulesService/ApplyMoves", {"moves": ["f5", "d6", "c5"]})["state"]["text"]
    analyse(page, web, here)
    page.open(web, copied(page, web, "A link to this analysis").partition("#")[2])
    page.shows("3. c5", ".status")
    assert listed_moves(page) == tree


def test_a_link_to_an_analysis_names_neither_the_game_nor_a_seat(page, web):
    name = web.post("GameService/CreateGame", {"game": {"position": {"moves": ["f5"]}}})["name"]
    shared = web.post("GameService/ShareGame", {"name": name, "colour": "white"})
    page.open(web, f"review/{name}")
    link = copied(page, web, "A link to this analysis")
    assert not any(secret.partition("/")[2] in link
                   for secret in (name, shared["seats"][1]["seatName"]))


def test_a_resigned_game_keeps_its_result(page, web, tmp_path):
    analyse(page, web, {"position": {"moves": ["f5", "resign:white"]}})
    page.press("End")
    page.shows("by resignation")
    paste(page, web, save(page, "sgf", tmp_path).read_text())
    page.shows("Result: B+R")


def test_finished_games_are_listed_the_latest_first_to_review_replay_or_delete(screen):
    page = screen
    with Web() as web:
        def create(name, moves):
            game = {"position": {"moves": moves}, "seats": [{"participant": name}]}
            return web.post("GameService/CreateGame", {"game": game})["name"]
        slow = create("Slow", WIPE[:2])
        for number in range(6):
            create(f"Quick {number}", WIPE)
        create("Still playing", [])
        web.post("GameService/ResignGame", {"name": slow})

        def names():
            return [each.text for each in page.all(".finished span:first-child > bdi")]
        page.open(web)
        page.shows("by resignation", ".finished")
        assert names() == ["Slow", "Quick 5", "Quick 4", "Quick 3", "Quick 2"]
        assert "Winner: Quick 5, 64–0" in page.text(".finished")
        year = web.post("GameService/GetGame", {"name": slow})["updateTime"][:4]
        assert year in page.text(".finished small")
        page.box(".finished")
        check_screen(page, "finished")
        page.press("More")
        page.wait(lambda: len(names()) == 7)

        page.tap(".finished li:nth-child(2) button")
        page.tap("dialog .primary")
        page.wait(lambda: len(names()) == 6 and "Quick 5" not in names())
        assert len(web.post("GameService/ListGames")["games"]) == 7
        page.tap('.finished [href^="#replay"]')
        page.shows("resigns", ".status")
        page.driver.back()
        page.tap('.finished [href^="#review"]')
        page.shows("Slow lost", ".summary")


def test_deleting_a_round_takes_its_series_off_both_lists(page):
    with Web() as web:
        created = web.post("GameService/CreateSeries", {"series": {"roundCount": 2}})
        first = web.post("GameService/StartRound", {"name": created["name"]})
        web.post("GameService/ResignGame", {"name": first["name"]})
        web.post("GameService/StartRound", {"name": created["name"]})
        page.open(web)
        page.tap(".finished li button")
        page.shows("all its rounds", "dialog")
        page.tap("dialog .primary")
        page.wait(lambda: not page.all(".games li"))
