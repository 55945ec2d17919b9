"""Plays a whole stored game on a running daemon: level 6 against level 2.

usage: play_game.py HOST:PORT
"""

import sys

import brett

LEVELS = {"black": "6", "white": "2"}

with brett.Client(sys.argv[1]) as client:
    game = client.create_game()
    while not game.state.HasField("outcome"):
        advice = client.suggest_move(game_name=game.name,
                                     limits={"level": LEVELS[game.state.player]}, seed=1)
        game = client.apply_move(name=game.name, move=advice.candidates[0].move, etag=game.etag)

    print(" ".join(game.position.moves))
    for result in game.state.outcome.results:
        print(result.colour, "scores", result.score)
    client.delete_game(name=game.name)
