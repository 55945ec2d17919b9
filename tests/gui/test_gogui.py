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


def test_gogui_referees_a_whole_game_with_brett_as_its_ruler(desktop, program):
    desktop.start(*java(program, "gogui.Main", desktop.home), "-size", "8", "-computer-both",
                  "-program", f"{desktop.home}/tap brett {BRETT} gtp --level 3")
    wait_until(lambda: "gogui-rules_final_result" in desktop.log("brett.in"))
    wait_until(lambda: re.search(r"= \w+ (wins|and white share the win) \d+-\d+",
                                 desktop.log("brett.out")))
    assert desktop.log("brett.in").count("genmove") > 8
