"""Stored games that many tests need."""

import grpc

AI = {"ai": {"level": "1"}}
SHORT_HATT = {"rules": {"game_type": "hatt", "options": {"players": "2", "hats": "2"}}}


def is_over(game):
    return game.state.HasField("outcome")


def await_game(client, name, condition):
    """The first state of a game that meets the condition."""
    watch = client.WatchGame(name=name)
    try:
        return next(filter(condition, watch))
    finally:
        watch.cancel()


def code_of(call, **fields):
    try:
        call(**fields)
    except grpc.RpcError as error:
        return error.code().name
    return "OK"
