"""gRPC-Web, byte by byte. tests/browser/test_web_clients.py has the standard clients."""

import base64
import gzip
import json
import random
import struct
from urllib.parse import unquote

import pytest

from support.access import ANN
from support.api import pb
from support.daemon import Daemon, is_idle, wait_until
from support.othello import END8, LONG, WIPE
from support.web import Web, bearer

BINARY, TEXT = "application/grpc-web+proto", "application/grpc-web-text"


def frame(payload, flags=0):
    return struct.pack(">BI", flags, len(payload)) + payload


def send(web, method, message, kind=BINARY, **headers):
    body = message if isinstance(message, bytes) else frame(message.SerializeToString())
    if "text" in kind and not isinstance(message, bytes):
        body = base64.b64encode(body)
    return web.open(method, body, {"Content-Type": kind, **headers})


def parts(reply):
    """The bytes of each message, and last the trailers."""
    assert reply.status == 200 and reply.headers["Content-Type"].startswith("application/grpc-web")
    pending = b""

    def read(count):
        nonlocal pending
        while len(pending) < count:
            is_text = "text" in reply.headers["Content-Type"]
            more = base64.b64decode(reply.read(4), validate=True) if is_text else reply.read(1)
            assert more, "the stream has no trailers"
            pending += more
        taken, pending = pending[:count], pending[count:]
        return taken

    trailers = {name.lower(): value for name, value in reply.headers.items()}
    while "grpc-status" not in trailers:
        flags, length = struct.unpack(">BI", read(5))
        if flags == 0x80:
            trailers = dict(line.split(":", 1) for line in read(length).decode().splitlines())
        else:
            yield read(length)
    assert not reply.read()
    yield trailers


def refusal(reply):
    """Its code, its message and its reason."""
    *_, trailers = parts(reply)
    error = pb.Error.FromString(base64.b64decode(trailers["grpc-status-details-bin"]))
    assert (error.code, error.message) == (int(trailers["grpc-status"]),
                                           unquote(trailers["grpc-message"]))
    reasons = [pb.ErrorDetail.FromString(detail.value).reason for detail in error.details]
    return error.code, error.message, *(reasons or [None])


@pytest.mark.parametrize("kind", [
    "application/grpc-web", BINARY, TEXT, TEXT + "+proto", "Application/GRPC-Web; charset=utf-8"])
def test_a_call_gives_what_grpc_gives(web, daemon, kind):
    fields = {"position": {"moves": LONG}, "all_states": True}
    message, trailers = parts(send(web, "RulesService/ApplyMoves", pb.ApplyMovesRequest(**fields),
                                   kind))
    assert pb.ApplyMovesResponse.FromString(message) == daemon.ApplyMoves(**fields)
    assert trailers == {"grpc-status": "0"}


def test_json_frames_text_on_request_and_a_packed_body(web):
    body = frame(json.dumps({"position": {"start": END8}}).encode())
    reply = send(web, "SuggestionService/SuggestMove", gzip.compress(body),
                 "application/grpc-web+json", Accept=TEXT, **{"Content-Encoding": "gzip"})
    assert reply.headers["Content-Type"] == TEXT + "+json"
    assert json.loads(next(parts(reply)))["candidates"][0]["move"] == "a1"


def test_text_may_be_padded_anywhere(web):
    body, chance = frame(pb.ApplyMovesRequest(moves=WIPE).SerializeToString()), random.Random(1)
    for _ in range(20):
        cuts = [0, *sorted(chance.sample(range(1, len(body)), 3)), len(body)]
        text = b"".join(base64.b64encode(body[start:end]) for start, end in zip(cuts, cuts[1:]))
        message = next(parts(send(web, "RulesService/ApplyMoves", text, TEXT)))
        assert pb.ApplyMovesResponse.FromString(message).position.moves == WIPE


@pytest.mark.parametrize("kind", [BINARY, TEXT])
def test_a_stream_comes_as_it_happens_and_ends_with_its_status(web, kind):
    name = web.post("GameService/CreateGame", {"game": {"position": {"moves": WIPE[:-1]}}})["name"]
    watch = parts(send(web, "GameService/WatchGame", pb.WatchGameRequest(name=name), kind))
    assert pb.Game.FromString(next(watch)).name == name
    web.post("GameService/ApplyMove", {"name": name, "move": WIPE[-1]})
    last, trailers = watch
    assert pb.Game.FromString(last).position.moves == WIPE and trailers == {"grpc-status": "0"}
    web.post("GameService/UndoMove", {"name": name})
    reply = send(web, "GameService/WatchGame", pb.WatchGameRequest(name=name), kind)
    web.post("GameService/DeleteGame", {"name": name})
    assert refusal(reply)[0] == 5


@pytest.mark.slow
def test_a_silent_stream_stays_open(web):
    request = pb.WatchGamesRequest(labels={"silent": "yes"})
    with send(web, "GameService/WatchGames", request) as reply:
        name = web.post("GameService/CreateGame", {"game": {"labels": {"silent": "yes"}}})["name"]
        assert pb.WatchGamesResponse.FromString(next(parts(reply))).game.name == name


@pytest.mark.parametrize("kind", [BINARY, TEXT])
def test_the_daemons_errors_keep_their_details(web, kind):
    code, message, reason = refusal(
        send(web, "RulesService/ApplyMoves", pb.ApplyMovesRequest(moves=["5%0Aå"]), kind))
    assert (code, reason) == (3, "ILLEGAL_MOVE") and "5%0A" in message


def test_a_long_error_is_kept_out_of_the_headers(web):
    reply = send(web, "RulesService/ApplyMoves", frame(b'{"%s": 1}' % (b"\\u0001" * 400)),
                 "application/grpc-web+json")
    assert "grpc-status" not in reply.headers and refusal(reply)[0] == 3


@pytest.mark.parametrize("code, reason, words, body, kind, headers", [
    (3, "INVALID_BODY", "no frame", b"", BINARY, {}),
    (3, "INVALID_BODY", "one whole frame", frame(b"12")[:-1], BINARY, {}),
    (3, "INVALID_BODY", "one whole frame", frame(b"") * 2, BINARY, {}),
    (3, "INVALID_BODY", "one whole frame", frame(b"", 0x80), BINARY, {}),
    (3, "INVALID_BODY", "no GetGameRequest", frame(b"\xff"), BINARY, {}),
    (3, "INVALID_BODY", "no GetGameRequest", frame(b"{"), "application/grpc-web+json", {}),
    (3, "INVALID_BODY", "no base64", b"!!!!", TEXT, {}),
    (3, "INVALID_BODY", "", b"no gzip", BINARY, {"Content-Encoding": "gzip"}),
    (12, "INVALID_BODY", "compressed", frame(b"", 1), BINARY, {}),
    (12, "INVALID_BODY", "+thrift", frame(b""), "application/grpc-web+thrift", {}),
    (8, "BODY_TOO_LARGE", "4 MiB", b"", BINARY, {"Content-Length": str(5 << 20)}),
    (3, "INVALID_TIMEOUT", "500m", frame(b""), BINARY, {"grpc-timeout": "1.5S"}),
    (16, "UNKNOWN_TOKEN", "no token", frame(b""), BINARY, bearer("\xe5"))])
def test_bad_input_is_named(web, code, reason, words, body, kind, headers):
    refused = refusal(send(web, "GameService/GetGame", body, kind, **headers))
    assert (refused[0], refused[2]) == (code, reason) and words in refused[1]


def test_an_unknown_method_is_unimplemented(web):
    assert refusal(send(web, "GameService/Frob", frame(b"")))[0] == 12


def test_any_bytes_get_a_status(web):
    chance = random.Random(2)
    whole = frame(pb.ApplyMovesRequest(position={"moves": WIPE}).SerializeToString())
    for _ in range(200):
        body = bytearray(whole[:chance.choice([len(whole), chance.randrange(1, len(whole))])])
        body[chance.randrange(len(body))] = chance.randrange(256)
        *_, trailers = parts(send(web, "RulesService/ApplyMoves", bytes(body)))
        assert trailers["grpc-status"] in ("0", "3", "9", "12")


@pytest.mark.parametrize("is_remote", [False, True])
def test_a_timeout_and_a_token_reach_the_daemon(tokens, is_remote):
    endless = pb.SuggestMoveRequest(position={"moves": LONG}, limits={"exact": True})
    with Daemon("--tokens", tokens) as daemon:
        with (Web("--server", daemon.address, store=None) if is_remote
              else Web("--tokens", tokens)) as web:
            assert refusal(send(web, "SuggestionService/SuggestMove", endless))[2] == "NO_TOKEN"
            headers = {**bearer(ANN), "grpc-timeout": "1S"}
            message, _ = parts(send(web, "SuggestionService/SuggestMove", endless, **headers))
            assert pb.SuggestMoveResponse.FromString(message).stop_reason == pb.STOP_REASON_DEADLINE
            name = web.post("GameService/CreateGame", "", bearer(ANN))["name"]
            watch = pb.WatchGameRequest(name=name)
            headers["grpc-timeout"] = "200m"
            assert refusal(send(web, "GameService/WatchGame", watch, **headers))[0] == 4
            headers["grpc-timeout"] = "9" * 18 + "H"
            assert pb.Game.FromString(next(parts(
                send(web, "GameService/WatchGame", watch, **headers)))).name == name


def test_a_search_ends_when_its_caller_leaves():
    endless = pb.AnalyzePositionRequest(position={"moves": LONG}, limits={"exact": True})
    with Web() as web:
        with send(web, "SuggestionService/AnalyzePosition", endless) as reply:
            assert pb.SuggestMoveResponse.FromString(next(parts(reply))).candidates
        wait_until(lambda: is_idle(web.process.pid))
