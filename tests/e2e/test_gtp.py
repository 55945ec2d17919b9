import random
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.daemon import PATIENCE, Daemon, is_idle, wait_until
from support.gtp import Engine, brett_gtp, play_game
from support.othello import EARLY_ENDS, END8, END8_SCORES, PASS, START, WIPE
from support.paths import BRETT


def test_ids_blank_lines_and_comments(gtp):
    assert gtp.send("7 name\r") == "=7 Brett"
    assert gtp.send("# hi\n\n \t\n0 frob") == "?0 unknown command"
    assert gtp.send("8\tplay  B  F5 # x") == "=8"
    assert gtp.send("na\x01me") == "= Brett"
    assert gtp.send("NAME") == gtp.send("9").replace("9", "") == "? unknown command"


def test_lists_what_it_knows(gtp):
    commands = gtp.ask("list_commands").split("\n")
    assert {"protocol_version", "quit", "genmove", "time_left", "gogui-interrupt"} <= set(commands)
    assert {gtp.ask(f"known_command {name}") for name in commands} == {"true"}
    assert gtp.ask("known_command frob") == "false"
    for entry in gtp.ask("gogui-analyze_commands").split("\n"):
        assert entry.split("/")[2] in commands


@pytest.mark.parametrize("line, reply", [
    ("play b a1", "illegal move"), ("play b d4", "illegal move"), ("play b z9", "illegal move"),
    ("play b pass", "illegal move"), ("play w d3", "illegal move"), ("play b", "syntax error"),
    ("play red f5", "syntax error"), ("play b resign:white", "syntax error"),
    ("boardsize 10", "unacceptable size"), ("boardsize x", "syntax error"),
    ("komi nan", "syntax error"), ("undo", "cannot undo"), ("final_score", "cannot score"),
    ("time_settings -1 0 0", "syntax error"), ("time_left b x 0", "syntax error"),
    ("genmove w", "this turn is black's, not white's"),
])
def test_a_failed_command_changes_nothing(line, reply):
    with brett_gtp() as gtp:
        assert gtp.send(line) == f"? {reply}"
        assert gtp.ask("brett-position") == START


def test_the_cause_of_a_standard_error_is_logged(brett):
    assert "turns no disc; legal: c4 d3 e6 f5" in brett("gtp", stdin=b"play b a1\n").stderr


def test_bad_rules_or_positions_are_named(gtp):
    gtp.play(["f5"])
    before = gtp.ask("brett-position")
    assert 'unsupported game: unknown game "chess"' in gtp.send("set_game Chess")
    assert 'no option "komi"' in gtp.send("set_game othello:komi=6")
    assert "has 3 marks" in gtp.send("brett-setup XO X")
    assert gtp.send(b"brett-setup \xff\xfe").startswith("? position")
    assert gtp.ask("brett-position") == before


def test_a_huge_line_and_binary_junk_are_survived(gtp):
    assert gtp.send("5 play b " + "x" * 10_000_000) == "?5 line too long: the limit is 64 KiB"
    gtp.write(random.Random(1).randbytes(50_000) + b"\n77 brett-position")
    while (reply := gtp.read()).startswith("?"):
        pass
    assert reply == f"=77 {START}"


@pytest.mark.parametrize("lead_in", [None, "play b pass", "play B PASS", "genmove b"])
def test_a_pass_may_be_sent_asked_for_or_left_out(gtp, lead_in):
    gtp.play(PASS)
    assert gtp.ask("gogui-rules_legal_moves") == "pass"
    assert gtp.send("play b c5") == gtp.send("play w pass") == "? illegal move"
    if lead_in:
        assert gtp.ask(lead_in) == ("pass" if lead_in == "genmove b" else "")
    assert gtp.ask("genmove w") in ("C5", "E7")
    assert gtp.ask("gogui-rules_side_to_move") == "black"


def test_one_undo_takes_back_a_move_with_the_pass_that_it_implied(gtp):
    gtp.play(PASS)
    for line in ("play w c5", "undo", "play w e7"):
        gtp.ask(line)
    assert gtp.ask("gogui-rules_captured_count") == "7 6"
    for _ in range(len(PASS) + 1):
        gtp.ask("undo")
    assert gtp.ask("brett-position") == START


def test_after_the_end_everyone_passes(gtp):
    gtp.play(WIPE)
    assert [gtp.ask(line) for line in ("genmove w", "genmove b", "play w pass", "final_score")] == [
        "pass", "pass", "", "B+64"]
    assert gtp.ask("gogui-rules_legal_moves") == ""
    assert gtp.ask("gogui-rules_final_result") == "black wins 64-0 (pieces 13-0)"
    assert gtp.send("play w a1") == "? illegal move"
    for _ in range(4):
        gtp.ask("undo")
    assert "e3" in gtp.ask("brett-legal_moves")


def test_empty_squares_are_scored_by_the_rules(gtp):
    for position, result, _ in EARLY_ENDS:
        gtp.ask(f"brett-setup {position}")
        assert gtp.ask("final_score") == result
    gtp.ask("set_game OTHELLO:Empties=Nobody")
    gtp.ask("clear_board")
    gtp.play(WIPE)
    assert gtp.ask("final_score") == "B+13"


def test_a_set_up_position_does_not_leak_into_the_next_game(gtp):
    gtp.ask(f"brett-setup {END8[:-1]}O")
    assert gtp.ask("gogui-rules_side_to_move") == "white"
    gtp.ask("clear_board")
    assert gtp.ask("brett-position") == START


def test_reg_genmove_does_not_play(gtp):
    assert gtp.ask("reg_genmove b") in ("C4", "D3", "E6", "F5")
    assert gtp.ask("brett-position") == START


def test_row_one_is_on_top_except_for_gogui(gtp):
    gtp.play(["d3"])
    assert gtp.ask("showboard").split("\n")[4] == " 3 . . . X . . . ."
    assert gtp.ask("gogui-rules_board").split("\n")[5] == ". . . X . . . ."


def test_analysis_commands():
    with brett_gtp() as gtp:
        gtp.ask(f"brett-setup {END8}")
        words = gtp.ask("brett-move_values").lower().split()
        assert dict(zip(words[::2], map(int, words[1::2]))) == END8_SCORES
        assert gtp.ask("brett-best_line").startswith("A1 ")


@pytest.mark.parametrize("command, start", [("genmove b", "= "), ("brett-analyze", "= LABEL ")])
@pytest.mark.parametrize("wait", [False, True])
def test_an_interrupt_gives_the_best_so_far(command, start, wait):
    with brett_gtp("--depth", "60") as gtp:
        gtp.ask("gogui-interrupt")
        gtp.write(command)
        if wait:
            wait_until(lambda: not is_idle(gtp.process.pid))
        assert gtp.send("# interrupt").removeprefix(start)[:2] in ("C4", "D3", "E6", "F5")
        assert gtp.ask("name") == "Brett"


def test_a_piped_genmove_is_searched_in_full(brett):
    moves = b"play b f5\nplay w d6\nplay b c3\nplay w d3\nplay b c4\n"
    with brett_gtp("--depth", "10", "--seed", "1") as gtp:
        gtp.play("f5 d6 c3 d3 c4".split())
        line = gtp.ask("brett-best_line")
    output = brett("gtp", "--depth", "10", "--seed", "1",
                   stdin=moves + b"brett-best_line\ngenmove w").stdout
    assert output.endswith(f"= {line}\n\n= {line[:2]}\n\n") and len(line.split()) >= 10


@pytest.mark.parametrize("command, closed", [("brett-analyze", "stdin"), ("genmove b", "stdout")])
def test_it_does_not_outlive_its_controller(command, closed):
    with brett_gtp("--depth", "60", stderr=subprocess.DEVNULL) as gtp:
        gtp.write(command)
        wait_until(lambda: not is_idle(gtp.process.pid))
        getattr(gtp.process, closed).close()
        assert gtp.process.wait(PATIENCE) == 0


def test_a_fallen_flag_still_gets_a_move():
    with brett_gtp("--depth", "60") as gtp:
        gtp.ask("time_settings 3 0 0")
        gtp.ask("time_left b -1 0")
        assert gtp.ask("genmove b") in ("C4", "D3", "E6", "F5")


@pytest.mark.release_build
def test_it_keeps_its_own_clock_through_a_lagging_game_against_rhino(program):
    with brett_gtp() as gtp, brett_gtp() as referee:
        gtp.ask("time_settings 3 0 0")
        with Engine(program("gtp-rhino"), "-b", "0", "-l", "1") as rhino:
            result, seconds = play_game(gtp, rhino, referee, lag=0.02)
    assert result.startswith("B+") and seconds["black"] < 3


def test_it_outlives_a_restart_of_its_daemon():
    with Daemon() as first, brett_gtp("--server", first.address, "--depth", "2") as gtp:
        gtp.play(["f5"])
        first.process.terminate()
        first.process.wait()
        with Daemon(listen=first.address):
            assert gtp.ask("genmove w") in ("D6", "F4", "F6")


def test_genmove_waits_for_a_busy_daemon():
    with (Daemon("--max-searches", "2", "--log-level", "debug") as daemon,
          brett_gtp("--server", daemon.address) as gtp):
        gtp.ask("name")
        others = [daemon.AnalyzePosition(limits={"infinite": True}) for _ in range(2)]
        assert all(next(other).candidates for other in others)

        def make_room():
            wait_until(lambda: "RESOURCE_EXHAUSTED" in daemon.log())
            return all(other.cancel() for other in others)

        with ThreadPoolExecutor() as pool:
            room = pool.submit(make_room)
            assert gtp.ask("genmove b") in ("C4", "D3", "E6", "F5") and room.result()


@pytest.mark.parametrize("option, value", [("--level", "11"), ("--game", "go")])
def test_a_bad_option_fails_before_the_game(brett, option, value):
    assert f'"{value}"' in brett("gtp", option, value, status=1).stderr


def test_it_starts_by_a_link_from_an_empty_read_only_folder(tmp_path):
    (tmp_path / "engine").symlink_to(BRETT)
    tmp_path.chmod(0o555)
    with Engine("./engine", "gtp", cwd=tmp_path, env={}) as gtp:
        gtp.ask(f"brett-setup {END8}")
        assert gtp.ask("genmove b") == "A1"
