"""Servers that stall, are cut off or restart, behind a proxy that the test controls."""

import pytest

from support.faulty_proxy import FaultyProxy
from support.tables import create, moves_in, play
from support.web import Web


@pytest.fixture
def proxy(web):
    with FaultyProxy(web.address) as running:
        yield running


@pytest.fixture(params=[10, pytest.param(1, marks=pytest.mark.slow)], ids=["hastened", "real-time"])
def visit(request, page):
    """Opens a game, on a page whose long waits may be cut short."""
    def go(proxy, name):
        page.open(proxy)
        page.shows("New game")
        page.script("""
            const [name, haste, wait] = [...arguments, setTimeout];
            window.setTimeout = (then, ms) => wait(then, ms >= 10000 ? ms / haste : ms);
            location.hash = name""", name, request.param)
        page.reaches(0)
    return go


def is_healed(page):
    return "connection is lost" not in page.text("body")


def test_a_stall_is_noticed_and_heals_with_the_move_made_in_it(page, web, proxy, visit):
    name = create(web)
    visit(proxy, name)
    proxy.stall()
    page.pick("f5")
    page.shows("connection is lost", "body")
    page.wait(lambda: b"ApplyMove " in proxy.lost_bytes)
    proxy.heal()
    # A browser may hold six connections, each of which must be found dead in its turn.
    page.wait(lambda: moves_in(web, name))
    page.reaches(1)
    play(web, name, "d6")
    page.reaches(2)
    page.wait(lambda: is_healed(page))


def test_an_undo_whose_answer_is_lost_is_made_once(page, web, proxy, visit):
    name = create(web)
    visit(proxy, name)
    play(web, name, "f5", "d6")
    page.reaches(2)
    proxy.lose_the_reply_to("UndoMove")
    page.press("Undo")
    page.reaches(1)
    page.pick("f6")
    page.reaches(2)
    assert b"historyChange" in proxy.lost_bytes and moves_in(web, name) == ["f5", "f6"]


def test_a_cut_loses_neither_moves_nor_undos(page, web, proxy):
    name = create(web, position={"moves": ["f5", "d6"]})
    page.open(proxy, name)
    page.reaches(2)
    proxy.stall()
    web.post("GameService/UndoMove", {"name": name})
    play(web, name, "f6", "e6")
    proxy.heal()
    proxy.cut()
    page.reaches(3)
    assert "f6" in page.text(".log") and "d6" not in page.text(".log")


def test_a_move_waits_for_a_restarted_server(page):
    with Web(store=None) as web, FaultyProxy(web.address) as proxy:
        page.open(proxy, create(web))
        page.reaches(0)
        web.stop()
        page.shows("connection is lost", "body")
        page.pick("f5")
        web.launch()
        page.reaches(1)
        page.wait(lambda: is_healed(page))


def test_a_resignation_that_comes_late_spares_the_next_round(page, web, proxy, visit):
    series = web.post("GameService/CreateSeries", {"series": {"roundCount": 2}})["name"]
    first = web.post("GameService/StartRound", {"name": series})["name"]
    shared = web.post("GameService/ShareGame", {"name": first, "colour": "black"})
    visit(proxy, shared["seats"][0]["seatName"])
    page.press("Resign")
    page.find("dialog")
    proxy.stall()
    page.press("Resign")
    page.wait(lambda: b"ResignGame " in proxy.lost_bytes)
    web.post("GameService/ResignGame", {"name": first, "player": "white"})
    second = web.post("GameService/StartRound", {"name": series})["name"]
    proxy.heal()
    page.shows("moved on", "body")
    assert not moves_in(web, second)
