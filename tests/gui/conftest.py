import os
import subprocess
import time

import pytest

TAP = """#!/bin/bash
name=$1; shift
tee -a "$HOME/$name.in" | "$@" | tee -a "$HOME/$name.out"
"""


class Desktop:
    """A virtual screen and a fresh home folder, in which `tap NAME COMMAND` logs an engine."""

    def __init__(self, home, program):
        self.home, self.program, self.processes = home, program, []
        (home / "tap").write_text(TAP)
        (home / "tap").chmod(0o755)
        self.env = {**os.environ, "HOME": str(home)}
        screen = self.start(program("Xvfb"), "-displayfd", "1", "-screen", "0", "1024x768x24",
                            "-nolisten", "tcp", stdout=subprocess.PIPE)
        self.env["DISPLAY"] = f":{int(screen.stdout.readline())}"

    def start(self, *command, **options):
        self.processes.append(subprocess.Popen(command, env=self.env, cwd=self.home,
                                               stderr=subprocess.DEVNULL, **options))
        return self.processes[-1]

    def do(self, *words):
        """Runs xdotool, and gives the program time to react."""
        subprocess.run([self.program("xdotool"), *map(str, words)], env=self.env, check=True)
        time.sleep(2)

    def click(self, x, y):
        self.do("mousemove", x, y, "click", 1)

    def log(self, name):
        return (self.home / name).read_text() if (self.home / name).exists() else ""

    def screenshot(self):
        subprocess.run([self.program("import"), "-window", "root", self.home / "screen.png"],
                       env=self.env, check=True)


@pytest.fixture
def desktop(tmp_path, program):
    running = Desktop(tmp_path, program)
    yield running
    running.screenshot()
    for process in reversed(running.processes):
        process.terminate()
        process.wait()
