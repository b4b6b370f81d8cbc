import json

from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, hint, open_first, press
from tests.support.builders import tool

SAMPLE = json.dumps({"orders": [{"id": 7, "status": "on-the-quay", "total": 3.5}]})
LINE = "Returns a list of orders, each with its id, status and total."


def test_the_return_line_is_written_from_a_sample_that_is_not_kept(page):
    open_first(page, tool("list_orders", "List orders."))
    sent_to = []
    page.on("request", lambda request: "on-the-quay" in (request.post_data or "") and sent_to.append(request.url))
    press(hint(page, "missing-return"), "Write from a sample result")
    sample = page.locator("#sample")
    expect(sample).to_be_focused()
    sample.fill(SAMPLE[:-2])
    expect(page.locator("#sample-outcome")).to_contain_text("ends before the JSON is complete")
    expect(sample).to_have_value(SAMPLE[:-2])
    expect(page.get_by_role("button", name="Insert the line")).to_be_disabled()
    sample.fill(SAMPLE)
    expect(page.locator("#sample-line")).to_have_text(LINE)
    press(page, "Insert the line")
    expect(field(page, "description")).to_have_value(f"List orders. {LINE}")
    expect(hint(page, "missing-return")).to_have_count(0)
    expect(sample).to_have_value("")
    assert "on-the-quay" not in page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    assert {url.split("/")[-2] for url in sent_to} == {"return-line"}
    press(page, "Undo")
    expect(field(page, "description")).to_have_value("List orders.")


def test_the_line_takes_the_place_of_a_blank_one(page):
    open_first(page, tool("list_orders", "List orders."))
    press(hint(page, "missing-return"), "Insert a line")
    expect(hint(page, "missing-return")).to_contain_text("still a placeholder")
    press(hint(page, "missing-return"), "Write from a sample result")
    page.locator("#sample").fill(SAMPLE)
    expect(page.locator("#sample-line")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(field(page, "description")).to_have_value(f"List orders. {LINE}")
    assert exported_tools(page)[0]["description"] == f"List orders. {LINE}"
