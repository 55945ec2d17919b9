"""Clocks in stored games."""

import pytest

from support.daemon import Daemon
from support.hosted import SHORT_HATT, await_game, is_over

A_SECOND = {"initial": {"seconds": 1}}


def nanoseconds(*times):
    return [time.ToNanoseconds() for time in times]


def test_a_move_costs_its_time_and_earns_the_increment(host):
    control = {"initial": {"seconds": 600}, "increment": {"seconds": 5}}
    first = host.CreateGame(game={"time_control": control})
    moved = host.ApplyMove(name=first.name, move="f5")
    start, end, flag = nanoseconds(first.update_time, moved.update_time, moved.flag_time)
    black, white = nanoseconds(*(seat.remaining_time for seat in moved.seats))
    assert (black, white) == (605 * 10**9 - (end - start), 600 * 10**9)
    assert flag == end + white
    assert not host.ResignGame(name=first.name).HasField("flag_time")


def test_a_time_for_each_move_begins_afresh(host):
    name = host.CreateGame(game={"time_control": {"per_move": {"seconds": 3 * 86400}}}).name
    moved = host.ApplyMove(name=name, move="f5")
    assert [seat.remaining_time.seconds for seat in moved.seats] == [3 * 86400] * 2


def test_a_flag_falls_without_a_call_and_is_final(host, refused, brett):
    created = host.CreateGame(game={"position": {"moves": ["f5"]}, "time_control": A_SECOND})
    game = await_game(host, created.name, is_over)
    assert game.position.moves == ["f5", "timeout:white"] and game.state.outcome.reason == "timeout"
    assert [result.share for result in game.state.outcome.results] == [1, 0]
    assert game.update_time.ToNanoseconds() >= created.flag_time.ToNanoseconds()
    assert host.ApplyMoves(position=game.position).state == game.state
    refused("FAILED_PRECONDITION", "game is over", host.ApplyMove, name=game.name, move="d6")
    refused("FAILED_PRECONDITION", "final", host.UndoMove, name=game.name)
    record = b'{"rules": "othello", "moves": ["f5", "timeout:white"]}'
    assert "time forfeit" in brett("convert", "-", "--to", "pgn", stdin=record).stdout


def test_a_flag_falls_after_a_restart(lasting_store):
    with Daemon(store=lasting_store) as daemon:
        name = daemon.CreateGame(game={"time_control": A_SECOND}).name
        daemon.kill()
        daemon.launch()
        assert await_game(daemon, name, is_over).position.moves == ["timeout:black"]


def test_with_three_players_the_rest_play_on(daemon):
    rules = {"game_type": "hatt", "options": {"players": "3", "first": "red"}}
    name = daemon.CreateGame(game={"position": {"rules": rules}, "time_control": A_SECOND}).name
    game = await_game(daemon, name, is_over)
    assert game.position.moves == ["timeout:red", "timeout:green"]
    assert [result.share for result in game.state.outcome.results] == [0, 0, 1]


@pytest.mark.release_build
@pytest.mark.parametrize("position, control", [
    ({}, {"initial": {"seconds": 3}}), (SHORT_HATT, {"initial": {"seconds": 3}}),
    ({"start": "-OOOOOX--XXXOOOO-XXOXXOOOXOXOOXOXXXOOXOOOOOOXOXO-OOOOXXOO-OO--XO X"},
     {"per_move": {"seconds": 1}})])
def test_ai_seats_keep_to_their_clocks(daemon, position, control):
    game = {"position": position, "time_control": control, "seats": [{"ai": {}}] * 2}
    name = daemon.CreateGame(game=game).name
    assert await_game(daemon, name, is_over).state.outcome.reason != "timeout"


@pytest.mark.parametrize("words, control", [
    ("at least a second", {}), ("at least a second", {"increment": {"seconds": 5}}),
    ("neither", {"per_move": {"seconds": 5}, **A_SECOND}),
    ("negative", {"initial": {"seconds": -1}}), ("30 days", {"per_move": {"seconds": 10**10}})])
def test_a_bad_time_control_is_named(daemon, refused, words, control):
    refused("INVALID_ARGUMENT", words, daemon.CreateGame, game={"time_control": control})
