"""A real browser, for the tests of every page that the product writes."""

import shutil

import pytest


@pytest.fixture
def browser_page():
    """A Playwright page in Chromium, offline. Open files with `browser_page.goto(path.as_uri())`."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    arguments = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        yield browser.new_page(offline=True, viewport={"width": 1100, "height": 700})
        browser.close()
