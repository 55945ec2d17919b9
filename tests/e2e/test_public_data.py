"""Brett against positions and games whose results others have published."""

import json

import pytest

from support.othello import fforum_lines, listed_scores, wthor_games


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


@pytest.mark.slow
def test_every_listed_move_gets_its_exact_score(brett, othello_data):
    lines = fforum_lines(othello_data / "positions", 1, 39)
    # The file is wrong about one move of #31. Edax also finds -32.
    lines[30] = lines[30].replace("G1:-30", "G1:-32")
    output = brett("solve", "-", "--json", "--top", 64, stdin="\n".join(lines).encode(),
                   timeout=1200).stdout
    for line, answer in zip(lines, map(json.loads, output.splitlines()), strict=True):
        found = {move["move"]: move["score"] for move in answer["candidates"]}
        assert found.items() >= listed_scores(line).items()


@pytest.mark.slow
def test_the_hard_positions_with_20_empties_get_the_exact_score(brett, othello_data):
    file = othello_data / "positions/hard-20.obf"
    lines = [line for line in file.read_text().splitlines() if listed_scores(line)]
    output = brett("solve", file, "--json", timeout=1200).stdout
    for line, answer in zip(lines, map(json.loads, output.splitlines()), strict=True):
        best, scores = answer["candidates"][0], listed_scores(line)
        assert best["score"] == scores[best["move"]] == max(scores.values())


def test_every_wthor_game_replays_to_its_recorded_score(daemon, othello_data):
    games = [(game.moves, game.score)
             for file in (othello_data / "games/wthor").glob("*.[wW][tT][bB]")
             for game in wthor_games(file)]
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
