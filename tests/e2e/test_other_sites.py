"""`brett web --allow-origin`: what pages on other sites may do, and what they may not."""

import json
import ssl
from types import SimpleNamespace

import pytest

from support import proxies
from support.access import ANN, BOB
from support.daemon import Daemon, free_port, wait_until
from support.web import Web, bearer, events, reason_of, request

CLUB, LOCAL, OTHER = "https://club.example", "http://localhost:8000", "https://other.example"
GET_GAME = "/brett.v1.GameService/GetGame"
ASKING = {"Access-Control-Request-Method": "POST",
          "Access-Control-Request-Headers": "authorization,content-type,x-grpc-web"}
# How a browser asks for an image, or makes a blind fetch.
BLIND = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}


@pytest.fixture(scope="module")
def site():
    with Web("--allow-origin", "HTTPS://Club.Example:443/", "--allow-origin", LOCAL) as web:
        web.post("GameService/CreateGame", {"gameId": "g"})
        yield web


def granted(reply):
    return {name.lower(): value for name, value in reply.headers.items()
            if name.lower().startswith("access-control-")}


@pytest.mark.parametrize("origin", [CLUB, LOCAL])
def test_a_preflight_is_answered(site, origin):
    with request(site.address, "OPTIONS", GET_GAME, headers={"Origin": origin, **ASKING}) as reply:
        assert reply.status == 204 and "Content-Length" not in reply.headers
        rights = granted(reply)
    assert rights["access-control-allow-origin"] == origin
    assert rights["access-control-allow-headers"] == ASKING["Access-Control-Request-Headers"]
    assert "POST" in rights["access-control-allow-methods"]


@pytest.mark.parametrize("status, verb, path, body, headers", [
    (200, "POST", GET_GAME, '{"name": "games/g"}', {}),
    (200, "POST", "/brett.v1.GameService/WatchGame", '{"name": "games/g"}', {}),
    (200, "GET", "/brett.v1.GameService/WatchGame?name=games/g", None, {}),
    (200, "GET", "/healthz", None, {}), (200, "GET", "/openapi.json", None, {}),
    (200, "POST", "/records", "f5", {}), (400, "POST", "/records", "", {}),
    (404, "POST", GET_GAME, '{"name": "games/none"}', {}), (400, "POST", GET_GAME, "{", {}),
    (404, "GET", "/frob", None, {}), (405, "DELETE", "/", None, {}),
    (401, "POST", GET_GAME, "", bearer("\xe5")),
    (400, "POST", GET_GAME, "no gzip", {"Content-Encoding": "gzip"}),
    (413, "POST", GET_GAME, None, {"Content-Length": str(5 << 20)})])
def test_an_allowed_site_can_read_every_reply(site, status, verb, path, body, headers):
    with request(site.address, verb, path, body, {"Origin": CLUB, **headers}) as reply:
        assert reply.status == status and "Origin" in reply.headers.get_all("Vary")
        assert granted(reply)["access-control-allow-origin"] == CLUB
        assert "grpc-status-details-bin" in granted(reply)["access-control-expose-headers"]


@pytest.mark.parametrize("origin", [
    OTHER, "null", "http://club.example", "https://club.example:444", CLUB + ".other.example",
    "https://www.club.example", "http://localhost:800", f"{CLUB}, {OTHER}"])
def test_no_other_site_gets_anything(site, origin):
    for verb, path, headers in [
            ("OPTIONS", GET_GAME, ASKING), ("POST", "/brett.v1.GameService/CreateGame", {}),
            ("POST", GET_GAME, {"Content-Type": "application/grpc-web"}),
            ("GET", "/brett.v1.GameService/WatchGame?name=games/g", {}), ("GET", "/healthz", {})]:
        with request(site.address, verb, path, headers={"Origin": origin, **headers}) as reply:
            assert (reply.status, granted(reply)) == (403, {})
            assert reason_of(json.load(reply)) == "FOREIGN_SITE"
    assert len(site.post("GameService/ListGames")["games"]) == 1


def test_none_is_allowed_by_default_and_the_host_still_counts(web, site):
    error = web.post("GameService/ListGames", "", {"Origin": CLUB}, status=403)
    assert "--allow-origin" in error["message"]
    site.post("GameService/ListGames", "", {"Origin": CLUB, "Host": "other.example"}, status=403)


@pytest.mark.parametrize("headers, status", [
    ({}, 200), ({"Sec-Fetch-Site": "none"}, 200), ({"Sec-Fetch-Site": "same-origin"}, 200),
    ({**BLIND, "Referer": CLUB + "/"}, 200), ({"Referer": CLUB + "/games?id=1"}, 200),
    (BLIND, 403), ({"Sec-Fetch-Site": "same-site"}, 403), ({**BLIND, "Referer": OTHER + "/"}, 403),
    ({"Referer": f"{OTHER}/{CLUB}"}, 403), ({"Referer": "x"}, 403),
    ({**BLIND, "Host": "localhost", "Referer": "http://localhost/"}, 403)])
def test_a_get_without_an_origin_is_judged_by_what_else_the_browser_tells(site, headers, status):
    with site.get("GameService/WatchGame", {"name": "games/g"}, headers) as reply:
        assert reply.status == status
    with site.get("/", headers=headers) as link_to_the_page:
        assert link_to_the_page.status == 200


@pytest.mark.parametrize("is_remote", [False, True])
def test_the_gateways_own_token_serves_no_other_site(tokens, is_remote):
    options = ["--token", ANN, "--allow-origin", CLUB]
    with Daemon("--tokens", tokens) as daemon:
        with (Web("--server", daemon.address, *options, store=None) if is_remote
              else Web("--tokens", tokens, *options)) as web:
            own = {"Origin": f"http://{web.address}"}
            name = {"name": web.post("GameService/CreateGame", "", own)["name"]}
            club = {"Origin": CLUB}
            assert reason_of(web.post(GET_GAME, name, club, status=401)) == "NO_TOKEN"
            web.post("/records", "f5", club, status=401)
            for headers in (club, {**BLIND, "Referer": CLUB + "/"}):
                web.refuses("GameService/WatchGame", name, headers, status=401)
            web.post(GET_GAME, name, {**club, **bearer(BOB)}, status=404)
            assert web.post(GET_GAME, name, {**club, **bearer(ANN)})
            web.post(GET_GAME, name, {"Origin": OTHER, **bearer(ANN)}, status=403)


def test_a_seats_key_is_all_that_an_allowed_site_needs(tokens):
    with Web("--tokens", tokens, "--allow-origin", CLUB) as web:
        name = web.post("GameService/CreateGame", "", bearer(ANN))["name"]
        shared = web.post("GameService/ShareGame", {"name": name, "colour": "black"}, bearer(ANN))
        seat, club = {"name": shared["seats"][0]["seatName"]}, {"Origin": CLUB}
        web.post("GameService/ApplyMove", {**seat, "move": "d3"}, {"Origin": OTHER}, status=403)
        web.refuses("GameService/WatchGame", seat, BLIND, status=403)
        with web.get("GameService/WatchGame", seat, club) as reply:
            watch = events(reply)
            assert next(watch)[1]["ownColour"] == "black"
            web.post("GameService/ApplyMove", {**seat, "move": "f5"}, club)
            assert next(watch)[1]["position"]["moves"] == ["f5"]
        web.refuses("GameService/WatchGame", {"name": seat["name"][:-1] + "x"}, club, status=404)
    assert seat["name"][6:-1] not in web.log()


@pytest.mark.parametrize("origin, words", [
    ("*", "name each one"), ("https://*.club.example", "name each one"), ("null", "name each one"),
    ("club.example", "such as https://club.example"), ("", "no origin"), ("https://", "no origin"),
    ("https://club.example:99999", "no origin"), ("https://ann@club.example", "no origin"),
    ("https://kl\xfcbb.example", "in ASCII"), (f"{CLUB},{OTHER}", "no origin"),
    ("http://localhost:8000/play.html", "give http://localhost:8000")])
def test_a_bad_origin_is_named(brett, origin, words):
    assert words in brett("web", "--allow-origin", origin, status=2).stderr


def test_nginx_passes_a_seats_watch_on_and_logs_no_key(program, authority, tmp_path):
    front, web_front, gateway = (f"127.0.0.1:{free_port()}" for _ in range(3))
    unused = SimpleNamespace(address=f"127.0.0.1:{free_port()}")
    places = SimpleNamespace(front=front, web_front=web_front, gateway=gateway,
                             daemons=[unused] * 2, authority=authority)
    trust = ssl.create_default_context(cafile=authority.file("ca.pem"))
    with proxies.nginx(program("nginx"), places, "localhost", tmp_path):
        with Web("--allow-origin", CLUB, listen=gateway) as web:
            name = web.post("GameService/CreateGame")["name"]
            shared = web.post("GameService/ShareGame", {"name": name, "colour": "black"})
            seat = shared["seats"][0]["seatName"]
            paths = [f"/brett.v1.GameService/WatchGame?name={seat}", f"/picture.svg?name={seat}"]
            wait_until((tmp_path / "pid").exists)
            with request(web_front, "GET", paths[0], None, {"Origin": CLUB}, trust) as reply:
                assert next(events(reply))[1]["name"] == seat
                assert reply.headers["Access-Control-Allow-Origin"] == CLUB
        for path in [*paths, "/healthz"]:
            assert request(web_front, "GET", path, tls=trust).status == 502
    log = (tmp_path / "nginx.log").read_text()
    assert "/healthz" in log and seat not in log
