from playwright.sync_api import expect

from tests.browser.steps import field, hint, open_first, paste, press, wait_until_saved
from tests.support.builders import tool

TOOLS = [
    tool("list_orders", "List a customer's orders. Returns each one's id and total."),
    tool("search_orders", "Searches orders by the words in their items. Returns each one's id and total."),
    tool("ping_shop", "Check that the shop is up. Returns true or false."),
]
LINE = "To search orders by the words in their items, use search_orders instead."


def test_a_pair_is_settled_in_the_editor_and_undone(page):
    open_first(page, *TOOLS)
    press(hint(page, "missing-sibling"), "Point to it")
    expect(field(page, "description")).to_have_value(f"{TOOLS[0]['description']} {LINE}")
    press(page.locator(".toast"), "Undo")
    expect(field(page, "description")).to_have_value(TOOLS[0]["description"])

    page.locator(".look-alikes > summary").click()
    press(page.locator(".look-alikes li", has_text="search_orders"), "Not confusable")
    expect(hint(page, "missing-sibling")).to_have_count(0)
    field(page, "name").fill("get_orders")
    wait_until_saved(page)
    expect(hint(page, "missing-sibling")).to_have_count(0)

    page.locator(".sidebar").get_by_role("link", name="search_orders").click()
    expect(field(page, "name")).to_have_value("search_orders")
    expect(hint(page, "missing-sibling")).to_have_count(0)
    page.locator(".look-alikes > summary").click()
    press(page.locator(".look-alikes li", has_text="get_orders"), "Undo")
    expect(page.locator("#look-alike-names")).to_contain_text("get_orders")


def test_a_pair_is_settled_from_the_list(page):
    paste(page, TOOLS)
    page.goto(page.url + "overlap/")
    card = page.locator(".tool-pair").first
    expect(card).to_contain_text(LINE)
    press(card, "Point to each other")
    expect(card).to_contain_text("They point to each other")
    press(card, "Undo")
    press(card, "Not confusable")
    expect(card.get_by_role("button", name="Undo")).to_be_focused()
    page.reload()
    expect(page.get_by_role("heading", name="No pairs to settle")).to_be_visible()
