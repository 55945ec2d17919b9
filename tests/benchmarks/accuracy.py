"""How near a search with a node limit comes to the known scores of hard-30.obf."""

import argparse
import json
import statistics
import subprocess

from support.othello import listed_scores
from support.paths import BRETT, TEST_DATA


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", default="600000")
    options, for_brett = parser.parse_known_args()

    file = TEST_DATA / "othello/positions/hard-30.obf"
    known = [scores for scores in map(listed_scores, file.read_text().splitlines()) if scores]
    output = subprocess.check_output(
        [BRETT, "suggest", file, "--json", "--seed", "1", "--nodes", options.nodes, *for_brett])
    found = [json.loads(line)["candidates"][0] for line in output.splitlines()]
    errors, losses = [], []
    for scores, move in zip(known, found, strict=True):
        errors.append(abs(move["score"] - max(scores.values())))
        losses.append(max(scores.values()) - scores[move["move"]])
    print(f"{len(known)} positions: mean error {statistics.mean(errors):.2f} discs, best move "
          f"{losses.count(0) / len(known):.1%}, mean loss {statistics.mean(losses):.2f} discs")


if __name__ == "__main__":
    main()
