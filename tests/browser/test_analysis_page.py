"""The analysis board: variations, values, the review, trying again, and setting up."""

import json

import pytest
from selenium.webdriver import Keys

from support.othello import END8, END8_GAME, END8_SCORES, PASS, START
from support.study import (ENDING, HATT, analyse, check_screen, listed_moves, paste,
                           paste_anywhere, play, stands_at)

OPENING = {"position": {"moves": ["f5", "d6", "c3"]}, "givenCount": 3}


def values(page):
    rows = page.script("""return [...document.querySelectorAll(".candidates li")].map((row) =>
        [row.firstChild.textContent, row.querySelector(".value").textContent])""")
    return {move: value.replace("−", "-") for move, value in rows}


@pytest.mark.release_build
def test_a_pasted_game_is_reviewed_on_a_graph_and_survives_a_reload(page, web):
    paste(page, web, " ".join([*END8_GAME, "h1"]).upper())
    page.shows("Opening", ".summary")
    page.press("End")
    page.shows("A mistake: loses 30.0", ".verdict")
    assert "Best: a1\n+8" in page.text(".verdict")
    page.wait(lambda: len(page.labels(".disc")) == 57)
    page.keys(Keys.ARROW_LEFT)
    page.wait(lambda: len(page.labels(".disc")) == 56)
    page.tap(".graph")
    page.wait(lambda: 20 < len(page.labels(".disc")) < 40)
    page.driver.refresh()
    page.press("Next")
    page.shows("1. f5", ".status")
    stands_at(page, 1)
    page.press("Play on from here")
    page.press("You as white, against Brett")
    page.reaches(1)
    assert page.all(".pickable")
    page.driver.back()
    stands_at(page, 1)


def test_moves_are_tried_from_any_point_and_one_step_leads_back(screen, web):
    page = screen
    analyse(page, web, OPENING, has_values=True)
    page.press("Next")
    play(page, 1, "f6", "e6")
    page.press("Back")
    play(page, 2, "c4")
    tree = "1. f5 2. d6 (2. f6 3. e6 (3. c4)) 3. c3"
    assert listed_moves(page) == tree
    page.shows("Played: c4", ".verdict")
    page.script("scrollTo(0, 0)")
    assert page.is_in_sight(".board") and page.is_in_sight(".stepper")
    check_screen(page, "analysis")

    page.driver.refresh()
    page.shows("3. c4", ".status")
    assert listed_moves(page) == tree
    page.press("Back to the game")
    page.shows("1. f5", ".status")
    play(page, 1, "d6")
    assert listed_moves(page) == tree


def test_keys_go_through_the_tree_also_after_a_click_on_the_board(page, web):
    analyse(page, web, OPENING)
    page.keys(Keys.END)
    play(page, 3, "d3")
    assert listed_moves(page) == "1. f5 2. d6 3. c3 (4. d3)"
    page.keys(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    play(page, 2, "c5")
    for key, title in [(Keys.ARROW_UP, "3. c3"), (Keys.ARROW_DOWN, "3. c5"), ("g", "2. d6"),
                       (Keys.END, "3. c3"), (Keys.HOME, "The start")]:
        page.keys(key)
        page.shows(title, ".status")


def test_a_variation_is_deleted_or_reviewed_as_the_game(page, web):
    variations = [{"parent": 0, "after": 1, "moves": moves} for moves in (["f4"], ["f6", "e6"])]
    analyse(page, web, {**OPENING, "givenCount": 0, "variations": variations, "at": [1, 1]})
    page.press("Delete from here")
    assert listed_moves(page) == "1. f5 2. d6 (2. f6 3. e6) 3. c3"
    page.tap(".variation button")
    page.press("Review this line")
    page.shows("Opening: Diagonal", ".summary")
    assert listed_moves(page) == "1. f5 2. f6 (2. d6 3. c3) 3. e6"


def test_a_bad_variation_spoils_nothing_else_and_a_pass_may_be_left_out(page, web):
    variations = [{"parent": 0, "after": 1, "moves": ["a1"]},
                  {"parent": 1, "after": 1, "moves": ["b1"]},
                  {"parent": 0, "after": 8, "moves": ["e7"]}]
    analyse(page, web, {"position": {"moves": [*PASS, "c5"]}, "givenCount": 9,
                        "variations": variations})
    page.shows("Variations left out: 2", "#notice")
    assert listed_moves(page).endswith("8. h6 passes 9. c5 (9. e7)")


def test_the_best_move_and_the_one_played_are_marked(page, web):
    analyse(page, web, ENDING)
    page.press("End")
    page.wait(lambda: page.labels(".mark") == ["The best move: a1", "The move played: h1"])
    page.press("Best: a1")
    page.wait(lambda: page.labels(".mark") == ["The best move: a1", "The move played: a1"])
    assert listed_moves(page).endswith("53. h1 (53. a1)")


def test_a_pasted_position_is_analysed_at_once(page, web):
    page.open(web)
    page.script("localStorage.studyValues = false")
    page.shows("New game")
    paste_anywhere(page, END8)
    page.shows("exact")
    assert {move: int(value) for move, value in values(page).items()} == END8_SCORES
    assert next(iter(values(page))) == "a1" and len(page.all(".notes text")) == len(END8_SCORES)


def test_values_refine_in_a_variation(page, web):
    analyse(page, web, {"position": {"moves": END8_GAME[:20]}, "givenCount": 20, "at": [0, 19]},
            has_values=True)
    play(page, 19, next(move for move in values(page) if move != END8_GAME[19]))
    page.wait(lambda: all(values(page).values()))
    early = values(page)
    page.wait(lambda: values(page) != early)


def test_the_book_and_the_opening_are_named_in_a_line_that_is_tried(page, web):
    page.open(web)
    page.press("Analysis board")
    page.press("From the start")
    play(page, 0, "f5", "d6", "c3", "d3", "c4")
    page.shows("Tiger", ".opening")
    page.find(".book:not(:empty)")
    shown = page.script("""return [...document.querySelectorAll("li:has(.book:not(:empty))")]
        .map((row) => row.firstChild.textContent)""")

    def suggest(count):
        return web.post("SuggestionService/SuggestMove", {
            "position": {"moves": ["f5", "d6", "c3", "d3", "c4"]}, "limits": {"time": "0.01s"},
            "candidateCount": count})
    assert suggest(len(shown))["stopReason"] == "STOP_REASON_BOOK"
    assert {each["move"] for each in suggest(len(shown))["candidates"]} == set(shown)
    assert suggest(len(shown) + 1)["stopReason"] != "STOP_REASON_BOOK" or len(shown) == len(
        values(page))


def test_try_again_judges_each_answer_and_gives_nothing_away(screen, web):
    page = screen
    analyse(page, web, ENDING, has_values=True)
    page.press("End")
    page.wait(lambda: "Try again" in page.text(".summary"))
    page.box(".summary")
    check_screen(page, "summary")
    page.press("Try again")
    for move, words in [("h1", "the move of the game"), ("e8", "No better: that loses 46.0"),
                        ("a1", "Right!")]:
        page.shows("h1 lost 30.0. Find a better move")
        assert "a1" not in page.text(".retry") and not page.all(".notes text, .mark.best")
        page.pick(move)
        page.shows(words)
        if move == "e8":
            check_screen(page, "retry")
        page.press("Once more")
    page.press("Finish")
    page.shows("You mended 1 of 1")
    page.press("Stop trying")
    page.shows("A mistake", ".verdict")
    assert "(" not in listed_moves(page)


def test_an_answer_that_was_shown_does_not_count(page, web):
    analyse(page, web, ENDING)
    page.press("Try again")
    page.press("Show the answer")
    page.wait(lambda: "The best move: a1" in page.labels(".mark"))
    page.press("Once more")
    page.pick("a1")
    page.shows("Right!")
    page.press("Finish")
    page.shows("You mended 0 of 1")


def test_hatt_takes_any_roll_and_move_and_asks_again_at_a_mistake(screen, web):
    page = screen
    start = "j7:r/j1:r/j9:b/j11:b r"
    analyse(page, web, {"position": {"rules": HATT, "start": start, "moves": ["2", "j1-j3"]}},
            has_values=True)
    page.shows("%", ".chances")
    page.tap('[aria-label="Try a roll of 4"]')
    stands_at(page, 1)
    page.shows("%", ".candidates")
    page.box(".choices")
    check_screen(page, "values-hatt")
    page.script("scrollTo(0, 0)")
    page.drag("j7", "j11")
    stands_at(page, 2)
    assert listed_moves(page) == "1. rolls 2 (1. rolls 4 2. j7-j11) 2. j1-j3"
    page.shows("Played: Hat from j7 to j11", ".verdict")
    page.press("Back to the game")
    page.press("End")
    page.shows("Best: Hat from j7 to j9", ".verdict")
    page.script("scrollTo(0, 0)")
    check_screen(page, "analysis-hatt")
    page.press("Try again")
    page.shows("Hat from j1 to j3 lost")
    page.pick("j7")
    page.pick("j9")
    page.shows("Right!")


def test_partners_have_one_chance_between_them(page, web):
    rules = {"gameType": "hatt", "options": {"teams": "true"}}
    analyse(page, web, {"position": {"rules": rules, "start": "j7:r/j17:b/j9:g r 2",
                                     "moves": ["j7-j9"]}}, has_values=True)
    page.shows("end 100%", ".summary")
    page.wait(lambda: "100%" in values(page).values())
    assert len(page.all(".graph polyline")) == 2


def test_an_othello_position_is_set_up_by_hand(screen, web):
    page = screen
    page.open(web)
    page.press("Analysis board")
    check_screen(page, "rules")
    page.press("Set up a position")
    page.press("Clear")
    page.shows("game is over", ".arranger")
    for tool, field in [("black", "a1"), ("black", "h8"), ("white", "b1"), ("white", "h8"),
                        ("", "h8"), ("white", "a2")]:
        page.tap(f'.tools [value="{tool}"]')
        page.pick(field)
    page.wait(lambda: "game is over" not in page.text(".arranger"))
    page.script("scrollTo(0, 0)")
    check_screen(page, "setup")
    page.driver.refresh()
    page.press("Analyse")
    page.shows("exact")
    assert sorted(page.labels(".disc")) == ["a1: black", "a2: white", "b1: white"]
    assert sorted(values(page)) == ["a3", "c1"]
    page.press("Set up a position")
    page.press("Usual start")
    page.wait(lambda: page.find("[name=text]").get_attribute("value") == START)


def test_a_hatt_position_is_set_up_by_hand_and_a_bad_one_is_explained(screen, web):
    page = screen
    analyse(page, web, {"position": {"rules": HATT}})
    page.press("Set up a position")
    page.find(".arranger")
    page.pick("j7")
    page.shows("has more than 6 hats", ".arranger")
    page.press("Analyse")
    page.press("Clear")
    page.pick("j7")
    page.pick("j9")
    page.tap('.tools [value="blue"]')
    page.press("On top of the pile, as a tower")
    page.pick("j9")
    page.choose("[name=die]", "2")
    page.wait(lambda: page.find("[name=text]").get_attribute("value") == "j7:r/j9:br r 2")
    page.script("scrollTo(0, 0)")
    check_screen(page, "setup-hatt")
    page.press("Analyse")
    page.wait(lambda: values(page).get("Hat from j7 to j9") == "100%")


def test_a_step_in_a_game_of_5000_actions_sends_and_draws_no_more_than_in_a_short_one(page, web):
    moves = ["1", "j1-j2", "1", "j17-j16"] + ["1", "j2-j3", "1", "j16-j15",
                                              "1", "j3-j2", "1", "j15-j16"] * 625
    analyse(page, web, {"position": {"rules": HATT, "moves": moves}, "givenCount": len(moves)})
    page.press("End")
    stands_at(page, len(moves))
    page.script("""
        const realFetch = fetch;
        window.sent = [];
        window.fetch = (path, options) => (sent.push(options.body), realFetch(path, options))""")
    for back in range(1, 9):
        page.press("Back")
        stands_at(page, len(moves) - back)
    page.tap('[aria-label="Try a roll of 3"]')
    page.shows("Luck", ".verdict")
    sent = [json.loads(body)["position"] for body in page.script("return sent")]
    assert 0 < max(len(position.get("moves", [])) for position in sent) <= 128
    assert len(page.all(".move-list button")) < 150


@pytest.mark.parametrize("way", ["watch/review/{name}", "review/{sharedName}"])
def test_a_watchers_analysis_leads_to_no_page_that_can_move(page, web, way):
    name = web.post("GameService/CreateGame", {"game": {"position": {"moves": ["f5"]}}})["name"]
    page.open(web, way.format(**web.post("GameService/ShareGame", {"name": name})))
    play(page, 0, "d3")
    page.driver.refresh()
    stands_at(page, 1)
    links = page.script("""return [...document.querySelectorAll("a[href]")]
        .filter((link) => link.checkVisibility()).map(({hash}) => hash)""")
    assert "Play on" not in page.text() and len(links) == 1
    assert links[0].startswith(("#watch/", "#shared/"))
    page.press("Set up a position")
    page.press("Analyse")
    stands_at(page, 0)
    assert "Play on" not in page.text() and "#watch/" in page.driver.current_url


def test_a_damaged_link_says_so(page, web):
    page.open(web, "review?%7B%22position")
    page.shows("damaged or cut short")


def test_the_board_speaks_norwegian(screen, web):
    screen.pose(size=screen.size, language="nb", scheme="dark")
    analyse(screen, web, ENDING, has_values=True)
    screen.press("Slutt")
    screen.shows("En feil: taper 30,0", ".verdict")
    screen.script("scrollTo(0, 0)")
    check_screen(screen, "analysis-nb")
