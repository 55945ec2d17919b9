"""Othello in a real browser."""

import pytest
from selenium.webdriver import Keys

from support.othello import END8, END8_GAME, END8_SCORES, PASS, WIPE


def create(web, **game):
    return web.post("GameService/CreateGame", {"game": game})["name"]


def test_a_whole_game_against_the_ai_with_a_reload_in_the_middle(page, web):
    page.open(web)
    page.find('[aria-label="Black\'s name"]').send_keys("Ann")
    page.choose('[aria-label="White is played by"]', "1")
    page.press("Start the game")
    name = page.game_name()

    def users_turn_or_end():
        game = web.post("GameService/GetGame", {"name": name})
        return game["state"].get("player") != "white" and game

    for turn in range(64):
        game = page.wait(users_turn_or_end)
        page.reaches(len(game["position"].get("moves", [])))
        if turn == 4:
            discs = page.labels(".disc")
            page.driver.refresh()
            page.wait(lambda: page.all(".last") and page.labels(".disc") == discs)
        if "outcome" in game["state"]:
            break
        move = web.post("RulesService/ListLegalMoves", {"gameName": name})["moves"][0]["move"]
        page.press("Pass") if move == "pass" else page.pick(move)
        page.wait(lambda: web.post("GameService/GetGame", {"name": name})["etag"] != game["etag"])
    scores = sorted(result["score"] for result in game["state"]["outcome"]["results"])
    page.shows(f"{scores[1]}–{scores[0]}", ".status")
    assert sorted(page.labels(".disc")) == sorted(
        f"{pile['field']}: {pile['colours'][0]}" for pile in game["state"]["piles"])


def test_the_keyboard_moves_passes_and_undo_goes_back(page, web):
    page.open(web, create(web))
    page.reaches(0)
    page.keys(Keys.ARROW_UP)
    assert page.labels(":focus") == ["c4: turns 1"]
    page.keys(Keys.ARROW_UP, Keys.ENTER)
    page.reaches(1)
    assert "d3: black" in page.labels(".disc") and page.all(".board:focus")

    page.open(web, create(web, position={"moves": PASS}))
    page.shows("There is no move")
    page.keys("p")
    page.reaches(len(PASS) + 1)
    page.press("Undo")
    page.reaches(len(PASS) - 1)


@pytest.mark.parametrize("has_person_moved", [False, True])
def test_undo_goes_over_what_the_ai_did_unseen_but_not_over_a_persons_move(page, web,
                                                                           has_person_moved):
    name = create(web, seats=[{}, {"ai": {"level": "1"}}])

    def game():
        return web.post("GameService/GetGame", {"name": name})

    def move():
        first = web.post("RulesService/ListLegalMoves", {"gameName": name})["moves"][0]["move"]
        moved = web.post("GameService/ApplyMove", {"name": name, "move": first,
                                                   "changesOnly": True})
        page.wait(lambda: game()["state"]["player"] == "black")
        return moved

    # The page is left with the game as it was before the AI's answer.
    seen = move()
    page.open(web)
    page.script("""
        const [seen, realFetch] = [arguments[0], fetch];
        window.fetch = async (path, ...rest) => path.endsWith("WatchGame")
          ? new Response(`data: ${JSON.stringify(seen)}\\n\\nevent: end\\ndata: {}\\n\\n`)
          : realFetch(path, ...rest);
        location.hash = seen.name""", seen)
    page.reaches(1)
    if has_person_moved:
        move()
    page.press("Undo")
    if has_person_moved:
        page.shows("had moved on", "#notice")
    page.wait(lambda: len(game()["position"].get("moves", [])) == (4 if has_person_moved else 0))


def test_each_moves_value_refines_with_reasons(page, web):
    page.open(web, create(web, position={"start": END8}))
    page.reaches(0)
    page.press("Show move values")
    page.shows("takes a corner", ".advice")
    page.shows("exact")
    assert sorted(int(note.text.replace("−", "-")) for note in page.all(".notes text")) == sorted(
        END8_SCORES.values())
    page.open(web, create(web, position={"moves": END8_GAME[:20]}))
    page.shows("…")
    early = page.text(".advice")
    page.wait(lambda: page.text(".advice") != early)


@pytest.mark.parametrize("empties, score", [("winner", 64), ("nobody", 13)])
def test_a_series_goes_round_and_counts_as_was_chosen(page, web, empties, score):
    page.open(web)
    page.press("Variants")
    page.choose("[name=empties]", empties)
    page.choose('[aria-label="White is played by"]', "person")
    page.find("[type=number]").clear()
    page.find("[type=number]").send_keys("2")
    page.press("Start the game")
    for length, move in enumerate(WIPE):
        page.reaches(length)
        page.pick(move)
    page.shows(f"Winner: Player 1, {score}–0")
    page.shows(str(score), ".series .count")
    page.press("Next round")
    page.shows("Player 2 to move")
    page.press("Resign")
    page.press("Player 2 (black) resigns")
    page.shows("The series goes to Player 1", ".turn")
    page.press("Play again")
    page.shows("round 1 of 2")
    page.shows("Player 1 to move")
