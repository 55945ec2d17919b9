import json
import sys

import pytest

from support.paths import ROOT


class Match:
    """Runs `brett match` into one folder."""

    def __init__(self, brett, folder):
        self.brett, self.folder = brett, folder

    def arguments(self, engines, games, *more):
        return ["match", *(word for engine in engines for word in ("--engine", engine)),
                "--games", str(games), "--out", str(self.folder), *map(str, more)]

    def play(self, engines, games, *more):
        return json.loads(self.brett(*self.arguments(engines, games, "--json", *more)).stdout)

    def refuse(self, engines, games, *more):
        return self.brett(*self.arguments(engines, games, *more), status=1).stderr

    def games(self):
        lines = (self.folder / "games.jsonl").read_text().splitlines()
        return sorted(map(json.loads, lines), key=lambda game: game["game"])

    def beside(self, name):
        return Match(self.brett, self.folder.parent / name)


@pytest.fixture
def match(brett, tmp_path):
    return Match(brett, tmp_path / "match")


@pytest.fixture
def mock():
    """The SPEC of a misbehaving engine."""
    def spec(behaviour, keys=""):
        return (f"name=mock,{keys}cmd={sys.executable} "
                f"{ROOT}/tests/support/mock_engine.py {behaviour}")
    return spec
