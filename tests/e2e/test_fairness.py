"""Limits for each token, and what one caller cannot do to another."""

import sqlite3
from contextlib import closing

import pytest

from support.access import ANN, BOB
from support.api import pb
from support.daemon import Client, Daemon, is_idle, wait_until
from support.hosted import await_game, code_of
from support.othello import END8_GAME, LONG

ENDLESS = {"position": {"moves": LONG}, "limits": {"exact": True}}
# A client that takes in almost nothing beyond what its program has read.
SMALL_WINDOW = [("grpc.http2.lookahead_bytes", 1024), ("grpc.http2.bdp_probe", 0)]


@pytest.fixture
def limited(tokens):
    """Starts a daemon on which ann has the given limits and bob none."""
    def start(limits, *arguments):
        tokens.write_text(f"ann {ANN} {limits}\nbob {BOB}\n")
        daemons.append(Daemon("--tokens", tokens, "--threads", "1", *arguments))
        return [Client(daemons[0].address, token=token) for token in (ANN, BOB)]
    daemons = []
    yield start
    daemons[0].stop()


def test_rate(limited, refused):
    ann, bob = limited("rate=0.001")
    assert ann.ListLegalMoves().moves
    assert refused("RESOURCE_EXHAUSTED", "a second", ann.SuggestMove).reason == "TOO_MANY_CALLS"
    assert all(bob.ListLegalMoves().moves for _ in range(20))


def test_a_rate_refills(limited):
    ann, _ = limited("rate=5")
    wait_until(lambda: {code_of(ann.ListGames) for _ in range(50)} > {"OK"})
    wait_until(lambda: code_of(ann.ListGames) == "OK")


def test_a_token_may_lift_the_default(limited):
    ann, bob = limited("games=0", "--max-games", "1")
    assert [code_of(ann.CreateGame) for _ in range(2)] == ["OK", "OK"]
    assert [code_of(bob.CreateGame) for _ in range(2)] == ["OK", "RESOURCE_EXHAUSTED"]


def test_searches_at_once(limited, refused):
    ann, bob = limited("searches=2")
    streams = [ann.AnalyzePosition(**ENDLESS) for _ in range(2)]
    assert all(map(next, streams))
    refused("RESOURCE_EXHAUSTED", "2 searches at once", ann.SuggestMove, limits={"depth": 1})
    assert bob.SuggestMove(limits={"depth": 1}).candidates
    streams[0].cancel()
    wait_until(lambda: code_of(ann.SuggestMove, limits={"depth": 1}) == "OK")


def test_search_time_holds_for_searches_reviews_and_seats(limited, refused):
    ann, _ = limited("search-time=200ms")
    assert ann.SuggestMove(**ENDLESS).stop_reason == pb.STOP_REASON_DEADLINE
    refused("DEADLINE_EXCEEDED", "search time", lambda: list(ann.ReviewGame(**ENDLESS)))
    game = ann.CreateGame(game={"position": {"moves": LONG},
                                "seats": [{}, {"ai": {"exact": True}}]})
    assert await_game(ann, game.name, lambda now: now.etag != game.etag).state.player == "black"


def test_stored_games(limited, refused):
    ann, bob = limited("games=3")
    first = ann.CreateGame(request_id="1")
    series = ann.CreateSeries(series={"round_count": 2})
    ann.ResignGame(name=ann.StartRound(name=series.name).name)
    assert refused("RESOURCE_EXHAUSTED", "store 3", ann.CreateGame).reason == "TOO_MANY_GAMES"
    refused("RESOURCE_EXHAUSTED", "store 3", ann.StartRound, name=series.name)
    assert ann.CreateGame(request_id="1") == first and bob.CreateGame()
    ann.DeleteSeries(name=series.name)
    assert [code_of(ann.CreateGame) for _ in range(3)] == ["OK", "OK", "RESOURCE_EXHAUSTED"]


def test_a_flood_of_analyses_and_reviews_leaves_room_for_hints_and_for_others(limited):
    ann, bob = limited("")
    flood = [call(**ENDLESS) for call in (ann.AnalyzePosition, ann.ReviewGame) * 20]
    wait_until(lambda: sum(stream.done() for stream in flood) == 40 - 11)
    assert ann.SuggestMove(limits={"level": "3"}).candidates
    assert bob.SuggestMove(limits={"depth": 14}).depth == 14


def test_a_burst_of_hints_waits_in_line(daemon):
    calls = [daemon.start("SuggestMove", limits={"level": "3"}) for _ in range(500)]
    assert all(call.result().candidates for call in calls)


@pytest.mark.parametrize("method, fields", [
    ("AnalyzePosition", {**ENDLESS, "candidate_count": 9}),
    ("ReviewGame", {"position": {"moves": END8_GAME[:30]}, "candidate_count": 30,
                    "limits": {"time": {"nanos": 200_000_000}}})])
def test_a_stream_that_nobody_reads_holds_no_slot_and_goes_on_when_read(method, fields):
    with Daemon("--threads", "1") as daemon:
        client = Client(daemon.address, SMALL_WINDOW)
        stream = getattr(client, method)(**fields)
        assert next(stream)
        wait_until(lambda: is_idle(daemon.process.pid))
        assert any(not is_idle(daemon.process.pid) for _ in stream)


def test_one_tokens_long_thinkers_leave_a_worker_for_anothers_seat(limited):
    ann, bob = limited("")
    for _ in range(8):
        ann.CreateGame(game={"position": {"moves": LONG}, "seats": [{}, {"ai": {"exact": True}}]})
    game = bob.CreateGame(game={"seats": [{"ai": {"depth": 13}}, {}]})
    assert await_game(bob, game.name, lambda now: now.position.moves)


@pytest.mark.release_build
def test_one_token_cannot_fill_the_line_for_a_stalled_store(tokens, tmp_path):
    path = tmp_path / "games.db"
    with Daemon("--tokens", tokens, store=path) as daemon, closing(sqlite3.connect(path)) as other:
        ann, bob = Client(daemon.address, token=ANN), Client(daemon.address, token=BOB)
        other.execute("BEGIN IMMEDIATE")
        flood = [ann.start("CreateGame") for _ in range(400)]
        wait_until(lambda: sum(call.done() for call in flood) == 400 - 256)
        waiting = bob.start("CreateGame")
        assert bob.ListLegalMoves().moves
        other.rollback()
        assert waiting.result().name and sum(not call.exception() for call in flood) == 256
