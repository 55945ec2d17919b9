"""One WatchGames over 1,000 live games, whose moves are made through another daemon.

usage: python3 -m benchmarks.lobby
"""

import gc
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from support.daemon import Daemon
from support.othello import END8_GAME
from support.postgres import Postgres, find_postgres

GAMES = 1000
MOVES = END8_GAME[:10]
MOVES_A_SECOND = 500


def measure(what, store):
    with Daemon(store=store) as playing, Daemon(store=store) as watching:
        names = [playing.CreateGame().name for _ in range(GAMES)]
        stream = watching.WatchGames()
        for _ in names:
            next(stream)
        sent, stored, seen = {}, {}, {}

        def watch():
            while len(seen) < GAMES * len(MOVES):
                game, now = next(stream).game, time.perf_counter()
                for number in range(len(game.position.moves)):
                    seen.setdefault((game.name, number), now)

        def play(turn):
            number, name = turn // GAMES, names[turn % GAMES]
            time.sleep(max(0, start + turn / MOVES_A_SECOND - time.perf_counter()))
            sent[name, number] = time.perf_counter()
            playing.ApplyMove(name=name, move=MOVES[number], changes_only=True)
            stored[name, number] = time.perf_counter()

        watcher, start = threading.Thread(target=watch), time.perf_counter()
        watcher.start()
        with ThreadPoolExecutor(8) as players:
            list(players.map(play, range(GAMES * len(MOVES))))
        watcher.join()
        stream.cancel()
    rate = len(sent) / (max(sent.values()) - start)
    print(f"{what}: {len(sent)} moves, {rate:.0f} a second")
    for since, times in (("sent", sent), ("acknowledged", stored)):
        delays = [(seen[move] - times[move]) * 1e3 for move in times]
        print(f"  seen after it was {since}: median {statistics.median(delays):.0f} ms, "
              f"worst {max(delays):.0f} ms", flush=True)


def main():
    gc.disable()  # Its pauses would count as delays.
    with tempfile.TemporaryDirectory() as folder, Postgres(find_postgres()) as server:
        measure("SQLite", f"{folder}/games.db")
        measure("PostgreSQL", server.new_database())


if __name__ == "__main__":
    main()
