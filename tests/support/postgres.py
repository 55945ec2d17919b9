"""A real PostgreSQL of the tests' own, on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.daemon import free_port


def find_postgres():
    """The folder of its programs, which Debian keeps off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).parent for path in found if path), None)


class Postgres:
    def __init__(self, programs, settings=()):
        self.programs, self.port, self.numbers = programs, free_port(), itertools.count()
        self.folder = Path(tempfile.mkdtemp(prefix="brett-postgres-"))
        # It refuses to run as root.
        self.runner = []
        if os.geteuid() == 0:
            self.runner = ["setpriv", "--reuid", "nobody"]
            shutil.chown(self.folder, "nobody")
        self.run("initdb", "--no-sync", "--auth=trust", "--username=brett", self.folder / "data")
        with open(self.folder / "data/postgresql.conf", "a") as file:
            print(f"port = {self.port}", "listen_addresses = '127.0.0.1'",
                  "unix_socket_directories = ''", *settings, sep="\n", file=file)
        self.start()

    def run(self, program, *arguments, stdin=None):
        result = subprocess.run([*self.runner, self.programs / program, *arguments], input=stdin,
                                cwd=self.folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def start(self):
        self.run("pg_ctl", "start", "-D", "data", "-l", "log")

    def crash(self):
        """Stops it without a checkpoint, so that it must recover from its log."""
        self.run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def url(self, database):
        return f"postgresql://brett@127.0.0.1:{self.port}/{database}"

    def sql(self, url, text):
        return self.run("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", url, stdin=text)

    def new_database(self):
        name = f"games{next(self.numbers)}"
        self.sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)
