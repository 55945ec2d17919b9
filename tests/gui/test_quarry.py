"""The real Quarry plays Brett against gtp-rhino. The clicks suit Debian 12's theme and fonts."""

import re
import time

import pytest

from support.daemon import wait_until
from support.paths import BRETT

pytestmark = pytest.mark.slow

SETTINGS = """
[GTP Engine "Brett"]
Screen name format = "Brett"
Name = "Brett"
Command line = "{home}/tap brett {brett}"
Supported games = "Reversi"

[GTP Engine "GRhino"]
Screen name format = "GRhino"
Name = "GRhino"
Command line = "{home}/tap rhino {rhino} -b 0 -l 3"
Supported games = "Reversi"

[New Game Parameters]
Game = "Reversi"
Black is computer = true
Engine playing black = "Brett"
White is computer = true
Engine playing white = "GRhino"

[New Reversi Game Parameters]
Board size = 8
Time control type = {time_control}
Time limit for game = 0:15
Main time = 0:03
Overtime period length = 0:03
Moves per overtime = 5
"""


@pytest.mark.parametrize("time_control, options", [(0, "--time 0.1"), (1, ""), (3, "")],
                         ids=["untimed", "sudden-death", "canadian"])
def test_a_whole_game(desktop, program, daemon, time_control, options):
    (desktop.home / ".quarry").write_text(SETTINGS.format(
        home=desktop.home, brett=f"{BRETT} gtp {options}", rhino=program("gtp-rhino"),
        time_control=time_control))
    desktop.start(program("quarry"))
    time.sleep(4)
    desktop.click(96, 26)  # New Game
    desktop.click(437, 422)  # Forward
    desktop.do("key", "Return")  # Play

    def has_fallen_silent():
        before = desktop.log("brett.in")
        time.sleep(4)
        return "genmove" in before and desktop.log("brett.in") == before

    wait_until(has_fallen_silent)
    desktop.screenshot()
    (desktop.home / "screen.png").rename(desktop.home / "game.png")
    desktop.click(82, 55)  # Save
    desktop.do("mousemove", 300, 25, "key", "ctrl+a")
    desktop.do("type", "--delay", 120, desktop.home / "game.sgf")
    desktop.do("key", "Return")

    # Quarry does not check moves, so the daemon replays its record.
    record = desktop.log("game.sgf")
    moves = [column + str(ord(row) - 96) for column, row in re.findall(r";[BW]\[(.)(.)\]", record)]
    black, white = daemon.ApplyMoves(moves=moves).state.outcome.results
    assert f"RE[B+{black.count - white.count}]" in record
    assert "\n?" not in desktop.log("brett.out") + desktop.log("rhino.out")
    assert ("time_left" in desktop.log("brett.in")) == (time_control != 0)
