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
    assert "d3: black" in page.labels(".disc") and page.all(".pickable:focus")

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
        moved = web.post("GameService/ApplyMove", {"name": name, "move": first})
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


@pytest.mark.release_build
def test_a_pasted_game_is_reviewed_on_a_graph_and_survives_a_reload(page, web):
    page.open(web)
    page.find("textarea").send_keys(" ".join([*END8_GAME, "h1"]).upper())
    page.press("Review")
    page.shows("Opening", ".summary")
    page.press("End")
    page.shows("A mistake: loses 30.0", ".verdict")
    assert "Best a1\n+8" in page.text(".verdict")
    page.wait(lambda: len(page.labels(".disc")) == 57)
    page.keys(Keys.ARROW_LEFT)
    page.wait(lambda: len(page.labels(".disc")) == 56)
    page.find(".graph").click()
    page.wait(lambda: 20 < len(page.labels(".disc")) < 40)
    page.driver.refresh()
    page.press("Next")
    page.shows("1. f5", ".status")
    page.wait(lambda: len(page.labels(".disc")) == 5)
    page.press("Play on from here")
    page.press("You as white, against Brett")
    page.shows("You to move")


def test_a_dropped_file_offers_its_games_and_a_bad_one_is_named(page, web):
    drop = """const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([arguments[0]], "games.txt"));
              document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));"""
    page.open(web)
    page.shows("New game")
    page.script(drop, "f5d6\nf5a1\n")
    page.choose("dialog select", "1")
    page.find("dialog .primary").click()
    page.shows('"a1", turns no disc')


def test_a_series_goes_round(page, web):
    page.open(web)
    page.choose('[aria-label="White is played by"]', "person")
    page.find("[type=number]").clear()
    page.find("[type=number]").send_keys("2")
    page.press("Start the game")
    for length, move in enumerate(WIPE):
        page.reaches(length)
        page.pick(move)
    page.shows("Winner: Player 1, 13–0")
    page.press("Next round")
    page.shows("Player 2 to move")
    page.press("Resign")
    page.find("dialog .primary").click()
    page.shows("The series goes to Player 1")
