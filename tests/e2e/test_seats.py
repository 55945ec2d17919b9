"""A seat's name lets anybody play one colour of one game, and tells them nothing more."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from support.access import ANN, BOB
from support.daemon import Client, Daemon
from support.hosted import AI, after_change, code_of, is_over
from support.othello import WIPE

PAIR = [{"participant": "ann"}, {"participant": "bob"}]


def share_seats(owner, name):
    owner.ShareGame(name=name, colour="Black")
    return [seat.seat_name for seat in owner.ShareGame(name=name, colour="white").seats]


def test_a_seat_acts_for_its_colour_alone(host, refused):
    name = host.CreateGame().name
    black, white = share_seats(host, name)
    assert share_seats(host, name) == [black, white] and len(black) == len("seats/") + 32
    refused("FAILED_PRECONDITION", "black", host.ApplyMove, name=white, move="f5")
    for call in (host.ApplyMove, host.ResignGame, host.RollDie):
        detail = refused("PERMISSION_DENIED", "only white", call, name=white, player="black")
        assert detail.reason == "NOT_YOUR_SEAT"
    # Each seat has request ids of its own.
    for seat, move in [(black, "f5"), (black, "f5"), (white, "d6")]:
        game = host.ApplyMove(name=seat, move=move, request_id="1")
    assert (game.position.moves, game.own_colour) == (["f5", "d6"], "white")
    assert host.ResignGame(name=white).position.moves[-1] == "resign:white"


def test_a_seat_that_is_not_there_or_is_the_ais_cannot_be_shared(daemon, refused):
    name = daemon.CreateGame(game={"seats": [{}, AI]}).name
    refused("FAILED_PRECONDITION", "AI seat", daemon.ShareGame, name=name, colour="white")
    refused("INVALID_ARGUMENT", "red", daemon.ShareGame, name=name, colour="red")
    chosen = "seats/" + "a" * 32
    assert not daemon.CreateGame(game={"seats": [{"seat_name": chosen}]}).seats[0].seat_name


def test_nobody_but_the_owner_learns_a_name_and_none_is_logged(tokens):
    with Daemon("--tokens", tokens, "--log-level", "debug") as daemon:
        ann, bob = Client(daemon.address, token=ANN), Client(daemon.address, token=BOB)
        series = ann.CreateSeries(series={"round_count": 2, "labels": {"note": "private"}}).name
        name = ann.StartRound(name=series).name
        shared = ann.ShareGame(name=name).shared_name
        black, white = share_seats(ann, name)
        with pytest.raises(grpc.RpcError) as stale:
            daemon.ApplyMove(name=black, move="f5", etag="1.1")
        seen = {black: [daemon.GetGame(name=black), next(daemon.WatchGame(name=black)),
                        daemon.ApplyMove(name=black, move="f5"), stale.value.details(),
                        daemon.ApplyMoves(game_name=black), daemon.ResignGame(name=black)],
                shared: [bob.GetGame(name=shared), next(bob.WatchGame(name=shared))]}
    secrets = [series, name, shared, black, white, "private"]
    for own, replies in seen.items():
        assert [secret for secret in secrets if secret in str(replies)] == [own]
    assert not [key for key in (shared, black, white) if key[-32:] in daemon.log()]


def test_revoking_ends_the_streams_and_looks_like_a_missing_game(host, refused):
    name = host.CreateGame().name
    black, white = share_seats(host, name)
    watches = [host.WatchGame(name=seat) for seat in (black, white)]
    for watch in watches:
        next(watch)
    for _ in range(2):
        assert not host.ShareGame(name=name, colour="black", revoke=True).seats[0].seat_name
    refused("NOT_FOUND", "no game", watches[0].__next__)
    assert next(watches[1]).own_colour == "white"
    assert share_seats(host, name)[0] != black
    host.DeleteGame(name=name)
    refused("NOT_FOUND", "no game", lambda: list(watches[1]))
    for seat in (black, white, "seats/" + "0" * 32, "seats/"):
        detail = refused("NOT_FOUND", f'no game is named "{seat[:20]}', host.GetGame, name=seat)
        assert detail.reason == "GAME_NOT_FOUND"


def test_names_follow_a_series_to_its_end_on_another_daemon(lasting_store):
    with Daemon(store=lasting_store) as one, Daemon(store=lasting_store) as two:
        series = one.CreateSeries(series={"round_count": 3, "seats": PAIR}).name
        first = one.StartRound(name=series).name
        shared = one.ShareGame(name=series).shared_name
        ann, bob = share_seats(one, first)
        watches = [two.WatchGame(name=name, changes_only=True) for name in (ann, shared)]
        told = [[next(watch)] for watch in watches]
        for number, move in enumerate(WIPE):
            two.ApplyMove(name=(ann, bob)[number % 2], move=move)
        for number in (2, 3):
            one.StartRound(name=series)
            # A late retry of the last round's resignation does nothing.
            assert number == 2 or not is_over(two.ResignGame(name=ann, request_id="2"))
            for watch, games in zip(watches, told):
                while games[-1].round_number < number:
                    games.append(next(watch))
            two.ResignGame(name=ann, request_id=str(number))
        for watch, games in zip(watches, told):
            moves, ends = [], {}
            for game in [*games, *watch]:
                moves = ends[game.round_number] = after_change(moves, game)
            assert ends == {1: WIPE, 2: ["resign:white"], 3: ["resign:black"]}
        assert [two.GetGame(name=name).own_colour for name in (ann, bob)] == ["black", "white"]
        assert not one.GetGame(name=first).shared_name


def test_revoking_in_an_earlier_round_reaches_the_latest(host, refused):
    series = host.CreateSeries(series={"round_count": 2, "seats": PAIR}).name
    refused("FAILED_PRECONDITION", "StartRound", host.ShareGame, name=series)
    first = host.StartRound(name=series).name
    shared = host.ShareGame(name=first).shared_name
    ann, bob = share_seats(host, first)
    host.ResignGame(name=ann)
    host.StartRound(name=series)
    host.ShareGame(name=first, colour="black", revoke=True)
    host.ShareGame(name=first, revoke=True)
    assert [code_of(host.GetGame, name=name) for name in (ann, shared, bob)] == [
        "NOT_FOUND", "NOT_FOUND", "OK"]
    # A finished round that is shared afterwards keeps its name, and its watch ends.
    keepsake = host.ShareGame(name=first).shared_name
    assert [game.round_number for game in host.WatchGame(name=keepsake)] == [1]


def test_a_seat_spends_its_owners_calls_and_goes_with_the_token(tokens, refused):
    tokens.write_text(f"ann {ANN}\nbob {BOB}\n")
    with Daemon("--tokens", tokens) as daemon:
        ann, bob = Client(daemon.address, token=ANN), Client(daemon.address, token=BOB)
        anns, bobs = (share_seats(owner, owner.CreateGame().name)[0] for owner in (ann, bob))
        watch = daemon.WatchGame(name=bobs)
        next(watch)
        tokens.write_text(f"ann {ANN} rate=0.001\n")
        daemon.process.send_signal(signal.SIGHUP)
        refused("NOT_FOUND", "no game", watch.__next__)
        refused("NOT_FOUND", "no game", daemon.GetGame, name=bobs)
        daemon.GetGame(name=anns)
        refused("RESOURCE_EXHAUSTED", "calls a second", daemon.GetGame, name=anns)
        assert [code_of(ann.ListGames) for _ in range(2)] == ["OK", "RESOURCE_EXHAUSTED"]


def test_a_seat_cannot_take_all_watches(daemon, refused):
    black, white = share_seats(daemon, daemon.CreateGame().name)
    watches = [daemon.WatchGame(name=name) for name in [black] * 32 + [white]]
    assert all(next(watch).own_colour for watch in watches)
    refused("RESOURCE_EXHAUSTED", "32 watches", daemon.WatchGame(name=black).__next__)


def test_a_seat_is_told_nothing_of_the_store(lasting_store, sql, refused):
    with Daemon(store=lasting_store) as daemon:
        seat = share_seats(daemon, daemon.CreateGame().name)[0]
        sql(lasting_store, "UPDATE brett_records SET body = '{'")
        detail = refused("DATA_LOSS", "cannot serve this game", daemon.GetGame, name=seat)
        assert detail.reason == "STORE_DAMAGED"


def test_guesses_are_slowed_and_hold_up_no_seat():
    with Daemon() as daemon, ThreadPoolExecutor(200) as pool:
        seat = share_seats(daemon, daemon.CreateGame().name)[0]
        for guess in (lambda: daemon.GetGame(name="seats/1"),
                      lambda: next(daemon.WatchGame(name="seats/1"))):
            start = time.monotonic()
            assert code_of(guess) == "NOT_FOUND" and time.monotonic() - start > 0.24
        codes = set()
        for _ in range(50):
            guesses = [pool.submit(code_of, daemon.GetGame, name=f"seats/{n}") for n in range(200)]
            assert daemon.GetGame(name=seat).own_colour == "black"
            codes |= {guess.result() for guess in guesses}
            if len(codes) > 1:
                break
        assert codes == {"NOT_FOUND", "RESOURCE_EXHAUSTED"}
