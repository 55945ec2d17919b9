"""A game that no adapter has heard of works in all of them."""

import functools
import json

import pytest

from support.api import pb
from support.browser import Browser
from support.daemon import Daemon
from support.gtp import Engine
from support.hosted import await_game, is_over
from support.paths import BUILD
from support.web import Web

PROGRAM = [str(BUILD / "brett-with-claims")]
RULES = {"game_type": "claims"}
# Each player takes the best field, until only those that cost points are left.
BEST_PLAY = ["b2", "a1", "a2", "c1", "pass", "pass", "pass"]


@pytest.fixture
def claims(brett):
    return functools.partial(brett, program=PROGRAM)


def test_the_api_tells_its_traits_and_that_a_pass_is_a_choice():
    with Daemon(program=PROGRAM) as daemon:
        traits = daemon.ListGameTypes().game_types[-1].traits
        assert (traits.score_unit, traits.die_face_count) == ("point", 0)
        assert daemon.GetBoard(rules=RULES).traits == traits
        kinds = [move.kind for move in daemon.ListLegalMoves(position={"rules": RULES}).moves]
        assert kinds == [pb.ACTION_KIND_MOVE] * 6 + [pb.ACTION_KIND_PASS]
        steps = daemon.ApplyMoves(position={"rules": RULES}, moves=["pass", "resign:red"]).steps
        assert [(step.kind, step.forced) for step in steps] == [
            (pb.ACTION_KIND_PASS, False), (pb.ACTION_KIND_RESIGNATION, False)]

        seats = [{"participant": "ann"}, {"ai": {}}, {"ai": {}}]
        name = daemon.CreateGame(game={"position": {"rules": RULES}, "seats": seats}).name
        daemon.ApplyMove(name=name, move="pass")
        await_game(daemon, name, lambda game: len(game.position.moves) == 3)
        assert not daemon.UndoMove(name=name).position.moves
        machines = [{"ai": {}}] * 3
        name = daemon.CreateGame(game={"position": {"rules": RULES}, "seats": machines}).name
        assert await_game(daemon, name, is_over).position.moves == BEST_PLAY


def test_gtp():
    with Engine(*PROGRAM, "gtp", "--game", "claims") as gtp:
        assert gtp.send("play green a1") == "? illegal move"
        moves = [gtp.ask(f"genmove {colour}").lower() for colour in ["red", "green", "blue"] * 2]
        gtp.ask("play red pass")
        assert moves == BEST_PLAY[:-1] and gtp.ask("final_score") == "red"


def test_suggest_and_review(claims):
    assert "\npass " in claims("suggest", "--game", "claims", "b2 a1 a2 c1").stdout
    text = claims("review", "--game", "claims", "pass b2 a1").stdout
    assert "red: lost 4.0 points in all" in text and "green: lost 0.0 points" in text
    assert "Each colour's chance" in text


def test_a_match_and_its_json_lines(claims, tmp_path):
    over_gtp = f"name=gtp,cmd={PROGRAM[0]} gtp"
    claims("match", "--game", "claims", "--engine", "name=built-in", "--engine", over_gtp,
           "--games", 3, "--opening-plies", 0, "--out", tmp_path / "match")
    lines = claims("convert", tmp_path / "match", "--to", "jsonl").stdout
    assert [json.loads(line)["moves"] for line in lines.splitlines()] == [BEST_PLAY] * 3
    assert claims("convert", "-", "--to", "jsonl", stdin=lines.encode()).stdout == lines


def test_play_in_the_terminal(claims):
    text = claims("play", "--game", "claims", "--store", "memory",
                  stdin=b"pass\nundo\nb2\nc1\npass\n").stdout
    assert "You (red) passed" in text and "had to pass" not in text
    assert "red wins 5-3-2" in text


def test_the_page(program):
    page = Browser(program("chromium"), program("chromedriver"))
    with page.driver, Web(program=PROGRAM) as web:
        page.pose()
        page.open(web)
        page.press("Claims")
        page.press("Rules")
        page.shows("Take a field or pass.")
        page.press("Start the game")
        page.press("Pass")
        page.reaches(3)
        page.press("Undo")
        for length, field in ((0, "b2"), (3, "c1")):
            page.reaches(length)
            page.pick(field)
        page.reaches(6)
        page.press("Pass")
        page.shows("Winner:", ".status")
        page.press("Review")
        page.shows("Chances to win")
        page.shows("lost 0.0")
        assert not page.script_errors()
