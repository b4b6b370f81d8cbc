from mcp.types import ListToolsResult
from playwright.sync_api import expect

from tests.browser.steps import download, field, hint, open_first, press, wait_until_saved
from tests.support.builders import text, tool


def test_paste_type_fix_reload_and_export(page):
    open_first(page, tool("search_orders", "", {"sort": text()}), tool("list_orders", "List a customer's orders."))
    preview = page.locator("#model-text")

    field(page, "description").press_sequentially("Search orders by their items.")
    field(page, "p0.description").press_sequentially("Which come first: new or old.")
    expect(preview).to_contain_text("Search orders by their items.")
    expect(hint(page, "missing-sibling")).to_contain_text("list_orders")
    expect(page.locator(".parameter mark")).to_have_text(["new", "old"])

    press(hint(page, "missing-return"), "Insert a line")
    expect(hint(page, "missing-return")).to_contain_text("still a placeholder")
    page.keyboard.type("each order's number and total")
    expect(hint(page, "missing-return")).to_have_count(0)

    press(hint(page, "missing-sibling"), "Point to it")
    expect(hint(page, "missing-sibling")).to_have_count(0)

    press(page, "Make enum: new, old")
    expect(preview).to_contain_text('enum ["new", "old"]')
    wait_until_saved(page)
    page.reload()
    expect(page.locator(".values")).to_have_text("new, old")
    expect(page.locator("#summary")).to_contain_text("No hints")

    page.get_by_role("link", name="Export", exact=True).click()
    exported = ListToolsResult.model_validate_json(download(page)).tools[0]
    assert exported.input_schema["properties"]["sort"]["enum"] == ["new", "old"]
    assert exported.description == (
        "Search orders by their items. Returns each order's number and total. "
        "To list a customer's orders, use list_orders instead."
    )


def test_the_sample_and_the_help_pages_open(page):
    page.goto("/")
    page.get_by_role("button", name="Open the sample").click()
    expect(hint(page, "should-be-enum")).to_be_visible()
    page.get_by_role("link", name="Guide").click()
    page.get_by_role("main").get_by_role("link", name="missing-return").click()
    expect(page.get_by_role("heading", name="Good")).to_be_visible()
    press(page, "RU: Русский")
    page.get_by_role("link", name="Как написать определение").click()
    expect(page.get_by_role("heading", name="Сообщения об ошибках")).to_be_visible()
