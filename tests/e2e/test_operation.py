"""Metrics, logs, the configuration file, and draining."""

import subprocess

import pytest

from support.access import ANN
from support.daemon import Client, Daemon, free_port, wait_until
from support.hosted import code_of
from support.web import get, metrics


def test_metrics_count_calls_nodes_and_the_store():
    address = f"127.0.0.1:{free_port()}"
    with Daemon("--metrics", address) as daemon:
        nodes = daemon.SuggestMove(limits={"depth": 6}).node_count
        watch = daemon.WatchGame(name=daemon.CreateGame().name)
        analysis = daemon.AnalyzePosition(limits={"infinite": True})
        assert next(watch) and next(analysis)
        assert code_of(daemon.GetGame, name="games/none") == "NOT_FOUND"
        wait_until(lambda: metrics(address)["brett_watches"])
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


@pytest.mark.parametrize("value, name", [('"my games #1.db" # kept', "my games #1.db"),
                                         ("spill–2026.db", "spill–2026.db"),
                                         ("Ann's.db # Bob's", "Ann's.db")])
def test_a_configured_store_is_the_file_named(tmp_path, value, name):
    (tmp_path / "brett.conf").write_text(f"store\u00a0= {value}\nmax–games = 5\n", "utf-8")
    with Daemon("--config", "brett.conf", store=None, cwd=tmp_path):
        assert (tmp_path / name).exists()


@pytest.mark.parametrize("text, words", [
    ('store = "games.db', "line 1: a quote is not closed"),
    ("\nthraeds = 2", 'line 2: "thraeds" is no option'), ("threads = 0", "not in range"),
    ("threads", "threads = VALUE"), ("hash = 1\nhash = 2", "set twice"), ("expire = soon", "30d"),
    ("insecure = no\nmetrics = 192.0.2.1:0", "--insecure"), ("tokens =", "is empty"),
    ("postgresql://ann:hunter2@host", "NAME = VALUE")])
def test_a_bad_configuration_is_named(tmp_path, brett, text, words):
    (tmp_path / "brett.conf").write_text(text)
    error = brett("serve", "--config", tmp_path / "brett.conf", "--listen", "127.0.0.1:0",
                  "--store", "memory", status=1).stderr
    assert words in error and "hunter2" not in error
