"""What loopback cannot show: listening widely, and a peer that vanishes without a word."""

import json
import os
import subprocess

import pytest

from support.access import ANN, Authority
from support.daemon import PATIENCE, Daemon, is_idle, wait_until
from support.network import two_hosts
from support.othello import END8, LONG
from support.web import Web

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.geteuid() != 0, reason="needs root")]

# A ping after 30 s, and 20 s for its answer.
KEEPALIVE_SECONDS = 50


@pytest.fixture
def hosts(program):
    with two_hosts(program("ip")) as both:
        yield both


@pytest.fixture
def authority(hosts, tmp_path):
    return Authority(tmp_path / "authority", hosts[0].address)


def test_another_host_needs_the_certificate_and_a_token(hosts, authority, tokens, brett):
    server, client = hosts
    with Daemon(*authority.serving, "--tokens", tokens, listen="0.0.0.0:6464",
                program=server.brett):
        solve = ["solve", END8, "--json", "--server", f"{server.address}:6464"]
        assert "--ca" in brett(*solve, "--token", ANN, status=1, program=client.brett).stderr
        solve += ["--ca", authority.file("ca.pem")]
        assert "needs a token" in brett(*solve, status=1, program=client.brett).stderr
        reply = json.loads(brett(*solve, "--token", ANN, program=client.brett).stdout)
        assert reply["candidates"][0]["score"] == 8


def test_a_gateway_listens_widely_only_if_its_daemon_demands_tokens(hosts, authority, tokens,
                                                                    brett, program):
    server, client = hosts
    remote = ["--server", "127.0.0.1:6464", *authority.serving]

    def refusal(*more):
        return brett("web", "--listen", "0.0.0.0:6465", *remote, *more, status=1,
                     program=server.brett).stderr

    def http_status(*more):
        return brett(program("curl"), "--silent", "--noproxy", "*", "--output", os.devnull,
                     "--write-out", "%{http_code}", "--cacert", authority.file("ca.pem"), *more,
                     "--data", "", f"https://{server.address}:6465/brett.v1.GameService/ListGames",
                     program=client.runner).stdout

    assert "cannot ask the daemon" in refusal()
    with Daemon(listen="127.0.0.1:6464", program=server.brett):
        assert "anybody could use the daemon" in refusal()
    with Daemon("--tokens", tokens, listen="127.0.0.1:6464", program=server.brett):
        assert "anybody could use the daemon" in refusal("--token", ANN)
        with Web(*remote, listen="0.0.0.0:6465", store=None, program=server.brett):
            assert http_status() == "401"
            assert http_status("--header", f"Authorization: Bearer {ANN}") == "200"


def test_both_ends_give_up_when_the_cable_is_pulled(hosts):
    server, client = hosts
    with Daemon("--insecure", listen=f"{server.address}:6464", program=server.brett) as daemon:
        caller = subprocess.Popen([*client.brett, "solve", *LONG, "--server", daemon.address],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        try:
            wait_until(lambda: not is_idle(daemon.process.pid))
            client.unplug()
            assert "no daemon answers" in caller.communicate(None, KEEPALIVE_SECONDS + PATIENCE)[1]
            wait_until(lambda: is_idle(daemon.process.pid))
        finally:
            caller.kill()
