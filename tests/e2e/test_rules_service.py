import grpc
import pytest

from support.othello import EARLY_ENDS, PASS, START, WIPE


def test_lists_othello_with_its_options_and_levels(daemon):
    othello = daemon.ListGameTypes().game_types[0]
    assert (othello.name, othello.title) == ("othello", "Othello")
    assert [(option.name, option.default_value) for option in othello.options] == [
        ("empties", "winner")]
    assert [level.name for level in othello.levels] == [*map(str, range(1, 11)), "random"]


def test_the_board_has_row_one_on_top(daemon):
    board = daemon.GetBoard()
    places = {field.name: (field.x, field.y) for field in board.fields}
    assert (len(places), places["a1"], places["f5"]) == (64, (0, 0), (5, 4))
    assert board.colours == ["black", "white"]


def test_an_empty_request_is_the_start(daemon):
    listing = daemon.ListLegalMoves()
    assert (listing.state.text, listing.state.player) == (START, "black")
    assert {pile.field: pile.colours[0] for pile in listing.state.piles} == {
        "d4": "white", "e5": "white", "e4": "black", "d5": "black"}
    assert [(move.move, list(move.captures)) for move in listing.moves] == [
        ("c4", ["d4"]), ("d3", ["d4"]), ("e6", ["e5"]), ("f5", ["e5"])]


def test_a_brief_listing_has_the_same_moves_and_nothing_to_draw(daemon):
    listing = daemon.ListLegalMoves(brief=True)
    assert (listing.state.text, len(listing.state.piles)) == (START, 0)
    assert [(move.move, move.captures) for move in listing.moves] == [
        ("c4", []), ("d3", []), ("e6", []), ("f5", [])]


def test_a_pass_is_never_made_unasked(daemon):
    listing = daemon.ListLegalMoves(position={"moves": PASS})
    assert (listing.state.player, [move.move for move in listing.moves]) == ("black", ["pass"])


@pytest.mark.parametrize("moves", [["C5"], ["PASS", "c5"]])
def test_output_holds_every_pass_whether_or_not_the_input_did(daemon, moves):
    answer = daemon.ApplyMoves(position={"moves": PASS}, moves=moves, all_states=True)
    assert answer.position.moves == PASS + ["pass", "c5"]
    assert [(step.player, step.move, step.state.player) for step in answer.steps[-2:]] == [
        ("black", "pass", "white"), ("white", "c5", "black")]
    assert answer.steps[-1].state == answer.state


def test_empty_squares_go_to_the_winner_or_to_nobody(daemon):
    def results(**position):
        outcome = daemon.ListLegalMoves(position=position).state.outcome
        return [(result.share, result.count, result.score) for result in outcome.results]

    assert results(moves=WIPE) == [(1, 13, 64), (0, 0, 0)]
    assert results(moves=WIPE, rules={"options": {"empties": "nobody"}}) == [(1, 13, 13), (0, 0, 0)]
    for start, _, scores in EARLY_ENDS:
        assert [score for _, _, score in results(start=start)] == scores


def test_symmetric_positions_share_a_key(daemon):
    def key(*moves):
        return daemon.ApplyMoves(moves=moves).state.canonical_key

    assert key("f5") == key("d3") == key("c4") == key("e6")
    assert key("f5", "d6") == key("e6", "f4") != key("f5", "f6")


def test_an_illegal_move_is_named_with_the_legal_ones(daemon, refused):
    detail = refused("INVALID_ARGUMENT", 'move 3, "a1", turns no disc; legal: c3 c4 c5 c6 c7',
                     daemon.ListLegalMoves, position={"moves": ["f5", "d6", "a1"]})
    assert (detail.reason, detail.move_number) == ("ILLEGAL_MOVE", 3)
    assert detail.legal_moves == ["c3", "c4", "c5", "c6", "c7"]


@pytest.mark.parametrize("position, words", [
    ({"moves": ["pass"]}, "only when there is no move"),
    ({"moves": ["d4"]}, "is occupied"),
    ({"moves": ["i9"]}, "neither a square"),
    ({"moves": ["\n\x00é"]}, r'"\x0a\x00\xc3\xa9"'),
    ({"moves": ["x" * 1_000_000]}, "too long"),
    ({"moves": ["f5"] * 100_001}, "at most 100000"),
    ({"start": START[1:]}, "has 64 marks"),
    ({"start": "?" + START[1:]}, 'mark 1 is "?"'),
    ({"start": START[:-1] + "-"}, "side to move"),
    ({"start": "X" * 1_000_000}, "longer than 1024"),
    ({"rules": {"game_type": "chess"}}, 'unknown game "chess"; known: othello'),
    ({"rules": {"options": {"komi": "6"}}}, 'no option "komi"; known: empties'),
    ({"rules": {"options": {"empties": "loser"}}}, "winner or nobody"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_bad_input_is_named(daemon, refused, position, words):
    refused("INVALID_ARGUMENT", words, daemon.ListLegalMoves, position=position)


def test_a_move_after_the_end_is_refused(daemon, refused):
    refused("FAILED_PRECONDITION", 'move 10, "a1": the game is over', daemon.ApplyMoves,
            moves=WIPE + ["a1"])


def test_one_bad_game_spoils_no_other_in_a_batch(daemon):
    games = [["f5", "d6"], ["f5", "a1"], ["F5", "F6"]]
    results = daemon.BatchApplyMoves(requests=[{"moves": moves} for moves in games]).results
    assert [result.WhichOneof("result") for result in results] == ["response", "error", "response"]
    assert 'move 2, "a1"' in results[1].error.message


def test_batches_are_bounded(daemon, refused):
    refused("INVALID_ARGUMENT", "at most 4096", daemon.BatchApplyMoves, requests=[{}] * 4097)
    refused("INVALID_ARGUMENT", "at most 10000", daemon.BatchApplyMoves,
            requests=[{"moves": WIPE, "all_states": True}] * 1200)


def test_an_oversized_or_unparsable_request_harms_nothing(daemon):
    call = daemon.channel.unary_unary("/brett.v1.RulesService/ListLegalMoves")
    for junk, code in [(b"x" * 10_000_000, "RESOURCE_EXHAUSTED"), (b"\xff" * 99, "INTERNAL")]:
        with pytest.raises(grpc.RpcError) as caught:
            call(junk)
        assert caught.value.code().name == code
    assert len(daemon.ListLegalMoves().moves) == 4
