"""`brett convert --to svg`, and /picture.svg of the gateway."""

import json
import random
from xml.etree import ElementTree

import pytest

from support.access import ANN, BOB
from support.api import pb
from support.othello import END8, END8_SCORES, PASS, WIPE
from support.paths import ROOT
from support.web import Web, bearer, reason_of, request

SMALL = ROOT / "engine/hatt/boards/small.board"


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        assert self.root.tag == "{http://www.w3.org/2000/svg}svg"
        self.text = "\n".join(each.text or "" for each in self.root.iterfind(".//{*}text"))

    def of_class(self, name, within=None):
        return (within if within is not None else self.root).findall(f".//*[@class='{name}']")

    def pieces(self):
        return sorted((field.get("data-field"), piece.get("data-colour"))
                      for field in self.of_class("piles")
                      for piece in self.of_class("piece", field))

    def last_field(self):
        mark = self.of_class("last-move")[0].find("*[@data-field]")
        return None if mark is None else mark.get("data-field")

    def values(self):
        """The best is drawn last."""
        return [(note.get("data-field"), "".join(note.itertext()))
                for note in reversed(self.of_class("note"))]


@pytest.fixture
def draw(brett):
    return lambda *words, **options: brett("convert", *words, "--to", "svg", **options).stdout


@pytest.mark.parametrize("word, length", [("othello", 70), ("hatt:players=3", 400)])
def test_any_position_shows_its_pieces_and_its_last_move(web, daemon, draw, word, length):
    game_type, _, option = word.partition(":")
    rules = pb.Rules(game_type=game_type, options=dict([option.split("=")] if option else []))
    chance, moves, last = random.Random(6), [], None
    for _ in range(length):
        listing = daemon.ListLegalMoves(position={"rules": rules, "moves": moves})
        if len(moves) % (length // 25) == 0 or listing.state.HasField("outcome"):
            svg = web.get("/picture.svg", {"game": word, "position": " ".join(moves)}).read()
            assert Picture(svg).last_field() == last
            assert Picture(svg).pieces() == sorted(
                (pile.field, colour) for pile in listing.state.piles for colour in pile.colours)
        if listing.state.HasField("outcome"):
            break
        if listing.moves:
            move = chance.choice(listing.moves)
            last = move.to_field or last
        moves.append(move.move if listing.moves else chance.choice(listing.state.chance_outcomes))
    with web.get("/picture.svg", {"game": word, "position": " ".join(moves)}) as reply:
        assert reply.headers["Content-Type"] == "image/svg+xml"
        assert reply.read().decode() == draw(*moves, "--game", word)


def test_it_says_who_is_to_move_or_who_has_won(draw):
    assert "white to move (black 4, white 1)\nlast move: black f5" in Picture(draw("f5")).text
    over = Picture(draw(*WIPE, "--values"))
    assert "black wins 64-0" in over.text and not over.values()
    assert "red to move with a 4" in Picture(draw("4", "--game", "hatt")).text


def test_values_are_those_of_the_search(web, draw):
    svg = draw(END8, "--values")
    values = Picture(svg).values()
    assert values[0] == ("a1", "+8") and {move: int(text) for move, text in values} == END8_SCORES
    assert Picture(draw(END8, "--top", 2)).values()[0] == ("a1", "+8")
    assert len(Picture(draw(END8, "--top", 2)).values()) == 2 and not Picture(draw(END8)).values()
    served = web.get("/picture.svg", {"position": END8, "values": "true"}).read()
    assert sorted(Picture(served).values()) == sorted(values)
    assert "\npass " in Picture(draw(*PASS, "--depth", 2)).text


def test_values_of_hatt_name_their_moves(brett, draw):
    options = ["4 j1-j5 2 j17-j15 3", "--game", "hatt:players=2", "--depth", 1, "--seed", 1]
    candidates = json.loads(brett("suggest", *options, "--json", "--top", 99).stdout)["candidates"]
    text = Picture(draw(*options)).text
    assert len(candidates) > 1
    for each in candidates:
        assert f"{each['move']} {each['expectedShares']['red']:.0%}" in text
    assert "chance to win is" in Picture(draw("4 j1-j5", *options[1:])).text


def test_a_file_gives_one_game(brett, web, draw):
    games = "f5d6\r\nf5f6e6\r\n".encode("utf-16")
    assert "--number" in brett("convert", "-", "--to", "svg", stdin=games, status=1).stderr
    assert "number" in web.post("/picture.svg", games, status=400)["message"]
    svg = draw("-", "--number", 2, stdin=games)
    assert Picture(svg).last_field() == "e6"
    assert web.open("/picture.svg?number=2", games).read().decode() == svg
    own_board = json.dumps({"rules": "hatt", "board": SMALL.read_text(), "moves": ["1", "e1-e2"]})
    assert web.open("/picture.svg", own_board).read().decode() == draw(
        "1 e1-e2", "--game", f"hatt:board={SMALL}")


def test_the_command_names_bad_input(brett):
    assert '"a1"' in brett("convert", "f5a1", "--to", "svg", status=1).stderr
    assert "--to svg" in brett("convert", "f5", "--to", "ggf", "--values", status=2).stderr


@pytest.mark.parametrize("query, reason, words", [
    ("position=f5a1", "ILLEGAL_MOVE", '"a1"'), ("position=f5+hello", "INVALID_RECORD", "hello"),
    ("position=%ff%00", "INVALID_RECORD", ""), ("game=chess", None, "chess"),
    ("game=%ff", None, ""), ("game=hatt:players=%ff", None, ""),
    (f"game=hatt:board={SMALL}", "INVALID_RECORD", "cannot be named"),
    ("position=f5&number=2", "INVALID_RECORD", "it holds 1"),
    ("position=f5&from=doc", "INVALID_RECORD", "doc"),
    ("moves=f5", "INVALID_QUERY", "there are position"), ("top=1&top=2", "INVALID_QUERY", "twice"),
    ("position=f5&name=games/a", "INVALID_QUERY", "only one"),
    ("name=%ff", "INVALID_QUERY", "name"),
    ("depth=0", "INVALID_QUERY", "1 to 128"), ("time=nan", "INVALID_QUERY", "250ms"),
    ("values=some", "INVALID_QUERY", "true or false")])
def test_the_gateway_names_bad_input(web, query, reason, words):
    with request(web.address, "GET", f"/picture.svg?{query}") as reply:
        error = json.load(reply)
    assert reply.status == 400 and words in error["message"]
    assert reason_of(error) == (reason or reason_of(error))


def test_a_stored_game_is_drawn_for_those_who_may_read_it(tokens, draw):
    with Web("--tokens", tokens) as web:
        web.refuses("/picture.svg", {"position": "f5"}, status=401)
        game = web.post("GameService/CreateGame", {"game": {"position": {"moves": ["f5"]}}},
                        bearer(ANN))
        name = {"name": game["name"]}
        assert web.get("/picture.svg", name, bearer(ANN)).read().decode() == draw("f5")
        assert Picture(web.get("/picture.svg", {**name, "depth": 1}, bearer(ANN)).read()).values()
        web.refuses("/picture.svg", name, bearer(BOB), status=404)
        web.refuses("/picture.svg", name, {**bearer(ANN), "Sec-Fetch-Site": "cross-site"},
                    status=403)
        shared = web.post("GameService/ShareGame", {**name, "colour": "white"}, bearer(ANN))
        seat = {"name": shared["seats"][1]["seatName"]}
        assert web.get("/picture.svg", seat).read().decode() == draw("f5")
        # A seat gets no hint.
        web.refuses("/picture.svg", {**seat, "values": "true"}, status=401)
