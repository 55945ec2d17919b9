"""Standard clients in a real browser, on a page of another site than the gateway's."""

import functools
import http.server
import threading

import pytest

from support import web_clients
from support.access import ANN
from support.othello import END8, LONG, WIPE
from support.web import Web, bearer

CLIENTS = ["connect", "connect-json", "grpc-web-text", "grpc-web-binary"]


@pytest.fixture(scope="module")
def port(program, tmp_path_factory):
    """It serves the page. As localhost that is an allowed site, and as 127.0.0.1 it is not."""
    program("npm")
    folder = tmp_path_factory.mktemp("site")
    web_clients.bundle(folder)
    (folder / "index.html").write_text("<!DOCTYPE html><script src='page.js'></script>")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def gateway(page, port, tokens, tmp_path):
    with Web("--tokens", tokens, "--token", ANN, "--allow-origin", f"http://localhost:{port}",
             store=tmp_path / "games.db") as web:
        page.driver.get(f"http://localhost:{port}/")
        yield web
        page.driver.get("about:blank")
        # A browser reports each request that CORS stops, and Firefox each that a restart cuts.
        assert not [each for each in page.script_errors() if web.address not in each]


def begin(page, gateway, client, method, request, **options):
    options = {"url": f"http://{gateway.address}", "client": client, "headers": bearer(ANN),
               **options}
    page.script("beginCall(...arguments)", options, method, request)


def end(page):
    return page.wait(lambda: page.script("return window.ending")), page.script("return messages")


def call(page, *arguments, **options):
    begin(page, *arguments, **options)
    return end(page)


@pytest.mark.parametrize("client", CLIENTS)
def test_calls_errors_and_deadlines(page, gateway, client):
    status, [reply] = call(page, gateway, client, "SuggestMove", {"position": {"start": END8}})
    assert status == {"code": 0} and reply["candidates"][0]["move"] == "a1"
    status, _ = call(page, gateway, client, "ApplyMoves", {"moves": ["5%"]})
    assert (status["code"], status["reason"]) == (3, "ILLEGAL_MOVE") and '"5%"' in status["message"]
    status, _ = call(page, gateway, client, "ListGames", {}, headers={})
    assert (status["code"], status["reason"]) == (16, "NO_TOKEN")
    status, replies = call(page, gateway, client, "AnalyzePosition", {"limits": {"depth": 3}})
    assert status == {"code": 0} and replies[-1]["final"] and len(replies) > 1
    endless = {"position": {"moves": LONG}, "limits": {"exact": True}}
    status, replies = call(page, gateway, client, "SuggestMove", endless, timeoutMs=500)
    # On a busy machine the client's own clock may end the call first.
    assert status["code"] == 4 or replies[0]["stopReason"] == "STOP_REASON_DEADLINE"


# In its binary format, grpc-web reads nothing until the reply has ended.
@pytest.mark.parametrize("client", CLIENTS[:3])
def test_a_watch_comes_as_it_happens(page, gateway, client):
    name = {"name": gateway.post("GameService/CreateGame")["name"]}
    begin(page, gateway, client, "WatchGame", name)
    page.wait(lambda: page.script("return messages.length") == 1)
    gateway.post("GameService/ApplyMove", {**name, "move": "f5"})
    page.wait(lambda: page.script("return messages.length") == 2)
    gateway.post("GameService/DeleteGame", name)
    status, games = end(page)
    assert status["code"] == 5 and games[1]["position"]["moves"] == ["f5"]


def listen(page, gateway, path):
    page.script("""
        window.seen = [];
        window.source = new EventSource(arguments[0]);
        source.onmessage = ({data}) => seen.push(JSON.parse(data))""",
                f"http://{gateway.address}/brett.v1.GameService/{path}")


def is_closed(page):
    return page.script("return source.readyState === EventSource.CLOSED")


def test_an_event_source_follows_a_seat_through_a_restart_and_stops_at_the_end(page, gateway):
    game = gateway.post("GameService/CreateGame", {"game": {"position": {"moves": WIPE[:-1]}}})
    shared = gateway.post("GameService/ShareGame", {"name": game["name"], "colour": "black"})
    seat = shared["seats"][0]["seatName"]
    listen(page, gateway, f"WatchGame?name={seat}")
    page.wait(lambda: page.script("return seen.length"))
    gateway.stop()
    gateway.launch()
    gateway.post("GameService/ApplyMove", {"name": game["name"], "move": WIPE[-1]})
    page.wait(lambda: is_closed(page))
    assert page.script("return seen")[-1]["position"]["moves"] == WIPE


def test_a_site_that_is_not_allowed_gets_nothing(page, gateway, port):
    def shows_picture(policy):
        return page.driver.execute_async_script("""
            const [src, referrerPolicy, done] = arguments;
            Object.assign(new Image(), {referrerPolicy, src,
              onload: () => done(true), onerror: () => done(false)})""", picture, policy)

    game = gateway.post("GameService/CreateGame")
    shared = gateway.post("GameService/ShareGame", {"name": game["name"], "colour": "black"})
    seat = shared["seats"][0]["seatName"]
    picture = f"http://{gateway.address}/picture.svg?name={seat}"
    assert shows_picture("origin")
    page.driver.get(f"http://127.0.0.1:{port}/")
    assert not shows_picture("origin") and not shows_picture("no-referrer")
    status, replies = call(page, gateway, "connect", "ApplyMove", {"name": seat, "move": "f5"})
    assert status["code"] != 0 and not replies
    listen(page, gateway, f"WatchGame?name={seat}")
    page.wait(lambda: is_closed(page))
    assert not page.script("return seen")
    assert "moves" not in gateway.post("GameService/GetGame", {"name": game["name"]})["position"]
