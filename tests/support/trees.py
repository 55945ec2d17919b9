"""Games with variations, and files of many games."""

import random
import struct


def paths_of(moves, variations=()):
    """Every sequence of moves in a tree, without the passes that a format may leave out."""
    lines = [([], moves)]
    for variation in variations:
        before, own = lines[variation["parent"]]
        lines.append((before + own[:variation["after"]], variation["moves"]))
    wholes = [[move for move in before + own if move != "pass"] for before, own in lines]
    return {" ".join(whole[:end]) for whole in wholes for end in range(1, len(whole) + 1)}


def random_moves(web, position, count, chance):
    """Up to that many actions that go on from a position."""
    moves = []
    for _ in range(count):
        here = {**position, "moves": position.get("moves", []) + moves}
        listing = web.post("RulesService/ListLegalMoves", {"position": here, "brief": True})
        choices = listing["state"].get("chanceOutcomes") or [
            each["move"] for each in listing.get("moves", [])]
        if choices:
            moves.append(chance.choice(choices))
    return moves


def random_tree(web, position, seed):
    """The moves of a game that begins with those of `position`, and its variations."""
    chance = random.Random(seed)
    moves = position.get("moves", []) + random_moves(web, position, chance.randint(1, 6), chance)
    lines, variations = [([], moves)], []
    for _ in range(chance.randint(1, 8)):
        parent = chance.randrange(len(lines))
        before, own = lines[parent]
        after = chance.randint(max(0, len(own) - 6), len(own))
        before = before + own[:after]
        if added := random_moves(web, {**position, "moves": before}, chance.randint(1, 3), chance):
            lines.append((before, added))
            variations.append({"parent": parent, "after": after, "moves": added})
    return moves, variations


def wthor_header(games=0, names=0):
    return struct.pack("<4BIHH4B", 20, 26, 1, 2, games, names, 2001, 8, 0, 22, 0)


def wthor_file(games):
    """Each game is the numbers of its two players, Black's count and its moves."""
    return wthor_header(games=len(games)) + b"".join(
        struct.pack("<3H2B60s", 0, black, white, count, count,
                    bytes(10 * int(row) + ord(column) - 96 for column, row in moves))
        for black, white, count, moves in games)


def wthor_names(names, length=20):
    return wthor_header(names=len(names)) + b"".join(
        name.encode("latin-1").ljust(length, b"\0") for name in names)
