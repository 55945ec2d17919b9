"""The gateway's routes under /records: pages of large files, variations, keys and positions."""

import base64
import itertools
import json
import random
import struct

import pytest

from support.othello import END8, END8_GAME, PASS, START, WIPE, moves_of
from support.trees import paths_of, random_moves, random_tree, wthor_file, wthor_names

HATT = {"gameType": "hatt", "options": {"players": "2", "lap": "true"}}


def write(web, position, seats=(), **more):
    applied = web.post("RulesService/ApplyMoves", {"position": position, "brief": True})
    reply = web.post("/records/write", {"game": {**applied, "seats": seats}, **more})
    return {file["format"]: file for file in reply["files"]}, reply["transcript"]


def read(web, text):
    [entry] = web.post("/records", text.encode())["records"]
    return entry


def tree_in(entry):
    return paths_of(entry["game"]["position"].get("moves", []), entry.get("variations", []))


@pytest.mark.parametrize("position, formats", [
    ({}, "sgf pgn jsonl"), ({"moves": PASS[:6]}, "sgf pgn jsonl"),
    ({"moves": PASS + ["pass"]}, "sgf pgn jsonl"), ({"start": END8}, "sgf pgn jsonl"),
    ({"start": END8[:-1] + "O"}, "sgf pgn jsonl"), ({"rules": HATT}, "jsonl")])
def test_a_tree_opens_again_whole_or_the_loss_is_told(web, position, formats):
    for seed in range(8):
        moves, variations = random_tree(web, position, seed)
        files, _ = write(web, {**position, "moves": moves}, variations=variations)
        for name, file in files.items():
            entry = read(web, file["text"])
            assert ("variations" in file["leftOut"]) == (name not in formats and bool(variations))
            if "moves" not in file["leftOut"]:
                kept = variations if name in formats else []
                assert tree_in(entry) == paths_of(moves, kept), file["text"]


def test_convert_reads_the_main_line_of_a_tree(web, brett):
    variations = [{"parent": 0, "after": 1, "moves": ["f6", "e6"]},
                  {"parent": 1, "after": 1, "moves": ["c4"]},
                  {"parent": 0, "after": 3, "moves": ["d3"]}]
    files, transcript = write(web, {"moves": ["f5", "d6", "c3"]}, variations=variations)
    assert transcript == "f5d6c3"
    assert files["sgf"]["text"].endswith(
        ";B[fe](;W[df];B[cc](;)\n(;W[dc]))\n(;W[ff](;B[ef])\n(;B[cd])))\n")
    assert files["pgn"]["text"].endswith("1. f5 d6 (1... f6 2. e6 (2. c4))\n"
                                         "2. c3 (2. c3 d3)\n*\n\n")
    for name in ("sgf", "pgn", "jsonl"):
        result = brett("convert", "-", "--to", "transcript", stdin=files[name]["text"].encode())
        assert (result.stdout, result.stderr) == ("f5d6c3\n", "")


@pytest.mark.parametrize("text, lines", [
    ("(;GM[2];B[fe]C[a (;B[aa\\])](;W[df](;B[cc])(;C[why];B[ce]))(;W[ff];B[]))",
     ["f5 d6 c3", "f5 d6 c5", "f5 f6"]),
    ("(;GM[1]SZ[8]AP[GoGui];B[fd](;W[dc])(;W[fc]))", ["f5 d6", "f5 f6"]),
    ('[Event "x"]\n1. f5 (a fine move) d6 $1 ({or (this)} 1... f6 ; why (not\n2. e6 (2. c4)) '
     "(1... f4) 2. c3 *", ["f5 d6 c3", "f5 f6 e6", "f5 f6 c4", "f5 f4"])])
def test_variations_as_others_write_them(web, text, lines):
    assert tree_in(read(web, text)) == set().union(*(paths_of(line.split()) for line in lines))


def test_details_and_a_resignation_are_written_and_what_is_lost_is_named(web):
    position = {"rules": {"options": {"empties": "nobody"}}, "moves": ["f5", "d6", "resign:black"]}
    files, _ = write(web, position, [{"colour": "black", "participant": "Åse ]"}], givenCount=1,
                     event="Cup", date="2026-01-02")
    assert {name: file["leftOut"] for name, file in files.items()} == {
        "jsonl": [], "csv": [], "pgn": ["rules"], "sgf": ["rules", "given"],
        "ggf": ["rules", "given"], "transcript": ["rules", "names", "given"],
        "obf": ["moves", "rules", "names", "given"]}
    for name in ("jsonl", "csv", "pgn", "sgf"):
        entry = read(web, files[name]["text"])
        assert (entry["event"], entry["date"], entry["result"]) == ("Cup", "2026-01-02", "W+R")
        assert entry["game"]["seats"][0]["participant"] == "Åse ]"


def test_the_transcript_of_hatt_is_read_back(web):
    position = {"rules": HATT, "start": "j7:r/j9:b r 2 0 -", "moves": ["j7-j9"]}
    _, transcript = write(web, position)
    [entry] = web.post("/records?game=hatt:players%3D2,lap", transcript)["records"]
    assert entry["game"]["position"] == position


GAMES = [(f"Player {i}", END8_GAME[:2 + i % 50]) for i in range(300)]
FILES = {
    "csv": "The club's games\nblack,white,moves\n" + "".join(
        f'{name},Bob,"{"".join(moves[:1])}\n{"".join(moves[1:])}"\n' for name, moves in GAMES),
    "pgn": "".join(f'[Black "{name}"]\r\n\r\n{" ".join(moves)} *\r\n\r\n' for name, moves in GAMES),
    "labels": "".join(f"Black: {name}\n{''.join(moves)}\n\n" for name, moves in GAMES),
    "ggf, three on a line": "".join(
        f"(;GM[Othello]PB[{name}]BO[8 {START.replace('X', '*')}]"
        + "".join(f"{'BW'[i % 2]}[{move}]" for i, move in enumerate(moves)) + ";)"
        + "\n" * (number % 3 == 2) for number, (name, moves) in enumerate(GAMES)),
    "jsonl": "".join(json.dumps({"black": name, "moves": moves}) + "\n" for name, moves in GAMES)}


def list_in_pieces(web, data, room, count, names=b""):
    """As docs/http.md tells a caller to."""
    head = offset = skip = 0
    games = []
    while True:
        part = "cut" if offset + room < len(data) else "last"
        reply = web.post(
            f"/records/list?part={part}&skip={skip}&count={count}&companions={len(names)}",
            names + data[:head] + data[offset:offset + room])
        games += [(game["names"]["black"], game["length"]) for game in reply["records"]]
        if not reply["more"]:
            return games
        skip = reply["next"]["skip"]
        if reply["next"]["offset"]:
            head, offset = reply["next"]["head"], offset + reply["next"]["offset"] - head


@pytest.mark.parametrize("kind, encoding", [
    *itertools.product(FILES, ["utf-8"]), ("pgn", "utf-16"), ("csv", "utf-8-sig"), ("wthor", "")])
def test_a_file_in_pieces_gives_each_game_once(web, kind, encoding):
    names = wthor_names([name for name, _ in GAMES])
    data = FILES[kind].encode(encoding) if encoding else wthor_file(
        [(i, 0, 32, moves) for i, (_, moves) in enumerate(GAMES)])
    chance = random.Random(1)
    for _ in range(6):
        room, count = chance.randint(5000, 9000), chance.choice([7, 40, 10000])
        assert list_in_pieces(web, data, room, count, names) == [
            (name, len(moves)) for name, moves in GAMES], (room, count)


def test_whole_games_beyond_the_first_200_are_reached(web):
    first = web.post("/records", FILES["jsonl"])
    assert len(first["records"]) == 200 and first["more"]
    rest = web.post(f"/records?skip={first['next']['skip']}", FILES["jsonl"])
    assert len(rest["records"]) == 100 and not rest["more"]
    assert rest["records"][-1]["game"]["seats"][0]["participant"] == "Player 299"


def test_wthor_gets_its_names_from_its_companions(web, othello_data):
    folder = othello_data / "games" / "wthor"
    events, players, games = ((folder / name).read_bytes()
                              for name in ("WTH.TRN", "WTH.JOU", "WTH_1977.wtb"))
    assert web.post("/records/list", events)["isCompanion"]
    listed = web.post(f"/records/list?companions={len(events)},{len(players)}",
                      events + players + games)["records"]
    assert len(listed) == 12 and all(len(game["names"]) == 2 and game["event"] for game in listed)


def test_a_list_keeps_the_games_before_the_damage(web):
    reply = web.post("/records/list", wthor_file([(0, 0, 64, WIPE)] * 3)[:-10])
    assert [game["winner"] for game in reply["records"]] == ["black"] * 2
    assert "promises 3 games" in reply["notes"][0]


def test_keys_are_equal_exactly_where_the_canonical_keys_are(web):
    chance = random.Random(2)
    games = [random_moves(web, {}, 4, chance) for _ in range(60)] + [PASS + ["pass", "c5"]]
    listed = web.post("/records/list?from=transcript", "\n".join(map(" ".join, games)))["records"]
    pairs = set()
    for moves, game in zip(games, listed, strict=True):
        steps = web.post("RulesService/ApplyMoves", {"moves": moves, "allStates": True})["steps"]
        states = [step["state"]["canonicalKey"] for step in steps if step["move"] != "pass"]
        keys = [key for key, in struct.iter_unpack("<I", base64.b64decode(game["keys"]))]
        pairs |= set(zip(states, keys[1:], strict=True))
    assert len(pairs) == len(dict(pairs)) == len({key for _, key in pairs}) < 100

    before_pass = web.post("RulesService/ApplyMoves", {"moves": PASS})["state"]["text"]
    for start in (before_pass, before_pass[:-1] + "O"):
        assert web.post("/records/keys", {"start": start, "moves": ["c5", "a1"]}) == {
            "key": keys[-2], "after": {"c5": keys[-1]}}


@pytest.mark.parametrize("rules", [{}, HATT])
def test_a_position_is_spelt_as_the_api_reads_it(web, rules):
    for seed in range(5):
        moves = random_moves(web, {"rules": rules}, 20 + seed, random.Random(seed))
        state = web.post("RulesService/ApplyMoves",
                         {"position": {"rules": rules}, "moves": moves})["state"]
        text = web.post("/records/position", {"rules": rules, "state": state})["text"]
        again = web.post("RulesService/ListLegalMoves",
                         {"position": {"rules": rules, "start": text}})["state"]
        assert [again.get(key) for key in ("piles", "player", "die")] == [
            state.get(key) for key in ("piles", "player", "die")]


def game(moves="f5", **position):
    return {"game": {"position": {"moves": moves_of(moves), **position}}}


def black(*fields):
    return {"state": {"player": "black",
                      "piles": [{"field": field, "colours": ["black"]} for field in fields]}}


@pytest.mark.parametrize("route, body, words", [
    ("write", "{", "not as expected"), ("write", "[]", "not as expected"),
    ("write", "[" * 100_000, "more than 64 deep"),
    ("write", {"game": {"position": {"moves": [""]}}}, "not a square"),
    ("write", game(start="X"), "is no position"), ("write", {"game": {"x": 1}}, "game: "),
    ("write", {**game(), "variations": [{"parent": 1, "moves": []}]}, "no earlier line"),
    ("write", {**game(), "variations": [{"after": 2, "moves": []}]}, "beyond the end"),
    ("write", {**game(), "variations": [{"moves": ["z"]}]}, "not a square"),
    ("write", {**game(), "variations": [{"parent": i, "moves": []} for i in range(201)]},
     "more than 200 deep"),
    ("write", {**game(), "variations": [{"moves": []}] * 10_001}, "at most 10000"),
    ("position", black("z9"), "no square"), ("position", black("a1", "a1"), "room for one"),
    ("position", {"state": {"player": "pink"}}, "no colour"),
    ("position", {"rules": HATT, "state": {"player": "red"}}, "no hat"),
    ("keys", {"moves": ["f5"] * 1025}, "at most 1024"),
    ("list?count=10001", "f5", "from 0 to 10000"), ("list?skip=-1", "f5", "skip is"),
    ("list?companions=3", "f5", "from 0 to 2"), ("list?part=x", "f5", "cut or last"),
    ("list?part=cut", "f5", "separate lines")], ids=lambda value: str(value)[:30])
def test_a_bad_request_is_named(web, route, body, words):
    assert words in web.post(f"/records/{route}", body, status=400)["message"]


def test_an_unknown_route_is_named(web):
    assert "list, write" in web.post("/records/other", "", status=404)["message"]


def test_a_resignation_in_a_variation_does_not_stop_the_saving(web):
    variations = [{"parent": 0, "after": 1, "moves": ["f6", "resign:black"]},
                  {"parent": 0, "after": 2, "moves": ["timeout:black"]}]
    files, _ = write(web, {"moves": ["f5", "d6", "c3"]}, variations=variations)
    for name in ("sgf", "pgn"):
        assert tree_in(read(web, files[name]["text"])) == paths_of(
            ["f5", "d6", "c3"], [{"parent": 0, "after": 1, "moves": ["f6"]}])


def test_a_last_pass_stays_if_a_variation_goes_on_from_it(web):
    moves = PASS + ["pass"]
    legal = web.post("RulesService/ListLegalMoves", {"position": {"moves": moves}})["moves"]
    variations = [{"parent": 0, "after": len(moves), "moves": [legal[0]["move"]]}]
    files, _ = write(web, {"moves": moves}, variations=variations)
    assert tree_in(read(web, files["jsonl"]["text"])) == paths_of(moves, variations)


def test_variations_are_limited_in_a_game_and_in_a_reply(web):
    def pgn(count):
        return '[Event "a"]\n1. f5 ' + "(d3)" * count + "\n\n"
    assert "at most 10000 variations" in read(web, pgn(10_001))["error"]["message"]
    many = (pgn(9000) * 6).encode()
    assert len(web.post("/records?count=2", many)["records"]) == 2
    assert "ask for fewer" in web.post("/records", many, status=400)["message"]
