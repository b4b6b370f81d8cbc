from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, hint, open_first, paste, press
from tests.support.builders import number, text, tool


def test_the_form_and_the_json_stay_in_step(page):
    open_first(page, tool(properties={"id": text("Id.", examples=["a"])}))
    press(page, "Add parameter")
    expect(field(page, "p1.name")).to_be_focused()
    page.keyboard.type("лимит")
    field(page, "p1.type").select_option("integer")
    expect(page.locator("[data-fields*=maximum]")).to_be_attached()
    page.locator("[data-expand]").nth(1).click()
    field(page, "p1.maximum").fill("50")
    field(page, "p1.required").check()
    press(page, "JSON")
    field(page, "schema").fill(field(page, "schema").input_value().replace("50", "60"))
    press(page, "Form")
    expect(page.locator(".values").last).to_have_text("Maximum 60")
    properties = {"id": text("Id.", examples=["a"]), "лимит": number(maximum=60)}
    assert exported_tools(page) == [tool(properties=properties, required=["лимит"])]


def test_a_fix_and_a_removal_can_be_undone(page):
    raw = tool(description="Get an order.", properties={"id": text("Id.")})
    open_first(page, raw)
    press(hint(page, "missing-return"), "Insert a line")
    expect(page.locator("#model-text")).to_contain_text("Returns ⟨")
    page.keyboard.press("Control+z")
    expect(field(page, "description")).to_have_value("Get an order.")
    press(page, "Remove parameter")
    expect(page.locator(".parameter")).to_have_count(0)
    press(page, "Undo")
    expect(page.locator(".parameter")).to_have_count(1)
    assert exported_tools(page) == [raw]


def test_underlines_line_up_after_emoji_and_crlf(page):
    open_first(page, tool(properties={"view": text("😀😀 Вид ответа.\r\nВарианты: short или full.")}))
    expect(page.locator(".parameter mark")).to_have_text(["short", "full"])


def test_hints_that_come_and_go_never_move_the_field(page):
    open_first(page, tool("list_orders", "List orders.", {"id": text("Id.")}), tool("search_orders"))
    typed_in = field(page, "p0.description")
    top = typed_in.bounding_box()["y"]
    for words, count in (("To search, use search_orders.", 0), ("Id.", 1)):
        typed_in.fill(words)
        expect(hint(page, "missing-sibling")).to_have_count(count)
        assert abs(typed_in.bounding_box()["y"] - top) < 1


def test_the_siblings_tab_marks_this_tool_and_its_nearest(page):
    open_first(page, tool("list_orders", "List orders. More."), tool("search_orders"), tool("ping", "Ping."))
    page.get_by_label("Among siblings").check()
    expect(page.locator(".siblings .this")).to_have_text("list_orders List orders.")
    expect(page.locator(".siblings .near b")).to_have_text(["search_orders"])


def test_tools_are_reordered_by_keyboard_and_by_dragging(page):
    paste(page, [tool("a"), tool("b"), tool("c")])
    grips = page.locator("td.grip button")
    with page.expect_response("**/move/"):
        grips.first.press("ArrowDown")
    with page.expect_response("**/move/"):
        grips.last.drag_to(grips.first)
    assert [raw["name"] for raw in exported_tools(page)] == ["c", "b", "a"]


def test_no_screen_overflows_a_phone(new_page):
    page = new_page(viewport={"width": 390, "height": 844})
    open_first(page, tool("get_" + "long" * 20, "word" * 80, {"a": text("word" * 80, default="word" * 40)}))
    catalog = page.url.partition("tools/")[0]
    for url in (page.url, catalog, f"{catalog}export/", f"{catalog}settings/", "/", "/help/"):
        page.goto(url)
        assert page.locator("html, .sheet").evaluate_all("all => all.every(each => each.scrollWidth <= 390)"), url
