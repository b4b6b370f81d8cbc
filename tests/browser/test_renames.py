from playwright.sync_api import expect

from tests.browser.steps import field, open_first, press, wait_until_saved
from tests.support.builders import text, tool


def test_an_offer_lasts_until_it_is_taken_or_declined(page):
    own = tool(description="Get an order by order_id.", properties={"order_id": text("Which.")})
    open_first(page, own, tool("list_shops", "List shops. For one order use get_order with order_id."))
    offers = page.locator("#rename-offers a")
    field(page, "name").fill("read_order")
    field(page, "p0.name").fill("order_no")
    expect(offers).to_have_text(["Update 1 mention", "Update 2 mentions"])
    press(page, "Add parameter")
    wait_until_saved(page)
    page.locator(".sidebar").get_by_role("link", name="list_shops").click()
    expect(offers).to_have_count(0)
    page.go_back()
    expect(offers).to_have_count(2)
    page.get_by_role("button", name="Leave as is").first.click()
    expect(offers).to_have_text(["Update 2 mentions"])
    page.reload()
    offers.click()
    expect(page.locator("ins")).to_have_count(2)
    press(page, "Apply")
    expect(field(page, "description")).to_have_value("Get an order by order_no.")
    expect(offers).to_have_count(0)
