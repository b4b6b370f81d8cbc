import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch
from tests.support.server import Server

expect.set_options(timeout=15_000)


# Playwright runs an event loop, beside which Django's ORM refuses to work; so it ends with each module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def new_page(browser, server):
    """Pages that share nothing. A script error or a policy violation in any of them fails the test."""
    contexts, errors = [], []

    def note(message):
        is_network = message.text.startswith(("Failed to load resource", "htmx:", "Response Status Error"))
        if message.type == "error" and not is_network:
            errors.append(message.text)

    def new_page(**options):
        defaults = {"base_url": server.url, "viewport": {"width": 1440, "height": 900}}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", note)
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
