"""Plays Brett against gtp-rhino from XOT openings, each from both sides."""

import argparse
import random

from support.gtp import Engine, brett_gtp, play_game
from support.othello import moves_of
from support.paths import TEST_DATA, find_program


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", default="0.1", help="Brett's seconds a move")
    parser.add_argument("--level", default="3", help="gtp-rhino's level")
    options = parser.parse_args()

    lines = (TEST_DATA / "othello/openings/xot-large.txt").read_text().split()
    margins = []
    with (brett_gtp("--time", options.time, "--threads", "1") as brett, brett_gtp() as referee,
          Engine(find_program("gtp-rhino"), "-b", "0", "-l", options.level) as rhino):
        for opening in random.Random(1).sample(lines, options.games // 2):
            for sign, players in ((1, (brett, rhino)), (-1, (rhino, brett))):
                result, _ = play_game(*players, referee, moves_of(opening))
                margins.append(sign * int(result.replace("B+", "").replace("W+", "-")))
    wins, draws = sum(margin > 0 for margin in margins), margins.count(0)
    print(f"{wins} wins, {draws} draws, {len(margins) - wins - draws} losses: "
          f"{(wins + draws / 2) / len(margins):.1%}, "
          f"{sum(margins) / len(margins):+.1f} discs a game")


if __name__ == "__main__":
    main()
