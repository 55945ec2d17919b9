"""`suggest`, `solve` and `review` of a file: many games at once, printed in order."""

import json
import random
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from support.api import pb
from support.daemon import PATIENCE, Daemon
from support.othello import END8_GAME, LONG, WIPE
from support.paths import BRETT

GAMES = ["".join(END8_GAME[:length]) for length in range(3, 15)]


def text_of(games):
    return "".join(f"{game}\n" for game in games).encode()


def tags_of(result):
    return [int(json.loads(line)["tag"]) for line in result.stdout.splitlines()]


def moves_of(text):
    """Without the times."""
    return [line for line in text.splitlines() if not line.startswith("depth")]


class Relay(grpc.GenericRpcHandler):
    """Passes calls on to a daemon. `meddle` is given each method's name and request first."""

    def __init__(self, daemon, meddle):
        self.daemon, self.meddle = daemon, meddle

    def service(self, details):
        def relay(request, context):
            self.meddle(details.method.rpartition("/")[2], request, context)
            try:
                yield from self.daemon.channel.unary_stream(details.method)(request)
            except grpc.RpcError as error:
                context.abort(error.code(), error.details())
        return grpc.unary_stream_rpc_method_handler(relay)


@contextmanager
def relayed(daemon, meddle):
    server = grpc.server(ThreadPoolExecutor(16), [Relay(daemon, meddle)],
                         options=[("grpc.http2.max_ping_strikes", 0)])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield ["--server", f"127.0.0.1:{port}"]
    finally:
        server.stop(0).wait()


def be_old(method, request, context):
    if method == "BatchSuggestMoves":
        context.abort(grpc.StatusCode.UNIMPLEMENTED, "")


@pytest.mark.parametrize("is_old", [False, True])
def test_a_file_gets_the_answers_of_its_games_alone_in_order(brett, daemon, is_old):
    games = [*GAMES[:3], "f5a1", "".join(WIPE), *GAMES[3:6]]
    limits = ["--depth", 5, "--seed", 1]
    with relayed(daemon, be_old if is_old else lambda *_: None) as server:
        result = brett("suggest", "-", *limits, *server, stdin=text_of(games), status=1)
    alone = [f"game {number} (line {number})\n" + brett(
        "suggest", game, *limits, "--server", daemon.address, status=int(number == 5)).stdout
        for number, game in enumerate(games, 1) if number != 4]
    assert moves_of(result.stdout) == moves_of("\n".join(alone))
    assert [line.split()[1:3] for line in result.stderr.splitlines()] == [
        ["game", "4"], ["game", "5"], ["2", "of"]]


def test_a_large_file_is_a_few_calls(brett, daemon):
    calls = []
    games = random.Random(4).choices(GAMES, k=4500)
    with relayed(daemon, lambda method, *_: calls.append(method)) as server:
        result = brett("suggest", "-", "--json", "--depth", 1, *server, stdin=text_of(games))
    assert tags_of(result) == list(range(1, 4501)) and len(calls) < 200


@pytest.mark.parametrize("command, method", [("suggest", "AnalyzePosition"),
                                             ("review", "ReviewGame")])
def test_a_slow_game_holds_up_no_work_on_the_others(brett, daemon, command, method):
    last_has_begun = threading.Event()

    def hold_the_first(name, request, context):
        be_old(name, request, context)
        tag = getattr(pb, f"{method}Request").FromString(request).tag if name == method else ""
        if tag == str(len(GAMES)):
            last_has_begun.set()
        assert tag != "1" or last_has_begun.wait(PATIENCE / 2)

    with relayed(daemon, hold_the_first) as server:
        tags = tags_of(brett(command, "-", "--json", "--depth", 1, "--threads", 2, *server,
                             stdin=text_of(GAMES)))
    assert last_has_begun.is_set() and tags == sorted(tags) and len(set(tags)) == len(GAMES)


def test_reviews_side_by_side_say_what_they_say_in_turn(brett):
    games = text_of(["4 j1-j5 2 j17-j15 3 j5-j8", "x", "4 j1-j5", "6 j1-j7 1 j17-j16"] * 3)
    one, many = (brett("review", "-", "--game", "hatt:players=2", "--depth", 1, "--threads", count,
                       stdin=games, status=1) for count in (1, 4))
    assert (one.stdout, one.stderr) == (many.stdout, many.stderr) and "game 12 " in one.stdout


def test_a_daemon_that_takes_fewer_at_once_loses_no_game(brett, daemon):
    refused = threading.Event()

    def take_one(name, request, context):
        tag = pb.ReviewGameRequest.FromString(request).tag if name == "ReviewGame" else ""
        if tag == "2" and not refused.is_set():
            first_has_begun.wait(PATIENCE)
            threading.Timer(1, refused.set).start()
            context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, "one search too many")
        if tag == "1":
            first_has_begun.set()
            refused.wait(PATIENCE)

    first_has_begun = threading.Event()
    with relayed(daemon, take_one) as server:
        result = brett("review", "-", "--json", "--depth", 1, "--threads", 2, *server,
                       stdin=text_of(GAMES[:3]))
    assert set(tags_of(result)) == {1, 2, 3}


def test_a_limit_on_searches_refuses_no_game_of_a_file(brett):
    with Daemon("--max-searches", 1) as daemon:
        result = brett("suggest", "-", "--json", "--depth", 4, "--threads", 8, "--server",
                       daemon.address, stdin=text_of(GAMES))
    assert tags_of(result) == list(range(1, len(GAMES) + 1))


def test_a_file_goes_on_when_the_daemon_restarts(tmp_path):
    file = tmp_path / "games.txt"
    file.write_bytes(text_of(GAMES))
    with Daemon("--threads", 2) as daemon, subprocess.Popen(
            [BRETT, "suggest", file, "--json", "--no-book", "--time", "0.2", "--server",
             daemon.address], stdout=subprocess.PIPE) as command:
        answers = [json.loads(command.stdout.readline())]
        daemon.stop()
        daemon.launch()
        answers += map(json.loads, command.stdout)
    assert command.returncode == 0
    assert [(int(each["tag"]), each["stopReason"]) for each in answers] == [
        (number, "STOP_REASON_TIME") for number in range(1, len(GAMES) + 1)]


@pytest.mark.parametrize("command", ["solve", "review --depth 40"])
def test_the_work_ends_when_nobody_reads_the_output(brett, command):
    games = text_of(["".join(LONG)] * 5)
    assert "takes no more" in brett(f"{BRETT} {command} - | true", program=["bash", "-c"],
                                    stdin=games).stderr
