"""Real Chromium on the page of `brett web`."""

import os

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import Select, WebDriverWait

from support.daemon import PATIENCE

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage"]


class Browser:
    def __init__(self, chromium, chromedriver):
        options = webdriver.ChromeOptions()
        options.binary_location = chromium
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(chromedriver), options=options)

    def pose(self, is_phone=False, has_motion=False, scheme="light"):
        width, height = (390, 844) if is_phone else (1180, 760)
        send = self.driver.execute_cdp_cmd
        send("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 2 if is_phone else 1,
            "mobile": is_phone})
        send("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})
        send("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-reduced-motion", "value": "" if has_motion else "reduce"},
            {"name": "prefers-color-scheme", "value": scheme}]})

    def open(self, web, route=""):
        self.driver.get("about:blank")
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

    def pick(self, field, by_touch=False, beside=0):
        """Clicks or taps a field of the board, or `beside` pixels to its right."""
        box = self.wait(lambda: self.script("""
            const shape = document.querySelector(`[data-key="${arguments[0]}"] > :not(title)`);
            shape?.scrollIntoView({block: "nearest"});
            return shape?.getBoundingClientRect().toJSON()""", field))
        point = {"x": box["x"] + box["width"] / 2 + beside, "y": box["y"] + box["height"] / 2}
        send = self.driver.execute_cdp_cmd
        if by_touch:
            send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return
        for kind in ("mousePressed", "mouseReleased"):
            send("Input.dispatchMouseEvent",
                 {"type": kind, "button": "left", "clickCount": 1, **point})

    def labels(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           ".map((each) => each.getAttribute('aria-label'))", selector)

    def reaches(self, length):
        """Waits until the board shows the game after that many actions."""
        return self.find(f'.table[data-length="{length}"]')

    def game_name(self):
        self.find(".table[data-length]")
        return self.driver.current_url.partition("#")[2]

    def script_errors(self):
        """Since the last call. A refused call is none."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"]
