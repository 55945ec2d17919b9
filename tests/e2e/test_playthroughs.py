"""One random game of each variant, in full, so that a change in rules or text shows as a diff.

To accept such a change, run these tests with BRETT_REWRITE=1 and commit the files.
"""

import os
import random
import re

import pytest

from support.api import pb
from support.paths import ROOT

SMALL_BOARD = (ROOT / "engine/hatt/boards/small.board").read_text()
SHORT = {"hats": "2", "quiet": "30", "first": "red"}
VARIANTS = {
    "othello": {},
    "othello-empties-to-nobody": {"empties": "nobody"},
    "hatt": SHORT,
    "hatt-two-players": {**SHORT, "players": "2"},
    "hatt-teams": {**SHORT, "teams": "true"},
    "hatt-sweep": {**SHORT, "players": "3", "sweep": "true"},
    "hatt-lap-on-the-small-board": {**SHORT, "players": "2", "lap": "true", "board": SMALL_BOARD},
}


def describe(move):
    return move.move + "".join(f"+{note}" for note in [*move.captures, *move.effects])


def play_through(daemon, rules):
    chance, moves = random.Random(1), []
    while True:
        listing = daemon.ListLegalMoves(position={"rules": rules, "moves": moves})
        if listing.state.HasField("outcome"):
            break
        # Captures come first, or a random game of Hatt over Hatt would have hardly any.
        taking = [move for move in listing.moves if move.captures]
        choices = listing.state.chance_outcomes or [move.move for move in taking or listing.moves]
        moves.append(choices[int(chance.random() * len(choices))])
        step = daemon.ApplyMoves(position={"rules": rules, "moves": moves}).steps[-1]
        kind = pb.ActionKind.Name(step.kind).removeprefix("ACTION_KIND_").lower()
        if listing.moves:
            yield listing.state.text
            yield "  of " + " ".join(map(describe, listing.moves))
        yield f"  {step.player}'s {kind}: {step.move}"
    yield listing.state.text
    yield re.sub(r"\s+", " ", str(listing.state.outcome)).strip()


@pytest.mark.parametrize("name", VARIANTS)
def test_the_game_goes_as_written(daemon, name):
    file = ROOT / f"tests/data/playthroughs/{name}.txt"
    lines = list(play_through(daemon, {"game_type": name.split("-")[0], "options": VARIANTS[name]}))
    if os.environ.get("BRETT_REWRITE"):
        file.write_text("\n".join(lines) + "\n")
    assert lines == file.read_text().splitlines()
