"""Moves a second on each store, calls as it grows tenfold, and a thousand watchers.

usage: python3 -m benchmarks.stores [moves] [growth] [watchers]
"""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing

from benchmarks.driver import call, drive
from support.daemon import Daemon, process_status
from support.othello import END8_GAME
from support.postgres import Postgres, find_postgres

PATTERNS = 1000


def moves_a_second(kind, store):
    with Daemon(store=store) as daemon:
        for callers in (1, 16):
            scripts = [[call("GameService/CreateGame", game_id=f"{callers}-{caller}", game={
                "seats": [{"participant": "ann"}, {"participant": "bob"}]}),
                *(call("GameService/ApplyMove", name=f"games/{callers}-{caller}", move=move,
                       request_id=move) for move in END8_GAME),
                call("GameService/DeleteGame", name=f"games/{callers}-{caller}")]
                for caller in range(callers)]
            result = drive(daemon, 5, scripts)["ApplyMove"]
            print(f"{kind}, {callers} callers: {result.rate:.0f} moves a second, "
                  f"p99 {result.p99:.1f} ms", flush=True)


def create_patterns(daemon):
    """The games that the rest are copies of. Two in three are over."""
    for number in range(PATTERNS):
        seats = [{"participant": f"p{(number + side) % 200}"} for side in (0, 7)]
        moves = END8_GAME[:20] + ["resign:black"] * (number % 3 > 0)
        daemon.CreateGame(game_id=f"g{number}", game={
            "position": {"moves": moves}, "seats": seats, "labels": {"room": f"r{number % 7}"}})


def copies_sql(first, end):
    """Through the API, a million games would take long."""
    numbers = (f"WITH RECURSIVE n(i) AS (VALUES ({first}) UNION ALL"
               f" SELECT i + 1 FROM n WHERE i + 1 < {end})")
    return (f"{numbers} INSERT INTO brett_records (serial, owner, name, version, idle_since, body)"
            f" SELECT serial + i * {PATTERNS}, owner, name || '-' || i, version, idle_since, body"
            f" FROM n CROSS JOIN brett_records WHERE serial <= {PATTERNS};"
            f"{numbers} INSERT INTO brett_tags SELECT tag, serial + i * {PATTERNS}"
            f" FROM brett_tags CROSS JOIN n WHERE serial <= {PATTERNS};")


def lobby_script(copies):
    chance, script = random.Random(1), []
    for _ in range(2000):
        number = chance.randrange(0, PATTERNS, 3)
        name, other = (f"games/g{number}-{chance.randrange(1, copies)}" for _ in range(2))
        script += [call("GameService/GetGame", name=other),
                   call("GameService/ApplyMove", name=name, move=END8_GAME[20]),
                   call("GameService/UndoMove", name=name),
                   call("GameService/ListGames", labels={"room": f"r{number % 7}"}, page_size=20,
                        participant=f"p{number % 200}", status="GAME_STATUS_ACTIVE",
                        page_token=str(chance.randrange(1, copies * PATTERNS // 2)))]
    return script


def growth(kind, new_store, run_sql):
    """The two stores take turns, so that the machine's noise hits both."""
    daemons = {}
    for copies in (100, 1000):
        store = new_store()
        daemons[copies] = Daemon(store=store)
        create_patterns(daemons[copies])
        run_sql(store, copies_sql(1, copies))
    medians = {copies: [] for copies in daemons}
    for turn in range(5):
        for copies, daemon in daemons.items():
            medians[copies].append(drive(daemon, 2, [lobby_script(copies)[turn * 1600:]]))
            # A script may have stopped between a move and its undo.
            for game in daemon.ListGames(colour_to_move="white").games:
                daemon.UndoMove(name=game.name)
    for method in ("GetGame", "ApplyMove", "ListGames"):
        small, large = (statistics.median(each[method].median for each in medians[copies])
                        for copies in daemons)
        print(f"{kind} {method}: {small:.2f} ms with 100,000 games, {large:.2f} ms with a million, "
              f"{large / small:.2f} times", flush=True)
    for daemon in daemons.values():
        daemon.stop()


def watchers(kind, store):
    with Daemon(store=store) as one, Daemon(store=store) as other:
        name = one.CreateGame().name
        for where, daemon in (("the same daemon", one), ("another daemon", other)):
            before = process_status(daemon.process.pid, "Threads")
            watches = [daemon.WatchGame(name=name) for _ in range(1000)]
            assert all(map(next, watches))
            threads = process_status(daemon.process.pid, "Threads")
            start = time.perf_counter()
            one.ApplyMove(name=name, move="f5")
            answered = time.perf_counter()
            assert all(next(watch).position.moves for watch in watches)
            print(f"{kind}, 1,000 watchers on {where}: {before} threads before and {threads} with "
                  f"them; the move took {(answered - start) * 1e3:.1f} ms, and all had read it "
                  f"after {(time.perf_counter() - start) * 1e3:.0f} ms", flush=True)
            for watch in watches:
                watch.cancel()
            one.UndoMove(name=name)


def run_in_sqlite(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA cache_size = -1000000; BEGIN; {script} COMMIT;"
                                 "PRAGMA wal_checkpoint(TRUNCATE)")


def main():
    parts = sys.argv[1:] or ["moves", "growth", "watchers"]
    with tempfile.TemporaryDirectory() as folder, Postgres(find_postgres()) as server:
        stores = {"SQLite": (lambda: f"{tempfile.mkdtemp(dir=folder)}/games.db", run_in_sqlite),
                  "PostgreSQL": (server.new_database, lambda url, script: server.sql(
                      url, f"{script} VACUUM ANALYZE; CHECKPOINT"))}
        if "moves" in parts:
            moves_a_second("memory", "memory")
        for kind, (new_store, run_sql) in stores.items():
            if "moves" in parts:
                moves_a_second(kind, new_store())
            if "growth" in parts:
                growth(kind, new_store, run_sql)
            if "watchers" in parts:
                watchers(kind, new_store())


if __name__ == "__main__":
    main()
