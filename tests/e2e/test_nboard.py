"""NBoard's protocol, in the bursts that the GUI sends."""

import re
import subprocess

import pytest

from support.daemon import PATIENCE, Daemon
from support.lines import LineEngine
from support.othello import END8, END8_GAME, END8_SCORES, LONG, PASS, START, WIPE
from support.paths import BRETT

NUMBER = r"-?\d+\.\d+"
MOVE = "(?:[A-H][1-8]|PA)"
REPLY = re.compile(
    rf"set myname \S+|status( .+)?|pong \d+|learned|=== {MOVE}/{NUMBER}/{NUMBER}"
    rf"|(search|book) {MOVE}+ {NUMBER} \d+ \d+%?|nodestats \d+ {NUMBER}|analysis \d+ {NUMBER}"
)


class NBoard(LineEngine):
    def __init__(self, *arguments):
        super().__init__(BRETT, "nboard", *arguments, stderr=subprocess.STDOUT)
        self.say("nboard 2")

    def line(self):
        line = super().line()
        assert REPLY.fullmatch(line)
        return line

    def go(self, *before):
        self.say(*before, "go")
        move, value, _ = self.until("===")[-1][4:].split("/")
        return move, float(value)

    def hints(self, count, *before):
        self.say(*before, f"hint {count}")
        lines = self.until(lambda line: line == "status")
        return [line.split() for line in lines if line.startswith(("search", "book"))]


def game(moves=(), start=START, clock="15:00"):
    colours = "BW" if start[-1] == "X" else "WB"
    played = "".join(f"{colours[ply % 2]}[{move}]" for ply, move in enumerate(moves))
    return (
        f"set game (;GM[Othello]PC[NBoard]PB[ann]PW[Brett]RE[?]TI[{clock}]TY[8]"
        f"BO[8 {start.replace('X', '*')}]{played};)"
    )


@pytest.fixture
def nboard():
    with NBoard() as engine:
        yield engine


def test_a_whole_game_with_explicit_passes_and_a_value_with_every_move(nboard, daemon):
    nboard.say(game(PASS), "set depth 4", "set contempt 0", "ping 1")
    assert nboard.until("pong") == ["set myname Brett", "pong 1"]
    moves = list(PASS)
    while not daemon.ListLegalMoves(position={"moves": moves}).state.HasField("outcome"):
        move, value = nboard.go()
        moves.append("pass" if move == "PA" else move)
        nboard.say(f"move {move}/{value}/0.1\r")
    assert moves[len(PASS)] == "pass" and len(daemon.ApplyMoves(moves=moves).steps) == len(moves)


def test_a_pass_that_ends_the_record_is_kept(nboard):
    assert nboard.go(game(PASS + ["PA//1.5"]), "set depth 2")[0] in ("C5", "E7")


def test_old_hints_stop_when_the_position_changes(nboard):
    nboard.say(game(), "set depth 60", "hint 4")
    nboard.until("search")
    nboard.say("ping 2", "move F5", "hint 3")
    nboard.until("pong 2")
    lines = [line.split() for line in nboard.until(lambda line: line.endswith(" 0 8"))]
    hints = [words for words in lines if words[0] == "search"]
    assert {words[1][:2] for words in hints} == {"D6", "F4", "F6"}
    assert [words[4] for words in hints[:6]] == ["1"] * 3 + ["2"] * 3


def test_depth_60_is_exact(nboard):
    last = nboard.hints(64, game(start=END8), "set depth 60")[-7:]
    assert {words[1][:2].lower(): float(words[2]) for words in last} == END8_SCORES
    assert {words[4] for words in last} == {"100%"}
    assert nboard.go() == ("A1", 8)


def test_the_clock_ends_a_search_that_the_depth_would_not(nboard):
    off_book = LONG + ["b3//3", "c6//3", "g6//3", "b2//3"]
    assert nboard.go(game(off_book, clock="0:04"), "set depth 60")[0] != "PA"


def test_an_analysis_gives_blacks_value_at_every_ply(nboard):
    nboard.say(game(END8_GAME + ["h1"]), "set depth 4", "analyze")
    lines = [line.split() for line in nboard.until(lambda line: line == "status")]
    values = {int(words[1]): float(words[2]) for words in lines if words[0] == "analysis"}
    assert list(values) == list(range(54)) and (values[52], values[53]) == (8, -22)


def test_an_analysis_of_a_bare_position_gives_its_value(nboard):
    nboard.say(game(start=END8), "set depth 8", "analyze")
    assert nboard.until("analysis")[-1] == "analysis 0 8.00"


def test_mistakes_go_to_the_status_bar_and_leave_no_stale_game(nboard):
    nboard.say("frob", "", "set depth x", game(["f5", "a1"]), "go", game(WIPE), "hint 1", "ping 7")
    assert [line[:29] for line in nboard.until("pong")[1:]] == [
        "status depth needs a number, ",
        'status move 2, "a1", turns no',
        "status the game is over",
        "pong 7",
    ]
    assert nboard.go(game(), "F5", "depth 2")[0] in ("D6", "F4", "F6")


@pytest.mark.parametrize("remote", [False, True])
def test_what_is_learned_outlasts_the_process_and_holds_for_reflections(tmp_path, daemon, remote):
    (tmp_path / "link").symlink_to("my.book")
    options = ["--book", tmp_path / "link", *(["--server", daemon.address] if remote else [])]
    with NBoard(*options) as first, NBoard(*options) as second:
        for engine, moves in ((first, END8_GAME), (second, PASS)):
            engine.say(game(moves), "set depth 4", "learn", "ping 1")
        first.until("learned")
        second.until("learned")
    assert (tmp_path / "link").is_symlink()
    turned = [chr(ord("h") + ord("a") - ord(move[0])) + str(9 - int(move[1])) for move in END8_GAME]
    with NBoard(*options) as engine:
        assert ["book", "2"] in [
            [words[0], words[3]] for words in engine.hints(4, game(), "set depth 2")
        ]
        move, value = engine.go(game(turned[:41]), "set depth 1")
        best = daemon.SuggestMove(position={"moves": turned[:41]}, limits={"exact": True})
        assert value == best.candidates[0].score


@pytest.mark.parametrize("score, is_played", [(5, True), (-30, False)])
def test_a_book_move_is_played_until_experience_spoils_it(tmp_path, daemon, score, is_played):
    before, after = (
        daemon.ApplyMoves(moves=moves).state.canonical_key for moves in (["f5"], ["f5", "d6"])
    )
    book = tmp_path / "my.book"
    book.write_text(f"Brett personal book 1\n{before} 1 4 0 {after} {score}\n")
    with NBoard("--book", book) as engine:
        move, value = engine.go(game(["f5"]), "set depth 4")
    assert (move == "D6") == (value == score) == is_played


def test_a_damaged_book_is_refused_and_left_alone(brett, tmp_path):
    book = tmp_path / "my.book"
    book.write_text("Brett personal book 1\nkey 1 2\n")
    assert "line 2 is damaged" in brett("nboard", "--book", book, status=1).stderr
    assert book.read_text().endswith("key 1 2\n")
    assert "No such file" in brett("nboard", "--book", tmp_path / "none/my.book", status=1).stderr


def test_the_game_outlives_a_restart_of_the_daemon():
    with Daemon() as first, NBoard("--server", first.address) as engine:
        assert engine.go(game(start=END8), "set depth 60") == ("A1", 8)
        first.process.terminate()
        first.process.wait(PATIENCE)
        engine.say("move A1", "go")
        engine.until("status no daemon answers")
        with Daemon(listen=first.address):
            assert "/-8.00/" in engine.until("===")[-1]


def test_an_endless_hint_ends_with_the_input():
    assert (
        subprocess.run(
            [BRETT, "nboard"],
            input=b"set depth 60\nhint 1\n",
            timeout=PATIENCE,
            capture_output=True,
            check=True,
        ).stderr
        == b""
    )


def test_the_match_runner_can_drive_it(match):
    results = match.play([f"name=n,protocol=nboard,depth=4,cmd={BRETT} nboard", "level=1"], 2)
    assert results["matchups"][0]["wins"] == 2
