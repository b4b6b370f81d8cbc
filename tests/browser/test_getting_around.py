import json

from playwright.sync_api import expect

from tests.browser.steps import field, hint, open_first, paste, press, wait_until_saved
from tests.support.builders import text, tool


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("(target) => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def jump(page, words):
    page.keyboard.press("Control+k")
    page.keyboard.type(words)
    page.keyboard.press("Enter")


def test_the_main_job_by_keyboard_alone(page):
    keys = page.keyboard
    page.goto("/")
    tab_to(page, field(page, "text"))
    keys.insert_text(
        json.dumps([tool("search_parcels", "Find parcels by their recipient.", {"sort": text("Order: new or old.")})])
    )
    keys.press("Control+Enter")
    page.wait_for_url("**/catalogs/*/")

    keys.press("F8")
    expect(hint(page, "missing-return").locator("[data-locate]")).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    expect(hint(page, "missing-return")).to_contain_text("still a placeholder")
    keys.type("each parcel's code and weight")
    expect(hint(page, "missing-return")).to_have_count(0)
    for key in ("F8", "Tab", "Enter"):
        keys.press(key)
    expect(page.locator("#summary")).to_contain_text("No hints")

    jump(page, "review")
    page.wait_for_url("**/review/")
    tab_to(page, page.locator("#release-button"))
    keys.press("Enter")
    page.wait_for_url("**/releases/")
    jump(page, "export")
    page.wait_for_url("**/export/")
    tab_to(page, page.get_by_role("link", name="Download"))
    with page.expect_download() as started:
        keys.press("Enter")
    (exported,) = json.loads(started.value.path().read_bytes())["tools"]
    assert exported["description"] == "Find parcels by their recipient. Returns each parcel's code and weight."
    assert exported["inputSchema"]["properties"]["sort"]["enum"] == ["new", "old"]


def test_jumping_to_another_catalog_or_an_action_saves_first(page):
    paste(page, [tool("weigh_letter")])
    open_first(page, tool())
    first = page.url
    field(page, "title").fill("Before the jump")
    jump(page, "weigh")
    expect(field(page, "name")).to_have_value("weigh_letter")
    page.goto(first)
    expect(field(page, "title")).to_have_value("Before the jump")
    field(page, "title").fill("Before the action")
    jump(page, "new tool")
    expect(field(page, "name")).to_have_value("")
    page.goto(first)
    expect(field(page, "title")).to_have_value("Before the action")


def test_tools_open_in_place_each_keeping_its_own_text(page):
    open_first(page, tool("get_one"), tool("get_two"))
    expect(page.locator("#tool-list .dot[class='dot']")).to_have_count(0)
    page.evaluate("window.stayed = true")
    field(page, "title").fill("One")
    page.locator("#tool-list").get_by_text("get_two").click()
    expect(field(page, "name")).to_have_value("get_two")
    field(page, "title").fill("Two")
    page.go_back()
    expect(field(page, "title")).to_have_value("One")
    page.go_forward()
    expect(field(page, "title")).to_have_value("Two")
    assert page.evaluate("window.stayed")
    page.reload()
    expect(field(page, "title")).to_have_value("Two")


def test_offline_the_open_tool_stays_and_the_preview_says_it_is_behind(page):
    open_first(page, tool("get_one"), tool("get_two"))
    page.context.set_offline(True)
    field(page, "description").fill("Typed offline.")
    page.locator("#tool-list").get_by_text("get_two").click()
    expect(page.locator("#toasts")).to_contain_text("not saved yet")
    expect(page.locator("#behind")).to_be_visible()
    page.context.set_offline(False)
    wait_until_saved(page)
    expect(page.locator("#model-text")).to_contain_text("Typed offline.")


def test_the_language_switch_keeps_the_page_and_its_text(page):
    open_first(page, tool())
    field(page, "title").fill("Typed in English")
    press(page, "RU: Русский")
    expect(page.locator("#save-state")).to_have_text("Сохранено")
    expect(field(page, "title")).to_have_value("Typed in English")


def test_a_file_past_the_limit_is_refused_before_it_is_sent(page, tmp_path):
    with (tmp_path / "large.json").open("wb") as file:
        file.truncate(20 * 1024 * 1024 + 1)
    page.goto("/")
    page.context.set_offline(True)
    field(page, "file").set_input_files(tmp_path / "large.json")
    expect(page.locator("#paste-answer")).to_contain_text("limit of 20 MB")


def test_going_back_a_hint_does_not_turn_the_button_round(page):
    open_first(page, *(tool(f"get_{noun}", f"Get the nearest {noun}.") for noun in ("city", "bank", "ship")))
    page.locator("#tool-list").get_by_text("get_bank").click()
    expect(field(page, "name")).to_have_value("get_bank")
    page.locator("#add-parameter").focus()
    page.keyboard.press("Shift+F8")
    expect(page.locator("[data-locate]")).to_be_focused()
    page.locator("#next-hint").click()
    expect(field(page, "name")).to_have_value("get_ship")
