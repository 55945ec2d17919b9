"""A real browser on the page of `brett web`: Chromium, or Firefox."""

import os
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.firefox.service import Service as GeckoService
from selenium.webdriver.remote.command import Command
from selenium.webdriver.support.ui import Select, WebDriverWait

from support.daemon import PATIENCE
from support.paths import ROOT

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage"]
SIZES = {"desktop": (1180, 760), "upright": (360, 640), "sideways": (640, 360)}
AXE = ROOT / "adapters/web/node_modules/axe-core/axe.min.js"


class Page:
    """What is the same in every browser. Pointers and keys go through the browser's own input."""

    def pose(self, is_phone=False, has_motion=False, scheme="light", size=None, language="en"):
        """Without motion, others' moves are also shown at once. A phone is used by touch."""
        self.size = size or ("upright" if is_phone else "desktop")
        self.is_phone = self.size != "desktop"
        self.has_motion = has_motion
        self.emulate(*SIZES[self.size], scheme, language)

    def open(self, web, route=""):
        self.driver.get(f"http://{web.address}/icon.svg")
        self.script("localStorage.pace = arguments[0]", "normal" if self.has_motion else "none")
        self.driver.get(f"http://{web.address}/#{route}")

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.02, [StaleElementReferenceException]).until(
            lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return self.wait(lambda: self.all(selector))[0]

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def text(self, selector="main"):
        return self.script("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def shows(self, words, selector="main"):
        return self.wait(lambda: words in self.text(selector))

    def press(self, label):
        """Clicks the last control of that text, once it is enabled and nothing covers it.

        It is one script, since the page may move the control between WebDriver's aim and its click.
        """
        self.wait(lambda: self.script("""
            const control = [...document.querySelectorAll("button, summary, a, label")]
              .findLast((each) => each.textContent === arguments[0]);
            if (!control || control.disabled) return false;
            control.scrollIntoView({block: "center"});
            const {x, y, width, height} = control.getBoundingClientRect();
            if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
              return false;
            control.focus();
            control.click();
            return true""", label))

    def record(self, selector):
        """Begins to note every text of an element, however brief. `recorded` gives them."""
        self.script("""
            const element = document.querySelector(arguments[0]);
            window.recorded = [];
            new MutationObserver(() => recorded.push(element.textContent))
              .observe(element, {childList: true, subtree: true})""", selector)

    def recorded(self):
        return self.script("return recorded")

    def choose(self, selector, value):
        Select(self.find(selector)).select_by_value(value)

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def box(self, selector):
        """Where an element is, once it exists and has been scrolled into sight."""
        return self.wait(lambda: self.script("""
            const shape = document.querySelector(arguments[0]);
            shape?.scrollIntoView({block: "nearest"});
            return shape?.getBoundingClientRect().toJSON()""", selector))

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def place(self, field):
        """The middle of a field, once it can be chosen."""
        return self.middle(f'.board [data-key="{field}"] > :not(title)')

    def stroke(self, *strokes, by_touch=False):
        """Each stroke is a list of points: down on the first, and up on the last."""
        kind = "touch" if by_touch or self.is_phone else "mouse"
        actions = []
        for points in strokes:
            moves = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
                     for x, y in points]
            actions += [moves[0], {"type": "pointerDown", "button": 0}, *moves[1:],
                        {"type": "pointerUp", "button": 0}]
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [
            {"type": "pointer", "id": kind, "parameters": {"pointerType": kind},
             "actions": actions}]})

    def tap(self, selector, count=1):
        """Clicks or taps, several times in quick succession at the same spot."""
        self.stroke(*[[self.middle(selector)]] * count)

    def pick(self, field, by_touch=False, beside=0):
        """Clicks or taps a field of the board, or `beside` pixels to its right."""
        x, y = self.place(field)
        self.stroke([(x + beside, y)], by_touch=by_touch)

    def drag(self, source, target):
        """From a pile that can be chosen to any field of a board with paths."""
        (x, y), (to_x, to_y) = self.place(source), self.middle(f'.field[data-field="{target}"]')
        self.stroke([(x + (to_x - x) * i / 4, y + (to_y - y) * i / 4) for i in range(5)])

    def labels(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           ".map((each) => each.getAttribute('aria-label'))", selector)

    def reaches(self, length):
        """Waits until the board shows the game after that many actions."""
        return self.find(f'.table[data-length="{length}"]')

    def game_name(self):
        self.find(".table[data-length]")
        return self.driver.current_url.partition("#")[2]

    def is_in_sight(self, selector):
        """Whether all of an element can be seen without scrolling."""
        return self.script("""
            const element = arguments[0];
            const {left, top, right, bottom} = element.getBoundingClientRect();
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            return left >= 0 && right <= innerWidth && [top + 2, y, bottom - 2].every(
              (height) => element.contains(document.elementFromPoint(x, height)))""",
                           self.find(selector))

    def findings(self):
        """What axe-core finds serious or critical, and a page too wide for its screen."""
        self.script(f"if (!window.axe) {{ {AXE.read_text()} }}")
        found = self.driver.execute_async_script("""
            axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
              .filter(({impact}) => ["serious", "critical"].includes(impact))
              .flatMap(({id, nodes}) => nodes.map((node) =>
                `${id}: ${node.target}: ${node.failureSummary}`))).then(arguments[0])""")
        width = self.script("return document.documentElement.scrollWidth")
        return found + ([f"{width} px wide"] if width > SIZES[self.size][0] else [])

    def shoot(self, name):
        """Saves a screenshot, if BRETT_SHOTS names a folder."""
        if folder := os.environ.get("BRETT_SHOTS"):
            self.driver.save_screenshot(f"{folder}/{name}-{self.size}-{self.driver.name}.png")


class Browser(Page):
    """Chromium."""

    def __init__(self, chromium, chromedriver):
        options = webdriver.ChromeOptions()
        options.binary_location = chromium
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(chromedriver), options=options)
        self.send = self.driver.execute_cdp_cmd

    def emulate(self, width, height, scheme, language):
        self.send("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 2 if self.is_phone else 1,
            "mobile": self.is_phone})
        self.send("Emulation.setTouchEmulationEnabled", {"enabled": self.is_phone})
        self.send("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-reduced-motion", "value": "" if self.has_motion else "reduce"},
            {"name": "prefers-color-scheme", "value": scheme}]})
        self.send("Emulation.setUserAgentOverride", {
            "userAgent": self.send("Browser.getVersion", {})["userAgent"],
            "acceptLanguage": language})

    def hold_enter(self, repeats):
        """Presses Enter, and lets it repeat after each of the given waits."""
        key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"}
        self.send("Input.dispatchKeyEvent", {"type": "keyDown", **key})
        for wait in repeats:
            wait()
            self.send("Input.dispatchKeyEvent", {"type": "keyDown", "autoRepeat": True, **key})
        self.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})

    def drop(self, *paths):
        """Drags files from outside onto the page."""
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.send("Input.dispatchDragEvent", {"type": kind, "x": 150, "y": 20, "data": data})

    def script_errors(self):
        """Since the last call. A refused call is none."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"]


class Firefox(Page):
    def __init__(self, firefox, geckodriver):
        options = webdriver.FirefoxOptions()
        options.binary_location = firefox
        options.add_argument("--headless")
        options.set_preference("network.proxy.type", 0)
        options.set_preference("dom.w3c_touch_events.enabled", 1)
        options.set_preference("ui.useOverlayScrollbars", 1)
        # Its window cannot be as narrow as a phone, so `emulate` sizes the tab from within.
        service = GeckoService(geckodriver, service_args=["--allow-system-access"],
                               log_path=os.devnull)
        self.driver = webdriver.Firefox(service=service, options=options)
        self.driver.set_window_size(1300, 950)

    def in_chrome(self, code, *arguments):
        with self.driver.context(self.driver.CONTEXT_CHROME):
            return self.script(code, *arguments)

    def emulate(self, width, height, scheme, language):
        self.in_chrome("""
            const [width, height, isLight, isCalm, language] = arguments;
            const {style} = gBrowser.selectedBrowser;
            style.minWidth = style.maxWidth = `${width}px`;
            style.minHeight = style.maxHeight = `${height}px`;
            Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", +isLight);
            Services.prefs.setIntPref("ui.prefersReducedMotion", +isCalm);
            Services.prefs.setStringPref("intl.accept_languages", language)""",
                       width, height, scheme == "light", not self.has_motion, language)

    def hold_enter(self, repeats):
        ActionChains(self.driver).key_down(webdriver.Keys.ENTER).perform()
        for wait in repeats:
            wait()
            ActionChains(self.driver).key_down(webdriver.Keys.ENTER).perform()
        ActionChains(self.driver).key_up(webdriver.Keys.ENTER).perform()

    def drop(self, *paths):
        """WebDriver cannot drag from outside Firefox, so a script makes this event."""
        self.script("""
            const dataTransfer = new DataTransfer();
            for (const [name, bytes] of arguments[0])
              dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(
              new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))""",
                    [(Path(path).name, list(Path(path).read_bytes())) for path in paths])

    def script_errors(self):
        """Calls that end because their page is left are none."""
        return self.in_chrome("""
            const errors = Services.console.getMessageArray().filter((each) =>
              each instanceof Ci.nsIScriptError && each.flags === each.errorFlag &&
              /^(http|file)/.test(each.sourceName) && !each.errorMessage.includes("AbortError"));
            Services.console.reset();
            return errors.map(({message}) => message)""")
