"""`brett web` as an HTTP gateway."""

import gzip
import json
import re
import socket
import ssl

import pytest

from support.access import ANN, BOB
from support.api import pb
from support.daemon import Daemon, allow_many_connections, free_port, is_idle, wait_until
from support.othello import END8, LONG, WIPE
from support.paths import ROOT
from support.web import Web, bearer, events, reason_of, request

ENDLESS = {"position": {"moves": LONG}, "limits": {"exact": True}}


def test_a_suggestion_in_either_spelling_of_json(web):
    for field in ("candidateCount", "candidate_count"):
        reply = web.post("SuggestionService/SuggestMove", {"position": {"start": END8}, field: 2})
        assert [(each["move"], each["score"]) for each in reply["candidates"]][0] == ("a1", 8)
        assert len(reply["candidates"]) == 2 and reply["stopReason"] == "STOP_REASON_SOLVED"


def test_every_method_has_a_route(web):
    for message in (pb.Board, pb.Game, pb.Limits):
        [service] = message.DESCRIPTOR.file.services_by_name.values()
        for method in service.methods:
            with web.open(f"{service.name}/{method.name}") as reply:
                assert reply.status in (200, 400), method.name


def test_codes_map_to_http_and_keep_their_detail(web):
    name = web.post("GameService/CreateGame", {"gameId": "taken"})["name"]
    illegal = web.post("GameService/ApplyMove", {"name": name, "move": "a1"}, status=400)
    assert illegal["code"] == 3 and illegal["details"][0]["legalMoves"] == ["c4", "d3", "e6", "f5"]
    for status, words, method, body in [
            (409, "exists", "GameService/CreateGame", {"gameId": "taken"}),
            (409, "has changed", "GameService/ApplyMove", {"name": name, "etag": "old"}),
            (404, "no game", "GameService/WatchGame", {"name": "games/none"}),
            (403, "reading only", "GameService/UndoMove", {"name": "shared/1"}),
            (404, "no method", "GameService/Frob", {}), (404, "no method", "/%ff", {}),
            (400, "no GetGameRequest", "GameService/GetGame", "{"),
            (400, "nmae", "GameService/GetGame", {"nmae": name}),
            (400, "no GetGameRequest", "GameService/GetGame", b'{"name": "\xff"}'),
            (400, "no GetGameRequest", "GameService/GetGame", '{"name":' + "[" * 100_000)]:
        assert words in web.post(method, body, status=status)["message"]


@pytest.mark.parametrize("status, reason, verb, path, body, headers", [
    (404, "UNKNOWN_ROUTE", "GET", "/frob", None, {}),
    (404, "UNKNOWN_ROUTE", "POST", "/frob", "", {}),
    (405, "WRONG_HTTP_METHOD", "DELETE", "/", None, {}),
    (405, "WRONG_HTTP_METHOD", "OPTIONS", "/", None, {}),
    (405, "WRONG_HTTP_METHOD", "GET", "/brett.v1.GameService/CreateGame", None, {}),
    (405, "WRONG_HTTP_METHOD", "GET", "/brett.v1.SuggestionService/AnalyzePosition", None, {}),
    (400, "INVALID_QUERY", "GET", "/brett.v1.GameService/WatchGame?nmae=x", None, {}),
    (400, "INVALID_TIMEOUT", "POST", "/brett.v1.GameService/ListGames", "", {"grpc-timeout": "5"}),
    (403, "FOREIGN_SITE", "GET", "/", None, {"Origin": "null"}),
    (400, "INVALID_BODY", "POST", "/brett.v1.GameService/GetGame", "{", {}),
    (400, "INVALID_RECORD", "POST", "/records", "", {}),
    (401, "UNKNOWN_TOKEN", "POST", "/records", "f5", bearer("\xe5"))])
def test_its_own_refusals_have_a_reason(web, status, reason, verb, path, body, headers):
    with request(web.address, verb, path, body, headers) as reply:
        assert (reply.status, reason_of(json.load(reply))) == (status, reason)


def test_a_body_is_limited_however_it_is_packed(web):
    padded = b"{}" + b" " * (3 << 20)
    assert web.post("RulesService/ListLegalMoves", iter([padded]))["moves"]
    bomb = gzip.compress(b" " * (40 << 20))
    error = web.post("RulesService/ListLegalMoves", bomb, {"Content-Encoding": "gzip"}, status=413)
    assert "4 MiB" in error["message"] and reason_of(error) == "BODY_TOO_LARGE"


def test_streams_are_server_sent_events(web):
    name = web.post("GameService/CreateGame", {"game": {"position": {"moves": WIPE[:-1]}}})["name"]
    with web.open("GameService/WatchGame", {"name": name}) as reply:
        assert reply.headers["Content-Type"] == "text/event-stream"
        watch = events(reply)
        assert next(watch)[1]["name"] == name
        game = web.post("GameService/ApplyMove", {"name": name, "move": WIPE[-1]})
        assert list(watch) == [("message", game), ("end", {})]
    web.post("GameService/UndoMove", {"name": name})
    with web.open("GameService/WatchGame", {"name": name}) as reply:
        web.post("GameService/DeleteGame", {"name": name})
        kind, error = list(events(reply))[-1]
        assert (kind, error["code"]) == ("error", 5)


def test_a_search_ends_with_its_listener_and_no_stream_holds_up_the_end():
    with Web() as web:
        with web.open("SuggestionService/AnalyzePosition", ENDLESS) as reply:
            assert next(events(reply))[1]["candidates"]
        wait_until(lambda: is_idle(web.process.pid))
        name = web.post("GameService/CreateGame")["name"]
        watches = [web.open("GameService/WatchGame", {"name": name}) for _ in range(192)]
        assert web.post("RulesService/ListLegalMoves")["moves"]
    assert list(events(watches[0]))[-1][1]["code"] == 14


@pytest.mark.parametrize("headers, status", [
    ({"Host": "localhost:80", "Origin": "http://localhost:80"}, 200), ({"Host": "[::1]:5"}, 200),
    ({"Host": "Brett.example"}, 200), ({"Host": "evil.example"}, 403), ({"Host": "10.0.0.1"}, 403),
    ({"Host": "127.0.0.1.evil.example"}, 403), ({"Origin": "http://evil.example"}, 403),
    ({"Origin": "null"}, 403), ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403)])
def test_foreign_hosts_and_origins_are_refused(headers, status):
    with Web("--host", "brett.example") as web:
        web.post("GameService/CreateGame", "", headers, status=status)
        assert request(web.address, "GET", "/", headers=headers).status == status
        assert bool(web.post("GameService/ListGames")) == (status == 200)


def test_the_body_of_a_refused_request_is_not_taken_for_another():
    inner = b"POST /brett.v1.GameService/CreateGame HTTP/1.1\r\nHost: localhost\r\n\r\n"
    outer = (b"POST / HTTP/1.1\r\nHost: localhost\r\nOrigin: http://evil.example\r\n"
             b"Content-Length: %d\r\n\r\n" % len(inner))
    with Web() as web, socket.create_connection(web.address.split(":")) as connection:
        connection.sendall(outer)
        assert b" 403 " in connection.recv(4096)
        connection.sendall(inner)
        assert b" 200 " not in b"".join(iter(lambda: connection.recv(4096), b""))
        assert not web.post("GameService/ListGames")


@pytest.mark.parametrize("is_remote", [False, True])
def test_the_callers_token_is_passed_on(tokens, is_remote):
    with Daemon("--tokens", tokens) as daemon:
        with (Web("--server", daemon.address, store=None) if is_remote
              else Web("--tokens", tokens)) as web:
            web.post("GameService/ListGames", status=401)
            web.post("/records", "f5", bearer("wrong"), status=401)
            name = web.post("GameService/CreateGame", "", bearer(ANN))["name"]
            web.post("GameService/GetGame", {"name": name}, bearer(BOB), status=404)
            assert web.post("GameService/GetGame", {"name": name}, bearer(ANN))


def test_a_daemon_that_is_away_is_503():
    with Web("--server", f"127.0.0.1:{free_port()}", store=None) as web:
        assert web.post("RulesService/ListLegalMoves", status=503)["code"] == 14


def test_health_needs_no_token_and_follows_the_daemon(tokens):
    with Web("--tokens", tokens) as web:
        with web.get("/healthz", headers={"Host": "balancer.internal"}) as reply:
            assert (reply.status, reply.read()) == (200, b"serving\n")
    daemon = Daemon("--tokens", tokens)
    with Web("--server", daemon.address, store=None) as web:
        with daemon, web.get("/healthz") as reply:
            assert reply.status == 200
        error = web.refuses("/healthz", status=503)
        assert reason_of(error) == "NOT_SERVING" and "127.0.0.1" not in error["message"]


def test_tls_and_the_rule_for_listening_widely(brett, authority, tokens, web):
    for more in ([], authority.serving, ["--tokens", tokens], ["--server", "127.0.0.1:1"]):
        assert "--insecure" in brett("web", "--listen", "192.0.2.1:0", *more, status=1).stderr
    assert "already in use" in brett("web", "--listen", web.address, status=1).stderr
    with Web(*authority.serving) as secure:
        trust = ssl.create_default_context(cafile=authority.file("ca.pem"))
        assert secure.post("RulesService/ListLegalMoves", tls=trust)["moves"]


def test_records_are_read_and_open_no_file(web, tmp_path):
    entries = web.post("/records", "F5 D6\r\n\r\nf5f6\r\n".encode("utf-16"))["records"]
    assert [each["game"]["position"]["moves"] for each in entries] == [["f5", "d6"], ["f5", "f6"]]
    board = ROOT / "engine/hatt/boards/small.board"
    [entry] = web.post("/records", {"rules": f"hatt:board={board}", "moves": []})["records"]
    assert "cannot be named" in entry["error"]["message"]
    own = {"rules": "hatt", "board": board.read_text(), "moves": []}
    [entry] = web.post("/records", own)["records"]
    assert entry["game"]["position"]["rules"]["options"] == {"board": own["board"]}
    assert "game" in web.post("/records", {**own, "board": None})["records"][0]
    web.post("/records", "", status=400)
    web.post(f"/records?game=hatt:board%3D{board}", "4", status=400)


def test_the_page_is_inside_the_binary_and_names_no_other_site(web):
    for file in (ROOT / "adapters/web/page").iterdir():
        with request(web.address, "GET", f"/{file.name}") as reply:
            if file.suffix == ".ts":
                assert reply.status == 404
                continue
            assert reply.read() == file.read_bytes()
            assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        assert set(re.findall(r"https?://[\w.]+", file.read_text())) <= {"http://www.w3.org"}


@pytest.mark.slow
@pytest.mark.release_build
def test_streams_have_a_limit():
    allow_many_connections()
    with Web() as web:
        name = web.post("GameService/CreateGame")["name"]
        watches = [web.open("GameService/WatchGame", {"name": name}) for _ in range(10_000)]
        error = web.post("GameService/WatchGame", {"name": name}, status=429)
        assert reason_of(error) == "TOO_MANY_STREAMS" and watches[-1].status == 200
