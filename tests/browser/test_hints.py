import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, hint, open_first, paste, press, wait_until_saved
from tests.support.builders import number, text, tool

TERSE = tool(description="Get an order by its number.", properties={"number": text("As printed on the receipt.")})


def dismiss(page, rule, reason):
    press(hint(page, rule), "Dismiss")
    page.get_by_label("Reason").fill(reason)
    page.keyboard.press("Enter")
    expect(hint(page, rule)).to_be_hidden()


def test_a_dismissal_can_be_undone_and_lasts_until_the_text_changes(page):
    open_first(page, TERSE)
    dismiss(page, "missing-return", "Obvious")
    press(page, "Undo")
    expect(hint(page, "missing-return")).to_be_visible()

    dismiss(page, "missing-return", "Obvious")
    wait_until_saved(page)
    page.reload()
    expect(page.locator("#summary")).to_contain_text("No hints")
    page.get_by_label("Show info hints").check()
    expect(hint(page, "missing-return")).to_contain_text("Dismissed: Obvious")
    field(page, "description").fill("Get an order by its code.")
    expect(page.locator("#summary")).to_contain_text("1 hint")


def test_the_exported_config_makes_lint_agree(page, run, saved):
    tools = [TERSE, tool("list_shops", "List the shops in a town. Be careful.")]
    open_first(page, *tools)
    dismiss(page, "missing-return", 'Says "enough"')
    page.goto(page.url.partition("tools/")[0] + "rules/")
    page.get_by_label("discouraging-warning").select_option("off")
    expect(page.get_by_text("Saved")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("link", name="toolbrief.toml").click()
    saved(Path(started.value.path()).read_text(), "toolbrief.toml")
    page.locator(".tabs").get_by_role("link", name="Hints").click()
    expect(page.locator(".findings a")).to_have_text(["list_shops"])
    found = json.loads(run("lint", saved(tools), "--format", "json")[1])["findings"]
    assert [(f["tool"], f["rule"]) for f in found] == [("list_shops", "missing-return")]


def test_renaming_updates_every_mention(page):
    own = tool(description="Get an order. Set `limit` to limit its lines.", properties={"limit": number("Lines.")})
    open_first(page, own, tool("list_shops", "List shops. For one order use get_order, not get_order_log."))
    field(page, "p0.name").fill("lines")
    page.get_by_role("link", name="Update 1 mention").click()
    press(page, "Apply")
    expect(field(page, "description")).to_have_value("Get an order. Set `lines` to limit its lines.")

    field(page, "name").fill("read_order")
    page.get_by_role("link", name="Update 1 mention").click()
    expect(page.locator("ins")).to_have_text("read_order")
    press(page, "Apply")
    assert exported_tools(page)[1]["description"] == "List shops. For one order use read_order, not get_order_log."


def test_apply_to_all_shows_the_diff_first_and_can_be_undone(page):
    tools = [tool(name, properties={"sort": text("Order: new or old.")}) for name in ("get_order", "get_shop")]
    paste(page, tools)
    page.locator(".tabs").get_by_role("link", name="Hints").click()
    page.locator("summary", has_text="should-be-enum").click()
    page.get_by_role("link", name="Apply to all (2)").click()
    expect(page.locator("ins")).to_have_text(["new", "old"] * 2)
    page.get_by_label("get_order").check()
    press(page, "Apply")
    expect(page.locator("#should-be-enum .findings a")).to_have_text(["get_shop"])
    press(page, "Undo")
    assert exported_tools(page) == tools


def test_next_hint_goes_to_the_empty_text_and_one_page_describes_it_everywhere(page):
    paste(
        page,
        [tool(f"get_{noun}", f"Get a {noun}. Returns its id and day.", {"ref": text()}) for noun in ("cart", "shop")],
    )
    page.keyboard.press("F8")
    expect(field(page, "p0.description")).to_be_focused()
    page.keyboard.press("F8")
    expect(field(page, "name")).to_have_value("get_shop")
    page.get_by_role("link", name="Describe them on one page").click()
    page.get_by_label("ref string").fill("The code on the receipt.")
    press(page, "Save")
    expect(page.get_by_role("link", name="Go on to Export")).to_be_visible()
    described = [raw["inputSchema"]["properties"]["ref"] for raw in exported_tools(page)]
    assert described == [text("The code on the receipt.")] * 2


def test_one_key_walks_through_every_hint(page):
    paste(page, [tool(description="Get an order by number. Be careful."), tool("get_shop"), tool("get_cart", "")])
    for rule in ("discouraging-warning", "missing-return", "description-missing", "discouraging-warning"):
        page.keyboard.press("F8")
        expect(hint(page, rule).locator(".locate")).to_be_focused()
