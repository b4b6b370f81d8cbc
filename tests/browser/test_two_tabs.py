import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, open_first, press, wait_until_saved
from tests.support.builders import text, tool


@pytest.fixture
def other(page, new_page):
    """A second tab on the same tool."""
    open_first(page, tool(properties={"a": text("First."), "b": text("Second.")}))
    other = new_page()
    other.goto(page.url)
    return other


def write(page, name, words):
    page.locator(f'[id="f-{name}"]').fill(words)
    wait_until_saved(page)


def test_edits_to_different_parameters_are_both_kept_and_shown(page, other):
    press(other, "JSON")
    properties = {"new": text("New."), "a": text("Theirs."), "b": text("Second.")}
    write(other, "schema", json.dumps({"type": "object", "properties": properties}))
    write(page, "p1.description", "Mine")
    expect(field(page, "p1.description")).to_have_value("Theirs.")
    page.keyboard.type(" too.")
    assert exported_tools(page)[0]["inputSchema"]["properties"] == properties | {"b": text("Mine too.")}


def test_only_the_value_that_both_changed_is_a_choice(page, other):
    field(other, "p0.description").fill("Their first.")
    write(other, "p1.description", "Their second.")
    field(page, "p1.description").fill("My second.")
    expect(page.locator("#conflict legend")).to_have_text(["Parameter b › Description"])
    press(page, "Save the chosen")
    expect(field(page, "p0.description")).to_have_value("Their first.")
    expect(field(page, "p1.description")).to_have_value("My second.")
    expect(field(page, "p1.description")).to_be_focused()


def test_pressing_json_in_a_stale_tab_is_no_conflict(page, other):
    write(other, "p0.description", "Theirs.")
    press(page, "JSON")
    expect(page.locator(".json:has(#f-schema)")).to_contain_text("Theirs.")
    wait_until_saved(page)


@pytest.mark.parametrize(("button", "name"), [("JSON", "schema"), ("Whole tool", "tool")])
def test_finishing_half_written_json_keeps_a_bulk_fix(page, button, name):
    open_first(page, tool(properties={"a": text("First.")}, required=["a", "a"]))
    address = page.url
    press(page, button)
    valid = page.locator(f"#f-{name}").input_value()
    write(page, name, valid + "x")
    page.goto(address.partition("tools/")[0] + "hints/")
    page.locator("a[href*='/fix/']").first.click()
    page.locator("main .button.primary").first.click()
    expect(page.locator("#toasts .toast")).to_be_visible()
    page.goto(address)
    expect(page.locator(".missed")).to_be_visible()
    write(page, name, valid.replace("First.", "Edited."))
    expect(page.locator(".missed")).to_be_hidden()
    schema = exported_tools(page)[0]["inputSchema"]
    assert (schema["required"], schema["properties"]) == (["a"], {"a": text("Edited.")})


def test_the_whole_tool_is_edited_as_json(page, other):
    press(page, "Whole tool")
    expect(field(page, "description")).to_be_hidden()
    write(other, "title", "Their title")
    write(page, "tool", page.locator("#f-tool").input_value().replace("get_order", "get order"))
    expect(page.locator("#slot-tool .hint").first).to_be_visible()
    expect(page.locator(".json:has(#f-tool) mark").first).to_be_visible()
    press(page, "Form")
    expect(field(page, "name")).to_have_value("get order")
    expect(field(page, "title")).to_have_value("Their title")


@pytest.mark.parametrize("is_typing", [True, False])
def test_a_tool_deleted_in_another_tab_says_so(page, other, is_typing):
    other.get_by_label("More actions for this tool").click()
    press(other, "Delete")
    expect(other.locator("#toasts")).to_contain_text("Deleted")
    if is_typing:
        field(page, "title").fill("Kept")
    else:
        page.evaluate("window.dispatchEvent(new Event('focus'))")
    expect(page.locator("#save-state")).to_have_text("Deleted")
    press(page, "Restore")
    wait_until_saved(page)
    expect(field(page, "title")).to_have_value("Kept" if is_typing else "")


def test_half_written_json_in_an_open_tab_keeps_both_tabs_edits(page, other):
    press(page, "JSON")
    wait_until_saved(page)
    edited = field(page, "schema").input_value().replace("Second.", "Mine.")
    write(other, "p0.description", "Theirs.")
    field(page, "schema").fill(edited)
    write(page, "schema", edited + "x")
    page.keyboard.press("Backspace")
    assert exported_tools(page)[0]["inputSchema"]["properties"] == {"a": text("Theirs."), "b": text("Mine.")}
