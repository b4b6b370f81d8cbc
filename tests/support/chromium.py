"""Finds Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
HOW_TO_INSTALL = (
    "The browser tests need Chromium. Install it (`sudo apt install chromium`, or "
    "`.venv/bin/playwright install chromium`), or set CHROMIUM to the path of a Chrome or Chromium."
)


def find_chromium(playwright):
    candidates = (os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch(playwright):
    path = find_chromium(playwright)
    assert path, HOW_TO_INSTALL
    return playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


if __name__ == "__main__":
    with sync_playwright() as driver:
        found = find_chromium(driver)
    if not found and subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        sys.exit(HOW_TO_INSTALL)
