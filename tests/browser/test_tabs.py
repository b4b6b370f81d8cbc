from playwright.sync_api import expect

from tests.browser.steps import field, open_first, paste, press, wait_until_saved
from tests.support.builders import tool


def test_the_hints_count_follows_a_change_of_rule_settings(page):
    paste(page, [tool(description="")])
    page.goto(page.url + "rules/")
    expect(page.locator("#hints-waiting .badge")).to_be_visible()
    page.get_by_label("description-missing").select_option("info")
    expect(page.locator("#hints-waiting .badge")).to_have_count(0)


def test_the_export_tab_explains_its_count_while_it_has_one(page):
    open_first(page, tool())
    catalog_url = page.url.partition("tools/")[0]
    page.goto(catalog_url + "export/")
    expect(page.locator("#unshipped")).to_be_hidden()
    page.go_back()
    field(page, "description").fill("Find a customer's orders.")
    wait_until_saved(page)
    page.goto(catalog_url + "export/")
    expect(page.locator("#export-waiting")).to_have_text("1 to ship")
    page.locator("#unshipped").get_by_role("link").click()
    expect(page.get_by_role("heading", name="Changes to ship")).to_be_visible()


def test_the_five_tabs_fit_a_phone_in_russian(page):
    paste(page, [tool(description="")])
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator(".languages button").click()
    expect(page.locator(".tabs")).to_contain_text("Инструменты")
    boxes = [link.bounding_box() for link in page.locator(".tabs a").all()]
    assert len(boxes) == 5 and len({box["y"] for box in boxes}) == 1
    assert boxes[-1]["x"] + boxes[-1]["width"] <= 390


def test_duplicate_a_catalog_and_download_its_manifest(page):
    paste(page, [tool()])
    page.get_by_role("link", name="Settings").click()
    press(page, "Duplicate catalog")
    expect(page.locator("h1")).to_contain_text("(copy)")
    with page.expect_download() as started:
        page.get_by_role("link", name="Manifest").click()
    assert started.value.suggested_filename.endswith("-draft-mcp.json")


def test_downloading_a_release_leaves_no_progress_bar_running(page):
    paste(page, [tool()])
    page.get_by_role("link", name="Review").click()
    page.locator("#release button").click()
    page.locator("summary", has_text="Download").click()
    with page.expect_download():
        page.get_by_role("link", name="OpenAI Chat").click()
    expect(page.locator("#busy")).to_have_attribute("hidden", "")
