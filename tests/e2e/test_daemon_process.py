"""The daemon under load, and at its start and end."""

import collections
import os
import signal
import subprocess

import grpc
import pytest

from support.api import pb
from support.daemon import PATIENCE, Client, Daemon, is_idle, process_status, wait_until
from support.othello import END8, LONG
from support.paths import BRETT

ENDLESS = {"position": {"moves": LONG}, "limits": {"exact": True}}
SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"


def solves_end8(daemon):
    return daemon.SuggestMove(position={"start": END8}).candidates[0].score == 8


def test_health_knows_the_services(daemon):
    check = daemon.channel.unary_unary("/grpc.health.v1.Health/Check")
    name = b"brett.v1.SuggestionService"
    assert check(b"") == check(bytes([10, len(name)]) + name) == SERVING


def test_a_deadline_gives_the_best_so_far_and_ends_the_work():
    with Daemon("--threads", "1") as daemon:
        assert solves_end8(daemon)
        calls = [daemon.start("SuggestMove", timeout=0.1, **ENDLESS).exception() for _ in range(20)]
        # A busy machine can hold up any one answer; the benchmark counts them all.
        assert calls.count(None) >= 15
        assert daemon.SuggestMove(timeout=1, **ENDLESS).stop_reason == pb.STOP_REASON_DEADLINE
        assert solves_end8(daemon)
        wait_until(lambda: is_idle(daemon.process.pid))


@pytest.mark.parametrize("how", ["cancel a call", "cancel a stream", "vanish"])
def test_work_ends_when_its_caller_goes(daemon, how):
    if how == "vanish":
        stop = subprocess.Popen([BRETT, "solve", *LONG, "--server", daemon.address],
                                stdout=subprocess.DEVNULL).kill
    elif how == "cancel a call":
        stop = daemon.start("SuggestMove", timeout=None, **ENDLESS).cancel
    else:
        stop = daemon.AnalyzePosition(timeout=None, **ENDLESS).cancel
    wait_until(lambda: not is_idle(daemon.process.pid))
    stop()
    wait_until(lambda: is_idle(daemon.process.pid))


def test_endless_analyses_cannot_starve_a_hint():
    with Daemon("--threads", "1") as daemon:
        analyses = [daemon.AnalyzePosition(**ENDLESS) for _ in range(8)]
        assert all(next(analysis).candidates for analysis in analyses)
        assert daemon.SuggestMove(limits={"depth": 8}).depth == 8


@pytest.mark.release_build
def test_a_flood_of_searches_is_bounded_and_cheap_calls_still_answer():
    with Daemon("--threads", "2") as daemon:
        calls = [daemon.start("SuggestMove", **ENDLESS) for _ in range(500)]
        wait_until(lambda: sum(call.done() for call in calls) == 500 - 22)  # Two thirds of 32.
        assert collections.Counter(call.code().name for call in calls if call.done()) == {
            "RESOURCE_EXHAUSTED": 500 - 22}
        assert len(daemon.ListLegalMoves().moves) == 4
        assert process_status(daemon.process.pid, "Threads") < 100
        for call in calls:
            call.cancel()
        wait_until(lambda: is_idle(daemon.process.pid))
        assert solves_end8(daemon)


@pytest.mark.release_build
def test_past_contexts_do_not_each_keep_a_table():
    with Daemon("--threads", "16", "--hash", "16") as daemon:
        for number in range(12):
            daemon.SuggestMove(limits={"node_count": 600_000}, context_id=str(number))
        assert process_status(daemon.process.pid, "VmRSS") < 100 << 10


@pytest.mark.slow
def test_abandoned_games_fill_the_store_and_no_more():
    with Daemon() as daemon:
        first = daemon.CreateGame()
        codes = []
        for _ in range(520):  # About 80,100 games fit, and 20,000 more must be refused.
            codes += [call.code().name for call in [daemon.start("CreateGame") for _ in range(200)]]
        assert set(codes[:20_000]) == {"OK"} and set(codes[-20_000:]) == {"RESOURCE_EXHAUSTED"}
        assert daemon.ApplyMove(name=first.name, move="f5").position.moves == ["f5"]


@pytest.mark.slow
def test_keepalive_pings_do_not_get_a_long_call_dropped(daemon):
    client = Client(daemon.address, [("grpc.keepalive_time_ms", 10_000),
                                     ("grpc.http2.max_pings_without_data", 0)])
    limits = {"time": {"seconds": 60}, "no_book": True}
    assert client.SuggestMove(timeout=120, limits=limits).elapsed.seconds >= 60


@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGINT])
def test_shutdown_answers_open_calls_and_waits_for_no_reader(stop_signal):
    with Daemon() as daemon:
        health = daemon.channel.unary_stream("/grpc.health.v1.Health/Watch")(b"")
        call = daemon.start("SuggestMove", **ENDLESS)
        unread = daemon.AnalyzePosition(**ENDLESS)
        watch = daemon.WatchGame(name=daemon.CreateGame().name)
        assert next(health) == SERVING and next(unread) and next(watch)
        daemon.process.send_signal(stop_signal)
        assert next(health) == NOT_SERVING
        assert daemon.process.wait(PATIENCE) == 0
        assert call.result().stop_reason == pb.STOP_REASON_SHUTDOWN
        with pytest.raises(grpc.RpcError, match="the daemon is stopping"):
            next(watch)


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_a_second_daemon_on_the_same_port_exits_and_says_why(daemon, brett, name):
    port = daemon.address.split(":")[1]
    result = brett("serve", "--listen", f"{name}:{port}", status=1)
    assert "Address already in use" in result.stderr and port in result.stderr


@pytest.mark.parametrize("option, value, words", [
    ("--listen", "6464", "HOST:PORT"), ("--listen", "127.0.0.1:99999", "HOST:PORT"),
    ("--store", "mysql://games", 'unknown kind of store "mysql"'),
    ("--store", "/no/such/games.db", "No such file"), ("--store", "/tmp", "Is a directory")])
def test_a_bad_setting_is_named(brett, option, value, words):
    assert words in brett("serve", option, value, status=1).stderr


def test_callers_on_a_unix_socket_are_told_apart(tmp_path):
    asked = {"position": {"moves": LONG}, "limits": {"depth": 8, "selectivity": 100},
             "context_id": "game"}
    with Daemon(listen=f"unix:{tmp_path}/socket") as daemon:
        cold = daemon.SuggestMove(**asked).node_count
        assert daemon.SuggestMove(**asked).node_count < cold / 2
        assert Client(daemon.address).SuggestMove(**asked).node_count == cold


@pytest.mark.release_build
def test_openssl_is_not_torn_down_under_the_threads_of_grpc(brett, authority, tmp_path):
    """A library's destructor runs after exit's handlers, and asks if OpenSSL still works."""
    source = """#include <openssl/crypto.h>
        #include <unistd.h>
        __attribute__((destructor)) void ask() { if (!OPENSSL_init_crypto(0, 0)) _exit(99); }"""
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-lcrypto", "-o", tmp_path / "ask.so"],
                   input=source, text=True, check=True)
    asking = {**os.environ, "LD_PRELOAD": tmp_path / "ask.so"}
    with Daemon(*authority.serving, env=asking) as daemon:
        assert brett("suggest", "f5", "--server", daemon.address, "--ca", authority.file("ca.pem"),
                     env=asking).stdout
