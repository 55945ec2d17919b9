"""A real `brett serve` process, and a client of it."""

import os
import re
import subprocess
import time
from pathlib import Path

import grpc

from support.api import pb
from support.paths import BRETT

# Long enough that only a hang reaches it.
PATIENCE = 60


def process_status(pid, key):
    """A number from /proc, such as VmRSS (in kB) or Threads."""
    return int(re.search(rf"^{key}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text(), re.M)[1])


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def is_idle(pid):
    before = cpu_seconds(pid)
    time.sleep(0.3)
    return cpu_seconds(pid) - before < 0.025


class Client:
    """Calls any method by name, with the request's fields as arguments: `GetGame(name=...)`."""

    def __init__(self, address, options=()):
        self.channel = grpc.insecure_channel(address, [
            ("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1),
            ("grpc.max_receive_message_length", -1), *options])
        self.methods = {}
        for stub in (pb.RulesServiceStub, pb.GameServiceStub, pb.SuggestionServiceStub):
            self.methods.update(vars(stub(self.channel)))

    def __getattr__(self, method):
        request = getattr(pb, method + "Request")
        return lambda timeout=PATIENCE, **fields: self.methods[method](request(**fields), timeout)

    def start(self, method, timeout=PATIENCE, **fields):
        """Begins a unary call, and returns its future."""
        return self.methods[method].future(getattr(pb, method + "Request")(**fields), timeout)


class Daemon(Client):
    def __init__(self, *arguments, listen="127.0.0.1:0"):
        self.process = subprocess.Popen([BRETT, "serve", "--listen", listen, *arguments],
                                        stdout=subprocess.PIPE, text=True)
        self.address = re.fullmatch(r"listening on (\S+)\n", self.process.stdout.readline())[1]
        super().__init__(self.address)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.channel.close()
        self.process.terminate()
        try:
            # Also how a sanitizer's report fails a test.
            assert self.process.wait(PATIENCE) == 0
        finally:
            self.process.kill()
            self.process.stdout.close()
