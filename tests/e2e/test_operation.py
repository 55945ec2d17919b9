"""Metrics, logs, the configuration file, draining, and replicas behind HAProxy."""

import functools
import os
import re
import subprocess
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from support.access import ANN
from support.daemon import Client, Daemon, free_port, wait_until
from support.hosted import code_of
from support.othello import END8_GAME
from support.paths import ROOT
from support.web import request


def get(address, path):
    with request(address, "GET", path) as reply:
        return reply.status, reply.read().decode()


def metrics(address):
    lines = get(address, "/metrics")[1].splitlines()
    return {line.rpartition(" ")[0]: float(line.split()[-1]) for line in lines if line[0] != "#"}


def test_metrics_count_calls_nodes_and_the_store():
    address = f"127.0.0.1:{free_port()}"
    with Daemon("--metrics", address) as daemon:
        nodes = daemon.SuggestMove(limits={"depth": 6}).node_count
        watch = daemon.WatchGame(name=daemon.CreateGame().name)
        analysis = daemon.AnalyzePosition(limits={"infinite": True})
        assert next(watch) and next(analysis)
        assert code_of(daemon.GetGame, name="games/none") == "NOT_FOUND"
        assert metrics(address).items() >= {
            'brett_calls_total{code="OK",method="SuggestMove"}': 1,
            'brett_calls_total{code="NOT_FOUND",method="GetGame"}': 1,
            'brett_call_seconds_count{method="CreateGame"}': 1,
            'brett_store_seconds_count{access="write"}': 1, 'brett_store_up{access="read"}': 1,
            "brett_search_nodes_total": nodes, "brett_searches": 1, "brett_searches_waiting": 0,
            "brett_watches": 1}.items()


def test_the_log_is_json_and_a_full_pipe_holds_nothing_up(tokens):
    with Daemon("--log-level", "debug", "--tokens", tokens) as daemon:
        Client(daemon.address, token=ANN).ListLegalMoves()
    assert daemon.events("call")[0].items() >= {"method": "ListLegalMoves", "code": "OK",
                                                "token_name": "ann", "level": "debug"}.items()
    assert daemon.events("started")[0]["listen"] == daemon.address and daemon.events("stopped")
    with Daemon("--log-level", "debug", stderr=subprocess.PIPE) as daemon:
        assert all(daemon.ListLegalMoves().moves for _ in range(1000))


def test_draining_turns_health_off_and_goes_on_answering_until_a_second_signal():
    address = f"127.0.0.1:{free_port()}"
    with Daemon("--metrics", address, "--drain", "10m") as daemon:
        assert daemon.is_serving() and get(address, "/healthz")[0] == 200
        daemon.process.terminate()
        wait_until(lambda: not daemon.is_serving())
        assert get(address, "/healthz")[0] == 503 and metrics(address)["brett_draining"] == 1
        assert daemon.SuggestMove(limits={"depth": 4}).depth == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_configuration_file_sets_what_the_command_line_leaves_out(tmp_path, encoding):
    port, file = free_port(), tmp_path / "brett.conf"
    file.write_text(f"# ours\r\nversion = 1\r\nlisten = 127.0.0.1:0\r\nlisten=127.0.0.1:{port}\r\n"
                    f'Store = “{tmp_path}/my games#1.db” # kept\r\nmax_games = 5\r\n'
                    "insecure = false\r\nmax-search-time = 2m\r\n", encoding)
    with Daemon("--config", file, "--max-games", "1", listen=None, store=None) as daemon:
        assert daemon.CreateGame() and (tmp_path / "my games#1.db").exists()
        assert code_of(Client(f"127.0.0.1:{port}").CreateGame) == "RESOURCE_EXHAUSTED"


@pytest.mark.parametrize("text, words", [
    ("\nthraeds = 2", 'line 2: "thraeds" is no option'), ("threads = 0", "not in range"),
    ("threads", "threads = VALUE"), ("hash = 1\nhash = 2", "set twice"), ("expire = soon", "30d"),
    ("insecure = no\nmetrics = 192.0.2.1:0", "--insecure"), ("tokens =", "is empty"),
    ("postgresql://ann:hunter2@host", "NAME = VALUE")])
def test_a_bad_configuration_is_named(tmp_path, brett, text, words):
    (tmp_path / "brett.conf").write_text(text)
    error = brett("serve", "--config", tmp_path / "brett.conf", "--listen", "127.0.0.1:0",
                  "--store", "memory", status=1).stderr
    assert words in error and "hunter2" not in error


def retried(call, **fields):
    for _ in range(20):
        try:
            return call(**fields)
        except grpc.RpcError as error:
            assert error.code().name == "UNAVAILABLE", error
            time.sleep(0.05)
    raise AssertionError("a second of retries was not enough")


def keep_playing(client, stop):
    count = 0
    while not stop.is_set():
        game = retried(client.CreateGame, request_id=str(uuid.uuid4()))
        for move in END8_GAME[:10]:
            assert retried(client.SuggestMove, game_name=game.name, limits={"depth": 6}).candidates
            game = retried(client.ApplyMove, name=game.name, move=move, request_id=move)
        assert game.position.moves == END8_GAME[:10]
        count += 21
    return count


def test_behind_haproxy_two_daemons_restart_in_turn_and_no_call_fails(
        postgres, tokens, authority, program):
    front, store = f"127.0.0.1:{free_port()}", postgres.new_database()
    health = [f"127.0.0.1:{free_port()}" for _ in range(2)]
    daemons = [Daemon("--metrics", address, "--drain", "2", "--tokens", tokens, *authority.serving,
                      store=store) for address in health]
    both = authority.folder / "both.pem"
    both.write_text("".join((authority.folder / name).read_text()
                            for name in ("server.pem", "server.key")))
    settings = {"BRETT_BIND": front, "BRETT_CERT": str(both), "BRETT_CA": authority.file("ca.pem")}
    for number, (daemon, address) in enumerate(zip(daemons, health), 1):
        settings[f"BRETT_{number}"] = daemon.address
        settings[f"BRETT_{number}_HEALTH_PORT"] = re.sub(".*:", "", address)
    proxy = subprocess.Popen([program("haproxy"), "-db", "-q", "-f", ROOT / "deploy/haproxy.cfg"],
                             env={**os.environ, **settings})
    stop = threading.Event()
    try:
        connect = functools.partial(Client, front, token=ANN, tls=authority.trust())
        wait_until(lambda: code_of(connect().ListGames) == "OK")
        clients = [connect() for _ in range(4)]
        with daemons[0], daemons[1], ThreadPoolExecutor() as pool:
            loads = [pool.submit(keep_playing, client, stop) for client in clients]
            try:
                for daemon, address in zip(daemons, health):
                    daemon.stop()
                    daemon.launch()
                    wait_until(lambda: any("ApplyMove" in name for name in metrics(address)))
            finally:
                stop.set()
            print(sum(load.result() for load in loads), "calls")
    finally:
        proxy.kill()
        proxy.wait()
