"""A `brett serve` of one's own."""

from __future__ import annotations

import contextlib
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from brett._connection import File
from brett._errors import BrettError


class LocalDaemon:
    """It listens in a private folder, so the machine's other users cannot call it."""

    def __init__(self, program: File, store: File, arguments: Sequence[str]) -> None:
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="brett-")))
            self.address = f"unix:{folder}/socket"
            self.log = folder / "log"
            with self.log.open("wb") as log:
                self.process = stack.enter_context(subprocess.Popen(
                    [program, "serve", "--listen", self.address, "--store", store, *arguments],
                    stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log))
            stack.callback(self.process.terminate)
            self.stack = stack.pop_all()

    def await_address(self) -> str:
        assert self.process.stdout
        if not self.process.stdout.readline().startswith(b"listening on "):
            complaint = self.log.read_text(errors="replace").strip()
            raise BrettError("UNAVAILABLE", f"the daemon did not start: {complaint}")
        return self.address

    def close(self) -> None:
        """Waits for the daemon to stop, which takes it at most five seconds."""
        self.stack.close()
