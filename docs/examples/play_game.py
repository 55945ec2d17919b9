"""Plays a whole stored game on a running daemon: level 6 against level 2.

usage: play_game.py HOST:PORT
"""

import sys

import grpc
from brett.v1 import game_service_pb2 as games
from brett.v1 import game_service_pb2_grpc, suggestion_service_pb2_grpc
from brett.v1 import suggestion_service_pb2 as suggestions

LEVELS = {"black": "6", "white": "2"}


def main(address: str) -> None:
    channel = grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)])
    host = game_service_pb2_grpc.GameServiceStub(channel)
    adviser = suggestion_service_pb2_grpc.SuggestionServiceStub(channel)

    game = host.CreateGame(games.CreateGameRequest())
    while not game.state.HasField("outcome"):
        advice = adviser.SuggestMove(suggestions.SuggestMoveRequest(
            game_name=game.name, limits={"level": LEVELS[game.state.player]}, seed=1))
        game = host.ApplyMove(games.ApplyMoveRequest(
            name=game.name, move=advice.candidates[0].move, etag=game.etag))

    print(" ".join(game.position.moves))
    for result in game.state.outcome.results:
        print(result.colour, "scores", result.score)
    host.DeleteGame(games.DeleteGameRequest(name=game.name))


if __name__ == "__main__":
    main(sys.argv[1])
