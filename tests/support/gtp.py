"""A GTP controller."""

import os
import select
import subprocess
import time

from support.daemon import PATIENCE
from support.paths import BRETT


class Engine:
    def __init__(self, *command, **popen_options):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        bufsize=0, **popen_options)
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            assert self.process.wait(PATIENCE) == 0
        finally:
            self.process.kill()
            self.process.stdout.close()

    def write(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")

    def read(self):
        """The next whole reply, without its closing empty line."""
        while b"\n\n" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "no reply"
            chunk = os.read(self.process.stdout.fileno(), 65536)
            assert chunk, "the engine closed its output"
            self.unread += chunk
        reply, self.unread = self.unread.split(b"\n\n", 1)
        return reply.decode()

    def send(self, line):
        self.write(line)
        return self.read()

    def ask(self, line):
        """The text of a reply that must be a success."""
        reply = self.send(line)
        assert reply.startswith("="), f"{line}: {reply}"
        return reply[2:]

    def play(self, moves):
        """Tells Brett moves without colours."""
        for move in moves:
            self.ask(f"play {self.ask('gogui-rules_side_to_move')} {move}")


def brett_gtp(*arguments, **popen_options):
    return Engine(BRETT, "gtp", *arguments, **popen_options)


def play_game(black, white, referee, opening=(), lag=0.0):
    """Plays Othello as Quarry does, with no passes sent. Gives the result and each side's time."""
    players = {"black": black, "white": white}
    seconds = {"black": 0.0, "white": 0.0}
    for engine in (black, white, referee):
        engine.ask("boardsize 8")
        engine.ask("clear_board")
    opening = list(opening)
    while legal := referee.ask("brett-legal_moves"):
        colour = referee.ask("gogui-rules_side_to_move")
        listeners = [referee, black, white]
        if legal == "pass":
            move, listeners = "pass", [referee]
        elif opening:
            move = opening.pop(0)
        else:
            start = time.monotonic()
            move = players[colour].ask(f"genmove {colour}")
            seconds[colour] += time.monotonic() - start + lag
            listeners.remove(players[colour])
        for engine in listeners:
            engine.ask(f"play {colour} {move}")
    return referee.ask("final_score"), seconds
