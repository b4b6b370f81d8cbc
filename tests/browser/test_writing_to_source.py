import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import field, press, wait_until_saved
from tests.browser.test_every_screen import WCAG
from tests.support.authors import edit_file, started_on

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")


def edit_tool(page, url, name, fields):
    page.goto(url)
    page.locator("#tools").get_by_role("link", name=name).click()
    for field_name, value in fields.items():
        field(page, field_name).fill(value)
    wait_until_saved(page)


@pytest.mark.parametrize("file", ["server.py", pytest.param("server.mjs", marks=needs_node)])
def test_edit_write_to_source_and_undo(page, tmp_path, file):
    with started_on(tmp_path, file) as toolbrief:
        original = (tmp_path / file).read_text()
        # In a docstring, the second paragraph is indented and wrapped.
        description = 'Gets one order, with its "<b>status</b>".\n\n' + "Returns its number, day and total. " * 5
        edits = {"description": description.strip(), "p0.description": "The order's number."}
        edit_tool(page, toolbrief.tools_url, "get_order", edits)
        page.get_by_role("link", name="Export", exact=True).click()
        expect(page.locator(".patch-line.removed").filter(has_text="Gets an order.")).to_be_visible()
        expect(page.locator(".patch-line.added").filter(has_text="<b>status</b>")).to_be_visible()
        assert Axe().run(page, options=WCAG).response["violations"] == []
        assert (tmp_path / file).read_text() == original

        page.get_by_role("button", name="Write to source").dblclick()
        expect(page.locator("#write-report")).to_contain_text("2 of 2. Nothing else changed.")
        expect(page.get_by_role("heading", name="Nothing left to write")).to_be_visible()
        assert Axe().run(page, options=WCAG).response["violations"] == []
        assert "Gets one order" in (tmp_path / file).read_text()

        press(page, "Undo the write")
        expect(page.get_by_role("heading", name="Patch")).to_contain_text("2 edits")
        assert (tmp_path / file).read_text() == original


@needs_node
def test_refresh_merges_and_asks_only_about_a_conflict(page, tmp_path):
    with started_on(tmp_path, "server.mjs") as toolbrief:
        url, source = toolbrief.tools_url, tmp_path / "server.mjs"
        edit_tool(page, url, "get_order", {"description": "Our words."})
        page.goto(url)
        edit_file(source, "Lists orders.", "Lists the latest orders.")
        press(page, "Refresh")
        expect(page.locator("#tools")).to_contain_text("Lists the latest orders.")

        edit_file(source, "await server", "await misspelt")
        press(page, "Refresh")
        expect(page.locator("#server-job")).to_contain_text("misspelt is not defined")

        edit_file(source, "await misspelt", "await server")
        edit_file(source, "Gets an order.", "Their words.")
        press(page, "Refresh")
        expect(page.get_by_label("Keep yours")).to_be_checked()
        press(page, "Apply")
        expect(page.locator("#tools")).to_contain_text("Our words.")
        expect(page.get_by_role("link", name="Choose")).to_have_count(0)
