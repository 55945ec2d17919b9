import json
from html.parser import HTMLParser

import grpc
import pytest

from support.api import pb
from support.hosted import await_game, is_over
from support.othello import END8, END8_GAME, LONG, PASS, WIPE, moves_of

HATT = {"game_type": "hatt", "options": {"players": "2", "quiet": "20"}}


def review(daemon, **request):
    *moves, last = daemon.ReviewGame(**request)
    return [part.move for part in moves], last.summary


def test_a_blunder_in_the_ending_is_measured_exactly_and_no_loss_is_negative(daemon):
    moves, summary = review(daemon, position={"moves": END8_GAME + ["h1"]}, limits={"depth": 4})
    last = moves[-1]
    assert (last.number, last.player, last.position_text) == (53, "black", END8)
    assert (last.best.move, last.best.score, last.played.score, last.loss) == ("a1", 8, -22, 30)
    for move in moves:
        assert (
            move.loss == move.best.score - move.played.score >= 0 and move.played.move == move.move
        )
    for move, following in zip(moves[40:], moves[41:]):
        assert (
            move.played.kind == pb.CANDIDATE_KIND_EXACT
            and move.played.score == -following.best.score
        )
    for player in summary.players:
        own = [move for move in moves if move.player == player.colour]
        assert player.loss == sum(move.loss for move in own)
        assert [moves[number - 1].loss for number in player.worst_moves] == sorted(
            (move.loss for move in own), reverse=True
        )[:3]


def test_passes_are_numbered_and_a_stored_game_can_be_reviewed(daemon):
    game = daemon.CreateGame(game={"position": {"moves": PASS + ["c5"]}})
    daemon.ResignGame(name=game.name, player="black")
    moves, summary = review(
        daemon, game_name=game.name, limits={"node_count": 100}, candidate_count=2
    )
    assert [move.move for move in moves[8:]] == ["pass", "c5", "resign:black"]
    assert {moves[9].best.move, moves[9].runners_up[0].move} == {"c5", "e7"}
    assert summary.outcome.reason == "resignation" and not moves[10].HasField("best")


@pytest.mark.parametrize(
    "line, name",
    [
        ("f5d6c3d3c4", "Tiger"),
        ("c4e3f6e6f5b3", "Tiger"),
        ("d3c3c4e3f4", "Cow"),
        ("e6d6", "Parallel"),
        ("f5", ""),
    ],
)
def test_the_opening_is_named_in_any_reflection(daemon, line, name):
    assert (
        review(daemon, position={"moves": moves_of(line)}, limits={"depth": 1})[1].opening == name
    )


def test_luck_evens_out_over_the_faces_and_is_kept_apart_from_skill(daemon):
    lucks = []
    for face in "123456":
        legal = daemon.ListLegalMoves(position={"rules": HATT, "moves": [face]}).moves
        [roll, move], summary = review(
            daemon, position={"rules": HATT, "moves": [face, legal[-1].move]}
        )
        mover = summary.players[0]
        assert not roll.HasField("best") and not move.luck and not move.HasField("loss")
        assert (mover.luck, mover.share_loss) == (roll.luck[mover.colour], move.share_loss)
        lucks.append(mover.luck)
    assert abs(sum(lucks)) < 0.01 * sum(map(abs, lucks))


@pytest.mark.parametrize("options", [{"players": "2"}, {"players": "3"}, {"teams": "true"}])
def test_start_luck_and_errors_add_up_to_the_result(daemon, options):
    position = {"rules": {"game_type": "hatt", "options": {"hats": "2", **options}},
                "moves": ["4", "j1-j5", "2"] + (["resign:blue"] if "teams" in options else [])}
    seats = [{"ai": {"level": "2"}}] * int(options.get("players", 4))
    name = daemon.CreateGame(game={"position": position, "seats": seats}, seed=3).name
    await_game(daemon, name, is_over)
    actions, summary = review(daemon, game_name=name)
    for player, result in zip(summary.players, summary.outcome.results, strict=True):
        balance = player.balance
        own = [action for action in actions if action.player == player.colour]
        assert balance.end_share == pytest.approx(result.share)
        assert (balance.start_share + balance.luck + balance.own_errors + balance.others_errors
                == pytest.approx(result.share))
        assert balance.luck == pytest.approx(sum(each.luck[player.colour] for each in actions),
                                             abs=0.02)
        assert player.move_count == sum(action.HasField("played") for action in own)
        if not any(action.move.startswith("resign") for action in own):
            # A move that shows a higher chance than the search's own choice makes up for a loss.
            assert -sum(action.share_loss for action in own) - 1e-9 <= balance.own_errors < 0


def test_a_review_is_refused_or_cut_short_with_a_reason(daemon):
    for request, code in [
        ({"limits": {"level": "3"}}, grpc.StatusCode.INVALID_ARGUMENT),
        ({"position": {"moves": ["a1"]}}, grpc.StatusCode.INVALID_ARGUMENT),
        (
            {"position": {"moves": LONG}, "limits": {"exact": True}, "timeout": 0.2},
            grpc.StatusCode.DEADLINE_EXCEEDED,
        ),
    ]:
        with pytest.raises(grpc.RpcError) as error:
            review(daemon, **request)
        assert error.value.code() == code


@pytest.mark.parametrize(
    "position, move, reasons",
    [
        ({"start": END8}, "a1", {"wins", "takes_corner", "gains_stable"}),
        ({"moves": moves_of("f5f6d3")}, "g5", {"turns"}),
        ({"moves": []}, "f5", {"few_replies"}),
        ({"moves": moves_of("f5f6d3e3")}, "g7", {"beside_empty_corner"}),
        ({"moves": PASS[:-1]}, "h6", {"forces_pass"}),
        ({"moves": PASS}, "pass", {"must_pass"}),
        ({"moves": WIPE[:-1]}, "e3", {"ends_game"}),
    ],
)
def test_reasons_say_what_a_move_does(daemon, position, move, reasons):
    answer = daemon.SuggestMove(position=position, limits={"depth": 8}, candidate_count=99)
    [candidate] = (each for each in answer.candidates if each.move == move)
    assert {reason.code for reason in candidate.reasons} >= reasons
    for each in answer.candidates:
        moves = [*position.get("moves", []), each.move]
        replies = {
            reply.move
            for reply in daemon.ListLegalMoves(position={**position, "moves": moves}).moves
        }
        codes = {reason.code for reason in each.reasons}
        assert ("allows_corner" in codes) == bool(replies & {"a1", "a8", "h1", "h8"})
        assert ("wins" in codes) == (each.kind == pb.CANDIDATE_KIND_EXACT and each.score > 0)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_names_stay_text(brett, tmp_path):
    name = "<script>alert('&')</script>\x1b[2J"
    game = f"[Black \"{name}\"]\n[Event \"<img src=x>\"]\n{' '.join(END8_GAME)} h1"
    output = brett(
        "review", "-", "--depth", 2, "--html", tmp_path / "page.html", stdin=game.encode()
    ).stdout
    assert "53. h1 (-22) lost 30; a1 (+8) was best" in output and "\x1b" not in output
    page = Page((tmp_path / "page.html").read_text())
    assert name[:-4] in page.text and not {"script", "img", "link"} & set(page.tags)
    assert page.tags.count("svg") == 7 and "polyline" in page.tags
    assert all(value.startswith("#") for key, value in page.attributes if key in ("href", "src"))


def test_the_command_reviews_a_hatt_game_from_a_match(brett, match, tmp_path):
    match.play(["level=careful", "level=sloppy"], 2, "--game", "hatt:players=2,quiet=20")
    assert (
        "--number" in brett("review", match.folder, "--html", tmp_path / "a.html", status=1).stderr
    )
    assert (
        "luck" in brett("review", match.folder, "--number", 2, "--html", tmp_path / "a.html").stdout
    )
    parts = [
        json.loads(line) for line in brett("review", match.folder, "--json").stdout.splitlines()
    ]
    assert len(parts) == sum(len(game["moves"]) + 1 for game in match.games())
    assert "summary" in parts[-1]
