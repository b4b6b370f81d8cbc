from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, open_first, press, wait_until_saved
from tests.builders import tool


def test_half_written_json_survives_a_reload(page):
    open_first(page, tool())
    press(page, "JSON")
    field(page, "schema").fill('{\n  "type": "object",\n  "prop')
    expect(page.locator("#slot-schema")).to_contain_text("Line 3, column 3")
    wait_until_saved(page)
    page.reload()
    expect(field(page, "schema")).to_have_value('{\n  "type": "object",\n  "prop')


def test_leaving_at_once_saves_first(page):
    open_first(page, tool())
    field(page, "title").fill("Заказ")
    assert exported_tools(page)[0]["title"] == "Заказ"


def test_text_outlives_the_server_and_is_saved_when_it_returns(page, server):
    open_first(page, tool())
    server.stop()
    field(page, "description").fill("Typed while the server was down.")
    expect(page.locator("#save-problem")).to_contain_text("cannot be reached")
    server.start()
    wait_until_saved(page)
    assert exported_tools(page)[0]["description"] == "Typed while the server was down."


def test_unsaved_text_outlives_the_page(page):
    open_first(page, tool())
    page.route("**/save/", lambda route: route.abort())
    field(page, "description").fill("Never reached the server.")
    page.reload()
    expect(field(page, "description")).to_have_value("Never reached the server.")
    page.unroute("**/save/")
    wait_until_saved(page)
    assert exported_tools(page)[0]["description"] == "Never reached the server."


def test_typing_during_a_slow_action_is_kept(page):
    open_first(page, tool())
    held = []
    page.route("**/act/", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/act/"):
        press(page, "Add parameter")
    field(page, "title").fill("Typed meanwhile")
    held[0].continue_()
    expect(page.locator(".parameter")).to_have_count(1)
    expect(field(page, "title")).to_have_value("Typed meanwhile")


def test_a_save_over_newer_work_shows_both_and_keeps_the_chosen(page, new_page):
    open_first(page, tool())
    other = new_page()
    other.goto(page.url)
    field(other, "description").fill("Their words.")
    field(other, "title").fill("Their title")
    wait_until_saved(other)

    field(page, "description").fill("My words.")
    expect(page.locator("#conflict pre")).to_contain_text(["My words.", "Their words."])
    press(page, "Save the chosen")
    expect(field(page, "title")).to_have_value("Their title")
    expect(field(page, "description")).to_have_value("My words.")


def test_a_catalogs_details_save_themselves(page):
    open_first(page, tool())
    page.goto(page.url.partition("tools/")[0] + "settings/")
    field(page, "name").fill("Магазин")
    wait_until_saved(page)
    page.goto("/")
    expect(page.get_by_role("link", name="Магазин")).to_be_visible()


def test_text_typed_before_the_scripts_arrive_is_checked_and_saved(page):
    open_first(page, tool())
    held = []
    page.route("**/js/editor*.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    field(page, "description").fill("Typed early.")
    expect(page.locator("#model-text")).not_to_contain_text("Typed early.")
    held[0].continue_()
    expect(page.locator("#model-text")).to_contain_text("Typed early.")
    assert exported_tools(page)[0]["description"] == "Typed early."
