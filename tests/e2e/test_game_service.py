import grpc
import pytest

from support.daemon import Daemon
from support.othello import PASS, WIPE


def new_game(host, moves=(), **fields):
    return host.CreateGame(game={"position": {"moves": moves}, **fields})


def test_a_whole_game_of_suggested_moves(host):
    game = new_game(host)
    while not game.state.HasField("outcome"):
        move = host.SuggestMove(game_name=game.name, limits={"level": "2"}).candidates[0].move
        game = host.ApplyMove(name=game.name, move=move, player=game.state.player, etag=game.etag)
    assert sum(result.score for result in game.state.outcome.results) == 64
    assert host.GetGame(name=game.name) == game
    assert host.ApplyMoves(position=game.position).state == game.state


def test_seats_come_back_in_turn_order_and_unchanged(host, refused):
    name = "'; DROP TABLE games; -- 🎩"
    game = new_game(host, seats=[{"participant": name}, {"colour": "BLACK", "participant": "b"}])
    assert [(seat.colour, seat.participant) for seat in game.seats] == [
        ("black", "b"), ("white", name)]
    for seats, words in [([{"colour": "red"}], 'unknown colour "red"'), ([{}] * 3, "only 2"),
                         ([{"colour": "white"}] * 2, "two seats"),
                         ([{"participant": "x" * 257}], "limit is 256")]:
        refused("INVALID_ARGUMENT", words, host.CreateGame, game={"seats": seats})


def test_a_refused_call_changes_nothing(host, refused):
    stale = new_game(host)
    game = host.ApplyMove(name=stale.name, move="f5")
    for code, words, call, fields in [
        ("INVALID_ARGUMENT", "turns no disc", host.ApplyMove, {"move": "a1"}),
        ("INVALID_ARGUMENT", "ResignGame", host.ApplyMove, {"move": " Resign:black"}),
        ("INVALID_ARGUMENT", "unknown colour", host.ResignGame, {"player": "red"}),
        ("INVALID_ARGUMENT", "limit is 128", host.UndoMove, {"request_id": "x" * 129}),
        ("FAILED_PRECONDITION", "white's", host.ApplyMove, {"move": "d6", "player": "black"}),
        ("ABORTED", "has changed", host.ApplyMove, {"move": "d6", "etag": stale.etag}),
        ("ABORTED", "has changed", host.UndoMove, {"etag": stale.etag}),
        ("ABORTED", "has changed", host.DeleteGame, {"etag": stale.etag}),
    ]:
        refused(code, words, call, name=game.name, **fields)
    assert host.GetGame(name=game.name) == game


def test_an_etag_never_comes_back(host):
    game = new_game(host)
    host.ApplyMove(name=game.name, move="f5")
    undone = host.UndoMove(name=game.name)
    assert undone.state == game.state and undone.etag != game.etag


def test_a_repeated_request_acts_once_whatever_its_etag(host):
    game = host.CreateGame(request_id="make one")
    assert host.CreateGame(request_id="make one") == game
    move = {"name": game.name, "move": "f5", "etag": game.etag, "request_id": "1"}
    assert host.ApplyMove(**move) == host.ApplyMove(**move)
    host.ApplyMove(name=game.name, move="d6")
    for _ in range(2):
        assert host.UndoMove(name=game.name, request_id="2").position.moves == ["f5"]


def test_undo_over_a_pass_keeps_the_turn(host, refused):
    name = new_game(host, PASS).name
    refused("INVALID_ARGUMENT", "legal: pass", host.ApplyMove, name=name, move="c5",
            player="black")
    host.ApplyMove(name=name, move="c5", player="white")
    host.UndoMove(name=name)
    text = host.ApplyMove(name=name, move="e7", player="white").state.text[:64]
    assert (text.count("X"), text.count("O")) == (7, 6)
    refused("FAILED_PRECONDITION", "no move", host.UndoMove, name=new_game(host).name)


def test_resigning_ends_the_game_in_a_way_that_replays(host, refused):
    game = host.ResignGame(name=new_game(host).name, player="white")
    assert game.state.outcome.reason == "resignation"
    assert [(result.share, result.score) for result in game.state.outcome.results] == [
        (1, 64), (0, 0)]
    assert host.ListLegalMoves(position=game.position).state == game.state
    refused("FAILED_PRECONDITION", "game is over", host.ApplyMove, name=game.name, move="f5")
    refused("FAILED_PRECONDITION", "game is over", host.ResignGame, name=game.name)


def test_pages_list_each_game_once_while_games_come_and_go(store, refused):
    with Daemon(store=store) as host:
        names = [new_game(host).name for _ in range(5)]
        first = host.ListGames(page_size=3)
        host.DeleteGame(name=names[2])
        names.append(new_game(host).name)
        second = host.ListGames(page_size=3, page_token=first.next_page_token)
        assert [game.name for game in [*first.games, *second.games]] == names
        assert not second.next_page_token
        refused("NOT_FOUND", names[2], host.GetGame, name=names[2])
        refused("NOT_FOUND", names[2], host.SuggestMove, game_name=names[2])
        refused("INVALID_ARGUMENT", "games/ID", host.GetGame, name="7")
        refused("INVALID_ARGUMENT", "page_token", host.ListGames, page_token="x")


def test_a_watch_begins_with_the_game_and_ends_with_it(host):
    name = new_game(host, WIPE[:-2]).name
    watch = host.WatchGame(name=name)
    assert next(watch).position.moves == WIPE[:-2]
    for move in WIPE[-2:]:
        assert host.ApplyMove(name=name, move=move) == next(watch)
    assert list(watch) == []


def test_a_watch_tells_of_deletion(host):
    name = new_game(host).name
    watch = host.WatchGame(name=name)
    next(watch)
    host.DeleteGame(name=name)
    for stream in (watch, host.WatchGame(name=name)):
        with pytest.raises(grpc.RpcError) as caught:
            next(stream)
        assert caught.value.code().name == "NOT_FOUND"
