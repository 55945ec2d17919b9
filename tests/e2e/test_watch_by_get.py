"""WatchGame and WatchGames as a browser's EventSource asks for them."""

import pytest

from support.daemon import free_port
from support.othello import WIPE
from support.web import Web, events, reason_of, request

EVENT_SOURCE = {"Accept": "text/event-stream"}


def test_a_game_is_watched_to_its_end_and_then_not_again(web):
    name = web.post("GameService/CreateGame", {"game": {"position": {"moves": WIPE[:-1]}}})["name"]
    ids = []
    with web.get("GameService/WatchGame", {"name": name, "changesOnly": "true"}) as reply:
        assert reply.headers["Content-Type"] == "text/event-stream"
        watch = events(reply, ids)
        assert next(watch)[1]["historyChange"]["addedMoves"] == WIPE[:-1]
        web.post("GameService/ApplyMove", {"name": name, "move": WIPE[-1]})
        [(_, last), end] = watch
    assert last["historyChange"]["addedMoves"] == WIPE[-1:] and end == ("end", {})
    with web.get("GameService/WatchGame", {"name": name}, {"Last-Event-ID": ids[-1]}) as reply:
        assert reply.status == 204


@pytest.mark.parametrize("query", [
    {"labels.room": "blå & 1", "colour_to_move": "white", "status": "GAME_STATUS_ACTIVE"},
    {"labels[room]": "blå & 1", "colourToMove": "white", "status": "1", "changes_only": "1"}])
def test_many_games_are_filtered_by_the_query_and_resumed_by_the_last_id(query):
    def create(game_id, room="blå & 1", moves=("f5",)):
        web.post("GameService/CreateGame", {
            "gameId": game_id, "game": {"labels": {"room": room}, "position": {"moves": moves}}})

    with Web() as web:
        create("elsewhere", room="2")
        create("blacks-turn", moves=())
        create("first")
        ids = []
        with web.get("GameService/WatchGames", query) as reply:
            _, change = next(events(reply, ids))
        assert change["game"]["name"] == "games/first" and ids == [change["resumeToken"]]
        create("missed")
        again = {**query, "resumeToken": "what the address began with"}
        with web.get("GameService/WatchGames", again, {"Last-Event-ID": ids[0]}) as reply:
            names = (change["game"]["name"] for _, change in events(reply))
            # A state may come twice.
            assert next(name for name in names if name != "games/first") == "games/missed"
        error = web.refuses("GameService/WatchGames", query, {"Last-Event-ID": "nonsense"})
        assert error["details"][0]["field"] == "resume_token"


@pytest.mark.parametrize("query, words", [
    ("participants=ann", "there are labels.KEY, participant, status"), ("=", "no parameter"),
    ("labels=a", "write labels.KEY=VALUE"), ("participant.x=a", "write participant=VALUE"),
    ("status=active", "GAME_STATUS_ACTIVE"), ("changesOnly=perhaps", "true or false"),
    ("participant=%ff", "UTF-8"), ("labels.%ff=a", "UTF-8"), ("%ff=a", "no parameter"),
    ("participant=a&participant=b", "twice")])
def test_a_bad_query_is_named(web, query, words):
    with request(web.address, "GET", f"/brett.v1.GameService/WatchGames?{query}") as reply:
        assert reply.status == 400
        body = reply.read().decode()
    assert words in body and "INVALID_QUERY" in body


def test_an_event_source_is_kept_trying_only_while_that_can_help(web):
    error = web.refuses("GameService/WatchGame", {"name": "games/none"}, EVENT_SOURCE, status=404)
    assert reason_of(error)
    with Web("--server", f"127.0.0.1:{free_port()}", store=None) as alone:
        alone.refuses("GameService/WatchGame", {"name": "games/g"}, status=503)
        with alone.get("GameService/WatchGame", {"name": "games/g"}, EVENT_SOURCE) as reply:
            [(kind, error)] = events(reply)
        assert (reply.status, kind, error["code"]) == (200, "error", 14)
