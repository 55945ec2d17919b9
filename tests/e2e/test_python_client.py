"""The Python client, blocking and asyncio, against real daemons over a network that fails."""

import asyncio
import contextlib
import inspect
import itertools
import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.access import ANN
from support.cable import Cable
from support.daemon import PATIENCE, Daemon, cpu_seconds, free_port, frozen, is_idle, wait_until
from support.hosted import SHORT_HATT, after_change
from support.paths import BRETT

from brett import AsyncClient, BrettError, Client, v1

QUICK_PINGS = {"grpc.keepalive_time_ms": 200, "grpc.keepalive_timeout_ms": 1000,
               "grpc.http2.ping_timeout_ms": 1000}
OPENING = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7".split()
SHALLOW = {"depth": 1}


class Blocking:
    """An AsyncClient whose calls are awaited on a loop in another thread."""

    def __init__(self, loop, client):
        self.loop, self.client = loop, client

    def finish(self, awaitable):
        async def wait():
            return await awaitable
        return asyncio.run_coroutine_threadsafe(wait(), self.loop).result(PATIENCE)

    def iterate(self, stream):
        try:
            while (item := self.finish(anext(stream, None))) is not None:
                yield item
        finally:
            if self.loop.is_running():
                self.finish(stream.aclose())

    def __getattr__(self, name):
        def call(*arguments, **fields):
            result = getattr(self.client, name)(*arguments, **fields)
            if isinstance(result, AsyncClient):
                return Blocking(self.loop, result)
            return self.iterate(result) if inspect.isasyncgen(result) else self.finish(result)
        return call


@pytest.fixture(scope="module")
def loop():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield loop
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request, loop):
    def open_client(address, **options):
        async def make():
            return AsyncClient(address, **options)
        client = (Client(address, **options) if request.param == "blocking" else
                  Blocking(loop, asyncio.run_coroutine_threadsafe(make(), loop).result()))
        stack.callback(client.close)
        return client

    with contextlib.ExitStack() as stack:
        yield open_client


@pytest.fixture
def server(tmp_path):
    with Daemon("--threads", "1", store=tmp_path / "games.db",
                listen=f"127.0.0.1:{free_port()}") as running:
        yield running


@pytest.fixture
def cable(server):
    with Cable(server) as relay:
        yield relay


@pytest.fixture
def client(connect, cable):
    return connect(cable.address, options=QUICK_PINGS).with_timeout(PATIENCE)


@pytest.fixture(params=["stalled", "stopped", pytest.param("cut", marks=pytest.mark.slow),
                        pytest.param("killed", marks=pytest.mark.slow)])
def disturb(request, server, cable):
    def restart():
        server.kill() if request.param == "killed" else server.stop()
        server.launch()
    return {"cut": cable.cut, "stalled": cable.stall}.get(request.param, restart)


def failure(call, *arguments, **fields):
    with pytest.raises(BrettError) as caught:
        call(*arguments, **fields)
    return caught.value


def test_every_method_of_the_api_is_offered_and_each_change_has_a_request_id():
    files = (v1.Board, v1.Limits, v1.Game)
    methods = [method for message in files
               for service in message.DESCRIPTOR.file.services_by_name.values()
               for method in service.methods]
    offered = {value.rpc: value for _, value in inspect.getmembers(Client) if hasattr(value, "rpc")}
    assert sorted(offered) == sorted(method.name for method in methods)
    for method in methods:
        if "request_id" in method.input_type.fields_by_name:
            ids = {offered[method.name].plan().request.request_id for _ in range(2)}
            assert len(ids - {""}) == 2, method.name


def test_errors_have_their_reasons(connect, daemon):
    error = failure(connect(daemon.address).apply_moves, moves=["f5", "d6", "a1"])
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert (each.code, each.reason, each.move_number) == ("INVALID_ARGUMENT", "ILLEGAL_MOVE", 3)
        assert each.legal_moves == ["c3", "c4", "c5", "c6", "c7"]
        assert str(each).startswith('ILLEGAL_MOVE: move 3, "a1", turns no disc')
    watch = connect(daemon.address).watch_game(name="games/none")
    assert failure(next, watch).reason == "GAME_NOT_FOUND"


def test_tls_and_tokens(connect, authority, tokens, monkeypatch):
    with Daemon(*authority.serving, "--tokens", tokens,
                "--tls-client-ca", authority.file("ca.pem")) as server:
        files = {"ca": authority.file("ca.pem"), "cert": Path(authority.file("client.pem")),
                 "key": authority.file("client.key")}
        name = connect(server.address, token=ANN + "\n", **files).create_game().name
        assert failure(connect(server.address, **files).list_games).reason == "NO_TOKEN"
        stranger = connect(server.address, token="x" * 20, **files)
        assert failure(next, stranger.watch_game(name=name)).reason == "UNKNOWN_TOKEN"
        monkeypatch.setenv("BRETT_TOKEN", ANN)
        assert next(connect(server.address, **files).watch_game(name=name)).name == name
        for wrong in ({}, {"tls": True}, {"ca": files["ca"]}):
            unwelcome = connect(server.address, retry_for=0, **wrong)
            assert failure(unwelcome.list_games).code == "UNAVAILABLE"


@pytest.mark.parametrize("options, words", [({"token": "ann secret"}, "one word"),
                                            ({"cert": "client.pem"}, "both cert and key")])
def test_bad_credentials_are_refused_at_once(connect, options, words):
    with pytest.raises(ValueError, match=words):
        connect(f"127.0.0.1:{free_port()}", **options)


def test_a_change_whose_reply_is_lost_happens_once(client, cable, server):
    def once(call, **fields):
        count = cable.loss_count
        cable.lose("marker")
        reply = call(**fields)
        assert cable.loss_count == count + 1
        return reply

    labels = {"marker": ""}
    name = once(client.create_game, game={"labels": labels}).name
    assert len(server.ListGames().games) == 1
    for move in OPENING[:3]:
        once(client.apply_move, name=name, move=move)
    assert once(client.undo_move, name=name).position.moves == OPENING[:2]
    assert once(client.share_game, name=name).shared_name == server.GetGame(name=name).shared_name
    assert once(client.resign_game, name=name).position.moves[2:] == ["resign:black"]
    name = client.create_game(game={"labels": labels, "position": SHORT_HATT}).name
    assert len(once(client.roll_die, name=name).position.moves) == 1
    name = once(client.create_series, series={"labels": labels, "round_count": 2}).name
    once(client.start_round, name=name)
    assert [len(series.rounds) for series in server.ListSeries().series] == [1]


def test_a_deletion_whose_reply_is_lost_succeeds(connect, cable, server):
    client = connect(cable.address)
    name = client.create_game().name
    cable.stall()
    with ThreadPoolExecutor() as pool:
        deletion = pool.submit(client.delete_game, name=name)
        wait_until(lambda: cable.links[-1].has_seen(name, 2))
        server.DeleteGame(name=name)
        cable.cut()
        deletion.result()
    assert failure(client.delete_game, name=name).reason == "GAME_NOT_FOUND"


def test_a_watch_reopens_and_repeats_nothing(client, server, disturb):
    name = server.CreateGame().name
    watch = client.watch_game(name=name, changes_only=True)
    moves = after_change([], next(watch))
    for move in OPENING[:2]:
        disturb()
        client.apply_move(name=name, move=move)
        moves = after_change(moves, next(watch))
        assert moves[-1] == move
    assert moves == OPENING[:2]
    server.ResignGame(name=name)
    assert [game.state.outcome.reason for game in watch] == ["resignation"]


def test_a_reopened_watch_is_silent_until_the_game_changes(client, server, cable):
    name = server.CreateGame().name
    watch = client.watch_game(name=name)
    next(watch)
    cable.cut()
    with ThreadPoolExecutor() as pool:
        news = pool.submit(next, watch)
        wait_until(lambda: len(cable.links) > 1 and cable.links[-1].has_seen(name, 2))
        server.ApplyMove(name=name, move="f5")
        assert news.result().position.moves == ["f5"]


def test_a_watch_of_many_games_goes_on_from_its_token(client, server, disturb):
    idle, played, deleted = (server.CreateGame().name for _ in range(3))
    watch = client.watch_games(with_removals=True)
    assert {next(watch).game.name for _ in range(3)} == {idle, played, deleted}
    disturb()
    server.ApplyMove(name=played, move="f5")
    server.DeleteGame(name=deleted)
    wanted = {(played, 1), (deleted, 0), (server.CreateGame().name, 0)}
    # Only a watch that was resumed, and not begun again, can tell of the deletion.
    while wanted:
        change = next(watch)
        if change.game.name != deleted:
            wanted.discard((change.removed_name or change.game.name,
                            len(change.game.position.moves)))


def test_a_watch_with_a_token_of_another_store_begins_again(client, server, daemon):
    daemon.CreateGame()
    token, name = next(daemon.WatchGames()).resume_token, server.CreateGame().name
    assert next(client.watch_games(resume_token=token)).game.name == name
    lobby = client.watch_games(resume_token=token, with_removals=True)
    assert failure(next, lobby).code == "OUT_OF_RANGE"


def test_a_search_is_done_in_full_after_a_break(client, server, disturb):
    before = cpu_seconds(server.process.pid)
    with ThreadPoolExecutor() as pool:
        search = pool.submit(client.suggest_move, limits={"time": {"seconds": 2}, "no_book": True})
        wait_until(lambda: cpu_seconds(server.process.pid) > before + 0.05)
        disturb()
        assert search.result().stop_reason == v1.STOP_REASON_TIME


def test_an_analysis_never_gets_shallower(client, disturb):
    analysis = client.analyze_position(limits={"infinite": True})
    results = [next(analysis) for _ in range(8)]
    disturb()
    while results[-1].depth < 16:
        results.append(next(analysis))
    assert [each.depth for each in results] == sorted(each.depth for each in results)
    assert not any(each.final for each in results)


def test_a_search_ends_when_its_stream_is_closed(client, server):
    analysis = client.analyze_position(limits={"infinite": True})
    next(analysis)
    analysis.close()
    wait_until(lambda: is_idle(server.process.pid))


def test_a_review_gives_each_move_once(client, cable):
    cable.lose("\x1a\x02e7")  # The last move, as the field MoveReview.move.
    parts = list(client.review_game(position={"moves": OPENING}, limits={"depth": 12}))
    assert cable.loss_count == 1
    assert [part.move.move for part in parts[:-1]] == OPENING and parts[-1].summary.players


def test_a_batch_answers_each_request_once(client, disturb):
    chance = random.Random(1)
    lengths = [chance.randrange(len(OPENING)) for _ in range(5000)]
    requests = ({"position": {"moves": OPENING[:length] if length else ["a1"]}, "limits": SHALLOW,
                 "tag": str(index)} for index, length in enumerate(lengths))
    batch = client.batch_suggest_moves(requests)
    results = list(itertools.islice(batch, 10))
    disturb()
    results += batch
    assert sorted(result.index for result in results) == list(range(len(lengths)))
    for result in results:
        assert result.tag == str(result.index)
        if lengths[result.index]:
            assert result.response.stop_reason == v1.STOP_REASON_DEPTH
        else:
            assert BrettError.of(result.error).reason == "ILLEGAL_MOVE"


@pytest.mark.slow
def test_a_batch_waits_for_a_store_that_is_down(connect, postgres, caplog):
    with Daemon(store=postgres.new_database()) as server, ThreadPoolExecutor() as pool:
        stored = {"game_name": server.CreateGame().name, "limits": SHALLOW}
        batch = connect(server.address).batch_suggest_moves([stored, {"limits": SHALLOW}])
        postgres.crash()
        try:
            assert next(batch).index == 1
            rest = pool.submit(list, batch)
            wait_until(lambda: "trying again" in caplog.text)
        finally:
            postgres.start()
        assert [(each.index, len(each.response.candidates)) for each in rest.result()] == [(0, 1)]


def test_batches_are_split_by_size(connect, daemon):
    client = connect(daemon.address)

    def requests(request):
        for size in (2 << 20, 0, 3 << 20, 1 << 20, 2 << 20, 0):
            request.position.start = "x" * size
            yield request

    results = client.batch_suggest_moves(requests(v1.SuggestMoveRequest(limits=SHALLOW)))
    assert sorted(result.index for result in results if result.HasField("response")) == [1, 5]
    results = client.batch_apply_moves(requests(v1.ApplyMovesRequest()))
    assert [result.HasField("response") for result in results] == [0, 1, 0, 0, 0, 1]
    assert not list(client.batch_suggest_moves([]))
    too_large = client.batch_suggest_moves([{"tag": "x" * (5 << 20)}])
    assert failure(list, too_large).code == "RESOURCE_EXHAUSTED"


def test_an_endless_batch_is_drawn_as_needed_and_replays_keep_their_order(connect, daemon):
    games = ({"moves": OPENING[:number % 7], "all_states": True} for number in itertools.count())
    results = itertools.islice(connect(daemon.address).batch_apply_moves(games), 5000)
    assert [len(each.response.steps) for each in results] == [number % 7 for number in range(5000)]


def test_a_busy_daemon_is_asked_again(connect):
    with Daemon("--max-rate", "10") as server:
        hasty = connect(server.address, retry_for=0)
        assert failure(lambda: [hasty.list_games() for _ in range(1000)]).reason == "TOO_MANY_CALLS"
        patient = connect(server.address)
        assert len({patient.create_game().name for _ in range(5)}) == 5


def test_a_call_gives_up_but_a_watch_waits(connect, server, caplog):
    client, name = connect(server.address, retry_for=0.3), server.CreateGame().name
    server.stop()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(next, client.watch_game(name=name))
        for _ in range(4):
            assert failure(client.list_games).code == "UNAVAILABLE"
        assert "Brett is unavailable, trying again" in caplog.text
        server.launch()
        assert first.result().name == name


def test_a_timeout_ends_any_call(connect, server):
    client = connect(server.address)
    answer = client.with_timeout(2).suggest_move(limits={"infinite": True})
    assert answer.stop_reason == v1.STOP_REASON_DEADLINE
    watch = client.with_timeout(0.5).watch_game(name=client.create_game().name)
    assert failure(list, watch).code == "DEADLINE_EXCEEDED"
    with frozen(server.process.pid):
        assert failure(client.with_timeout(0.3).list_games).code == "DEADLINE_EXCEEDED"
    assert client.list_games().games


def test_silence_is_a_fault_without_pings_too_but_not_in_a_search(connect, server, monkeypatch):
    client = connect(server.address, retry_for=0)
    client.list_games()
    monkeypatch.setattr("brett._attempts._PROMPT_SECONDS", 0.2)
    with frozen(server.process.pid):
        assert str(failure(client.list_games)) == "UNAVAILABLE: the daemon did not answer in time"
    limits = {"time": {"seconds": 1}, "no_book": True}
    assert client.suggest_move(limits=limits).stop_reason == v1.STOP_REASON_TIME


def test_closing_ends_a_watch_in_another_thread(daemon):
    with ThreadPoolExecutor() as pool, Client(daemon.address) as client:
        watch = client.watch_game(name=client.create_game().name)
        next(watch)
        waiting = pool.submit(next, watch)
    assert failure(waiting.result).code == failure(client.list_games).code == "CANCELLED"


def test_cancelling_a_task_ends_its_search(server):
    async def main():
        async with AsyncClient(server.address) as client:
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(client.suggest_move(limits={"infinite": True}), 0.5)
            await asyncio.to_thread(wait_until, lambda: is_idle(server.process.pid))
    asyncio.run(main())


def test_a_local_daemon_lasts_for_its_block(tmp_path):
    store = tmp_path / "games.db"
    with pytest.raises(KeyError), Client.local("--threads", "1", program=BRETT,
                                               store=store) as client:
        name = client.create_game().name
        raise KeyError
    assert not Path(client.address.removeprefix("unix:")).parent.exists()

    async def main():
        async with AsyncClient.local(program=BRETT, store=store) as client:
            return await client.get_game(name=name)
    assert asyncio.run(main()).name == name
    # The last daemon to close a store removes its write-ahead log.
    assert not Path(f"{store}-wal").exists()


def test_a_local_daemon_says_why_it_did_not_start(tmp_path):
    assert "--thread" in failure(Client.local("--threads", "many", program=BRETT).__enter__).message
    with pytest.raises(FileNotFoundError), Client.local(program=tmp_path / "brett"):
        pass
