import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import field, open_first
from tests.support.builders import tool


def test_one_click_downloads_the_manifest_with_what_was_just_typed(page):
    open_first(page, tool())
    field(page, "description").fill("Typed a moment ago.")
    with page.expect_download() as started:
        page.get_by_role("link", name="Manifest", exact=True).click()
    manifest = json.loads(Path(started.value.path()).read_text("utf-8"))
    assert manifest["tools"][0]["description"] == "Typed a moment ago."


def test_a_phone_reaches_the_history_through_the_menu(page):
    open_first(page, tool())
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_label("More actions for this tool").click()
    page.get_by_role("link", name="History").click()
    expect(page.get_by_role("button", name="Compare")).to_be_visible()
