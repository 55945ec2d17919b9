"""The page in Norwegian."""

import random
import re

import pytest

from support.paths import ROOT
from support.tables import hatt, sit

PAGE = ROOT / "adapters/web/page"
STRING = r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\""""
# Words that are written alike in both languages.
ALIKE = {"for", "pass", "under"}


def call_module(page, module, code, *arguments):
    """Runs code with `m` as one of the page's modules."""
    return page.driver.execute_async_script(
        f"import('./{module}.js').then((m) => {code}).then(arguments[arguments.length - 1])",
        *arguments)


@pytest.fixture
def norwegian(page, web):
    page.pose(language="nb")
    page.open(web)
    return page


def test_every_text_has_its_norwegian_with_the_same_places(norwegian):
    scripts = "".join(file.read_text() for file in PAGE.glob("*.js"))
    calls = re.findall(rf"(?<![\w.])t\(\s*(?:{STRING})?", scripts)
    assert ("", "") not in calls, "t() needs a literal"
    texts = {(single or double).replace("\\", "") for single, double in calls}
    dictionary = {**call_module(norwegian, "norwegian_study", "m.norwegianStudy"),
                  **call_module(norwegian, "norwegian", "m.norwegian")}
    assert texts == set(dictionary)
    for english, text in dictionary.items():
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", text)), english


def reasons_in_random_games(web, rules, count):
    chance = random.Random(1)
    position = {"rules": rules}
    for _ in range(count):
        listing = web.post("RulesService/ListLegalMoves", {"position": position})
        actions = [move["move"] for move in listing.get("moves", [])]
        if actions:
            asked = {"position": position, "limits": {"depth": 1}, "candidateCount": 64}
            for candidate in web.post("SuggestionService/SuggestMove", asked)["candidates"]:
                yield from (reason["text"] for reason in candidate.get("reasons", []))
        actions += listing["state"].get("chanceOutcomes", [])
        moves = [*position.get("moves", []), chance.choice(actions)] if actions else []
        position = {"rules": rules, "moves": moves}


def test_the_apis_rules_levels_and_reasons_are_translated(norwegian, web):
    texts = set()
    for game in web.post("RulesService/ListGameTypes")["gameTypes"]:
        texts |= set(game["traits"]["rulesSummary"])
        texts |= {level["description"] for level in game["levels"]}
    texts |= set(reasons_in_random_games(web, {}, 125))
    options = {"sweep": "true", "lap": "true", "hats": "2"}
    texts |= set(reasons_in_random_games(web, {"gameType": "hatt", "options": options}, 300))
    texts = sorted(texts)
    for english, text in zip(texts, call_module(norwegian, "language",
                                                "arguments[0].map(m.fromApi)", texts)):
        left = set(re.findall(r"\b[a-z]+\b", english)) & set(re.findall(r"\b\w+\b", text))
        assert left <= ALIKE, text


@pytest.mark.parametrize("language, words", [
    ("nb-NO", "Start partiet"), ("nn", "Start partiet"), ("sv,no,en", "Start partiet"),
    ("en-US,nb", "Start the game"), ("de", "Start the game")])
def test_the_browsers_language_decides(page, web, language, words):
    page.pose(language=language)
    page.open(web)
    page.shows(words)
    assert page.find("html").get_attribute("lang") == ("nb" if "partiet" in words else "en")


def test_a_turn_of_hatt_over_hatt_in_norwegian(norwegian, web):
    sit(norwegian, web, hatt(web, "j7:r/j9:b,b/j17:b r"))
    norwegian.press("2")
    norwegian.press("Vis trekkverdier")
    norwegian.shows("Hatt fra j7 til j9", ".advice")
    norwegian.shows("tar 2 blå hatter", ".advice")
    norwegian.pick("j9")
    norwegian.shows("Rød slo 2 og flyttet en hatt fra j7 til j9. Tok 2 blå hatter.", ".log")
    assert "Den siste som har en fri hatt, vinner." in norwegian.text(".guide")
