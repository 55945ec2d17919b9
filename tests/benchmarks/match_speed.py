"""Games a second between two level-1 Bretts, and the runner's memory as the games come in."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from support.daemon import process_status, wait_until
from support.paths import BRETT


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--concurrency", default="2")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        runner = subprocess.Popen([BRETT, "match", "--engine", "name=a", "--engine", "name=b",
                                   "--level", "1", "--games", str(options.games), "--out", folder,
                                   "--concurrency", options.concurrency])
        wait_until(Path(folder, "games.ggf").exists)
        with Path(folder, "games.ggf").open() as games:
            played, next_report = 0, 1000
            while runner.poll() is None:
                played += games.read().count("\n")
                if next_report <= played < options.games:
                    print(f"{played} games: {process_status(runner.pid, 'VmRSS') / 1024:.1f} MB",
                          flush=True)
                    next_report += options.games // 10
                time.sleep(0.2)
        print(f"{options.games / (time.monotonic() - start):.0f} games a second")


if __name__ == "__main__":
    main()
