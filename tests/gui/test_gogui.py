"""The real GoGui and gogui-twogtp, from the class path in BRETT_GOGUI."""

import os
import re

import pytest

from support.daemon import wait_until
from support.paths import BRETT

CLASS_PATH = os.environ.get("BRETT_GOGUI")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CLASS_PATH, reason="BRETT_GOGUI is not set")]


def java(program, main_class, home):
    return [program("java"), f"-Duser.home={home}", "-cp", CLASS_PATH, f"net.sf.gogui.{main_class}"]


def test_twogtp_plays_whole_games_and_the_engines_agree_on_the_result(brett, program, tmp_path):
    brett("-black", f"{BRETT} gtp --level 5", "-white", f"{BRETT} gtp --level 1", "-size", 8,
          "-komi", 0, "-games", 4, "-auto", "-sgffile", tmp_path / "match",
          program=java(program, "tools.twogtp.Main", tmp_path))
    rows = [line.split("\t") for line in (tmp_path / "match.dat").read_text().splitlines()
            if not line.startswith("#")]
    assert len(rows) == 4
    for _, by_black, by_white, *_, error, message in rows:
        assert by_black == by_white and re.fullmatch(r"[BW]\+\d+|0", by_black)
        assert (error, message) == ("0", "")
    for number, by_black, *_ in rows:
        saved = brett("convert", tmp_path / f"match-{number}.sgf", "--to", "sgf").stdout
        assert f"RE[{by_black}]" in saved


def test_gogui_referees_a_whole_game_with_brett_as_its_ruler(desktop, program):
    desktop.start(*java(program, "gogui.Main", desktop.home), "-size", "8", "-computer-both",
                  "-program", f"{desktop.home}/tap brett {BRETT} gtp --level 3")
    wait_until(lambda: "gogui-rules_final_result" in desktop.log("brett.in"))
    wait_until(lambda: re.search(r"= \w+ (wins|and white share the win) \d+-\d+",
                                 desktop.log("brett.out")))
    assert desktop.log("brett.in").count("genmove") > 8


def test_gogui_asks_for_the_move_values_that_it_draws(desktop, program):
    desktop.start(*java(program, "gogui.Main", desktop.home), "-size", "8", "-computer-none",
                  "-program", f"{desktop.home}/tap brett {BRETT} gtp --depth 6")
    wait_until(lambda: "gogui-rules_captured_count" in desktop.log("brett.in"))
    desktop.do("mousemove", 400, 200, "sleep", 2)
    desktop.do("key", "F8")  # The Analyze window, with "Move values" at its top.
    desktop.do("search", "--name", "Analyze", "windowmove", 626, 0)
    desktop.do("mousemove", 680, 10, "click", "--repeat", 2, "--delay", 80, 1)
    wait_until(lambda: re.search(r"=( (C4|D3|E6|F5) [-+]\d+\.\d){4}\n", desktop.log("brett.out")))
    assert "brett-move_values" in desktop.log("brett.in")
