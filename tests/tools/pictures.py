"""Makes docs/editor.png, the README's picture, from the sample catalog. An argument names another file to write."""

import sys
import tempfile

from playwright.sync_api import sync_playwright

from tests.support.chromium import launch
from tests.support.server import ROOT, Server

WINDOW = {"width": 1440, "height": 860}


def photograph_editor(path):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(base_url=server.url, viewport=WINDOW, locale="en", color_scheme="light")
        page.goto("/")
        page.get_by_role("button", name="Open the sample").click()
        page.wait_for_url("**/catalogs/**")
        page.goto("/catalogs/1/tools/1/", wait_until="networkidle")
        page.locator(".hint:visible").first.wait_for()
        page.mouse.move(0, 0)
        page.screenshot(path=path, animations="disabled")


if __name__ == "__main__":
    photograph_editor(sys.argv[1] if len(sys.argv) > 1 else ROOT / "docs/editor.png")
