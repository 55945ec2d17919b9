"""Many suggestions in one call."""

import grpc
import pytest

from support.api import pb
from support.daemon import Client, Daemon, is_idle, wait_until
from support.hosted import code_of, long_hatt
from support.othello import WIPE

QUICK = {"limits": {"depth": 1}}
ENDLESS = {"limits": {"infinite": True}}


def test_each_request_gets_what_suggest_move_would_give(daemon):
    stored = daemon.CreateGame(game={"position": long_hatt(301)}).name
    sources = [*({"position": {"moves": WIPE[:length]}} for length in range(len(WIPE) + 1)),
               {"position": long_hatt(1001)}, {"game_name": stored}, {"game_name": "games/none"},
               {"position": {"moves": ["a1"]}}, {"candidate_count": -1}]
    requests = [{"limits": {"depth": 2}, "seed": 1, "tag": f"№{index}", **source}
                for index, source in enumerate(sources)]
    results = sorted(daemon.BatchSuggestMoves(requests=requests), key=lambda result: result.index)
    assert [result.tag for result in results] == [request["tag"] for request in requests]
    assert sum(result.HasField("error") for result in results) == 4
    for request, result in zip(requests, results):
        try:
            alone = daemon.SuggestMove(**request)
            assert result.response.candidates == alone.candidates
            assert result.response.tag == alone.tag
        except grpc.RpcError as error:
            trailer = dict(error.trailing_metadata())["grpc-status-details-bin"]
            assert result.error == pb.Error.FromString(trailer)


def test_limits_are_named(daemon, refused):
    assert not list(daemon.BatchSuggestMoves())
    too_long = daemon.BatchSuggestMoves(requests=[{}] * 100_001)
    refused("INVALID_ARGUMENT", "100000", too_long.__next__)
    [result] = daemon.BatchSuggestMoves(requests=[{"tag": "x" * 129}])
    assert "tag" in result.error.message and not result.tag


def test_it_waits_for_room_where_a_single_call_is_refused():
    with Daemon("--threads", "2", "--max-searches", "1") as daemon:
        hog = daemon.AnalyzePosition(**ENDLESS)
        next(hog)
        batch = daemon.BatchSuggestMoves(requests=[QUICK] * 500)
        assert code_of(daemon.SuggestMove, **QUICK) == "RESOURCE_EXHAUSTED"
        hog.cancel()
        answered = [result.index for result in batch if result.response.candidates]
        assert sorted(answered) == [*range(500)]


def test_it_rests_while_unread_and_ends_with_its_caller():
    with Daemon("--threads", "2") as daemon:
        narrow = Client(daemon.address, [("grpc.http2.bdp_probe", 0)])
        # A game that comes only later is found by a request that had not begun.
        requests = [*[QUICK] * 10_000, {"game_name": "games/late", **QUICK}]
        late = narrow.BatchSuggestMoves(requests=requests)
        next(late)
        wait_until(lambda: is_idle(daemon.process.pid))
        daemon.CreateGame(game_id="late")
        assert not any(result.HasField("error") for result in late)

        endless = daemon.BatchSuggestMoves(requests=[QUICK, *[ENDLESS] * 10])
        next(endless)
        assert daemon.SuggestMove(**QUICK).candidates
        endless.cancel()
        wait_until(lambda: is_idle(daemon.process.pid))


def test_neither_a_deadline_nor_a_stop_gives_hurried_answers(refused):
    daemon = Daemon()
    with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED|CANCELLED"):
        next(daemon.BatchSuggestMoves(timeout=0.3, requests=[ENDLESS] * 10))
    batch = daemon.BatchSuggestMoves(requests=[QUICK, *[ENDLESS] * 10])
    next(batch)
    daemon.stop()
    refused("UNAVAILABLE", "stopping", batch.__next__)
