"""The speed and memory of `brett convert`, the time of a review, and WTHOR's perfect scores."""

import json
import os
import statistics
import subprocess
import tempfile
import time

from support.othello import wthor_games
from support.paths import BRETT, TEST_DATA

WTHOR = TEST_DATA / "othello/games/wthor/WTH_2001.wtb"
GAME_COUNT = 5575


def run(*arguments):
    """Seconds, and the peak memory in MB."""
    start = time.monotonic()
    process = subprocess.Popen([BRETT, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.monotonic() - start, usage.ru_maxrss / 1024


def measure_conversion(source, target):
    text = subprocess.check_output([BRETT, "convert", WTHOR, "--to", source])
    for copies in (4, 40):
        with tempfile.NamedTemporaryFile() as file:
            for _ in range(copies):
                file.write(text)
            file.flush()
            seconds, megabytes = run("convert", file.name, "--to", target)
        count = copies * GAME_COUNT
        print(f"{source} to {target}, {count} games: {count / seconds:.0f} a second, "
              f"{megabytes:.0f} MB")


def measure_review():
    times = [run("review", WTHOR, "--number", number, "--threads", 1)[0]
             for number in range(1, GAME_COUNT, 600)]
    print(f"review of {len(times)} games on one thread: median {statistics.median(times):.1f} s, "
          f"longest {max(times):.1f} s")


def check_perfect_scores(count):
    games = [game for game in wthor_games(WTHOR) if len(game.moves) > game.perfect_ply][:count]
    text = "\n".join("".join(game.moves[:game.perfect_ply]) for game in games)
    output = subprocess.check_output([BRETT, "solve", "-", "--json"], input=text.encode())
    agreed = 0
    for number, (game, line) in enumerate(zip(games, output.splitlines(), strict=True), 1):
        best = json.loads(line)["candidates"][0]
        score = abs(best["score"]) * (1 if best["expectedShares"]["black"] > 0.5 else -1)
        agreed += score == 2 * game.perfect_score - 64
        if score != 2 * game.perfect_score - 64:
            print(f"game {number}: the file has {game.perfect_score}, Brett {32 + score / 2:.0f}")
    print(f"{agreed} of {len(games)} perfect-play scores agree")


if __name__ == "__main__":
    for formats in (("transcript", "ggf"), ("ggf", "sgf"), ("sgf", "pgn"), ("pgn", "transcript")):
        measure_conversion(*formats)
    measure_review()
    check_perfect_scores(100)
