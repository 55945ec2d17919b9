"""`brett play`, through a pseudo-terminal and through pipes."""

import os
import re
import shlex
import subprocess
import termios
from pathlib import Path

import pexpect
import pytest
from pexpect.fdpexpect import fdspawn

from support.daemon import PATIENCE, Daemon, wait_until
from support.othello import END8, PASS, WIPE
from support.paths import BRETT, ROOT

PROMPT = r"[^\n>]*> $"
CTRL_C, CTRL_D = "\x03", "\x04"


class Player:
    def __init__(self, *arguments, **environment):
        settings = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": "",
                    **environment}
        ours, its = os.openpty()
        termios.tcsetwinsize(its, (24, 80))
        self.process = subprocess.Popen(["setsid", "--ctty", BRETT, "play", *map(str, arguments)],
                                        stdin=its, stdout=its, stderr=its, env=settings)
        os.close(its)
        self.terminal = fdspawn(ours, encoding="utf-8", timeout=PATIENCE)
        self.screen = self.read()

    def read(self):
        self.terminal.expect(PROMPT)
        self.screen = self.terminal.before + self.terminal.after
        # It shows the prompt a moment before it reads, and until then the terminal takes the keys.
        wait_until(lambda: "\tS (" in Path(f"/proc/{self.process.pid}/status").read_text())
        return self.screen

    def type(self, keys):
        self.terminal.send(keys + "\r")
        return self.read()

    def leave(self, key=CTRL_D):
        self.terminal.send(key)
        self.terminal.expect(pexpect.EOF)
        assert self.process.wait() == 0
        self.terminal.close()
        return self.terminal.before


@pytest.fixture
def piped(brett):
    def play(lines, *arguments, **options):
        result = brett("play", *arguments, stdin="\n".join(lines).encode(), **options)
        return result.stdout + result.stderr
    return play


def test_a_whole_game_of_othello_against_the_ai():
    player = Player("--level", "1")
    assert "\x1b[38;5;" in player.screen and "●" in player.screen
    assert re.search(r"f5 .*\n", player.type("hint")) and "why" in player.screen
    assert "turns no disc; legal: c4 d3 e6 f5" in player.type("a1")
    assert "Brett (white) played" in player.type("F5")
    assert "Moves: c4 d3 e6 f5" in player.type("undo")
    while "Game over" not in player.screen:
        player.type(re.search(r"Moves: (\w+)", player.screen)[1])
    assert "--resume" not in player.leave()


def test_a_whole_game_of_hatt_by_the_moves_numbers():
    player = Player("--game", "hatt:players=3,hats=2,quiet=12", "--seats", "blue=Åse,ai:greedy",
                    "--seed", "1", NO_COLOR="1")
    assert "Roll-off: red" in player.screen
    assert re.search(r"Åse \(blue\) with a \d> $", player.screen)
    assert "quiet: " in player.screen and "\x1b[38" not in player.screen
    while "Game over" not in player.screen:
        player.type("1")
    player.leave()


def test_line_editing_history_and_completion():
    player = Player("--seats", "Ann,Bob")
    assert "Ann (black) played f5" in player.type("x5\x01\x04f")  # Home, delete, f.
    assert "Moves: c4 d3 e6 f5" in player.type("un\t")
    assert "Ann (black) played f5" in player.type("\x1b[A\x1b[A")  # Up twice.
    assert "--resume" in player.leave()


def test_a_game_is_kept_listed_and_resumed_but_an_untouched_one_is_not(piped):
    assert "\x1b" not in piped([])
    assert "no unfinished game" in piped([], "--list")
    assert "no unfinished game" in piped([], "--resume", status=1)
    first = re.search(r"--resume (\w+)", piped(["f5"], "--seats", "Ann,Bob"))[1]
    piped(["d3", "c3"], "--seats", "Cy,Di")
    assert re.fullmatch(rf"\w+ .*Cy.*black to move\n{first} .*Ann.*white to move\n",
                        piped([], "--list"))
    assert "Cy (black) played e6" in piped(["e6"], "--resume")
    assert "Bob (white) played d6" in piped(["d6"], "--resume", first[:4])
    assert "Ann (black) played c3" in piped(["games", f"resume {first}", "c3"])
    assert len(piped([], "--list").splitlines()) == 2


def test_ctrl_c_at_the_prompt_leaves_as_quit_does(piped):
    Player("--rounds", 2).leave(CTRL_C)
    assert "no unfinished game" in piped([], "--list")


def test_a_resume_that_fails_keeps_the_game_and_new_keeps_the_table(piped):
    assert "You (black) played f5" in piped(["resume", "resume zzz", "f5"])
    piped(["1"], "--game", "hatt:players=2", "--seats", "Ann,Bob")
    assert piped(["new"], "--resume").count("Ann (red), Bob (blue)") == 2


def test_a_forced_pass_is_made_and_undo_goes_over_it(piped):
    output = piped([*PASS, "undo"], "--seats", "Ann,Bob")
    assert "Ann (black) had to pass" in output
    assert re.match("Moves:.* h6", output.splitlines()[-2])


def test_a_series_goes_round_and_can_wait_between_rounds(piped):
    assert "After round 1 of 2: Ann 13, Bob 0" in piped(WIPE, "--seats", "Ann,Bob", "--rounds", 2)
    assert "next round is due" in piped([], "--list")
    output = piped(["next", "resign"], "--resume")
    assert "Bob (black) resigned" in output and "The series goes to Ann" in output


def test_a_real_table_with_a_board_file_is_saved_and_taken_up_again(piped, tmp_path):
    rules = f"hatt:players=2,first=red,board={ROOT}/engine/hatt/boards/small.board"
    table = ["--seats", "Ann,Bob", "--real-die"]
    output = piped(["7", "5", "undo", "2", "1", "roll 3", *["save vårt, spill.jsonl"] * 2],
                   "--game", rules, *table, cwd=tmp_path)
    for words in ("Ann (red), type your roll", "7 is not from 1 to 6", "Bob (blue) rolled 3",
                  "vårt, spill.jsonl exists; give another name"):
        assert words in output
    board = output[output.rindex("\n\n"):].partition("Bob (blue) with")[0]
    advice = shlex.split(re.search("To go on: brett play (.*)", output)[1])
    assert "Ann (red) rolled 2" in output and board in piped([], *advice, cwd=tmp_path)
    assert board in piped([], (tmp_path / advice[0]).rename(tmp_path / "moved"), *advice[1:])


def test_the_advice_after_saving_keeps_the_rules_and_the_ai(piped, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    output = piped(["f5", "save ~/g.sgf"], "--game", "othello:empties=nobody", "--depth", 1)
    assert (f"brett play {tmp_path}/g.sgf --game othello:empties=nobody "
            "--seats black=You,white=ai --depth 1\n") in output


def test_the_advice_to_resume_holds_in_its_store(piped, tmp_path):
    output = piped(["f5", "save"], "--store", "memory")
    assert "only in memory" in output and "--resume" not in output
    assert "with the same --store" in piped(["f5"], "--store", tmp_path / "other.db")


def test_an_old_game_is_resumed_among_many(piped):
    with Daemon() as daemon:
        oldest, *_ = [daemon.CreateGame().name for _ in range(600)]
        daemon.ApplyMove(name=oldest, move="f5")
        remote = ["--server", daemon.address]
        listed = piped([], "--list", *remote).splitlines()
        assert len(listed) == 30 and oldest.startswith("games/" + listed[0].split()[0])
        for arguments in ([], [oldest[6:18]]):
            assert "black played f5" in piped([], *remote, "--resume", *arguments)


def test_a_command_means_what_follows_it(piped):
    output = piped(["undo 3", "resign pink", "resign White"], "--seats", "Ann,Bob")
    for words in ("undo takes nothing", 'unknown colour "pink"', "Bob (white) resigned"):
        assert words in output
    assert "--level" in piped([], "--resume", "--level", 3, status=2)


def test_undo_before_any_choice_keeps_no_game(piped):
    assert "no move to take back" in piped(["undo"], "--game", "hatt:players=2", "--seats", "A,B")
    assert "no unfinished game" in piped([], "--list")


def test_who_shares_a_field_is_told(piped, tmp_path):
    (tmp_path / "position").write_text("j7:r,b/j17:b r 3")
    assert "Side by side on j7: blue, red" in piped([], tmp_path / "position",
                                                    "--game", "hatt:players=2")


@pytest.mark.parametrize("name", ["game.sgf", "game.pgn", "game.ggf", "game"])
def test_othello_is_saved_in_the_format_of_the_name(piped, brett, tmp_path, name):
    piped(["f5", "d6", f"save {tmp_path / name}"], "--seats", "Ann,Bob")
    assert brett("convert", tmp_path / name, "--to", "transcript").stdout == "f5d6\n"


def test_others_text_cannot_steer_the_terminal_and_their_moves_are_noticed():
    with Daemon() as daemon:
        seats = [{"participant": "\x1b]0;x\x07\x9b"}]
        name = daemon.CreateGame(game={"seats": seats}).name
        player = Player("--server", daemon.address, "--resume", name, NO_COLOR="1")
        assert "?]0;x?? (black)" in player.screen
        daemon.ApplyMove(name=name, move="d3")
        assert "changed elsewhere" in player.type("f5") and "played d3" in player.screen
        player.leave()


@pytest.mark.parametrize("start, legal", [
    (["f5", "d6"], "c3 c4 c5 c6 c7"), ([END8], "a1 a3 a7 b8 e8 f8 h1"),
    (["games.txt"], "c3 c4 c5 c6 c7"), (["games.txt", "--number", 2], "c4 d3 e6 f7"),
    (["j7:r/j9:b r 2", "--game", "hatt:players=2"], "j7-j9")])
def test_play_starts_from_moves_a_position_or_any_game_of_a_file(piped, tmp_path, start, legal):
    (tmp_path / "games.txt").write_text("f5d6\nf5f6\n")
    output = piped([], *start, cwd=tmp_path)
    assert legal in output


@pytest.mark.parametrize("arguments, words", [
    (["f5a1"], "turns no disc"), (["f5", "--number", 2], "has no game 2"),
    (["--seats", "ai:11"], "no level"), (["--seats", "a,b,c"], "only 2"),
    (["--seats", "pink=Ann"], "unknown colour"), (["missing.sgf"], "No such file")])
def test_a_bad_wish_is_named(piped, arguments, words):
    assert words in piped([], *arguments, status=1)
