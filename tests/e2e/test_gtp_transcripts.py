"""Replays what real controllers sent, and holds Brett to the replies that they got."""

import collections
import re

import pytest

from support.gtp import brett_gtp
from support.paths import ROOT

LOGS = sorted((ROOT / "tests/data/gtp").glob("*.log"))
# An engine may answer these as it likes.
OWN_WORDS = ("name", "version", "list_commands", "showboard", "gogui-rules_final_result")
# Where gtp-rhino's answer is one that Brett does not share, by design.
DIFFERENCES = {
    ("play b pass", "? syntax error"): "? illegal move",
    ("genmove w", "= pass", "at the start"): "? this turn is black's, not white's",
    ("set_game Reversi", "? unsupported game"): "? unsupported game: unknown game",
    ("time_left b 1.5 0", "? syntax error"): "=",
    ("final_score", "= B+57.5"): "= B+64",
}


def exchanges_by_engine(log):
    commands, replies = collections.defaultdict(list), collections.defaultdict(str)
    for tag, direction, text in re.findall(r"^(\w) ([<>]) ?(.*)$", log.read_text(), re.M):
        if direction == ">":
            commands[tag].append(text)
        else:
            replies[tag] += text.rstrip() + "\n"
    return [list(zip(commands[tag], replies[tag].split("\n\n"))) for tag in commands]


def replay(gtp, command, expected):
    name, *arguments = re.sub(r"^\d+ ", "", command).split()
    if name == "genmove" and expected != "= pass":
        # Brett chooses its own move, and is then put back on the captured game's track.
        assert re.fullmatch("[A-H][1-8]", gtp.ask(command))
        gtp.ask("undo")
        gtp.ask(f"play {arguments[0]} {expected[2:]}")
        return
    key = (command, expected)
    if name == "genmove" and gtp.ask("gogui-rules_captured_count") == "2 2":
        key += ("at the start",)
    reply = gtp.send(command)
    if key in DIFFERENCES:
        assert reply.startswith(DIFFERENCES[key])
    elif name in OWN_WORDS:
        assert reply.split()[0] == expected.split()[0]
    elif name in ("gogui-rules_legal_moves", "list_games"):
        assert set(expected.split()) <= set(reply.split())
        assert name == "list_games" or len(expected) == len(reply)
    else:
        assert reply == expected, command


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_replay(log):
    engines = exchanges_by_engine(log)
    assert engines
    for exchanges in engines:
        with brett_gtp("--depth", "2") as gtp:
            for command, expected in exchanges:
                replay(gtp, command, expected)
