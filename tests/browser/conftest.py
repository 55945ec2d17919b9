import os

import pytest

from support.browser import AXE, SIZES, Browser, Firefox


@pytest.fixture(scope="session",
                params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def browser(request, program):
    if request.param == "firefox":
        running = Firefox(program("firefox-esr"), program("geckodriver"))
    else:
        running = Browser(program("chromium"), program("chromedriver"))
    yield running
    running.driver.quit()


@pytest.fixture
def page(browser):
    browser.pose()
    yield browser
    if browser.driver.current_url.startswith("http"):
        browser.script("localStorage.clear(); sessionStorage.clear()")
    browser.driver.get("about:blank")
    assert not browser.script_errors()


@pytest.fixture(params=[size if size == "upright" else pytest.param(size, marks=pytest.mark.slow)
                        for size in SIZES])
def screen(request, page):
    """The page at every size, with axe-core at hand."""
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `npm ci` in adapters/web")
    page.pose(size=request.param)
    return page
