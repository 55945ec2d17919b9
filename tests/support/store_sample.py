"""Writes a sample of the current schema, which every later release must open.

usage, from tests/: python3 -m support.store_sample data/store/schema-N
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from support.daemon import Daemon
from support.hosted import SHORT_HATT, await_game, is_over, long_hatt
from support.othello import WIPE
from support.postgres import Postgres, find_postgres


def fill(daemon):
    """Gives calls that change nothing, with their replies."""
    ann = {"participant": "ann"}
    ai = {"participant": "Brett 🎩", "ai": {"depth": 2, "time": {"seconds": 5}, "no_book": True}}
    daemon.CreateGame(game_id="live", request_id="new", game={
        "position": {"moves": ["f5", "d6"]}, "seats": [ann, ai], "labels": {"cup": "it's 'on'"}})
    shared = daemon.ShareGame(name="games/live").shared_name
    daemon.CreateGame(game_id="dice", game={"position": SHORT_HATT, "seats": [ann],
                                            "physical_die": True}, seed=3)
    daemon.RollDie(name="games/dice", face=5, request_id="roll")
    daemon.UndoMove(name="games/dice")
    daemon.CreateGame(game_id="late", game={"time_control": {"initial": {"seconds": 1},
                                                             "increment": {"seconds": 2}}})
    await_game(daemon, "games/late", is_over)
    daemon.CreateSeries(series_id="cup", seed=4, series={
        "round_count": 2, "seats": [ann], "time_control": {"per_move": {"seconds": 60}}})
    name = daemon.StartRound(name="series/cup").name
    seat = daemon.ShareGame(name=name, colour="white").seats[1].seat_name
    for move in WIPE:
        daemon.ApplyMove(name=name, move=move)
    daemon.CreateGame(game_id="long", game={"position": long_hatt(300)})
    daemon.DeleteGame(name=daemon.CreateGame().name)
    calls = [("GetGame", {"name": seat}),
             ("ListGames", {}), ("ListSeries", {}), ("GetGame", {"name": shared}),
             ("ListGames", {"labels": {"cup": "it's 'on'"}, "participant_to_move": "ann"}),
             ("CreateGame", {"request_id": "new"}),
             ("RollDie", {"name": "games/dice", "request_id": "roll"})]
    return [(method, fields, MessageToDict(getattr(daemon, method)(**fields)))
            for method, fields in calls]


def write(folder, kind, store, dump):
    with Daemon(store=store) as daemon:
        calls = fill(daemon)
    (folder / f"{kind}.json").write_text("[\n" + ",\n".join(map(json.dumps, calls)) + "\n]\n")
    lines = [line for line in dump().splitlines()
             if line and not line.startswith(("--", "\\restrict", "\\unrestrict"))]
    (folder / f"{kind}.sql").write_text("\n".join(lines) + "\n")


def main():
    folder = Path(sys.argv[1])
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, Postgres(find_postgres()) as server:
        file, url = f"{scratch}/games.db", server.new_database()
        write(folder, "sqlite", file,
              lambda: subprocess.check_output(["sqlite3", file, ".dump"], text=True))
        write(folder, "postgres", url, lambda: server.run("pg_dump", "--no-owner", url))


if __name__ == "__main__":
    main()
