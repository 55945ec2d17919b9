"""Many games at once, while daemons are killed and the database is restarted."""

import collections
import itertools
import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from support.daemon import Daemon, wait_until
from support.hosted import AI, is_over
from support.postgres import Postgres

HATT = {"rules": {"game_type": "hatt", "options": {"players": "3", "hats": "2", "quiet": "30"}}}


class Site:
    """Plays games as a game site would: any daemon will do, and a call is retried as it was."""

    def __init__(self, daemons):
        # A restart gives each a new channel. An old one would take seconds to reconnect.
        self.daemons = daemons
        self.counts = collections.Counter()
        self.give_up = time.monotonic() + 600

    def call(self, method, **fields):
        while time.monotonic() < self.give_up:
            try:
                return getattr(random.choice(self.daemons), method)(**fields)
            except grpc.RpcError as error:
                assert error.code().name == "UNAVAILABLE", error
                self.counts["failures"] += 1
                time.sleep(0.1)
        raise TimeoutError(method)

    def act(self, game, chance):
        """No etag is sent, so only the request id stands between a retry and a second move."""
        fields = {"name": game.name, "request_id": str(uuid.uuid4())}
        if game.state.chance_outcomes:
            return self.call("RollDie", **fields), None
        legal = self.call("ListLegalMoves", position=game.position, brief=True).moves
        move = chance.choice(legal).move
        return self.call("ApplyMove", move=move, **fields), move

    def play(self, number):
        chance = random.Random(number)
        person = AI if number % 5 == 0 else {"participant": "ann"}
        wanted = {"position": HATT, "seats": [person, AI, AI]} if number % 2 else {
            "seats": [person, AI]}
        game = self.call("CreateGame", game=wanted, request_id=str(number))
        own_count = 0
        while not is_over(game):
            known = list(game.position.moves)
            if "ai" not in person and game.state.player == game.seats[0].colour:
                game, move = self.act(game, chance)
                own_count += 1
                self.counts["acknowledged"] += 1
                assert move in (None, game.position.moves[len(known)])
            else:
                time.sleep(0.1)
                game = self.call("GetGame", name=game.name)
            assert game.position.moves[:len(known)] == known, "an acknowledged move is lost"
        steps = self.call("ApplyMoves", position=game.position).steps
        if "ai" not in person:
            assert sum(step.player == game.seats[0].colour for step in steps) == own_count
        assert int(game.etag.split(".")[1]) == 1 + len(steps), "something was stored twice"
        self.counts["actions"] += len(steps)
        return game


def survive(daemons, game_count, faults):
    """Keeps `game_count` games going until the last fault is over, and sees each to its end.

    A fault is a pair of functions: one that breaks something, and one that mends it.
    """
    site, numbers, has_more_faults = Site(daemons), itertools.count(), True

    def table():
        games = [site.play(next(numbers))]
        while has_more_faults:
            games.append(site.play(next(numbers)))
        return games

    with ThreadPoolExecutor(game_count) as pool:
        tables = [pool.submit(table) for _ in range(game_count)]
        try:
            for strike, mend in faults:
                # So that each fault strikes in the midst of play, not of the last recovery.
                goal = site.counts["acknowledged"] + game_count
                wait_until(lambda: site.counts["acknowledged"] >= goal)
                failures = site.counts["failures"]
                strike()
                try:
                    # A restart is so quick that it could otherwise pass between two calls.
                    wait_until(lambda: site.counts["failures"] > failures)
                finally:
                    mend()
        finally:
            has_more_faults = False
    games = [game for each in tables for game in each.result()]
    assert all(site.call("GetGame", name=game.name) == game for game in games)
    assert not site.call("ListGames", status="GAME_STATUS_ACTIVE").games
    print(f"{len(games)} games, {len(faults)} faults, {dict(site.counts)}")


@pytest.mark.parametrize("games, rounds", [(12, 1), pytest.param(200, 3, marks=pytest.mark.slow)])
def test_two_daemons_on_postgres(postgres, games, rounds):
    with Postgres(postgres.programs) as server:
        store = server.new_database()
        with Daemon(store=store) as one, Daemon(store=store) as two:
            faults = [(one.kill, one.launch), (server.crash, server.start), (two.kill, two.launch)]
            survive([one, two], games, faults * rounds)


@pytest.mark.parametrize("games, kills", [(12, 3), pytest.param(200, 100, marks=pytest.mark.slow)])
def test_one_daemon_on_sqlite(tmp_path, games, kills):
    with Daemon(store=tmp_path / "games.db") as daemon:
        survive([daemon], games, [(daemon.kill, daemon.launch)] * kills)
