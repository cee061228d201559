import shutil
from importlib.util import find_spec

import pytest
import screens

from tickfolk.tools.commands import preview as command

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
)


@pytest.fixture(scope="module")
def browser():
    screens.require(find_spec("playwright"), "the package playwright")
    screens.require(chromium := shutil.which("chromium"), "chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture
def tab(browser):
    """It fails the test at any error of the page."""
    tab, faults = browser.new_page(), []
    tab.set_default_timeout(15_000)
    tab.on("pageerror", faults.append)
    tab.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    yield tab
    tab.close()
    assert faults == []


@pytest.fixture
def show(tab, tmp_path):
    def show(source, name=None):
        command.write(str(source), name, {}, tmp_path / "page.html", None)
        tab.goto((tmp_path / "page.html").as_uri())
        tab.wait_for_selector("h1")

    return show
