"""One stream of the changes to many games."""

import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from support.access import ANN, BOB
from support.api import pb
from support.daemon import Client, Daemon, wait_until
from support.othello import WIPE


def told(message):
    """A game's id and moves, or a removed game's id."""
    if message.removed_name:
        return message.removed_name.removeprefix("games/")
    return message.game.name.removeprefix("games/"), " ".join(message.game.position.moves)


def test_it_begins_with_the_games_that_pass_and_then_tells_of_changes(store):
    with Daemon(store=store) as daemon:
        def create(name, label="a"):
            daemon.CreateGame(game_id=name, game={"labels": {"cup": label},
                                                  "seats": [{"participant": "bot"}]})
        create("old")
        create("other", "b")
        wanted = {"labels": {"cup": "a"}, "participant_to_move": "bot"}
        bot, lobby = daemon.WatchGames(**wanted), daemon.WatchGames(**wanted, with_removals=True)
        assert told(next(bot)) == told(next(lobby)) == ("old", "")
        daemon.ApplyMove(name="games/other", move="f5")
        daemon.ApplyMove(name="games/old", move="f5")
        assert told(next(lobby)) == "old"
        daemon.ApplyMove(name="games/old", move="d6")
        assert told(next(bot)) == told(next(lobby)) == ("old", "f5 d6")
        daemon.DeleteGame(name="games/old")
        daemon.CreateSeries(series={"round_count": 1, "labels": {"cup": "a"}})
        create("new")
        assert told(next(lobby)) == "old"
        assert told(next(lobby)) == told(next(bot)) == ("new", "")
        brief = next(daemon.WatchGames(labels={"cup": "b"}, changes_only=True)).game
        assert (brief.history_change.kept_count, brief.position.moves) == (1, [])


def test_a_token_hears_only_of_its_own_games(tokens):
    with Daemon("--tokens", tokens) as daemon:
        ann, bob = Client(daemon.address, token=ANN), Client(daemon.address, token=BOB)
        ann.CreateGame(game_id="first")
        token = next(ann.WatchGames()).resume_token
        ann.DeleteGame(name=ann.CreateGame().name)
        bob.CreateGame(game_id="own")
        assert told(next(bob.WatchGames(resume_token=token, with_removals=True))) == ("own", "")


def test_broken_streams_on_changing_daemons_miss_nothing(lasting_store):
    with Daemon(store=lasting_store) as one, Daemon(store=lasting_store) as two:
        for number in range(150):
            one.CreateGame(game_id=f"early-{number}")

        def play(number):
            chance = random.Random(number)
            name = f"games/early-{number}" if number < 150 else two.CreateGame().name
            for move in WIPE[:chance.randrange(len(WIPE) + 1)]:
                chance.choice([one, two]).ApplyMove(name=name, move=move)
            if chance.random() < 0.2:
                one.DeleteGame(name=name)

        def play_all():
            with ThreadPoolExecutor(8) as players:
                list(players.map(play, range(100, 220)))
            one.CreateGame(game_id="last")

        chance, lobby, token = random.Random(1), {}, ""
        with ThreadPoolExecutor() as pool:
            playing = pool.submit(play_all)
            while "games/last" not in lobby:
                stream = chance.choice([one, two]).WatchGames(
                    status=pb.GAME_STATUS_ACTIVE, with_removals=True, resume_token=token)
                for _, message in zip(range(chance.randint(1, 40)), stream):
                    token = message.resume_token
                    lobby.pop(message.removed_name, None)
                    if message.HasField("game"):
                        lobby[message.game.name] = message.game.etag
                    if "games/last" in lobby:
                        break
                stream.cancel()
            playing.result()
        # The first pass may have reached that game before some changes to earlier ones.
        one.DeleteGame(name="games/last")
        for message in one.WatchGames(status=pb.GAME_STATUS_ACTIVE, with_removals=True,
                                      resume_token=token):
            lobby.pop(message.removed_name, None)
            if message.HasField("game"):
                lobby[message.game.name] = message.game.etag
            if "games/last" not in lobby:
                break
        active = one.ListGames(status=pb.GAME_STATUS_ACTIVE, page_size=500).games
        assert lobby == {game.name: game.etag for game in active}


def test_a_change_that_commits_after_a_later_one_is_not_missed(postgres, sql):
    store = postgres.new_database()
    with Daemon(store=store) as daemon, subprocess.Popen(
            [postgres.programs / "psql", "-XAtq", store], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, text=True) as other:
        daemon.CreateGame(game_id="quick")
        stream = daemon.WatchGames()
        next(stream)
        # A new game's last statement counts it there.
        print("BEGIN; SELECT 1 FROM brett_owners FOR UPDATE;", file=other.stdin, flush=True)
        other.stdout.readline()
        slow = daemon.start("CreateGame", game_id="slow")
        wait_until(lambda: "t" in sql(store, "SELECT count(*) > 0 FROM pg_locks WHERE NOT granted"))
        daemon.ApplyMove(name="games/quick", move="f5")
        overtaker = next(stream)
        assert told(overtaker) == ("quick", "f5")
        other.stdin.close()
        slow.result()
        resumed = daemon.WatchGames(resume_token=overtaker.resume_token)
        assert told(next(stream)) == told(next(resumed)) == ("slow", "")


def test_a_reader_that_stalls_holds_nobody_up_and_gets_the_latest(daemon):
    labels = {"run": uuid4().hex, **{f"padding {n}": "x" * 256 for n in range(30)}}
    narrow = Client(daemon.address, [("grpc.http2.bdp_probe", 0)])
    stalled, eager = narrow.WatchGames(labels=labels), daemon.WatchGames(labels=labels)
    names = [daemon.CreateGame(game={"labels": labels}).name for _ in range(200)]
    for name in names:
        daemon.ApplyMove(name=name, move="f5")
    for stream in (eager, stalled):
        moved = set()
        while len(moved) < len(names):
            game = next(stream).game
            moved |= {game.name} if game.position.moves else set()
        stream.cancel()


@pytest.mark.parametrize("fields, code, words", [
    ({"resume_token": "x"}, "INVALID_ARGUMENT", "came from no stream"),
    ({"resume_token": "1.2.-1"}, "INVALID_ARGUMENT", "came from no stream"),
    ({"resume_token": "1.2.3.4.5"}, "INVALID_ARGUMENT", "came from no stream"),
    ({"resume_token": "1.0.0"}, "OUT_OF_RANGE", "another store"),
    ({"labels": {"": "a"}}, "INVALID_ARGUMENT", "a key is empty"),
    ({"status": 7}, "INVALID_ARGUMENT", "status")])
def test_a_bad_request_is_named(host, refused, fields, code, words):
    refused(code, words, host.WatchGames(**fields).__next__)


def test_a_token_from_before_forgotten_deletions_has_expired(lasting_store, sql, refused):
    with Daemon(store=lasting_store) as daemon:
        daemon.CreateGame(game_id="kept")
        token = next(daemon.WatchGames()).resume_token
        for _ in range(3):
            daemon.DeleteGame(name=daemon.CreateGame().name)
        # As if the last of those had been a great many, and a purge were due.
        sql(lasting_store, """
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
            INSERT INTO brett_deletions
              SELECT '', (SELECT max(stamp) FROM brett_deletions), 100 + i, 'games/x' FROM n;
            UPDATE brett_owners SET deletion_count = 255;""")
        daemon.DeleteGame(name=daemon.CreateGame().name)
        assert sql(lasting_store, "SELECT count(*) FROM brett_deletions").strip() == "10002"
        stream = daemon.WatchGames(resume_token=token, with_removals=True)
        assert refused("OUT_OF_RANGE", "begin again", stream.__next__).reason == "TOKEN_EXPIRED"
        daemon.ApplyMove(name="games/kept", move="f5")
        assert told(next(daemon.WatchGames(resume_token=token))) == ("kept", "f5")


def test_stamps_go_on_rising_in_a_copy_from_an_older_server(postgres, sql):
    store = postgres.new_database()
    with Daemon(store=store) as daemon:
        daemon.CreateGame(game_id="old")
    sql(store, "UPDATE brett_records SET stamp = 9000000000;"
               "UPDATE brett_owners SET forgotten_stamp = 8000000000;")
    with Daemon(store=store) as daemon:
        stream = daemon.WatchGames(with_removals=True)
        assert told(next(stream)) == ("old", "")
        daemon.DeleteGame(name="games/old")
        assert told(next(stream)) == "old"


def test_the_stream_ends_when_the_daemon_stops(refused):
    daemon = Daemon()
    daemon.CreateGame()
    stream = daemon.WatchGames()
    next(stream)
    daemon.stop()
    refused("UNAVAILABLE", "stopping", stream.__next__)
