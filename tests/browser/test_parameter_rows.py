from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, open_first, press, wait_until_saved
from tests.support.builders import number, text, tool


def test_a_change_of_type_says_what_it_dropped_and_can_be_undone(page):
    raw = tool(properties={"floor": text("Floor.", enum=["1", "top"], maxLength=3)})
    open_first(page, raw)
    field(page, "p0.type").select_option("integer")
    expect(page.get_by_text('Dropped what no longer fits: enum "top"; maxLength 3.')).to_be_visible()
    press(page, "Undo")
    expect(field(page, "p0.type")).to_have_value("string")
    assert exported_tools(page) == [raw]


def test_a_row_opens_from_the_keyboard_and_sums_up_its_values(page):
    open_first(page, tool(properties={"sort": {"type": ["string", "null"], "description": "Order.", "title": "Sort"}}))
    expect(page.get_by_text("Kept in JSON")).to_be_hidden()
    page.locator("#open-p0").press("Enter")
    field(page, "p0.enum").fill("['new', 'old']")
    page.locator("#open-p0").press("Enter")
    expect(page.locator(".values")).to_have_text("new, old, null · May be null")
    expect(page.locator("#open-p0")).to_be_focused()


def test_the_summary_of_values_is_clear_of_the_descriptions_focus_ring(page):
    open_first(page, tool(properties={"sort": text("Order.", enum=["new", "old"])}))
    field(page, "p0.description").focus()
    description, summary = (page.locator(f".parameter-head > {part}").bounding_box() for part in (".about", ".values"))
    assert summary["y"] > description["y"] + description["height"]


def test_a_check_posts_only_the_rows_that_were_touched(page):
    open_first(page, tool(properties={"a": text("One."), "b": text("Two.")}, required=["a", "b"]))
    with page.expect_request("**/check/") as sent:
        field(page, "p1.required").uncheck()
    assert "p0." not in sent.value.post_data
    expect(page.locator("#model-text")).not_to_contain_text("b: string, required")
    expect(page.locator("#model-text")).to_contain_text("a: string, required")


def test_unusable_text_comes_back_in_an_open_row(page):
    open_first(page, tool(properties={"limit": number("Most.")}))
    page.locator("#open-p0").click()
    for typed in ("50", "50x"):
        field(page, "p0.maximum").fill(typed)
        wait_until_saved(page)
    page.reload()
    expect(field(page, "p0.maximum")).to_be_visible()
    expect(field(page, "p0.maximum")).to_have_value("50x")
    assert exported_tools(page) == [tool(properties={"limit": number("Most.", maximum=50)})]
