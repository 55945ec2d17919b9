"""Ids, labels, filters and watchers, on every store."""

import random

import pytest

from support.api import pb
from support.daemon import Client, Daemon, process_status
from support.hosted import SHORT_HATT, is_over
from support.othello import END8_GAME

AWKWARD = ["'; DROP TABLE brett_records; --", 'a"b\\c', "🎩 Åse", "nul\0byte", "%_", "$1", " x "]


def names_of(client, **filters):
    names, token = [], ""
    while True:
        page = client.ListGames(page_size=7, page_token=token, **filters)
        names += [game.name for game in page.games]
        if not (token := page.next_page_token):
            return names


def test_a_caller_chooses_the_id(host, refused):
    game = host.CreateGame(game_id="Cup-7.a_b~", request_id="cup")
    assert game.name == "games/Cup-7.a_b~"
    assert host.CreateGame(game_id="Cup-7.a_b~", request_id="cup") == game
    assert refused("ALREADY_EXISTS", game.name, host.CreateGame,
                   game_id="Cup-7.a_b~").reason == "ID_TAKEN"
    host.DeleteGame(name=game.name)
    assert host.CreateGame(game_id="Cup-7.a_b~").etag != game.etag
    assert host.CreateSeries(series={"round_count": 1}, series_id="cup").name == "series/cup"


@pytest.mark.parametrize("words, fields", [
    ("only letters", {"game_id": "a/b"}), ("limit is 128", {"game_id": "a" * 129}),
    ("key is empty", {"game": {"labels": {"": "a"}}}),
    ("limit is 256", {"game": {"labels": {"a": "b" * 257}}}),
    ("limit is 32", {"game": {"labels": {str(n): "" for n in range(33)}}})])
def test_bad_ids_and_labels_are_named(daemon, refused, words, fields):
    refused("INVALID_ARGUMENT", words, daemon.CreateGame, **fields)


def test_awkward_text_comes_back_unchanged_and_is_found(host, refused):
    for text in [*AWKWARD, "🎩" * 16]:
        fields = {"seats": [{"participant": text}], "labels": {text: text * 4}}
        game = host.CreateGame(game=fields, request_id=text)
        stored = host.GetGame(name=game.name)
        assert (stored.seats[0].participant, stored.labels) == (text, fields["labels"])
        assert host.CreateGame(request_id=text) == game
        assert names_of(host, labels=fields["labels"], participant_to_move=text) == [game.name]
        refused("NOT_FOUND", "no game", host.GetGame, name="games/" + text)


def test_a_label_is_not_mistaken_for_another(host):
    name = host.CreateGame(game={"labels": {"a=b": "c"}}).name
    assert names_of(host, labels={"a=b": "c"}) == [name]
    assert names_of(host, labels={"a": "b=c"}) == []


def passes(game, labels=(), participant="", status=0, participant_to_move="", colour_to_move=""):
    mover = next((seat.participant for seat in game.seats if seat.colour == game.state.player), "")
    return (set(dict(labels).items()) <= set(game.labels.items())
            and participant in ["", *(seat.participant for seat in game.seats)]
            and status in (0, pb.GAME_STATUS_FINISHED if is_over(game) else pb.GAME_STATUS_ACTIVE)
            and participant_to_move in ("", mover) and colour_to_move in ("", game.state.player))


def test_filters_agree_with_a_plain_list_through_random_changes(store):
    chance, people, games = random.Random(8), ["ann", "bob", "cy"], {}

    def labels():
        return {key: chance.choice("xxxy") for key in "ab" if chance.random() < 0.6}

    with Daemon(store=store) as daemon:
        for _ in range(900):
            game = chance.choice(list(games.values())) if games else None
            luck = chance.random()
            if not game or luck < 0.45:
                seats = [{"participant": chance.choice(people)} for _ in range(2)]
                game = daemon.CreateGame(game={"seats": seats, "labels": labels()})
            elif luck < 0.5:
                daemon.DeleteGame(name=games.pop(game.name).name)
                continue
            elif is_over(game):
                game = daemon.UndoMove(name=game.name)
            elif luck < 0.6:
                game = daemon.ResignGame(name=game.name)
            else:
                game = daemon.ApplyMove(name=game.name, move=END8_GAME[len(game.position.moves)])
            games[game.name] = game
        for _ in range(30):
            filters = {"labels": labels(), "participant": chance.choice(people),
                       "status": chance.choice([1, 2]),
                       "participant_to_move": chance.choice(people),
                       "colour_to_move": chance.choice(["black", "white"])}
            filters = dict(chance.sample(sorted(filters.items()), chance.randint(0, 3)))
            expected = [name for name, game in games.items() if passes(game, **filters)]
            assert names_of(daemon, **filters) == expected, filters
            assert names_of(daemon, newest_first=True, **filters) == expected[::-1], filters


def test_rounds_inherit_labels_and_clocks(host):
    fields = {"labels": {"cup": "spring"}, "time_control": {"per_move": {"seconds": 3600}}}
    series = host.CreateSeries(series={"round_count": 2, **SHORT_HATT, **fields})
    game = host.StartRound(name=series.name)
    assert game.time_control == series.time_control == pb.TimeControl(**fields["time_control"])
    assert names_of(host, labels=series.labels) == [game.name]


@pytest.mark.release_build
def test_a_thousand_watchers_take_no_thread_each_and_a_slow_one_holds_nobody_up():
    with Daemon() as daemon:
        name = daemon.CreateGame().name
        slow = Client(daemon.address, [("grpc.http2.lookahead_bytes", 1024),
                                       ("grpc.http2.bdp_probe", 0)]).WatchGame(name=name)
        thread_count = process_status(daemon.process.pid, "Threads")
        watches = [daemon.WatchGame(name=name) for _ in range(1000)]
        assert all(next(watch).name == name for watch in [slow, *watches])
        assert process_status(daemon.process.pid, "Threads") < thread_count + 30
        game = daemon.ApplyMove(name=name, move="f5")
        assert all(next(watch) == game for watch in watches)
        for watch in watches[1:]:
            watch.cancel()
        for move in END8_GAME[1:]:
            game = daemon.ApplyMove(name=name, move=move)
        game = daemon.ResignGame(name=name)
        assert list(watches[0])[-1] == game
        missed_some = list(slow)
        assert missed_some[-1] == game and len(missed_some) < len(END8_GAME)
