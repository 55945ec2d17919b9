import pytest

from support.browser import Browser


@pytest.fixture(scope="session")
def chromium(program):
    browser = Browser(program("chromium"), program("chromedriver"))
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(chromium):
    chromium.pose()
    yield chromium
    chromium.script("localStorage.clear(); sessionStorage.clear()")
    chromium.driver.get("about:blank")
    assert not chromium.script_errors()
