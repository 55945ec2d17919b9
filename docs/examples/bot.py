#!/usr/bin/env python3
"""A bot for both games that knows no rules: the referee hands it the legal moves each turn."""

import random
import sys

COMMANDS = ["name", "list_commands", "brett-choose", "quit"]


def choose(colour: str, position: str, moves: list[str]) -> str:
    """Put your own idea here. This one takes a corner in Othello, and is random otherwise."""
    corners = [move for move in moves if move in ("a1", "a8", "h1", "h8")]
    return random.choice(corners or moves)


def answer(command: str, arguments: str) -> str:
    if command == "brett-choose":  # COLOUR POSITION ; MOVE MOVE ...
        situation, moves = arguments.split(" ; ")
        colour, position = situation.split(" ", 1)
        return "= " + choose(colour, position, moves.split())
    replies = {"name": "= Corners", "list_commands": "= " + "\n".join(COMMANDS), "quit": "="}
    return replies.get(command, "? unknown command")


for line in sys.stdin:
    name, _, rest = line.strip().partition(" ")
    print(answer(name, rest), end="\n\n", flush=True)
    if name == "quit":
        break
