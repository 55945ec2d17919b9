"""Games of many thousand actions, and replies that grow with them."""

import json
import random

import pytest

from support.daemon import Client, Daemon, is_idle, wait_until
from support.gtp import brett_gtp
from support.hosted import AI, after_change, await_game, long_hatt
from support.othello import END8_GAME, START
from support.paths import ROOT


def act_peacefully(host, game, chance, **fields):
    if game.state.chance_outcomes:
        return host.RollDie(name=game.name, **fields)
    legal = host.ListLegalMoves(game_name=game.name).moves
    move = chance.choice([each for each in legal if not each.captures] or legal).move
    return host.ApplyMove(name=game.name, move=move, **fields)


def test_every_view_of_a_game_agrees_through_play_and_undoing(host):
    chance = random.Random(17)
    game = host.CreateGame(game={"position": long_hatt(140), "time_control": {
        "initial": {"seconds": 3600}, "increment": {"seconds": 1}}})
    moves, rolls = list(game.position.moves), {}
    whole, changes = (host.WatchGame(name=game.name, changes_only=each) for each in (False, True))
    watched = after_change([], next(changes))
    assert watched == moves == next(whole).position.moves
    for undoes, count in [(False, 170), (True, 200), (False, 60), (True, 3), (False, 130)]:
        for _ in range(count):
            game = (host.UndoMove(name=game.name, changes_only=True) if undoes
                    else act_peacefully(host, game, chance, changes_only=True))
            moves = after_change(moves, game)
            if game.state.die:
                assert rolls.setdefault(len(moves), game.state.die) == game.state.die
        stored = host.GetGame(name=game.name)
        assert stored.position.moves == moves
        assert stored.state == game.state == host.ApplyMoves(position=stored.position).state
        assert next(each for each in whole if each.etag == game.etag) == stored
        for seen in changes:
            watched = after_change(watched, seen)
            if seen.etag == game.etag:
                break
        assert watched == moves
    # The 85 moves of the first stretch have earned a second each, and no later one was new.
    spent = (game.update_time.ToNanoseconds() - game.create_time.ToNanoseconds()) / 1e9
    left = sum(seat.remaining_time.ToNanoseconds() for seat in game.seats) / 1e9
    assert left + spent == pytest.approx(7200 + 85, abs=0.5)
    host.DeleteGame(name=game.name)


def test_an_undo_reaches_back_over_thousands_of_actions(host):
    rules = {"game_type": "hatt", "options": {"players": "3", "first": "red"}}
    moves = ["resign:green", *long_hatt(3000)["moves"]]
    game = host.CreateGame(game={"position": {"rules": rules, "moves": moves}})
    assert game.position.moves == moves
    watch = host.WatchGame(name=game.name, changes_only=True)
    assert after_change([], next(watch)) == moves
    assert not host.UndoMove(name=game.name, player="green").position.moves
    assert after_change(moves, next(watch)) == []
    assert host.RollDie(name=game.name).state.die == 1
    host.DeleteGame(name=game.name)


def test_a_slow_watcher_of_changes_misses_no_move(daemon):
    labels = {str(number): "x" * 256 for number in range(32)}
    game = daemon.CreateGame(game={"position": long_hatt(8), "labels": labels})
    chance = random.Random(1)
    slow = Client(daemon.address, [("grpc.http2.bdp_probe", 0),
                                   ("grpc.http2.lookahead_bytes", 1024)])
    watch = slow.WatchGame(name=game.name, changes_only=True)
    watched, count = after_change([], next(watch)), 0
    for _ in range(500):
        game = (daemon.UndoMove(name=game.name) if chance.random() < 0.2
                else act_peacefully(daemon, game, chance))
    for seen in watch:
        watched, count = after_change(watched, seen), count + 1
        if seen.etag == game.etag:
            break
    assert watched == game.position.moves and count < 500


def test_calls_that_name_a_long_game_see_all_that_they_need(host):
    position = long_hatt(1001)
    name = host.CreateGame(game={"position": position, "labels": {"long": "1"}}).name
    assert host.ListLegalMoves(game_name=name) == host.ListLegalMoves(position=position)
    assert host.ApplyMoves(game_name=name) == host.ApplyMoves(position=position)
    asked = {"limits": {"level": "8"}, "seed": 1}
    [best] = host.SuggestMove(game_name=name, **asked).candidates
    assert [best] == list(host.SuggestMove(position=position, **asked).candidates)
    assert len(list(host.ReviewGame(game_name=name, limits={"depth": 1}))) == 1002
    for source in ({"game_name": name}, {"position": position}):
        reply = host.ApplyMoves(moves=[best.move], changes_only=True, **source)
        assert [step.move for step in reply.steps] == [best.move] and not reply.position.moves
    assert host.ListGames(labels={"long": "1"}).games[0].position.moves == position["moves"]
    [listed] = host.ListGames(labels={"long": "1"}, changes_only=True).games
    assert listed.history_change.kept_count == 1001
    with pytest.raises(Exception, match="move 1002,"):
        host.ApplyMove(name=name, move="j9-j8")
    host.DeleteGame(name=name)


def test_ai_seats_end_a_long_game_that_its_person_has_left(daemon):
    rules = {"game_type": "hatt", "options": {"players": "3", "first": "red", "hats": "2"}}
    moves = ["1", "j1-j2", "1", "a9-b9", "1", "j17-j16"]
    moves += "1 j2-j3 1 b9-c9 1 j16-j15 1 j3-j2 1 c9-b9 1 j15-j16".split() * 100
    name = daemon.CreateGame(game={"position": {"rules": rules, "moves": moves},
                                   "seats": [{}, AI, AI]}).name
    daemon.ResignGame(name=name)
    game = await_game(daemon, name, lambda seen: seen.state.HasField("outcome"))
    assert game.state == daemon.ApplyMoves(position=game.position).state


def test_a_game_at_its_longest_can_be_resigned_and_read(daemon, refused):
    name = daemon.CreateGame(game={"position": long_hatt(100_000)}).name
    refused("INVALID_ARGUMENT", "at most 100000", daemon.RollDie, name=name)
    game = daemon.ResignGame(name=name)
    assert game.state.outcome.reason == "resignation"
    assert daemon.ListLegalMoves(position=game.position).state == game.state
    daemon.DeleteGame(name=name)


def test_a_position_is_measured_with_its_white_space(daemon, refused):
    assert daemon.ListLegalMoves(position={"start": START.ljust(1024)}).moves
    refused("INVALID_ARGUMENT", "longer than 1024", daemon.ListLegalMoves,
            position={"start": START.ljust(1025)})


@pytest.fixture
def default_client(daemon):
    return Client(daemon.address, [("grpc.max_receive_message_length", 4 << 20)])


def test_pages_of_steps_fit_a_default_client(default_client):
    position, steps, token = long_hatt(30_000), [], ""
    while token or not steps:
        page = default_client.ApplyMoves(position=position, all_states=True, page_size=100_000,
                                         page_token=token)
        steps, token = steps + [step.move for step in page.steps], page.next_page_token
    assert steps == position["moves"]
    first = default_client.ApplyMoves(moves=END8_GAME, page_size=50)
    second = default_client.ApplyMoves(moves=END8_GAME, page_size=50,
                                       page_token=first.next_page_token)
    assert [*first.steps, *second.steps] == list(default_client.ApplyMoves(moves=END8_GAME).steps)
    assert not second.next_page_token


def test_a_partial_batch_fits_a_default_client(default_client):
    requests, sizes = [{"moves": END8_GAME, "all_states": True}] * 400, []
    while sum(sizes) < len(requests):
        results = default_client.BatchApplyMoves(requests=requests[sum(sizes):],
                                                 allow_partial=True).results
        assert all(len(result.response.steps) == len(END8_GAME) for result in results)
        sizes.append(len(results))
    assert len(sizes) > 1 and sum(sizes) == 400
    [result] = default_client.BatchApplyMoves(
        requests=[{"position": long_hatt(30_000), "all_states": True}], allow_partial=True).results
    assert "set page_size" in result.error.message


def test_a_reply_has_a_limit_and_says_what_to_ask_for(daemon, refused):
    board = (ROOT / "engine/hatt/boards/small.board").read_text() + ("#" * 99 + "\n") * 500
    name = daemon.CreateGame(game={"position": {"rules": {
        "game_type": "hatt", "options": {"players": "2", "board": board}}}}).name
    refused("INVALID_ARGUMENT", "would pass 64 MiB; set page_size", daemon.BatchApplyMoves,
            requests=[{"game_name": name}] * 4096)
    daemon.DeleteGame(name=name)


def slow_batch():
    """Every game has a board of its own, and building those takes many seconds."""
    fields = "".join(f"field f{n} {n} 0\n" for n in range(120))
    circle = " ".join(f"f{n}" for n in range(2, 120))
    board = f"{fields}circle {circle}\npath f0 f2\npath f1 f60\nstart red f0\nstart blue f1\n"
    return [{"position": {"rules": {"game_type": "hatt", "options": {
        "players": "2", "board": f"{board}# {number}"}}}} for number in range(1000)]


def test_long_work_ends_with_its_deadline_its_caller_or_the_daemon():
    with Daemon("--threads", "1", "--log-level", "debug") as daemon:
        def endings():
            return [each["code"] for each in daemon.events("call")
                    if each["method"] == "BatchApplyMoves"]

        # A search that takes the one slot in turns keeps the batches from ending by themselves.
        analyses = [Client(daemon.address).AnalyzePosition(limits={"infinite": True})
                    for _ in range(8)]
        assert all(next(analysis) for analysis in analyses)
        assert daemon.BatchApplyMoves(requests=slow_batch()[:1]).results[0].HasField("response")
        late = daemon.start("BatchApplyMoves", requests=slow_batch(), timeout=0.3)
        assert late.code().name == "DEADLINE_EXCEEDED"
        wait_until(lambda: len(endings()) == 2)
        for end in (lambda call: call.cancel(), lambda _: daemon.process.terminate()):
            count, call = len(endings()), daemon.start("BatchApplyMoves", requests=slow_batch())
            assert not is_idle(daemon.process.pid)
            end(call)
            wait_until(lambda: len(endings()) > count)
        assert endings()[1] in ("DEADLINE_EXCEEDED", "CANCELLED")
        assert endings()[2:] == ["CANCELLED", "UNAVAILABLE"]
        assert daemon.process.wait() == 0


def test_gtp_plays_undoes_and_loads_a_long_game(daemon, tmp_path):
    position = long_hatt(600)

    def text_after(length):
        return daemon.ListLegalMoves(position=long_hatt(length)).state.text

    with brett_gtp("--game", "hatt:players=2", "--level", "8") as gtp:
        for number, move in enumerate(position["moves"]):
            gtp.ask(f"play {('red', 'blue')[number // 2 % 2]} {move}" if number % 2
                    else f"brett-roll {move}")
        assert gtp.ask("brett-position") == text_after(600)
        for _ in range(301):
            gtp.ask("undo")
        assert gtp.ask("brett-position") == text_after(299)
        file = tmp_path / "game.json"
        file.write_text(json.dumps({"rules": "hatt:players=2", "moves": long_hatt(1001)["moves"]}))
        gtp.ask(f"loadsgf {file}")
        assert gtp.ask("brett-position") == text_after(1001)
        legal = gtp.ask("brett-legal_moves").split()
        assert gtp.ask("genmove red") in legal


def test_a_file_of_long_games_is_read_through_a_remote_daemon(daemon, brett, tmp_path):
    game = json.dumps({"rules": "hatt:players=2", "moves": long_hatt(90_000)["moves"]})
    (tmp_path / "games.jsonl").write_text(f"{game}\n" * 10)
    output = brett("convert", tmp_path / "games.jsonl", "--to", "jsonl", "--server", daemon.address)
    assert [len(json.loads(line)["moves"]) for line in output.stdout.splitlines()] == [90_000] * 10


def test_a_page_of_a_stored_game_may_begin_at_any_step(daemon):
    position = long_hatt(1000)
    name = daemon.CreateGame(game={"position": position}).name
    whole = daemon.ApplyMoves(position=position, all_states=True, all_details=True)
    assert (whole.steps[1].details.to_field, whole.steps[0].HasField("details")) == ("j2", False)
    for start in [*range(0, 1000, 37), 995, 1000]:
        page = daemon.ApplyMoves(game_name=name, page_size=5, page_token=str(start),
                                 all_states=True, all_details=True)
        assert (page.steps[:], page.state) == (whole.steps[start:start + 5], whole.state)
