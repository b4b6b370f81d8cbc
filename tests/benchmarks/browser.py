"""The editor as a person feels it: a real server and Chromium. Give the catalog sizes; the default is 1000 10000."""

import json
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from editor.core.form.tool_form import ToolForm
from tests.benchmarks.catalogs import real_tools
from tests.benchmarks.measuring import peak_megabytes, spread, timed
from tests.support.chromium import launch
from tests.support.people import Person, hidden
from tests.support.server import Server

TOOLS_OPENED = 40
TYPISTS, SECONDS = 20, 20

# Times are taken in the page: from a key, a click or the start of loading, to the end of the frame that shows it.
STOPWATCH = """
const painted = (then) => requestAnimationFrame(() => setTimeout(then));
window.loaded = new Promise((done) =>
  addEventListener("DOMContentLoaded", () => painted(() => done(performance.now()))));
let watch;
for (const type of ["keydown", "click"]) addEventListener(type, ({ timeStamp }) => {
  window.answered = new Promise((done) => {
    watch?.disconnect();
    watch = new MutationObserver(() => painted(() => done(performance.now() - timeStamp)));
    watch.observe(document.querySelector(type === "click" ? "#tool-form" : "#preview"), { childList: true });
  });
}, true);
"""


def import_times(page, path):
    page.goto("/")
    page.evaluate("sessionStorage.began = Date.now()")
    page.locator("[name=file]").set_input_files(path)
    page.wait_for_url("**/catalogs/*/")
    shown = page.evaluate("loaded.then((time) => performance.timeOrigin + time - sessionStorage.began)")
    page.locator("#hints-waiting .badge").first.wait_for()
    return shown / 1000, page.evaluate("Date.now() - sessionStorage.began") / 1000


def editing_times(page, size):
    """Types in a tool, lets it save, then opens the next from the list: so each opening follows a change."""
    opening, loading, typing = [], [], []
    for entry in random.Random(1).sample(range(1, size - 1), TOOLS_OPENED):
        page.goto(f"/catalogs/1/tools/{entry}/")
        loading.append(page.evaluate("loaded"))
        page.locator("#f-description").focus()
        for keys in (" a", "nd", " s", "o"):
            page.keyboard.type(keys)
            typing.append(page.evaluate("answered"))
        page.locator("#save-state[data-state=saved]").wait_for()
        page.locator("#own-link + a").click()
        opening.append(page.evaluate("answered"))
        assert page.url.endswith(f"/tools/{entry + 1}/")
    return opening, loading, typing


def crowd_times(server, size):
    """Each typist sends a check a second, and a save after every third. The times include waiting for a turn."""

    def sit_down(entry):
        person, url = Person(server), f"/catalogs/1/tools/{entry}/"
        page = person.get(url).text
        fields = {name: hidden(page, name)[0] for name in ("base", "revision", "page")}
        return person, url, ToolForm(json.loads(fields["base"])).fields | fields

    def type_on(turn, seat, delay):
        person, url, fields = seat
        times = []
        for second in range(SECONDS):
            time.sleep(max(0, start + delay + second - time.monotonic()))
            fields["description"] += " word"[second % 5]
            times.append(timed(lambda: person.post(url + "check/", **fields).raise_for_status()))
            if (second + turn) % 3 == 2:
                time.sleep(0.5)
                person.post(url + "save/", **fields).raise_for_status()
        return times

    chance = random.Random(2)
    seats = [sit_down(entry) for entry in chance.sample(range(1, size), TYPISTS)]
    start = time.monotonic()
    with ThreadPoolExecutor(TYPISTS) as pool:
        return [
            each
            for times in pool.map(type_on, range(TYPISTS), seats, [chance.random() for _ in seats])
            for each in times
        ]


def measure(browser, folder, size):
    (folder / "large.json").write_text(json.dumps(real_tools(size), ensure_ascii=False, indent=2), "utf-8")
    with Server(folder) as server:
        page = browser.new_page(base_url=server.url, viewport={"width": 1440, "height": 900})
        page.set_default_timeout(300_000)
        page.add_init_script(STOPWATCH)
        print(f"{size:,} tools")
        print(
            "  Import: page shown in {:.1f} s, every hint counted in {:.1f} s".format(
                *import_times(page, folder / "large.json")
            )
        )
        opening, loading, typing = editing_times(page, size)
        print(f"  Keystroke to hints and preview: {spread(typing)}")
        print(f"  Open a tool from the editor: {spread(opening)}")
        print(f"  Load a tool's page afresh: {spread(loading)}")
        page.close()
        print(f"  {TYPISTS} people typing: {spread(crowd_times(server, size))}")
        print(f"  Server's peak memory: {peak_megabytes(server):.0f} MB")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        for tools in map(int, sys.argv[1:] or (1000, 10_000)):
            with tempfile.TemporaryDirectory() as scratch:
                measure(launch(playwright), Path(scratch), tools)
