"""Seats that the daemon plays, on every store."""

import sqlite3
import time
from contextlib import closing

import pytest

from support.api import pb
from support.daemon import Daemon, is_idle, wait_until
from support.hosted import AI, SHORT_HATT, await_game, is_over
from support.othello import LONG, PASS

THINKS_LONG = {"ai": {"exact": True}}


def has_moves(count):
    return lambda game: len(game.position.moves) == count


def test_it_answers_unasked_and_undo_goes_back_to_the_person(host, refused):
    name = host.CreateGame(game={"seats": [AI, {"participant": "ann"}]}).name
    before = await_game(host, name, has_moves(1))
    refused("FAILED_PRECONDITION", "no move", host.UndoMove, name=name)
    host.ApplyMove(name=name, move=host.ListLegalMoves(game_name=name).moves[0].move)
    await_game(host, name, has_moves(3))
    assert host.UndoMove(name=name).position == before.position


def test_undo_skips_a_forced_pass_and_keeps_a_roll(daemon):
    name = daemon.CreateGame(game={"position": {"moves": [*PASS, "c5"]}}).name
    assert daemon.UndoMove(name=name, player="black").position.moves == PASS[:-2]
    position = {**SHORT_HATT, "moves": ["4", "j1-j5", "1", "j17-j16", "2"]}
    name = daemon.CreateGame(game={"position": position}).name
    assert daemon.UndoMove(name=name, player="red").position.moves == ["4"]


@pytest.mark.parametrize("position", [{}, SHORT_HATT], ids=["othello", "hatt"])
def test_a_seeded_game_of_two_ends_alike_with_each_action_stored_once(host, position):
    names = [host.CreateGame(game={"position": position, "seats": [AI, AI]}, seed=5).name
             for _ in range(2)]
    first, second = [await_game(host, name, is_over) for name in names]
    assert first.position == second.position
    assert int(first.etag.split(".")[1]) == 1 + len(first.position.moves)
    assert first.position.rules.options.get("quiet") == ("200" if position else None)


@pytest.mark.parametrize("start, action", [("j1:r/a9:g/j17:b r - 900", "resign"),
                                           ("j7:r/j9:g/j17:b g 2", "be captured")])
def test_a_game_that_its_last_person_has_left_gets_a_quiet_limit(host, start, action):
    seats = [{"participant": "ann"}, {"ai": {"level": "careful"}}, {"ai": {"level": "careful"}}]
    position = {"rules": {"game_type": "hatt", "options": {"players": "3"}}, "start": start}
    game = host.CreateGame(game={"position": position, "seats": seats}, seed=1)
    assert not game.state.progress
    if action == "resign":
        host.ResignGame(name=game.name)
    game = await_game(host, game.name, is_over)
    assert game.position.rules.options["people"] == "red"
    assert game.state.outcome.reason == "quiet_limit"
    assert host.ApplyMoves(position=game.position).state == game.state


def test_limits_come_back_as_given_and_go_round_with_a_series(host):
    limits = pb.Limits(depth=2, node_count=900, no_book=True, time={"nanos": 5}, selectivity=95)
    seats = [{"participant": "ann"}, {"participant": "brett", "ai": limits}]
    series = host.CreateSeries(series={"round_count": 2, "seats": seats})
    host.ResignGame(name=host.StartRound(name=series.name).name)
    second = await_game(host, host.StartRound(name=series.name).name, has_moves(1))
    assert second.seats[0].ai == limits and not second.seats[1].HasField("ai")
    assert host.CreateGame(game={"seats": [{}, {"ai": {}}]}).seats[1].HasField("ai")


@pytest.mark.parametrize("words, ai", [("no level", {"level": "99"}),
                                       ("infinite", {"infinite": True}),
                                       ("10 minutes", {"time": {"seconds": 601}})])
def test_bad_limits_are_refused_at_creation(daemon, refused, words, ai):
    refused("INVALID_ARGUMENT", words, daemon.CreateGame, game={"seats": [{"ai": ai}]})


def test_long_thinkers_hold_up_no_quick_seat_and_stop_with_their_game(refused):
    with Daemon("--threads", "1") as daemon:
        slow = {"position": {"moves": LONG}, "seats": [{}, THINKS_LONG]}
        names = [daemon.CreateGame(game=slow).name for _ in range(12)]
        assert refused("FAILED_PRECONDITION", "AI seat", daemon.ApplyMove, name=names[0],
                       move="f4").reason == "AI_SEAT"
        quick = daemon.CreateGame(game={"seats": [AI, AI]}).name
        clocked = daemon.CreateGame(game={"seats": [{"ai": {}}, {}],
                                          "time_control": {"initial": {"seconds": 30}}}).name
        assert await_game(daemon, quick, is_over).state.outcome.reason == "no_moves"
        assert not is_over(await_game(daemon, clocked, has_moves(1)))
        for name in names:
            daemon.ResignGame(name=name)
        wait_until(lambda: is_idle(daemon.process.pid))


@pytest.mark.parametrize("how", ["kill", "stop"])
def test_a_turn_is_played_after_a_restart(lasting_store, how):
    with Daemon(store=lasting_store) as daemon:
        seat = {"ai": {"time": {"nanos": 700_000_000}, "no_book": True}}
        name = daemon.CreateGame(game={"seats": [seat, {}]}).name
        getattr(daemon, how)()
        daemon.launch()
        assert await_game(daemon, name, has_moves(1)).state.player == "white"


def test_a_backlog_of_long_turns_shuts_out_no_quick_one():
    with Daemon("--threads", "1") as daemon:
        slow = {"position": {"moves": LONG}, "seats": [{}, THINKS_LONG]}
        for _ in range(7):
            assert all(call.result() for call in
                       [daemon.start("CreateGame", game=slow) for _ in range(100)])
        assert await_game(daemon, daemon.CreateGame(game={"seats": [AI, AI]}).name, is_over)


def test_a_daemon_that_stops_gives_its_turns_back_at_once(tmp_path):
    with Daemon(store=tmp_path / "games.db") as daemon:
        game = daemon.CreateGame(game={"position": {"moves": LONG}, "seats": [{}, THINKS_LONG]})
    with closing(sqlite3.connect(tmp_path / "games.db")) as store:
        [(due,)] = store.execute("SELECT ai_due FROM brett_records")
    assert game.update_time.ToMicroseconds() < due <= time.time() * 1e6


def test_a_typed_roll_can_be_taken_back_and_overruled(daemon, refused):
    position = {**SHORT_HATT, "start": "j1:r/j17:b r"}
    name = daemon.CreateGame(game={"position": position, "physical_die": True,
                                   "seats": [{}, AI]}).name
    daemon.RollDie(name=name, face=6)
    assert not daemon.UndoMove(name=name).position.moves
    refused("FAILED_PRECONDITION", "was a 6", daemon.RollDie, name=name, face=1)
    assert daemon.RollDie(name=name, overrule=True).state.die == 6
    daemon.UndoMove(name=name)
    assert daemon.RollDie(name=name, face=1, overrule=True).state.die == 1


def test_a_person_who_resigns_while_the_ai_thinks_does_not_resign_it(daemon, refused):
    name = daemon.CreateGame(game={"position": {"moves": LONG}, "seats": [{}, THINKS_LONG]}).name
    assert daemon.ResignGame(name=name).position.moves[-1] == "resign:black"
    position = {"rules": {"game_type": "hatt", "options": {"first": "red"}}, "moves": ["1"]}
    name = daemon.CreateGame(game={"position": position, "seats": [{"ai": {"depth": 12}}]}).name
    refused("INVALID_ARGUMENT", "say who resigns", daemon.ResignGame, name=name)
    daemon.DeleteGame(name=name)
