"""report.html in real Chromium."""

import json
import shutil
import sys

import pytest
from selenium.webdriver import Keys

from support.api import pb
from support.paths import ROOT

RUDE = "</script><img src=x onerror=alert(1)>&amp;'\"<!--"
CRASHER = f"name=crasher,cmd={sys.executable} {ROOT}/tests/support/mock_engine.py exit"


@pytest.fixture
def play(brett, tmp_path):
    def run(name, engines, count, *more):
        brett("match", *(word for engine in engines for word in ("--engine", engine)),
              "--games", count, "--out", tmp_path / name, *more)
        return tmp_path / name
    return run


def show(page, folder, game=""):
    page.driver.get("about:blank")
    page.driver.get(f"{(folder / 'report.html').as_uri()}{game}")


def cells(page, table):
    return page.script("return [...document.querySelector(arguments[0]).rows]"
                       ".map((row) => [...row.cells].map((cell) => cell.textContent.trim()))",
                       table)


@pytest.mark.parametrize("rules, options", [
    ("othello", {}), ("hatt", {"players": "3", "quiet": "200"})])
def test_every_step_shows_the_board_that_the_rules_give(page, play, daemon, rules, options):
    word = rules + (":players=3" if options else "")
    folder = play("match", ["name=a,level=random", "name=b,level=random"], 3 if options else 12,
                  "--game", word)
    games = [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]
    assert any(len(game["moves"]) > 500 if options else "pass" in game["moves"] for game in games)
    for game in games:
        show(page, folder, f"#game-1-{game['game']}")
        page.press("Start")
        drawn = page.script("""
            const next = [...document.querySelectorAll("button")]
              .find((each) => each.textContent === "Next");
            return Array.from({length: arguments[0]}, () => {
              next.click();
              return [...document.querySelectorAll(".piece")]
                .map((each) => `${each.closest(".piles").dataset.field} ${each.dataset.colour}`)
                .sort();
            })""", len(game["moves"]))
        steps = daemon.ApplyMoves(position=pb.Position(rules=pb.Rules(
            game_type=rules, options=options)), moves=game["moves"], all_states=True).steps
        assert drawn == [sorted(f"{pile.field} {colour}" for pile in step.state.piles
                                for colour in pile.colours) for step in steps]
        page.keys(Keys.ARROW_LEFT)
        assert page.text("#caption").startswith(
            f"{len(steps) - 1} of {len(steps)}: {steps[-2].player}")


@pytest.mark.parametrize("rules", ["othello", "hatt:players=2,quiet=20"])
def test_the_board_is_the_picture_that_convert_draws(page, play, brett, rules):
    folder = play("match", ["name=a,level=random", "name=b,level=random"], 2, "--game", rules)
    show(page, folder, "#game-1-2")
    page.press("End")
    number = [json.loads(line)["game"]
              for line in (folder / "games.jsonl").read_text().splitlines()].index(2) + 1
    in_report, converted = page.script("""
        const other = document.createElement("div");
        other.innerHTML = arguments[0];
        return [document, other].map((root) => [...root.querySelectorAll(".piles, .last-move")]
          .map((each) => each.outerHTML).join(""))""", brett(
        "convert", folder, "--number", number, "--to", "svg").stdout)
    assert in_report == converted and "piece" in converted


def test_a_tournament_shows_its_parts_and_keeps_names_as_text(page, play):
    folder = play("match", [f"name={RUDE},depth=3", "name=weak,level=random", CRASHER], 12)
    show(page, folder)
    assert [row[1] for row in cells(page, "#ratings")[1:]] == [RUDE, "weak", "crasher"]
    assert cells(page, "#crosstable")[2] == ["2. weak", "0%+0 =0 −4", "", "100%+4 =0 −0"]
    assert cells(page, "#forfeits")[1][:3] == ["3", "crasher", "crash"]
    assert [row[0] for row in cells(page, "#time")[1:]] == [RUDE, "weak", "crasher"]
    assert len(page.all("#course polyline")) == 3 and RUDE in page.text("#course")
    assert RUDE in page.text("#viewer") and not page.all("img")

    page.press("3")
    page.shows("forfeits (crash: ", "#viewer")
    page.press(" Forfeits")
    assert [row[0] for row in cells(page, "#game-list")] == "3 4 5 6 9 10 11 12".split()
    assert page.script("return performance.getEntriesByType('resource').length") == 0
    page.pose(is_phone=True)
    assert page.script("return document.documentElement.scrollWidth <= 390")


def test_the_report_of_ratings_holds_the_games_of_all_folders(page, play, brett, tmp_path):
    board = shutil.copy(ROOT / "engine/hatt/boards/small.board", tmp_path)
    engines = ["name=a,level=greedy", "name=b,level=random"]
    folders = [play("usual", engines, 2, "--game", "hatt:players=2,hats=1"),
               play("small", engines, 4, "--game", f"hatt:players=2,hats=1,board={board}")]
    (tmp_path / "small.board").unlink()
    brett("match", "ratings", *folders, "--out", tmp_path / "all", "--first-game", 2)
    show(page, tmp_path / "all")
    assert [row[0] for row in cells(page, "#game-list")] == [
        f"{folders[0]} 2", *(f"{folders[1]} {number}" for number in range(1, 5))]
    assert "5 of the 6 games" in page.text("#limit") and page.all(".piece")
    page.press(f"{folders[1]} 1")
    page.shows("There is no board: ", "#viewer")
