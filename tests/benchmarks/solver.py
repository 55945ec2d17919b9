"""Solves FForum problems on one thread with each of Brett's CPU paths, and with Edax."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from support.othello import fforum_lines, listed_scores
from support.paths import BRETT, TEST_DATA


def run_brett(file, lines, path):
    output = subprocess.check_output(
        [BRETT, "solve", file, "--json", "--threads", "1", "--hash", "200"],
        env={**os.environ, "BRETT_SIMD": path})
    answers = [json.loads(line) for line in output.splitlines()]
    for line, answer in zip(lines, answers, strict=True):
        assert answer["candidates"][0]["score"] == max(listed_scores(line).values())
    return (sum(float(answer["elapsed"][:-1]) for answer in answers),
            sum(int(answer["nodeCount"]) for answer in answers))


def run_edax(file, edax):
    output = subprocess.check_output([edax, "-n", "1", "-l", "60", "-h", "23", "-solve", file],
                                     cwd=edax.parent, text=True, stderr=subprocess.DEVNULL)
    nodes, minutes, seconds = re.search(r"(\d+) nodes in +(\d+):([\d.]+)", output).groups()
    return 60 * int(minutes) + float(seconds), int(nodes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edax", type=Path, help="a ready binary, with data/eval.dat beside it")
    parser.add_argument("--first", type=int, default=40)
    parser.add_argument("--last", type=int, default=44)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--paths", nargs="+", default=["avx2", "portable"])
    options = parser.parse_args()

    lines = fforum_lines(TEST_DATA / "othello/positions", options.first, options.last)
    with tempfile.NamedTemporaryFile("w", suffix=".obf") as file:
        file.write("\n".join(lines) + "\n")
        file.flush()
        solvers = {f"Brett {path}": lambda path=path: run_brett(file.name, lines, path)
                   for path in options.paths}
        if options.edax:
            solvers["Edax"] = lambda: run_edax(file.name, options.edax.resolve())
        rounds = [{name: solve() for name, solve in solvers.items()} for _ in range(options.rounds)]

    times = {name: statistics.median(each[name][0] for each in rounds) for name in solvers}
    first = next(iter(times))
    for name, seconds in times.items():
        print(f"{name:15} {seconds:8.2f} s {rounds[0][name][1] / 1e6:9.1f} M nodes "
              f"{seconds / times[first]:6.2f} times the time of {first}")


if __name__ == "__main__":
    main()
