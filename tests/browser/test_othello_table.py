"""What a player of Othello needs of the table, and what must not happen there."""

import pytest
from selenium.webdriver import Keys

from support.othello import EARLY_ENDS, END8, END8_GAME, PASS, WIPE
from support.tables import AI, create, first_round, moves_in, play, sit, stored


def test_space_after_a_click_plays_nothing(page, web):
    name = sit(page, web, create(web))
    page.pick("f5")
    page.reaches(1)
    page.keys(Keys.SPACE, Keys.ENTER)
    # As a screen reader clicks, since Space has set the page scrolling.
    page.script("arguments[0].dispatchEvent(new MouseEvent('click', {bubbles: true}))",
                page.find('[data-key="f6"]'))
    page.reaches(2)
    assert moves_in(web, name) == ["f5", "f6"]


def test_enter_held_down_plays_one_move(page, web):
    name = sit(page, web, create(web))
    page.keys(Keys.ARROW_UP)
    page.hold_enter([lambda: page.reaches(1), lambda: page.keys(Keys.ARROW_UP)])
    page.pick("c5")
    page.reaches(2)
    assert moves_in(web, name) == ["c4", "c5"]


@pytest.mark.parametrize("seats, left", [([], 15), ([{}, AI], 10)], ids=["people", "ai"])
def test_every_quick_click_on_undo_counts(screen, web, seats, left):
    name = sit(screen, web, create(web, position={"moves": END8_GAME[:20]}, seats=seats))
    screen.tap('[data-key="Undo"]', count=5)
    screen.reaches(left)
    screen.find(".pickable")
    assert moves_in(web, name) == END8_GAME[:left]


def test_more_undos_than_moves_leave_a_board_that_works(page, web):
    sit(page, web, create(web, position={"moves": ["f5"]}))
    page.script("""const undo = document.querySelector('[data-key="Undo"]');
                   for (let i = 0; i < 3; i++) undo.click()""")
    page.reaches(0)
    page.pick("d3")
    page.reaches(1)


def test_the_buttons_stand_still_and_in_sight_through_a_game(screen, web):
    name = sit(screen, web, create(web, seats=[{"participant": "A rather long name, " * 2}]))
    places = set()
    for length, move in enumerate([*PASS, "pass", "resign"]):
        screen.reaches(length)
        if move == "pass":
            assert screen.is_in_sight('[data-key="Pass"]') and screen.is_in_sight(".board")
        places.add(screen.middle('[data-key="Undo"]'))
        if move != "resign":
            play(web, name, move)
    web.post("GameService/ResignGame", {"name": name})
    assert screen.is_in_sight('[data-key="Play again"]')
    assert places == {screen.middle('[data-key="Undo"]')} and screen.script("return scrollY") == 0


def test_next_round_is_in_sight(screen, web):
    name = first_round(web)["name"]
    play(web, name, *WIPE)
    sit(screen, web, name)
    assert screen.is_in_sight('[data-key="Next round"]') and screen.is_in_sight(".board")


def test_the_ais_pass_is_announced(page, web):
    sit(page, web, create(web, position={"moves": PASS[:-1]}, seats=[
        {**AI, "participant": "Brett"}, {}]))
    page.pick(PASS[-1])
    page.shows("Brett had no move, and passed.", ".log li")
    page.shows("Brett passed.", ".turn")


@pytest.mark.parametrize("position, words", [
    ({"moves": WIPE}, "Neither can move at 13–0. The 51 empty squares go to the winner."),
    ({"start": EARLY_ENDS[0][0]}, "Neither can move at 2–2. The 60 empty squares are split."),
    ({"moves": ["f5", "resign:white"]}, "A game that ends so is scored 64–0."),
    ({"moves": WIPE, "rules": {"options": {"empties": "nobody"}}}, ""),
], ids=["winner", "tie", "resignation", "nobody"])
def test_a_score_that_is_not_on_the_board_is_explained(page, web, position, words):
    sit(page, web, create(web, position=position))
    assert page.text(".turn p") == words


def test_resigning_a_round_says_what_it_costs(page, web):
    name = sit(page, web, first_round(web, seats=[{}, AI])["name"])
    page.press("Resign")
    page.shows("lost 0–64, whatever stands on the board, and counts so in the series", "dialog")
    page.press("Play on")
    page.pick("f5")
    page.reaches(2)
    assert "outcome" not in stored(web, name)["state"]


def test_play_again_keeps_the_players_the_rules_and_the_clock(page, web):
    before = sit(page, web, create(
        web, position={"moves": WIPE, "rules": {"options": {"empties": "nobody"}}},
        seats=[{"participant": "Ann"}, AI], timeControl={"perMove": "600s"}))
    page.tap('[data-key="Play again"]', count=2)
    page.reaches(0)
    old, new = stored(web, before), stored(web, page.game_name())
    assert new["name"] != before and new["position"] == {"rules": old["position"]["rules"]}
    assert new["timeControl"] == old["timeControl"]
    assert new["seats"][0]["participant"] == "Ann" and new["seats"][1]["ai"] == AI["ai"]


def test_each_level_has_its_line(page, web):
    page.open(web)
    for level in web.post("RulesService/ListGameTypes")["gameTypes"][0]["levels"]:
        page.choose('[aria-label="White is played by"]', level["name"])
        assert page.text(".seat:last-child small") == level["description"]


def test_a_random_opening_is_even_cannot_be_undone_and_is_drawn_anew(page, web):
    page.open(web)
    page.find("[name=opening]").click()
    page.press("Start the game")
    page.reaches(8)
    name = page.game_name()
    opening = moves_in(web, name)
    assert not page.find('[data-key="Undo"]').is_enabled()
    best = web.post("SuggestionService/SuggestMove",
                    {"gameName": name, "limits": {"depth": 9}})["candidates"][0]
    assert abs(best.get("score", 0)) < 6
    web.post("GameService/ResignGame", {"name": name})
    page.press("Play again")
    page.wait(lambda: page.game_name() != name)
    again = moves_in(web, page.game_name())
    assert len(again) == 8 and again != opening


def test_the_values_have_a_legend(page, web):
    sit(page, web, create(web, position={"start": END8}))
    page.press("Show move values")
    page.shows("how far ahead (+) or behind (−)", ".legend-of-values")
