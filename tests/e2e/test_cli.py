import json
import os
import random
import socket

import pytest

from support.othello import END8, END8_SCORES, PASS, START, WIPE
from support.paths import BRETT, LAB, ROOT


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_solve_draws_the_board_and_a_table(brett):
    lines = brett("solve", END8, "--top", 2).stdout.splitlines()
    assert lines[:2] == ["   a b c d e f g h", " 1 . O O O O O X ."]
    assert lines[9] == "black to move (X black 20, O white 36)"
    assert lines[12].split()[:4] == ["a1", "+8", "100%", "exact"]
    assert lines[13].split()[0] == "a1" and "takes a corner" in lines[12]
    assert lines[14].split()[1] == "-22" and lines[16].endswith("solved")


@pytest.mark.parametrize("words", [[END8], END8.split(), [END8.lower().replace(" ", "")]])
def test_a_board_that_begins_with_a_hyphen_is_no_option(brett, words):
    [answer] = answers(brett("solve", *words, "--json", "--top", 64))
    assert {move["move"]: move["score"] for move in answer["candidates"]} == END8_SCORES


def test_a_remote_daemon_answers_as_the_embedded_one_despite_a_proxy(brett, daemon):
    arguments = ["suggest", "f5", "d6", "--nodes", 50_000, "--seed", 1, "--json"]
    [local] = answers(brett(*arguments))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = {**os.environ, "http_proxy": "http://127.0.0.1:%d" % deaf.getsockname()[1]}
        [remote] = answers(brett(*arguments, "--server", daemon.address, env=proxy))
    assert (local["candidates"], local["nodeCount"]) == (remote["candidates"], remote["nodeCount"])


def test_a_missing_daemon_is_named(brett):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = "127.0.0.1:%d" % deaf.getsockname()[1]
        assert address in brett("suggest", "--server", address, status=1).stderr


def test_a_forced_pass_is_the_answer(brett):
    [answer] = answers(brett("suggest", "".join(PASS), "--depth", 2, "--json"))
    assert answer["candidates"][0]["move"] == "pass"


def test_a_finished_game_gets_its_result_as_the_error(brett):
    assert "black wins 64-0 (pieces 13-0)" in brett("solve", *WIPE, status=1).stderr


def test_one_bad_game_does_not_lose_the_file(brett):
    result = brett("suggest", "-", "--depth", 2, "--json", stdin=b"f5d6\nf5a1\nF5F6\n", status=1)
    assert len(answers(result)) == 2
    assert 'game 2 (line 2): move 2, "a1", turns no disc' in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_file_reads_alike_however_it_was_saved(brett, tmp_path, encoding):
    file = tmp_path / "problems.obf"
    file.write_bytes(f"% Problèmes\r\n\r\n{END8}; A1:+8;\r\n{START};\r\n".encode(encoding))
    solved, start = answers(brett("suggest", file, "--depth", 8, "--json"))
    assert solved["candidates"][0]["score"] == 8 and start["depth"] == 8


@pytest.mark.parametrize("arguments, stdin, words", [
    (["missing.obf"], b"", "missing.obf: No such file"),
    (["."], b"", "Is a directory"),
    (["-"], b"", "holds no game"),
    (["-"], random.Random(1).randbytes(9999), "binary"),
    (["-"], b"f5" * 5_000_000, "longer than 1 MiB"),
    (["/dev/zero"], b"", "binary data"),
    ([""], b"", "holds no game"),
    (["f5", "hello"], b"", '"hello"'),
    ([END8[1:]], b"", "needs 64 squares"),
    (["f5", "--level", "0"], b"", 'no level "0"'),
    (["f5", "--game", "othello:a,a"], b"", "twice"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_bad_input_is_named(brett, arguments, stdin, words):
    assert words in brett("suggest", *arguments, stdin=stdin, status=1).stderr


@pytest.mark.parametrize("arguments", [
    [], ["frob"], ["solve"], ["suggest", "--frob"], ["suggest", "--depth", "0"],
    ["suggest", "--time", "nan"], ["suggest", "--time", "-1"], ["suggest", "--time", ""],
    ["serve", "--threads", "0"],
    ["gtp", "--server", "127.0.0.1:1", "--weights", "w"]])
def test_bad_usage_exits_with_two(brett, arguments):
    assert brett(*arguments, status=2).stdout == ""


def test_a_number_with_a_leading_zero_is_decimal(brett):
    assert answers(brett("suggest", "--depth", "010", "--json"))[0]["depth"] == 10


def test_a_solve_ends_when_nobody_reads_its_output(brett):
    assert brett(f"{BRETT} solve f5d6c3d3c4 | head -n 1", program=["bash", "-c"]).stdout
    assert "takes no more" in brett(f"{BRETT} suggest --depth 1 >/dev/full", status=1,
                                    program=["bash", "-c"]).stderr


def test_missing_or_damaged_weights_are_named(brett, tmp_path):
    whole = (ROOT / "engine/othello/eval/othello.weights").read_bytes()
    for name, contents, words in [("missing", None, "No such file"), ("cut", whole[:-9], "cut"),
                                  ("changed", whole[:-1] + b"\x55", "checksum"),
                                  ("text", b"hello", "not a Brett weights file")]:
        if contents:
            (tmp_path / name).write_bytes(contents)
        error = brett("gtp", "--weights", tmp_path / name, status=1).stderr
        assert str(tmp_path / name) in error and words in error


def test_weights_trained_by_the_lab_are_played_by(brett, tmp_path):
    corpus, weights = tmp_path / "games.corpus", tmp_path / "new.weights"
    brett("selfplay", "--out", corpus, "--games", 100, "--depth", 1, "--solve", 6, program=[LAB])
    brett("train", corpus, "--out", weights, "--epochs", 1, "--calibrate", 1, program=[LAB])
    ask = ["suggest", "f5d6", "--depth", 4, "--top", 5, "--json"]
    [built_in], [loaded] = (answers(brett(*ask, *more)) for more in ([], ["--weights", weights]))
    assert loaded["engineId"] != built_in["engineId"]
    old, new = ([move["score"] for move in answer["candidates"]] for answer in (built_in, loaded))
    assert new != old and len(set(new)) > 1


def test_a_duel_without_dice_plays_different_games(brett):
    def games_by_decile(seed):
        lines = brett("duel", "--game", "othello", "--depth", 1, "--games", 40, "--seed", seed,
                      program=[LAB]).stdout.splitlines()
        return [int(line.split()[1]) for line in lines[-10:]]

    counts = games_by_decile(1)
    assert len(set(counts)) > 1
    assert counts == games_by_decile(1) != games_by_decile(2)


def test_perft_prints_the_count_last(brett):
    assert brett("perft", 6, program=[LAB]).stdout.split()[-1] == "8200"
    assert brett("perft", 1, "--position", END8, program=[LAB]).stdout.split()[-1] == "7"


def test_a_slip_of_the_hand_costs_no_file_and_is_named(brett, tmp_path):
    games = tmp_path / "games.txt"
    games.write_text("f5d6\n")
    assert "no web page" in brett("review", "f5d6", "--html", games, status=1).stderr
    assert games.read_text() == "f5d6\n"
    assert "goes before --games" in brett("explore", "--games", games, "f5", status=1).stderr
    assert "suggest" in brett("sugest", status=2).stderr
    assert "Othello alone" in brett("nboard", "--game", "hatt", status=1).stderr


def test_a_time_may_have_a_unit(brett):
    assert "stopped by time" in brett("suggest", "--no-book", "--time", "20ms").stdout
