"""Two daemons on one PostgreSQL, behind HAProxy as deploy/ configures it."""

import contextlib
import os
import subprocess
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest

from support.access import ANN
from support.daemon import Client, Daemon, free_port, wait_until
from support.hosted import code_of
from support.othello import END8_GAME
from support.paths import ROOT
from support.web import Web, events, metrics


@pytest.fixture
def site(postgres, tokens, authority, program, tmp_path):
    front, store = f"127.0.0.1:{free_port()}", postgres.new_database()
    both = tmp_path / "both.pem"
    both.write_text("".join((authority.folder / name).read_text()
                            for name in ("server.pem", "server.key")))
    settings = {"BRETT_BIND": front, "BRETT_CERT": str(both), "BRETT_CA": authority.file("ca.pem")}
    site = SimpleNamespace(front=front, daemons=[], health=[],
                           connect=lambda: Client(front, token=ANN, tls=authority.trust()))
    with contextlib.ExitStack() as stack:
        for number in (1, 2):
            port = free_port()
            site.health.append(f"127.0.0.1:{port}")
            site.daemons.append(stack.enter_context(Daemon(
                "--metrics", site.health[-1], "--drain", "2", "--tokens", tokens,
                *authority.serving, store=store)))
            settings[f"BRETT_{number}"] = site.daemons[-1].address
            settings[f"BRETT_{number}_HEALTH_PORT"] = str(port)
        proxy = stack.enter_context(subprocess.Popen(
            [program("haproxy"), "-db", "-q", "-f", ROOT / "deploy/haproxy.cfg"],
            env={**os.environ, **settings}))
        stack.callback(proxy.kill)
        wait_until(lambda: code_of(site.connect().ListGames) == "OK")
        yield site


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


def test_two_daemons_restart_in_turn_and_no_call_fails(site):
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        loads = [pool.submit(keep_playing, site.connect(), stop) for _ in range(4)]
        try:
            for daemon, address in zip(site.daemons, site.health):
                daemon.stop()
                daemon.launch()
                wait_until(lambda: any("ApplyMove" in name for name in metrics(address)))
        finally:
            stop.set()
        print(sum(load.result() for load in loads), "calls")


def test_many_watches_hold_up_no_call_and_a_death_is_told_as_unavailable(site, authority):
    client = site.connect()
    game = client.CreateGame()
    watches = [client.WatchGame(name=game.name) for _ in range(200)]
    assert all(next(watch) == game for watch in watches) and client.GetGame(name=game.name) == game
    with Web("--server", site.front, "--ca", authority.file("ca.pem"), "--token", ANN,
             store=None) as web, web.open("GameService/WatchGame", {"name": game.name}) as reply:
        watch = events(reply)
        assert next(watch)[1]["name"] == game.name
        for daemon in site.daemons:
            daemon.kill()
            daemon.launch()
        kind, error = next(watch)
        assert (kind, error["code"]) == ("error", grpc.StatusCode.UNAVAILABLE.value[0])
