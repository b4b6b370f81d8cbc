from playwright.sync_api import expect

from tests.browser.steps import open_first, press
from tests.support.builders import tool

PRESS_TWICE = "(button) => { button.click(); setTimeout(() => button.click(), 1); }"


def catalog_count(page):
    return len(page.request.get("/api/v1/catalogs").json()["catalogs"])


def test_start_blank_makes_one_catalog_a_press_and_works_after_back(page):
    page.goto("/")
    before = catalog_count(page)
    button = page.get_by_role("button", name="Start blank")
    button.dblclick(delay=5)
    page.wait_for_url("**/catalogs/**")
    page.go_back()
    button.evaluate(PRESS_TWICE)
    page.wait_for_url("**/catalogs/**")
    assert catalog_count(page) == before + 2


def test_an_import_is_sent_once_and_can_be_tried_again_after_an_error(page):
    page.goto("/")
    before = catalog_count(page)
    page.get_by_label("Tools to import").fill('[{"name": "get_order", "inputSchema": {}}]')
    page.route("**/import/", lambda route: route.abort(), times=1)
    press(page, "Import")
    expect(page.locator("#toasts")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Import", exact=True).evaluate(PRESS_TWICE)
    page.wait_for_url("**/catalogs/*/")
    assert catalog_count(page) == before + 1


def test_a_double_click_in_the_editor_acts_once(page):
    open_first(page, tool())
    page.get_by_role("button", name="Add parameter").dblclick()
    expect(page.locator(".parameter")).to_have_count(1)
    press(page, "JSON")
    expect(page.locator("#f-schema")).to_be_visible()
    assert page.locator("#f-schema").input_value().count("new_parameter") == 1
