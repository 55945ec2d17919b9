"""How long an action takes on the page as a game of Hatt over Hatt grows, in Chromium.

usage: python3 -m benchmarks.page_moves
"""

import collections
import statistics
import tempfile

from support.browser import Browser
from support.hosted import long_hatt
from support.paths import find_program
from support.tables import create, sit
from support.web import Web

LENGTHS = (4, 5004, 50_004)
VISITS, TURNS = 4, 8
SCRIPT = long_hatt(LENGTHS[-1] + 2 * VISITS * TURNS)["moves"]

# Gives the milliseconds from each click until the page has laid out the game that it leads to.
PLAY = """
    const [actions, done] = arguments;
    const table = document.querySelector(".table");
    const click = (key) => document.querySelector(`[data-key="${key}"]`)
      .dispatchEvent(new MouseEvent("click", {bubbles: true}));
    (async () => {
      const times = [];
      for (const action of actions) {
        const keys = action.split("-");
        if (keys.length > 1) click(keys.shift());
        await new Promise((rested) => setTimeout(rested, 50));
        const start = performance.now();
        await new Promise((shown) => {
          new MutationObserver(shown).observe(table, {attributeFilter: ["data-length"]});
          click(keys[0]);
        });
        table.getBoundingClientRect();
        times.push(performance.now() - start);
      }
      done(times);
    })()"""


def main():
    """The games take turns, so that noise hits all alike."""
    page = Browser(find_program("chromium"), find_program("chromedriver"))
    with page.driver, tempfile.TemporaryDirectory() as folder, Web(store=f"{folder}/db") as web:
        page.pose()
        names = {length: create(web, position=long_hatt(length), physicalDie=True)
                 for length in LENGTHS}
        times = collections.defaultdict(list)
        for visit in range(VISITS):
            for length, name in names.items():
                sit(page, web, name)
                first = length + 2 * TURNS * visit
                times[length] += page.driver.execute_async_script(
                    PLAY, SCRIPT[first:first + 2 * TURNS])
    for length, taken in times.items():
        median = statistics.median(taken)
        print(f"from {length} actions on: median {median:.1f} ms of {len(taken)}; "
              f"{median / statistics.median(times[LENGTHS[0]]):.2f} times")


if __name__ == "__main__":
    main()
