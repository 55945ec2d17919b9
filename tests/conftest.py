import os
import subprocess

import grpc
import pytest

from support.access import ANN, BOB, Authority
from support.api import pb
from support.daemon import PATIENCE, Daemon
from support.gtp import brett_gtp
from support.packages import install_typescript
from support.paths import BRETT, TEST_DATA, find_program
from support.postgres import Postgres, find_postgres
from support.web import Web


def skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    """No test touches the user's own games."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("BRETT_TOKEN", raising=False)
    return tmp_path / "state"


@pytest.fixture(scope="session")
def postgres():
    with Postgres(find_postgres() or skip_outside_ci("PostgreSQL is not installed")) as server:
        yield server


def new_store(request, kind, folder):
    if kind == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return str(folder / "games.db") if kind == "sqlite" else kind


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def store(request, tmp_path):
    """An empty store of each kind."""
    return new_store(request, request.param, tmp_path)


@pytest.fixture(params=["sqlite", "postgres"])
def lasting_store(request, tmp_path):
    """The same, of the kinds that outlive a daemon."""
    return new_store(request, request.param, tmp_path)


@pytest.fixture(scope="session", params=["memory", "sqlite", "postgres"])
def host(request, tmp_path_factory):
    """A daemon on each kind of store, shared among tests."""
    place = new_store(request, request.param, tmp_path_factory.mktemp("store"))
    with Daemon("--threads", "2", store=place) as running:
        yield running


@pytest.fixture
def sql(request, program):
    """Runs a script in a store's own shell."""
    def run(store, text):
        if store.startswith("postgresql"):
            return request.getfixturevalue("postgres").sql(store, text)
        return subprocess.run([program("sqlite3"), "-bail", store], input=text, text=True,
                              capture_output=True, check=True).stdout
    return run


@pytest.fixture(scope="session")
def daemon():
    with Daemon("--threads", "2") as running:
        yield running


@pytest.fixture(scope="session")
def web():
    with Web() as running:
        yield running


@pytest.fixture(params=["embedded", "remote"])
def gtp(request, daemon):
    """`brett gtp`, once with a daemon of its own and once with --server."""
    server = ["--server", daemon.address] if request.param == "remote" else []
    with brett_gtp("--depth", "3", *server) as engine:
        yield engine


@pytest.fixture
def tokens(tmp_path):
    file = tmp_path / "tokens"
    file.write_text(f"ann {ANN}\nbob {BOB}\n")
    return file


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture
def othello_data():
    if not (TEST_DATA / "othello").is_dir():
        skip_outside_ci(f"no public test data in {TEST_DATA}; set BRETT_TEST_DATA")
    return TEST_DATA / "othello"


@pytest.fixture(scope="session")
def program():
    """Finds an installed program by name."""
    return lambda name: find_program(name) or skip_outside_ci(f"{name} is not installed")


@pytest.fixture(scope="session")
def node_project(program, tmp_path_factory):
    """A folder outside the checkout, with the TypeScript client installed."""
    return install_typescript(program("npm"), tmp_path_factory.mktemp("typescript"))


@pytest.fixture
def brett():
    """Runs a command to its end, and checks its exit status."""
    def run(*arguments, status=0, stdin=b"", program=(BRETT,), timeout=PATIENCE, **options):
        result = subprocess.run([*program, *map(str, arguments)], input=stdin, timeout=timeout,
                                capture_output=True, **options)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        assert result.returncode == status, result.stderr
        return result
    return run


@pytest.fixture
def refused():
    """Makes a call that must fail with a code and words in its message; gives its ErrorDetail."""
    def check(code, words, call, **fields):
        with pytest.raises(grpc.RpcError) as caught:
            call(**fields)
        assert caught.value.code().name == code, caught.value.details()
        assert words in caught.value.details()
        trailer = dict(caught.value.trailing_metadata())["grpc-status-details-bin"]
        detail = pb.ErrorDetail()
        assert pb.Error.FromString(trailer).details[0].Unpack(detail)
        return detail
    return check
