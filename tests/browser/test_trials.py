from playwright.sync_api import expect

from tests.browser.steps import download, exported_tools, field, hint, open_first, paste, press, wait_until_saved
from tests.support.builders import text, tool


def test_a_wrong_choice_is_seen_and_mended(page):
    paste(page, [tool("get_parcel", "Get a shipment."), tool("get_depot", "Get a package depot.")])
    page.get_by_role("link", name="Trials").click()
    expect(page.get_by_text("No model is set up")).to_be_visible()
    page.get_by_role("link", name="Add requests").click()
    page.get_by_label("Requests to add").fill("Track my package | get_parcel")
    press(page, "Add")
    page.get_by_label("1: expected get_parcel, chose get_depot").click()
    expect(page.locator(".versions .diff mark")).to_have_text(["shipment", "package depot"])
    page.get_by_role("link", name="Point it to get_depot").click()

    ranks = page.locator("#request-ranks")
    expect(ranks).to_contain_text("First: get_depot")
    field(page, "description").fill("Track a package.")
    expect(ranks).to_contain_text("Won: rank 1")
    press(page.locator("#tool-notices"), "Point to it")
    expect(page.locator("#model-text")).to_contain_text("use get_depot instead")
    page.get_by_label("A request for this tool").fill("Find the parcel")
    press(page, "Add")
    expect(ranks.locator("li")).to_have_count(2)
    page.get_by_label("A request for this tool").fill("Track my package")
    press(page, "Add")
    expect(page.locator("#toasts")).to_contain_text("has that request already")
    page.get_by_role("link", name="ranked by keyword search").click()
    expect(page.get_by_role("heading", name="first for 2 of 2")).to_be_visible()


def test_a_removed_request_is_undone(page):
    paste(page, [tool("get_parcel", "Get a shipment.")])
    page.get_by_role("link", name="Trials").click()
    page.get_by_role("link", name="Add requests").click()
    requests_url = page.url
    page.get_by_label("Requests to add").fill('Hi, where is it? | get_parcel | {"id": 7}')
    press(page, "Add")
    expect(page.locator("#toasts")).to_contain_text("Read 1 request")
    page.goto(requests_url)
    press(page, "Remove")
    expect(page.get_by_role("heading", name="0 sample requests")).to_be_visible()
    press(page.locator("#toasts"), "Undo")
    expect(page.get_by_role("main")).to_contain_text("get_parcel, with expected arguments")


def test_an_error_message_is_written_and_stays_out_of_the_manifest(page):
    open_first(page, tool())
    expect(field(page, "errors.0")).to_be_hidden()
    page.get_by_text("Error messages").click()
    field(page, "errors.0").fill("KeyError: 'order'")
    press(hint(page, "error-is-raw"), "Replace it with an outline to fill in")
    expect(hint(page, "error-without-advice")).to_contain_text("placeholder")
    field(page, "errors.0").fill("No such order. Try a number from the receipt.")
    press(hint(page, "error-without-word"), "Start with “Error”")
    expect(page.locator("#summary")).to_contain_text("No hints")
    expect(page.locator("#model-text")).not_to_contain_text("receipt")
    wait_until_saved(page)
    page.reload()
    expect(field(page, "errors.0")).to_be_visible()
    assert exported_tools(page) == [tool()]
    page.get_by_role("link", name="Markdown").click()
    assert "- Error: No such order." in download(page)
    page.get_by_role("link", name="Export", exact=True).click()
    page.get_by_role("link", name="Source code").click()
    expect(page.get_by_role("main")).to_contain_text("Error: No such order.")


def test_a_call_is_tried_and_becomes_the_example(page):
    open_first(page, tool(properties={"mode": text("How.", enum=["read", "write"])}, required=["mode"]))
    page.get_by_text("Try a call").click()
    for arguments, outcome in (('{"mode": "reed"}', 'Did you mean "read"?'), ('{"mode": "write"}', "Accepted")):
        field(page, "call").fill(arguments)
        press(page, "Check the call")
        expect(page.locator("#call-outcome")).to_contain_text(outcome)
    field(page, "call").fill('{"mode": "read"}')
    expect(page.locator("#call-outcome")).to_be_empty()
    field(page, "call").fill('{"mode": "write"}')
    press(page, "Check the call")
    press(page, "Use as the example")
    expect(page.locator("#model-text")).to_contain_text('status. Example: {"mode": "write"}')
