"""Every method, with every kind of credential."""

import grpc
import pytest

from support.access import ANN, BOB
from support.daemon import Client, Daemon

OK, NO_TOKEN, DENIED, MISSING, INVALID = (
    "OK", "UNAUTHENTICATED", "PERMISSION_DENIED", "NOT_FOUND", "INVALID_ARGUMENT")

# A token, and the name that it gives for Ann's game.
CREDENTIALS = [(None, "own"), ("a-wrong-token-0123456789", "own"), (ANN, "own"), (BOB, "own"),
               (None, "shared"), (BOB, "shared"),
               (None, "seat"), (BOB, "seat"), (None, "wrong seat"), (BOB, "wrong seat")]


def with_a_token(own, other, shared, seat):
    return [NO_TOKEN, NO_TOKEN, own, other, NO_TOKEN, shared, NO_TOKEN, seat, NO_TOKEN, seat]


def also_for_seats(shared):
    return [NO_TOKEN, NO_TOKEN, OK, MISSING, NO_TOKEN, shared, OK, OK, MISSING, MISSING]


TABLE = {method: outcomes for methods, outcomes in [
    ("ListGameTypes CreateGame ListGames WatchGames CreateSeries ListSeries",
     with_a_token(OK, OK, OK, OK)),
    ("GetGame WatchGame GetBoard ListLegalMoves ApplyMoves", also_for_seats(shared=OK)),
    ("RollDie ApplyMove ResignGame", also_for_seats(shared=DENIED)),
    ("SuggestMove BatchSuggestMoves AnalyzePosition ReviewGame BatchApplyMoves",
     with_a_token(OK, MISSING, OK, DENIED)),
    ("UndoMove ShareGame DeleteGame", with_a_token(OK, MISSING, DENIED, DENIED)),
    ("GetSeries DeleteSeries StartRound", with_a_token(OK, MISSING, INVALID, INVALID)),
] for method in methods.split()}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    tokens = tmp_path_factory.mktemp("tokens") / "tokens"
    tokens.write_text(f"ann {ANN}\nbob {BOB}\n")
    with Daemon("--tokens", tokens) as daemon:
        Client(daemon.address, token=BOB).CreateGame()
        yield daemon


def names_for(ann, method):
    """Of a new game in which red may do what the method does."""
    rules = {"game_type": "hatt", "options": {"players": "2", "first": "red"}}
    moves = ["1", "j1-j2", "1", "j17-j16"] + ([] if method == "RollDie" else ["1"])
    game = ann.CreateGame(game={"position": {"rules": rules, "moves": moves}})
    ann.ShareGame(name=game.name)
    game = ann.ShareGame(name=game.name, colour="red")
    is_of_series = method in ("GetSeries", "DeleteSeries", "StartRound")
    return {"own": ann.CreateSeries(series={"round_count": 1}).name if is_of_series else game.name,
            "shared": game.shared_name, "seat": game.seats[0].seat_name,
            "wrong seat": "seats/" + "0" * 32}


def request_for(method, name):
    if method.startswith("Batch"):
        return {"requests": [request_for("SuggestMove" if "Suggest" in method else "ApplyMoves",
                                         name)]}
    if method in ("SuggestMove", "AnalyzePosition", "ReviewGame"):
        return {"game_name": name, "limits": {"depth": 1}}
    if method in ("GetBoard", "ListLegalMoves", "ApplyMoves"):
        return {"game_name": name}
    if method == "CreateSeries":
        return {"series": {"round_count": 1}}
    if method.startswith(("List", "Create")) or method == "WatchGames":
        return {}
    return {"name": name, **({"move": "j2-j3"} if method == "ApplyMove" else {})}


def outcome(client, method, request):
    try:
        reply = getattr(client, method)(**request)
        if isinstance(client.methods[method], grpc.UnaryStreamMultiCallable):
            stream, reply = reply, next(reply)
            stream.cancel()
    except grpc.RpcError as error:
        return error.code().name
    if not method.startswith("Batch"):
        return OK
    number = (reply.results[0] if method == "BatchApplyMoves" else reply).error.code
    return next(code.name for code in grpc.StatusCode if code.value[0] == number)


def test_the_table_has_every_method(guarded):
    assert sorted(TABLE) == sorted(guarded.methods)


@pytest.mark.parametrize("method", TABLE)
def test_each_credential_allows_what_it_should(guarded, method):
    ann = Client(guarded.address, token=ANN)
    assert [outcome(Client(guarded.address, token=token), method,
                    request_for(method, names_for(ann, method)[kind]))
            for token, kind in CREDENTIALS] == TABLE[method]
