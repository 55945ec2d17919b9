"""docs/examples/site, as docs/clients.md runs it: two browsers play each other and the AI."""

import contextlib
import os
import random
import shutil
import subprocess

import pytest

from support.access import ANN
from support.browser import Browser
from support.daemon import free_port
from support.paths import ROOT
from support.proxies import running
from support.web import Web


@pytest.fixture
def club(node_project, program, tokens, tmp_path):
    """The site's address, and its gateway."""
    port = free_port()
    origin, folder = f"http://127.0.0.1:{port}", node_project / tmp_path.name
    shutil.copytree(ROOT / "docs/examples/site", folder,
                    ignore=shutil.ignore_patterns("node_modules"))
    with Web("--tokens", tokens, "--allow-origin", origin, store=tmp_path / "games.db",
             listen=f"127.0.0.1:{free_port()}") as web:
        page = folder / "index.html"
        page.write_text(page.read_text().replace("127.0.0.1:6465", web.address))
        settings = {"BRETT_GATEWAY": f"http://{web.address}", "BRETT_TOKEN": ANN, "PORT": str(port)}
        with running(program("node"), "server.js", cwd=folder, env={**os.environ, **settings},
                     stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout.readline() == f"open {origin}\n"
            yield origin, web


@pytest.fixture
def browsers(program):
    with contextlib.ExitStack() as stack:
        both = {}
        for colour in ("red", "green"):
            both[colour] = Browser(program("chromium"), program("chromedriver"))
            stack.callback(both[colour].driver.quit)
            both[colour].pose()
        yield both


def test_two_browsers_play_each_other_and_the_ai(club, browsers):
    origin, web = club

    def ask(method, **request):
        return web.post(method, request, {"Authorization": f"Bearer {ANN}"})

    host = browsers["red"]
    host.driver.get(origin)
    host.press("New game")
    host.shows("send the other to a friend", "#status")
    links = {link.text: link.get_attribute("href") for link in host.all("a")}
    assert sorted(links) == ["Play green", "Play red"]
    for colour, browser in browsers.items():
        browser.driver.get(links[f"Play {colour}"])
        browser.shows(f"You are {colour}", "#status")
    name = ask("GameService/ListGames")["games"][0]["name"]

    def position_after(length):
        game = ask("GameService/GetGame", name=name)
        is_due = game["state"].get("player") != "blue"
        return is_due and len(game["position"].get("moves", [])) > length and game

    chance, clicks, length = random.Random(1), [], -1
    while "outcome" not in (game := host.wait(lambda: position_after(length)))["state"]:
        length, colour = len(game["position"].get("moves", [])), game["state"]["player"]
        legal = ask("RulesService/ListLegalMoves", gameName=name).get("moves", [])
        labels = [each["move"] for each in legal] or ["Roll"]
        browsers[colour].wait(lambda: browsers[colour].text("#choices").split() == labels)
        if len(clicks) == 5:
            web.kill()
            web.launch()
        if legal:
            browsers[colour].shoot(f"club-site-{length}")
        clicks.append((colour, chance.choice(labels)))
        browsers[colour].press(clicks[-1][1])

    steps = ask("RulesService/ApplyMoves", gameName=name)["steps"]
    assert {step["player"] for step in steps} == {"red", "green", "blue"}
    assert clicks == [(step["player"], "Roll" if step["move"].isdigit() else step["move"])
                      for step in steps if step["player"] != "blue"]
    winners = [each["colour"] for each in game["state"]["outcome"]["results"] if "share" in each]
    hat_count = sum(len(pile["colours"]) for pile in game["state"]["piles"])
    for browser in browsers.values():
        browser.shows(f"The game is won by {' and '.join(winners)}.", "#status")
        assert len(browser.all(".hat")) == hat_count and not browser.script_errors()

    ask("GameService/ShareGame", name=name, colour="red", revoke=True)
    host.driver.refresh()
    refusal = web.post("GameService/GetGame", {"name": links["Play red"].partition("#")[2]},
                       status=404)
    host.shows(refusal["message"].removeprefix("name: "), "#status")
