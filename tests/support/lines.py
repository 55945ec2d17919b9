"""A controller for the protocols that speak in single lines."""

import os
import select

from support.daemon import PATIENCE
from support.gtp import Engine


class LineEngine(Engine):
    def say(self, *lines):
        """Writes the lines in one burst, as the GUIs do."""
        self.write("\n".join(lines))

    def line(self):
        while b"\n" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "no reply"
            chunk = os.read(self.process.stdout.fileno(), 65536)
            assert chunk, "the engine closed its output"
            self.unread += chunk
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode()

    def until(self, is_last):
        """The lines up to one that passes the test, or begins with the text."""
        passes = is_last if callable(is_last) else lambda line: line.startswith(is_last)
        lines = [self.line()]
        while not passes(lines[-1]):
            lines.append(self.line())
        return lines
