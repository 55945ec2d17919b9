import os
import subprocess

import grpc
import pytest

from support.api import pb
from support.daemon import PATIENCE, Daemon
from support.gtp import brett_gtp
from support.paths import BRETT, TEST_DATA, find_program


def skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def daemon():
    with Daemon("--threads", "2") as running:
        yield running


@pytest.fixture(params=["embedded", "remote"])
def gtp(request, daemon):
    """`brett gtp`, once with a daemon of its own and once with --server."""
    server = ["--server", daemon.address] if request.param == "remote" else []
    with brett_gtp("--depth", "3", *server) as engine:
        yield engine


@pytest.fixture
def othello_data():
    if not (TEST_DATA / "othello").is_dir():
        skip_outside_ci(f"no public test data in {TEST_DATA}; set BRETT_TEST_DATA")
    return TEST_DATA / "othello"


@pytest.fixture
def program():
    """Finds an installed program by name."""
    return lambda name: find_program(name) or skip_outside_ci(f"{name} is not installed")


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
