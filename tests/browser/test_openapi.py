"""From an OpenAPI document to a manifest."""

from mcp.types import ListToolsResult
from playwright.sync_api import expect

from editor.core.parsing import read_text
from editor.core.tokens import tool_tokens
from tests.browser.steps import download, field, hint, press, wait_until_saved
from tests.support.openapi import SHOP

TOKENS = {tool.name: tool_tokens(tool) for tool in read_text(SHOP).toolset.tools}


def box(page, name):
    return page.locator(f"[name=pick][value={name}]")


def expect_picked(page, *names):
    tokens = sum(TOKENS[name] for name in names)
    expect(page.locator("[data-totals]")).to_have_text(f"Picked: {len(names)} of 4 · Tokens: {tokens}")


def test_a_file_is_picked_by_tag_fixed_and_exported(page):
    page.goto("/")
    field(page, "file").set_input_files({"name": "shop.yaml", "mimeType": "text/yaml", "buffer": SHOP.encode()})
    expect_picked(page, *TOKENS)
    expect(page.locator(".picker .notice")).to_contain_text("api_key")
    page.get_by_role("checkbox", name="warehouse", exact=True).press("Space")
    box(page, "replace_order").uncheck()
    expect_picked(page, "list_orders", "cancel_order")
    expect(page.get_by_role("checkbox", name="orders", exact=True)).to_have_js_property("indeterminate", True)
    page.get_by_label("Show only the picked").check()
    expect(page.locator(".operation:visible .code")).to_have_text(["list_orders", "cancel_order"])
    press(page, "Import")

    page.locator("#tools").get_by_role("link", name="list_orders", exact=True).click()
    press(hint(page, "missing-return"), "Insert a line")
    expect(hint(page, "missing-return")).to_have_count(0)
    wait_until_saved(page)
    page.get_by_role("link", name="Export", exact=True).click()
    listing, cancelling = ListToolsResult.model_validate_json(download(page)).tools
    assert listing.description.endswith("Returns a list of orders, each with its id and total.")
    assert list(listing.input_schema["properties"]) == ["since"]
    assert cancelling.annotations.destructive_hint


def test_the_text_and_the_ticks_outlast_an_error_and_going_back(page):
    page.goto("/")
    page.get_by_label("Tools to import").fill(SHOP)
    press(page, "Import")
    press(page, "Untick all")
    press(page, "Import")
    expect(page.locator("#picker-answer")).to_contain_text("Pick at least one")
    page.get_by_label("Filter operations").fill("stock")
    page.keyboard.press("Enter")
    press(page, "Tick all")
    expect_picked(page, "get_stock")

    page.go_back()
    expect(page.get_by_label("Tools to import")).to_be_focused()
    expect(page.get_by_label("Tools to import")).to_have_value(SHOP)
    page.go_forward()
    press(page, "Import")
    page.wait_for_url("**/catalogs/*/")

    page.goto(page.url + "import/")
    page.get_by_label("Tools to import").fill(SHOP)
    press(page, "Compare")
    expect_picked(page, "get_stock")
    box(page, "cancel_order").check()
    press(page, "Compare")
    expect(page.get_by_role("heading", name="1 new, 0 changed, 1 unchanged")).to_be_visible()
    press(page, "Back")
    box(page, "list_orders").check()
    press(page, "Compare")
    press(page, "Apply")
    expect(page.locator("#tools a.name")).to_have_text(["get_stock", "list_orders", "cancel_order"])
