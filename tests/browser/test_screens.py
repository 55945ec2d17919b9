"""Every screen of the table at every size: it fits, and axe-core finds nothing serious in it.

Set BRETT_SHOTS to a folder to get a picture of each.
"""

import pytest

from support.othello import END8_GAME, PASS, WIPE
from support.tables import AI, create, first_round, hatt, play, sit

CROWD = "j7:rgy/j1:r,r/m2:r/c16:gb/e9:g/a9:g,g,g/j13:b/m9:b/q12:brr/j17:b,b/f9:y/q6:y/o2:y/r9:y,y"


@pytest.fixture(params=[("light", "en"), pytest.param(("dark", "nb"), marks=pytest.mark.slow)],
                ids=["light-en", "dark-nb"])
def check(request, screen):
    scheme, language = request.param
    screen.pose(size=screen.size, scheme=scheme, language=language)

    def run(name):
        screen.shoot(f"{name}-{language}")
        assert not screen.findings()
    return run


def control(page, number):
    """By its place, which is the same in every language."""
    page.tap(f".controls > :nth-child({number})")


def dialog(page):
    page.wait(lambda: page.all("dialog .answers button:enabled"))


def close(page):
    page.tap("dialog .answers button:last-child")
    page.wait(lambda: not page.all("dialog"))


def show_values(page):
    page.script("document.querySelector('.table .switch input').click()")
    page.find(".advice li")


def test_setting_up(screen, web, check):
    screen.open(web)
    screen.find(".seat")
    check("new-othello")
    screen.press("Hatt over Hatt")
    screen.wait(lambda: len(screen.all(".seat")) == 4)
    screen.script("document.querySelector('form details').open = true")
    screen.box(".colour-set")
    check("new-hatt")


def test_othello(screen, web, check):
    seats = [{"participant": "Ann"}, {"participant": "Brett", "ai": {"level": "5"}}]
    sit(screen, web, create(web, position={"moves": END8_GAME[:44]}, seats=seats))
    show_values(screen)
    check("othello")
    control(screen, 3)
    dialog(screen)
    check("links")
    sit(screen, web, create(web, position={"moves": PASS}, timeControl={"initial": "900s"}))
    check("pass")


def test_a_series(screen, web, check):
    name = sit(screen, web, first_round(web)["name"])
    control(screen, 2)
    dialog(screen)
    check("resign")
    assert screen.is_in_sight("dialog .answers button:last-child")
    close(screen)
    play(web, name, *WIPE)
    screen.find(".turn .primary")
    check("round-over")
    sit(screen, web, web.post("GameService/ShareGame", {"name": name})["sharedName"])
    check("watching")


def test_hatt(screen, web, check):
    seats = [{"participant": "Ann"}] + [{"participant": f"Brett {n}", **AI} for n in (1, 2, 3)]
    sit(screen, web, hatt(web, f"{CROWD} g", seats, players="4", quiet="200", moves=[
        "2", "e9-g9", "3", "m9-j9", "4", "f9-k9"]))
    check("hatt-die")
    screen.keys("4")
    screen.pick("j7")
    check("hatt-chosen")
    show_values(screen)
    check("hatt")
    screen.tap(".turn button")
    dialog(screen)
    check("all-moves")
    close(screen)
    control(screen, 5)
    check("guide")


def test_a_lap_and_a_refusal(screen, web, check):
    sit(screen, web, hatt(web, "k2:r/j17:b r 2 0 r+20", lap="true"))
    screen.pick("j3")
    dialog(screen)
    check("lap")
    screen.open(web, "games/none")
    screen.find("main h1")
    check("refusal")
