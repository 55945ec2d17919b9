"""Steps that the tests of the analysis board share."""

import json
from urllib.parse import quote

from support.othello import END8_GAME

# Only the last moves are judged, and they are solved, so the review is quick and exact.
ENDING = {"position": {"moves": [*END8_GAME, "h1"]}, "givenCount": len(END8_GAME)}
HATT = {"gameType": "hatt", "options": {"players": "2"}}


def analyse(page, web, analysis, has_values=False):
    """Without values, no search keeps the machine busy."""
    page.driver.get(f"http://{web.address}/icon.svg")
    page.script("localStorage.studyValues = arguments[0]", has_values)
    page.open(web, "review?" + quote(json.dumps(analysis)))
    page.find(".study[data-depth]")


def stands_at(page, depth):
    """Waits until the board shows the position after that many actions."""
    page.find(f'.study[data-depth="{depth}"]')


def play(page, depth, *fields):
    """Makes one move after another, from the position after `depth` actions."""
    for made, field in enumerate(fields):
        stands_at(page, depth + made)
        page.pick(field)
    stands_at(page, depth + len(fields))


def listed_moves(page):
    """The list of moves, with each variation in brackets."""
    return page.script("""
        const text = (part) => part.matches("button") ? part.lastChild.data
          : `(${[...part.children].map(text).join(" ")})`;
        return text(document.querySelector(".move-list")).slice(1, -1)""")


def paste(page, web, text):
    page.open(web)
    page.script("arguments[0].value = arguments[1]", page.find("textarea"), text)
    page.press("Review")


def paste_anywhere(page, text):
    page.script("""
        const event = new Event("paste", {bubbles: true});
        event.clipboardData = {getData: () => arguments[0]};
        document.body.dispatchEvent(event)""", text)


def selection(page):
    """Where the selection begins in the focused field, and its text."""
    return page.script("""
        const {value, selectionStart, selectionEnd} = document.activeElement;
        return [selectionStart, value.slice(selectionStart, selectionEnd)]""")


def check_screen(page, name):
    page.shoot(name)
    assert not page.findings()
