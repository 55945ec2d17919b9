"""TLS, unix sockets and tokens."""

import shutil
import signal
import time

import grpc
import pytest

from support.access import ANN, BOB, Authority
from support.daemon import Client, Daemon, wait_until
from support.hosted import code_of

SERVE = ["serve", "--store", "memory", "--listen"]
# An address for documentation, which no machine has: a guard that failed would open nothing.
ELSEWHERE = "192.0.2.1:0"


@pytest.fixture
def guarded(tokens):
    with Daemon("--tokens", tokens, "--log-level", "debug") as daemon:
        yield daemon, Client(daemon.address, token=ANN), Client(daemon.address, token=BOB)
    assert ANN not in daemon.log() and BOB not in daemon.log()


def test_every_method_refuses_no_token_and_a_wrong_one(guarded, refused):
    daemon, _, _ = guarded
    for client, words in [(daemon, "needs a token"),
                          (Client(daemon.address, token=ANN[:-1]), "does not know")]:
        for name, method in client.methods.items():
            call = getattr(client, name)
            is_stream = isinstance(method, grpc.UnaryStreamMultiCallable)
            refused("UNAUTHENTICATED", words, (lambda: next(call())) if is_stream else call)
    assert daemon.is_serving()


def test_a_token_sees_only_its_own_games(tokens, store, refused):
    with Daemon("--tokens", tokens, store=store) as daemon:
        ann, bob = Client(daemon.address, token=ANN), Client(daemon.address, token=BOB)
        wanted = {"game_id": "one", "request_id": "1", "game": {"labels": {"a": "b"}}}
        game = ann.CreateGame(**wanted)
        series = ann.CreateSeries(series={"round_count": 1})
        for method in "GetGame DeleteGame RollDie ApplyMove UndoMove ResignGame ShareGame".split():
            refused("NOT_FOUND", "no game", getattr(bob, method), name=game.name)
        for method in "GetBoard ListLegalMoves ApplyMoves SuggestMove".split():
            refused("NOT_FOUND", "no game", getattr(bob, method), game_name=game.name)
        for method in "GetSeries DeleteSeries StartRound".split():
            refused("NOT_FOUND", "no series", getattr(bob, method), name=series.name)
        for stream in (bob.WatchGame(name=game.name), bob.ReviewGame(game_name=game.name),
                       bob.AnalyzePosition(game_name=game.name)):
            refused("NOT_FOUND", "no game", stream.__next__)
        assert not bob.ListGames(labels={"a": "b"}).games and not bob.ListSeries().series
        assert bob.CreateGame(**wanted).etag != game.etag
        assert list(ann.ListGames().games) == [game]


def test_a_shared_name_is_for_reading_until_it_is_revoked(guarded, refused):
    _, ann, bob = guarded
    name = ann.CreateGame(game={"labels": {"a": "b"}}).name
    link = ann.ShareGame(name=name).shared_name
    assert len(link) == len("shared/") + 32 and ann.ShareGame(name=name).shared_name == link
    watch = bob.WatchGame(name=link)
    assert next(watch) == bob.GetGame(name=link) and bob.GetGame(name=link).name == link
    assert not bob.GetGame(name=link).labels
    ann.ApplyMove(name=name, move="f5")
    assert next(watch).position.moves == ["f5"]
    assert len(bob.ListLegalMoves(game_name=link).moves) == 3
    for call in (bob.UndoMove, bob.ResignGame, bob.DeleteGame, bob.ShareGame):
        refused("PERMISSION_DENIED", "reading only", call, name=link)
    ann.ShareGame(name=name, revoke=True)
    refused("NOT_FOUND", "no game", watch.__next__)
    assert ann.ShareGame(name=name).shared_name != link
    refused("NOT_FOUND", "no game", bob.GetGame, name=link)


def test_sighup_reloads_the_tokens_and_a_bad_file_changes_nothing(guarded, tokens, refused):
    daemon, ann, bob = guarded
    game = ann.CreateGame()
    watch = bob.WatchGame(name=bob.CreateGame().name)
    next(watch)
    tokens.write_text(f"{BOB}\n")
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: daemon.events("tokens_kept"))
    assert "line 1" in daemon.events("tokens_kept")[0]["error"] and bob.ListGames().games

    tokens.write_text(f"ann {ANN}\nann a-new-secret-for-ann\n")
    daemon.process.send_signal(signal.SIGHUP)
    refused("UNAUTHENTICATED", "does not know", watch.__next__)
    refused("UNAUTHENTICATED", "does not know", bob.ListGames)
    assert Client(daemon.address, token="a-new-secret-for-ann").GetGame(name=game.name) == game


@pytest.mark.parametrize("text, words", [
    ("ann short", "16 to 512"), (f"ann {ANN}\nbob {ANN}", "line 2: an earlier line"),
    (f"ann {ANN} {BOB}", "word 3"), (f"ann {ANN} rate=nan", "word 3"),
    (f"a/n {ANN}", "a name is"), ("version 2", "only version 1")])
def test_a_bad_token_file_is_named_and_not_quoted(brett, tokens, text, words):
    tokens.write_text(text)
    error = brett(*SERVE, "127.0.0.1:0", "--tokens", tokens, status=1).stderr
    assert words in error and ANN not in error and BOB not in error


def test_a_token_file_from_windows_reads_like_a_clean_one(tokens):
    tokens.write_text(f"version 1\r\n\r\n# ours\r\n ann\t{ANN}  games=1 # a\r\n", "utf-16")
    with Daemon("--tokens", tokens) as daemon:
        ann = Client(daemon.address, token=ANN)
        assert [code_of(ann.CreateGame) for _ in range(2)] == ["OK", "RESOURCE_EXHAUSTED"]


def test_oversized_requests_are_refused(guarded, refused):
    _, ann, _ = guarded
    assert code_of(ann.ListLegalMoves, position={"start": "x" * (5 << 20)}) == "RESOURCE_EXHAUSTED"
    position = {"moves": ["f5"] * 1_000_000}
    for call, fields in [(ann.SuggestMove, {"position": position}),
                         (ann.ApplyMoves, {"position": position}),
                         (ann.CreateGame, {"game": {"position": position}})]:
        assert refused("INVALID_ARGUMENT", "at most", call, **fields).reason == "HISTORY_TOO_LONG"


def test_beyond_loopback_needs_tls_and_tokens_or_insecure(brett, tokens, authority):
    for more in ([], ["--tokens", tokens], authority.serving):
        assert "--insecure" in brett(*SERVE, ELSEWHERE, *more, status=1).stderr
    assert "--insecure" in brett(*SERVE, "127.0.0.1:0", "--metrics", ELSEWHERE, status=1).stderr
    for more in (["--insecure"], ["--tokens", tokens, *authority.serving]):
        assert "Cannot assign" in brett(*SERVE, ELSEWHERE, *more, status=1).stderr
    assert "is empty" in brett(*SERVE, "127.0.0.1:0", "--tokens", "", status=2).stderr


def test_tls_and_a_renewed_certificate(authority, tmp_path):
    old = Authority(tmp_path / "old")
    trust = old.trust()
    with Daemon(*old.serving) as daemon:
        assert Client(daemon.address, tls=trust).ListLegalMoves().moves
        assert code_of(daemon.ListLegalMoves) == "UNAVAILABLE"

        def code_for_the_new_ca():
            return code_of(Client(daemon.address, tls=authority.trust()).ListLegalMoves)

        assert code_for_the_new_ca() == "UNAVAILABLE"
        shutil.copytree(authority.folder, old.folder, dirs_exist_ok=True)
        wait_until(lambda: code_for_the_new_ca() == "OK")
        assert daemon.events("started")  # Every line is JSON, gRPC's complaints too.


@pytest.mark.parametrize("name, text", [("server.key", ""), ("server.pem", ""), ("ca.pem", ""),
                                        ("server.key", "client.key")])
def test_a_renewal_that_goes_wrong_keeps_the_old_certificate(tmp_path, name, text):
    own = Authority(tmp_path)
    trust, good = own.trust(own), (tmp_path / name).read_text()
    with Daemon(*own.serving, "--tls-client-ca", own.file("ca.pem")) as daemon:
        (tmp_path / name).write_text(text and (tmp_path / text).read_text())
        wait_until(lambda: any(name in each["error"] for each in daemon.events("certificate_kept")))
        time.sleep(1.5)  # For gRPC to look too.
        assert Client(daemon.address, tls=trust).ListLegalMoves().moves
        (tmp_path / name).write_text(good + "\n")
        wait_until(lambda: daemon.events("certificate_renewed"))


def test_mutual_tls_and_a_token_from_every_client_command(authority, tokens, tmp_path, brett):
    mutual = ["--tls-client-ca", authority.file("ca.pem")]
    with Daemon(*authority.serving, *mutual, "--tokens", tokens) as daemon:
        for identity in (None, Authority(tmp_path / "stranger")):
            client = Client(daemon.address, tls=authority.trust(identity), token=ANN)
            assert code_of(client.ListLegalMoves) == "UNAVAILABLE"
        remote = ["--server", daemon.address, "--ca", authority.file("ca.pem"),
                  "--cert", authority.file("client.pem"), "--key", authority.file("client.key")]
        assert "BRETT_TOKEN" in brett("suggest", *remote, status=1).stderr
        assert brett("suggest", "--depth", 1, *remote, env={"BRETT_TOKEN": ANN}).stdout
        (tmp_path / "secret").write_text(ANN + "\r\n")
        (tmp_path / "games.txt").write_text("f5d6\n")
        remote += ["--token-file", tmp_path / "secret", "--depth", 1]
        for command, stdin, words in [
                (["review", "f5d6"], b"", "loss"), (["convert", "f5", "--to", "pgn"], b"", "1. f5"),
                (["solve", "f5d6"], b"", "move"), (["gtp"], b"brett-legal_moves\n", "f5"),
                (["explore", "f5", "--games", tmp_path / "games.txt"], b"", "d6"),
                (["nboard"], b"nboard 2\nping 1\n", "pong 1"),
                (["cassio"], b"ENGINE-PROTOCOL init\n", "ready"),
                (["match", "--engine", "name=a", "--engine", "name=b", "--games", 2,
                  "--out", tmp_path / "match"], b"", "a")]:
            assert words in brett(*command, *remote, stdin=stdin).stdout
        assert not any(ANN in file.read_text() for file in (tmp_path / "match").glob("*.*"))


@pytest.mark.parametrize("certificate, key, words", [
    ("server.pem", "client.key", "is not the key of"), ("ca.key", "ca.key", "no usable cert"),
    ("server.pem", "server.pem", "no private key"), ("missing", "ca.key", "No such file")])
def test_bad_tls_files_are_named(brett, authority, certificate, key, words):
    assert words in brett(*SERVE, "127.0.0.1:0", "--tls-cert", authority.file(certificate),
                          "--tls-key", authority.file(key), status=1).stderr


def test_a_unix_socket_is_served_and_not_taken_over(tmp_path_factory, brett):
    path = tmp_path_factory.mktemp("s") / "brett.sock"
    with Daemon(listen=f"unix:{path}") as daemon:
        assert "another daemon" in brett(*SERVE, daemon.address, status=1).stderr
        daemon.kill()
        daemon.launch()
        assert "move" in brett("suggest", "--depth", 1, "--server", daemon.address).stdout
    assert "is no socket" in brett(*SERVE, f"unix:{path}.lock", status=1).stderr
