"""Brett against positions and games whose results others have published."""

import json

import pytest

from support.othello import fforum_lines, listed_scores


@pytest.mark.parametrize("first, last", [
    (1, 19), pytest.param(20, 44, marks=pytest.mark.release_build)])
def test_fforum_problems_get_the_exact_score_and_a_best_move(brett, othello_data, first, last):
    lines = fforum_lines(othello_data / "positions", first, last)
    output = brett("solve", "-", "--json", stdin="\n".join(lines).encode(), timeout=600).stdout
    assert len(output.splitlines()) == last - first + 1
    for line, answer in zip(lines, map(json.loads, output.splitlines())):
        best, scores = answer["candidates"][0], listed_scores(line)
        assert best["kind"] == "CANDIDATE_KIND_EXACT"
        assert best["score"] == scores[best["move"]] == max(scores.values())


def wthor_games(folder):
    """Each game's moves, and Black's recorded score."""
    for file in sorted(folder.glob("*.[wW][tT][bB]")):
        data = file.read_bytes()
        for start in range(16, len(data), 68):
            record = data[start:start + 68]
            moves = ["_abcdefgh"[code % 10] + str(code // 10) for code in record[8:] if code]
            yield moves, record[6]


def test_every_wthor_game_replays_to_its_recorded_score(daemon, othello_data):
    games = list(wthor_games(othello_data / "games/wthor"))
    unfinished = 0
    for start in range(0, len(games), 500):
        batch = games[start:start + 500]
        results = daemon.BatchApplyMoves(requests=[{"moves": moves} for moves, _ in batch]).results
        for (moves, score), result in zip(batch, results, strict=True):
            assert result.HasField("response"), result.error.message
            if result.response.state.HasField("outcome"):
                assert result.response.state.outcome.results[0].score == score, moves
            else:
                unfinished += 1
    assert (len(games), unfinished) == (6542, 8)
