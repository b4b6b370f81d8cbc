"""Follows docs/getting-started.md in Chromium and makes the manual's pictures on the way."""

import re
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch
from tests.support.server import ROOT, Server

WINDOW = {"width": 1360, "height": 820}
WALK = (ROOT / "docs/getting-started.md").read_text("utf-8")
SAMPLE_RESULT = re.search(r"```json\n(.+)\n```", WALK)[1]


def walk_through_the_sample(page, folder):
    """Returns the first tool's description before and after its fixes, and the released manifest."""

    def press(name):
        assert f"**{name}**" in WALK, f"The walk does not mention {name}"
        page.get_by_role("button", name=name).first.click()

    def wait_for(status):
        expect(page.get_by_role("banner")).to_contain_text(status)

    def photograph(name):
        page.mouse.move(0, 0)
        page.screenshot(path=folder / f"{name}.png", animations="disabled")

    description = page.get_by_role("textbox", name="Description", exact=True)
    page.set_viewport_size(WINDOW)
    page.goto("/")
    press("Open the sample")
    wait_for("4 hints")
    page.wait_for_load_state("networkidle")
    before = description.input_value()
    photograph("editor")

    press("Remove the sentence")
    wait_for("3 hints")
    press("Write from a sample result")
    page.get_by_role("dialog").get_by_role("textbox").fill(SAMPLE_RESULT)
    expect(page.get_by_role("dialog")).to_contain_text("Returns a list of orders")
    photograph("sample-result")
    press("Insert the line")
    wait_for("2 hints")
    press("Point to it")
    wait_for("1 hint")
    press("Make enum: new, old")
    wait_for("No hints")
    wait_for("Saved")
    after = description.input_value()
    photograph("fixed")

    page.keyboard.press("F8")
    press("Require order_number instead")
    wait_for("No hints")
    wait_for("Saved")
    page.get_by_role("link", name="Review", exact=True).click()
    page.wait_for_load_state("networkidle")
    photograph("review")
    press("Release")
    page.wait_for_url("**/releases/**")
    return before, after, page.request.get("/api/v1/catalogs/1/releases/latest/mcp").json()


def main():
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(base_url=server.url, locale="en", color_scheme="light")
        walk_through_the_sample(page, ROOT / "docs/pictures")


if __name__ == "__main__":
    main()
