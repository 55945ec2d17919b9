"""Where things are."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BRETT_BUILD", "build")
BRETT = str(BUILD / "brett")
LAB = str(BUILD / "brett-lab")
# Other people's positions and games, which the project does not hold.
TEST_DATA = ROOT / os.environ.get("BRETT_TEST_DATA", "../shared")


def find_program(name):
    return shutil.which(name, path=os.environ["PATH"] + ":/usr/games:/usr/sbin")
