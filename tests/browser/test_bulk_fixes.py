from playwright.sync_api import expect

from tests.browser.steps import exported_tools, hint, open_first, paste, press
from tests.support.builders import text, tool

DOCSTRING = "Get an order. TODO: move to the new shop.\n\n    Args:\n        code: The code on the receipt.\n    "


def open_rule(page, rule):
    page.locator(".tabs").get_by_role("link", name="Hints").click()
    page.locator("summary", has_text=rule).click()
    return page.locator(f"#{rule}")


def test_docstrings_are_tidied_without_the_rules_other_fixes(page):
    tools = [tool(name, DOCSTRING, {"code": text()}) for name in ("get_order", "get_shop")]
    paste(page, tools)
    open_rule(page, "developer-text").get_by_role("link", name="Move the arguments").click()
    expect(page.get_by_text("Saved on every turn")).to_be_visible()
    press(page, "Apply")
    expect(page.locator("#developer-text .findings li")).to_contain_text(["TODO"] * 2)
    expect(page.locator("#developer-text .findings li")).to_have_count(2)
    press(page, "Undo")
    assert exported_tools(page) == tools


def test_a_fix_shows_the_tokens_that_it_saves(page):
    open_first(page, tool(properties={"order_id": text("On the receipt.", title="Order Id")}))
    page.get_by_label("Show info hints").check()
    hint(page, "generated-title").get_by_role("button", name="−4 tokens").click()
    expect(hint(page, "generated-title")).to_have_count(0)


def test_a_fix_that_can_refuse_a_call_waits_to_be_ticked(page):
    tools = [tool(name, properties={"sort": text("Order: new or old.")}) for name in ("get_order", "get_shop")]
    paste(page, tools)
    open_rule(page, "should-be-enum").get_by_role("link", name="Apply to all").click()
    expect(page.locator(".badge.breaking")).to_have_count(2)
    expect(page.locator("blockquote")).to_have_text(["Order: new or old."] * 2)
    expect(page.locator("[name=step]:checked")).to_have_count(0)
    press(page, "Apply")
    assert exported_tools(page) == tools
