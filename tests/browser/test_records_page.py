"""Pasted records and files of games."""

import pytest

from support.othello import END8, END8_GAME, PASS, WIPE
from support.study import (analyse, check_screen, listed_moves, paste, paste_anywhere, play,
                           selection, stands_at)
from support.trees import wthor_file, wthor_names


def drop(page, web, *files):
    page.open(web)
    page.shows("New game")
    page.drop(*files)


def search(page, words):
    page.script("""arguments[0].value = arguments[1];
                   arguments[0].dispatchEvent(new Event("input"))""",
                page.find("[type=search]"), words)
    return [each.text for each in page.all(".filed-games span")]


@pytest.fixture
def database(tmp_path):
    """A WTHOR file of 300 games, and its two files of names."""
    contents = {
        "WTH_2001.wtb": wthor_file([(0, 1, 64, WIPE)] * 297 + [
            (0, 1, 20, ["c4", "e3", "f6"]), (0, 1, 32, ["f5", "f6"]), (2, 0, 40, END8_GAME[:4])]),
        "wthor.jou": wthor_names(["Ås Ann", "Berg Bob", "Lévy Zoé"]),
        "WTHOR.TRN": wthor_names(["Oslo Open"], 26)}
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    return [tmp_path / name for name in contents]


def test_the_page_asks_for_the_rules_of_a_hatt_record(page, web):
    paste(page, web, "4 j1-j5 2")
    page.shows("Which rules", "dialog")
    page.choose("dialog [name=players]", "3")
    page.press("Go on")
    page.press("End")
    page.shows("3. rolls 2", ".status")
    assert len(page.all(".players li")) == 3


@pytest.mark.parametrize("text, answer, words", [
    (END8[:64], "White", "white"), ("f5f6\nc4e3", "One game", "4. e3")], ids=["side", "wrapped"])
def test_the_page_asks_what_a_text_leaves_open(page, web, text, answer, words):
    paste(page, web, text)
    page.find("dialog")
    page.press(answer)
    stands_at(page, 0)
    assert words in page.text(".players [aria-current]") + listed_moves(page)


def test_given_moves_are_marked_and_a_pass_has_no_number(page, web):
    paste(page, web, f"given,moves\n2,{''.join(PASS)}c5")
    page.press("Next")
    page.shows("Given, not chosen", ".verdict")
    page.press("End")
    page.shows("9. c5", ".status")


@pytest.mark.parametrize("text, start, fault, words", [
    ("Game: F5 D6 C3 D6 C4", 15, "D6", "is occupied"),
    ("Black: Ann\nf5d6c3a1d3", 17, "a1", "turns no disc"),
    ("f5 d6 c9 d3", 6, "c9", "c9"),
    ("\n(;GM[2];B[fe];W[aa])", 1, "(;GM[2];B[fe];W[aa])", "turns no disc"),
    ("hello there", 0, "hello there", "no game or position")])
def test_a_bad_paste_keeps_its_text_and_points_at_the_fault(page, web, text, start, fault, words):
    paste(page, web, text)
    page.shows(words, ".fault")
    assert page.find("textarea").get_attribute("value") == text
    assert selection(page) == [start, fault] and page.text("mark") == fault


def test_a_bad_paste_outside_the_field_can_be_mended_too(screen, web):
    analyse(screen, web, {"position": {}})
    paste_anywhere(screen, "f5 d6 a1 d3")
    screen.shows("turns no disc", "dialog")
    check_screen(screen, "fault")
    screen.keys("c3")
    screen.press("Try once more")
    screen.wait(lambda: listed_moves(screen) == "1. f5 2. d6 3. c3 4. d3")


def test_a_dropped_file_offers_its_games_and_a_bad_one_is_named(page, web, tmp_path):
    (tmp_path / "games.txt").write_text("f5d6\nf5a1\n")
    drop(page, web, tmp_path / "games.txt")
    page.tap(".filed-games li:last-child button")
    page.shows('"a1", turns no disc', "dialog")
    page.tap(".filed-games button")
    stands_at(page, 0)
    assert listed_moves(page) == "1. f5 2. d6"


def test_every_game_of_a_database_is_found_by_name_or_number(screen, web, database):
    page = screen
    drop(page, web, *database)
    page.shows("1–50 of 300", "dialog")
    check_screen(page, "picker")
    for _ in range(5):
        page.tap('[aria-label="Later games"]')
    page.shows("251–300 of 300", "dialog")
    assert search(page, "298") == ["298. Ås Ann – Berg Bob"] and not search(page, "nobody")
    assert search(page, "ZOE oslo levy") == ["300. Lévy Zoé – Ås Ann"]
    page.tap(".filed-games button")
    page.shows("Lévy Zoé", ".players")
    assert listed_moves(page) == "1. f5 2. f6 3. d3 4. e3"
    page.driver.back()
    page.shows("Games in WTH_2001.wtb: 300")
    page.box(".collection")
    check_screen(page, "collection")


@pytest.mark.parametrize("names_come_first", [True, False])
def test_names_may_come_apart_from_their_games(page, web, database, names_come_first):
    games, *names = database
    drop(page, web, *(names if names_come_first else [games]))
    page.shows("These names", "#notice") if names_come_first else page.press("Close")
    page.drop(*([games] if names_come_first else names))
    page.shows("Ås Ann – Berg Bob", "dialog")


def test_the_same_file_can_be_chosen_twice_and_counts_once(page, web, database):
    page.open(web)
    for _ in range(2):
        chooser = page.find("form.card > .row [type=file]")
        chooser.send_keys(str(database[0]))
        page.press("Close")
        assert chooser.get_attribute("value") == ""
        page.shows("Games in WTH_2001.wtb: 300")
    page.press("Forget")
    assert "Games in" not in page.text()


def test_what_people_played_is_counted_in_any_reflection(page, web, database):
    def played():
        return dict(page.script("""return [...document.querySelectorAll("li:has(.people button)")]
            .map((row) => [row.firstChild.textContent, row.querySelector(".people").textContent])
            """))
    analyse(page, web, {"position": {}})
    page.find(".study [type=file]").send_keys(str(database[0]))
    page.shows("300 of 300 games came here")
    play(page, 0, "f5")
    page.wait(lambda: played() == {"d6": "298 games, 0%", "f6": "2 games, 25%"})
    play(page, 1, "d6")
    page.wait(lambda: played() == {"c5": "297 games, 100%", "c3": "1 game, 0%"})
    page.press("1 game, 0%")
    page.tap(".filed-games button")
    page.wait(lambda: listed_moves(page) == "1. c4 2. e3 3. f6")


def test_a_file_larger_than_a_request_is_read_to_its_end(page, web, tmp_path):
    remark = "x" * 400
    (tmp_path / "large.csv").write_text("black,white,moves,remark\n" + "".join(
        f"Player {number},Bob,{'f5d6' if number < 12000 else 'c4c3'},{remark}\n"
        for number in range(1, 12001)))
    page.open(web)
    page.find("form.card > .row [type=file]").send_keys(str(tmp_path / "large.csv"))
    page.shows("of 12000", "dialog")
    assert search(page, "player 12000") == ["12000. Player 12000 – Bob"]
    page.tap(".filed-games button")
    stands_at(page, 0)
    assert listed_moves(page) == "1. c4 2. c3"
