"""Hatt over Hatt through the API, GTP and the command line."""

import collections
import json

import pytest

from support.paths import LAB, ROOT

SMALL_BOARD = ROOT / "engine/hatt/boards/small.board"


def hatt(start="", moves=(), **options):
    return {"rules": {"game_type": "hatt", "options": options}, "start": start, "moves": moves}


def take_turn(daemon, game, level="greedy"):
    game = daemon.RollDie(name=game.name, player=game.state.player)
    best = daemon.SuggestMove(game_name=game.name, limits={"level": level}, seed=1).candidates[0]
    return daemon.ApplyMove(name=game.name, move=best.move, etag=game.etag)


def test_the_board_has_what_it_takes_to_draw_it(daemon):
    board = daemon.GetBoard(position=hatt(players="2"))
    zones = {(zone.kind, zone.colour): zone.fields for zone in board.zones}
    assert (len(board.fields), len(board.edges), board.colours) == (81, 84, ["red", "blue"])
    assert zones["start", "blue"] == ["j17"] and sorted(zones["free", "red"]) == ["f2", "j5", "m2"]
    assert zones["circle", ""][:2] == ["j2", "h2"] and ("free", "green") not in zones


def test_a_stateless_client_draws_the_roll_itself(daemon):
    before = daemon.ListLegalMoves(position=hatt())
    assert (before.state.chance_outcomes, len(before.moves)) == (list("123456"), 0)
    value = daemon.SuggestMove(position=hatt(), limits={"depth": 2})
    assert not value.candidates and sum(value.expected_shares.values()) == pytest.approx(1)

    after = daemon.ListLegalMoves(position=hatt("j7:r/j9:gb/j17:b r", ["2"]))
    assert after.state.die == 2 and not after.state.chance_outcomes
    assert ("j9", ["green", "blue"]) in [(pile.field, pile.colours) for pile in after.state.piles]
    assert [(move.move, move.from_field, move.to_field, move.captures) for move in after.moves] == [
        ("j7-j5", "j7", "j5", []), ("j7-j9", "j7", "j9", ["j9"])]


def test_a_candidate_has_chances_and_reasons_but_no_score(daemon):
    best = daemon.SuggestMove(position=hatt("j7:r/j9:gb/j17:b r 2"),
                              limits={"node_count": 5000}).candidates[0]
    assert not best.HasField("score") and best.reasons[0].code == "captures"
    assert set(best.expected_shares) == {"red", "green", "blue", "yellow"}


def test_a_whole_stored_game_replays_and_a_seed_repeats_it(daemon):
    records = []
    for _ in range(2):
        game = daemon.CreateGame(game={"position": hatt(players="3", hats="2")}, seed=987654321)
        while not game.state.HasField("outcome"):
            game = take_turn(daemon, game)
        assert daemon.ApplyMoves(position=game.position).state == game.state
        assert "987654321" not in str(game)
        records.append((game.position, list(game.roll_off)))
    assert records[0] == records[1] and game.state.outcome.reason == "last_side"


def test_the_roll_off_is_recorded_and_the_highest_begins(daemon):
    round_counts = set()
    for seed in range(40):
        game = daemon.CreateGame(game={"position": hatt()}, seed=seed)
        contenders = ["red", "green", "blue", "yellow"]
        for rolls in (each.rolls for each in game.roll_off):
            assert [roll.colour for roll in rolls] == contenders and len(contenders) > 1
            contenders = [roll.colour for roll in rolls if roll.face == max(r.face for r in rolls)]
        assert contenders == [game.state.player] == [game.position.rules.options["first"]]
        round_counts.add(len(game.roll_off))
    assert max(round_counts) > 1
    given = daemon.CreateGame(game={"position": hatt(first="blue")})
    assert (given.state.player, len(given.roll_off)) == ("blue", 0)


@pytest.mark.parametrize("seeded", [False, True])
def test_every_face_comes_about_equally_often(daemon, seeded):
    faces = collections.Counter()
    for number in range(1200):
        name = daemon.CreateGame(game={"position": hatt()}, seed=number if seeded else None).name
        faces[daemon.RollDie(name=name).state.die] += 1
        daemon.DeleteGame(name=name)
    # Six standard deviations either way.
    assert sorted(faces) == [1, 2, 3, 4, 5, 6] and all(122 < n < 278 for n in faces.values())


def test_nothing_buys_a_chosen_roll(daemon, refused):
    game = daemon.CreateGame(game={"position": hatt(first="red")})
    name = game.name
    refused("FAILED_PRECONDITION", "must roll first", daemon.ApplyMove, name=name, move="6")
    refused("FAILED_PRECONDITION", "must roll first", daemon.ApplyMove, name=name, move="j1-j2")
    refused("FAILED_PRECONDITION", "physical die", daemon.RollDie, name=name, face=6)
    refused("FAILED_PRECONDITION", "red's", daemon.RollDie, name=name, player="blue")
    assert daemon.GetGame(name=name) == game

    rolled = daemon.RollDie(name=name, request_id="roll")
    assert daemon.RollDie(name=name, request_id="roll") == rolled
    refused("FAILED_PRECONDITION", "no roll is due", daemon.RollDie, name=name)
    refused("INVALID_ARGUMENT", "already shows", daemon.ApplyMove, name=name, move="6")
    game, rolls = daemon.UndoMove(name=name), []
    for level in ("greedy", "random"):
        for _ in range(8):
            game = take_turn(daemon, game, level)
        rolls.append(game.position.moves[::2])
        while game.position.moves:
            game = daemon.UndoMove(name=name)
    assert rolls[0] == rolls[1] and rolls[0][0] == str(rolled.state.die)


def test_a_physical_die_is_believed_once(daemon, refused):
    name = daemon.CreateGame(game={"position": hatt(), "physical_die": True}).name
    refused("INVALID_ARGUMENT", "7 is not from 1 to 6", daemon.RollDie, name=name, face=7)
    assert daemon.RollDie(name=name, face=5).state.die == 5
    daemon.UndoMove(name=name)
    refused("FAILED_PRECONDITION", "was a 5", daemon.RollDie, name=name, face=6)
    assert daemon.RollDie(name=name).state.die == 5


def test_the_rest_play_on_after_a_resignation(daemon):
    name = daemon.CreateGame(game={"position": hatt(players="3", first="red")}).name
    assert daemon.ResignGame(name=name).state.player == "green"
    outcome = daemon.ResignGame(name=name, player="blue").state.outcome
    assert (outcome.reason, [result.share for result in outcome.results]) == (
        "resignation", [0, 1, 0])


def test_a_position_remembers_that_a_partner_resigned(daemon):
    start = "j7:r/j9:g/j17:b r"
    left = daemon.ApplyMoves(position=hatt(start, ["resign:blue"], teams="true")).state
    assert left.text == "j7:r/j9:g r - 0 - b"
    for text, shares in ((left.text, [1, 0, 0, 0]), ("j7:r/j9:g r - 0 -", [0.5, 0, 0.5, 0])):
        won = daemon.ApplyMoves(position=hatt(text, ["2", "j7-j9"], teams="true")).state.outcome
        assert [result.share for result in won.results] == shares


def test_the_daemon_takes_a_board_as_text_and_opens_no_file(daemon, refused):
    assert len(daemon.GetBoard(position=hatt(board=SMALL_BOARD.read_text())).fields) == 37
    refused("INVALID_ARGUMENT", "board: line 1", daemon.GetBoard,
            position=hatt(board=str(SMALL_BOARD)))


def test_a_whole_game_over_gtp(gtp):
    assert gtp.ask("list_games") == "Othello\nHatt"
    gtp.ask(f"set_game Hatt:Teams,hats=2,quiet=30,board={SMALL_BOARD}")
    while gtp.send("final_score") == "? cannot score":
        assert gtp.ask("brett-roll") in "123456"
        legal = gtp.ask("brett-legal_moves").split()
        assert gtp.ask("genmove " + gtp.ask("brett-position").split()[1]) in legal
    assert gtp.ask("final_score") in ("red blue", "green yellow", "red green blue yellow")


def test_gtp_rolls_moves_and_undoes(gtp):
    gtp.ask("set_game hatt:players=2")
    gtp.ask("brett-setup j7:r/j9:br r")
    assert "red must roll first" in gtp.send("play red j7-j9")
    assert "red must roll first" in gtp.send("genmove red")
    assert 'no face "7"' in gtp.send("brett-roll 7")
    assert gtp.ask("brett-roll 2") == "2" and gtp.send("brett-roll") == "? no roll is due"
    assert gtp.send("play blue j9-j11") == gtp.send("play red j7-j8") == "? illegal move"
    assert " 9 .  .  .  .  .  .  .  .  B2 ." in gtp.ask("showboard")
    gtp.ask("play RED J7-J9")
    assert gtp.ask("final_score") == "red"
    gtp.ask("undo")
    assert gtp.ask("brett-position") == "j7:r/j9:br r 2 0 -"


def test_suggest_reads_positions_and_histories(brett):
    output = brett("suggest", "-", "--game", "hatt:players=2", "--depth", 2, "--json",
                   stdin=b"j7:r/j9:br r 2\n4 j1-j5 1\n4 j1-j5\n").stdout
    moves = [[move["move"] for move in json.loads(line).get("candidates", [])]
             for line in output.splitlines()]
    assert moves == [["j7-j9"], ["j17-j16"], []]


def test_a_missing_or_broken_board_file_is_named(brett, tmp_path):
    board = tmp_path / "My.board"
    assert "My.board: No such" in brett("suggest", "--game", f"hatt:board={board}", status=1).stderr
    board.write_text("field a1 0 0\npath a1 a2\n", encoding="utf-16")
    assert 'line 2: unknown field "a2"' in brett("gtp", "--game", f"hatt:board={board}",
                                                 status=1).stderr


def test_weights_trained_by_the_lab_are_played_by(brett, tmp_path):
    weights = tmp_path / "hatt.weights"
    brett("train-hatt", "--out", weights, "--games", 1, "--threads", 1, program=[LAB])
    built_in, loaded = (json.loads(brett("suggest", "--game", "hatt", "--depth", 1, "--json",
                                         *more).stdout) for more in ([], ["--weights", weights]))
    assert built_in["expectedShares"] != loaded["expectedShares"]
