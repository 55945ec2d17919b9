"""What the GTP adapter does between moves: streaming analysis and pondering."""

import re

import pytest

from support.daemon import cpu_seconds, wait_until
from support.gtp import brett_gtp
from support.lines import LineEngine
from support.othello import END8, PASS
from support.paths import BRETT

INFO = r"info move (\S+) visits \d+ winrate (\d+) prior \d+ lcb \d+ order (\d+) pv \1"


@pytest.fixture
def gtp():
    with LineEngine(BRETT, "gtp") as engine:
        yield engine


@pytest.mark.parametrize("ending, reply", [("", None), ("stop", "="), ("name", "= Brett")])
def test_analysis_streams_until_any_line(gtp, ending, reply):
    gtp.say("7 lz-analyze b 1")
    assert gtp.line() == "=7"
    for _ in range(3):
        found = re.findall(INFO, gtp.line())
        assert sorted(move for move, _, _ in found) == ["C4", "D3", "E6", "F5"]
        assert [order for _, _, order in found] == list("0123")
    gtp.say(ending)
    gtp.until(lambda line: line == "")
    assert reply is None or gtp.read() == reply
    assert gtp.ask("protocol_version") == "2"


def test_a_solved_position_keeps_the_reply_open(gtp):
    gtp.ask(f"brett-setup {END8}")
    gtp.say("kata-analyze interval 1 maxmoves 2")
    gtp.until(
        lambda line: re.match(r"info move A1 visits \d+ winrate 1.0000 scoreMean 8.00 ", line)
    )
    assert gtp.line().count("info ") == 2


def test_analysis_passes_for_a_player_who_must_and_refuses_the_wrong_colour(gtp):
    assert gtp.send("lz-analyze w").startswith("? this turn is black's")
    gtp.play(PASS)
    gtp.say("lz-analyze w 500", "")
    assert sorted(move for move, _, _ in re.findall(INFO, gtp.read())) == ["C5", "E7"]


def test_pondering_thinks_on_the_opponents_time_and_yields_to_commands():
    with brett_gtp("--ponder", "--depth", "2", "--threads", "1") as gtp:
        gtp.ask("genmove b")
        before = cpu_seconds(gtp.process.pid)
        wait_until(lambda: cpu_seconds(gtp.process.pid) > before + 0.1)
        gtp.ask("time_left b 10 0")
        gtp.ask(f"play w {gtp.ask('brett-legal_moves').split()[0]}")
        assert re.fullmatch("[A-H][1-8]", gtp.ask("genmove b"))
