from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, open_first, press, wait_until_saved
from tests.support.builders import tool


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
    expect(page.locator("#conflict label")).to_contain_text(["My", "Their"])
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


def hold(page, address):
    """Keeps back the next request to the address; gives a function that waits for it, and one that lets it go."""
    held = []
    page.route(address, lambda route: held.append(route), times=1)

    def arrived():
        while not held:
            page.wait_for_timeout(10)

    return arrived, lambda: held[0].continue_()


def test_typing_while_another_tool_opens_lands_in_the_new_one(page):
    open_first(page, tool("get_one", "One."), tool("get_two", "Two."))
    arrived, let_go = hold(page, "**/tools/*/?as=*")
    field(page, "description").focus()
    page.locator("#tool-list").get_by_text("get_two").evaluate("(name) => name.click()")
    arrived()
    page.keyboard.type(" For twoo")
    page.keyboard.press("Backspace")
    let_go()
    expect(field(page, "name")).to_have_value("get_two")
    assert [each["description"] for each in exported_tools(page)] == ["One.", "Two. For two"]


def test_f8_pressed_while_another_tool_opens_goes_on_from_that_tool(page):
    open_first(page, tool("first fault", "One."), tool("second fault", "Two."), tool(), tool("last fault", "Three."))
    arrived, let_go = hold(page, "**/tools/*/?as=*")
    page.locator("#tool-list").get_by_text("get_order").click()
    arrived()
    page.keyboard.press("F8")
    let_go()
    expect(field(page, "name")).to_have_value("last fault")


def test_back_and_forward_at_once_end_on_the_tool_that_the_address_names(page):
    open_first(page, tool("get_one"), tool("get_two"))
    page.locator("#tool-list").get_by_text("get_two").click()
    expect(field(page, "name")).to_have_value("get_two")
    arrived, let_go = hold(page, "**/tools/*/?as=*")
    page.go_back()
    arrived()
    page.go_forward()
    with page.expect_response(page.url + "?as=*"):
        let_go()
    expect(field(page, "name")).to_have_value("get_two")


def test_a_tab_that_recovers_anothers_draft_is_not_then_saved_over(page):
    open_first(page, tool())
    page.route("**/save/", lambda route: route.abort())
    field(page, "title").fill("First tab")
    second = page.context.new_page()
    second.goto(page.url)
    expect(field(second, "title")).to_have_value("First tab")
    wait_until_saved(second)
    field(second, "description").fill("Second tab.")
    wait_until_saved(second)
    page.unroute("**/save/")
    expect(field(page, "description")).to_have_value("Second tab.")


def test_a_key_pressed_while_a_choice_is_saved_does_not_undo_it(page, new_page):
    open_first(page, tool())
    (other := new_page()).goto(page.url)
    field(other, "title").fill("Their title")
    wait_until_saved(other)
    field(page, "title").fill("My title")
    page.locator("#conflict [value=theirs]").check()
    arrived, let_go = hold(page, "**/save/")
    press(page, "Save the chosen")
    arrived()
    page.keyboard.type("x")
    let_go()
    expect(field(page, "title")).to_have_value("Their title")


def test_details_that_only_the_other_person_changed_are_merged(page, new_page):
    open_first(page, tool())
    page.goto(page.url.partition("tools/")[0] + "settings/")
    field(page, "instructions").fill("Mine, earlier.")
    wait_until_saved(page)
    (other := new_page()).goto(page.url)
    field(other, "instructions").fill("Theirs, later.")
    wait_until_saved(other)
    field(page, "name").fill("Renamed")
    expect(field(page, "instructions")).to_have_value("Theirs, later.")
    wait_until_saved(page)
    page.reload()
    expect(field(page, "name")).to_have_value("Renamed")


def test_a_refused_request_stays_in_its_field(page):
    open_first(page, tool())
    page.get_by_label("A request for this tool").fill("   ")
    press(page, "Add")
    expect(page.locator("#toasts")).to_contain_text("needs its text")
    expect(page.get_by_label("A request for this tool")).to_have_value("   ")
