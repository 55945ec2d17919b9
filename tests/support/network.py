"""Two hosts joined by a cable, and to nothing else. They are network namespaces, so need root."""

import contextlib
import os
import subprocess

from support.paths import BRETT


class Host:
    def __init__(self, ip, role, address):
        self.ip, self.name, self.address = ip, f"brett-{role}-{os.getpid()}", address
        # The start of a command line that runs a program on this host.
        self.runner = [ip, "netns", "exec", self.name]
        self.brett = [*self.runner, BRETT]

    def configure(self, *words):
        subprocess.run([self.ip, "-n", self.name, *words], check=True)

    def unplug(self):
        """Its packets vanish from now on, and nothing tells either end."""
        self.configure("link", "set", "cable", "down")


@contextlib.contextmanager
def two_hosts(ip):
    hosts = Host(ip, "server", "192.0.2.1"), Host(ip, "client", "192.0.2.2")
    with contextlib.ExitStack() as stack:
        for host in hosts:
            subprocess.run([ip, "netns", "add", host.name], check=True)
            stack.callback(subprocess.run, [ip, "netns", "delete", host.name], check=True)
        hosts[0].configure("link", "add", "cable", "type", "veth",
                           "peer", "name", "cable", "netns", hosts[1].name)
        for host in hosts:
            host.configure("address", "add", f"{host.address}/24", "dev", "cable")
            host.configure("link", "set", "cable", "up")
            host.configure("link", "set", "lo", "up")
        yield hosts
