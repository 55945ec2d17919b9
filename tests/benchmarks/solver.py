"""Solves the same positions with Brett and with Edax, in turn, and checks Brett's scores."""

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


def run_brett(lines, path, threads):
    """One position at a time, so that threads share a search and not the file."""
    seconds = nodes = 0
    for line in lines:
        answer = json.loads(subprocess.check_output(
            [BRETT, "solve", "-", "--json", "--threads", str(threads), "--hash", "200"],
            input=line.encode(), env={**os.environ, "BRETT_SIMD": path}))
        assert answer["candidates"][0]["score"] == max(listed_scores(line).values()), line
        seconds += float(answer["elapsed"][:-1])
        nodes += int(answer["nodeCount"])
    return seconds, nodes


def run_edax(lines, edax):
    with tempfile.NamedTemporaryFile("w", suffix=".obf") as file:
        file.write("\n".join(lines) + "\n")
        file.flush()
        output = subprocess.check_output(
            [edax, "-n", "1", "-l", "60", "-h", "23", "-solve", file.name],
            cwd=edax.parent, text=True, stderr=subprocess.DEVNULL)
    nodes, minutes, seconds = re.search(r"(\d+) nodes in +(\d+):([\d.]+)", output).groups()
    return 60 * int(minutes) + float(seconds), int(nodes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edax", type=Path, help="a ready binary, with data/eval.dat beside it")
    parser.add_argument("--fforum", type=int, nargs=2, default=[40, 49], metavar=("FROM", "TO"))
    parser.add_argument("--file", type=Path, help="OBF with scores, in place of FForum")
    parser.add_argument("--every", type=int, default=1, help="take every Nth position")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--path", default="", help="Brett's CPU path; its fastest if left out")
    parser.add_argument("--threads", type=int, nargs="+", default=[1], help="Brett's")
    options = parser.parse_args()

    lines = (list(filter(listed_scores, options.file.read_text().splitlines())) if options.file
             else fforum_lines(TEST_DATA / "othello/positions", *options.fforum))
    lines = lines[::options.every]
    solvers = {f"Brett on {count}": lambda count=count: run_brett(lines, options.path, count)
               for count in options.threads}
    if options.edax:
        solvers["Edax on 1"] = lambda: run_edax(lines, options.edax.resolve())
    rounds = [{name: solve() for name, solve in solvers.items()} for _ in range(options.rounds)]

    times = {name: statistics.median(each[name][0] for each in rounds) for name in solvers}
    first = next(iter(times))
    print(f"{len(lines)} positions, every score right")
    for name, seconds in times.items():
        print(f"{name:12} {seconds:8.2f} s {rounds[0][name][1] / 1e6:9.1f} M nodes "
              f"{seconds / times[first]:6.2f} times the time of {first}")


if __name__ == "__main__":
    main()
