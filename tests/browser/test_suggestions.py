import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import exported_tools, field, open_first, paste, press
from tests.support.builders import tool
from tests.support.provider import provider
from tests.support.server import Server

TOOLS = [tool("get_parcel", "Get a parcel."), tool("list_depots", "List depots. Returns their names and towns.")]
ADDED = "Returns its weight, status and ⟨other fields⟩."


def answer_to(question):
    if "Take your time" in question:
        return "hang"
    if "Say nothing useful" in question:
        return "I would rather not."
    version = re.search(r'"get_parcel", version (\w+)', question)[1]
    edit = {"tool": "get_parcel", "pointer": "/description", "version": version, "add": ADDED, "reason": "Says more."}
    answer = {
        "edits": [edit, edit | {"tool": "get_nothing"}],
        "pairs": [{"tool": "get_parcel", "sibling": "list_depots", "reason": "Both tell of a place."}],
        "requests": [{"request": "Where is my parcel?", "expect": "get_parcel"}, {"request": "Hi", "expect": None}],
    }
    return f"Here you are:\n```json\n{json.dumps(answer)}\n```\nAnything else?"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with (
        provider(answer_to) as (environment, _),
        Server(tmp_path_factory.mktemp("server"), TOOLBRIEF_MODELS="openai:m", **environment) as server,
    ):
        yield server


def ask_about(page, tools):
    paste(page, tools)
    page.locator(".tabs").get_by_role("link", name="Hints").click()
    page.get_by_role("link", name="Suggestions").click()
    expect(page.locator(".asking")).to_contain_text("the endpoint in OPENAI_BASE_URL")
    press(page, "Ask")


def test_a_question_is_copied_and_its_answer_pasted(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    open_first(page, *reversed(TOOLS))
    page.locator(".sidebar").get_by_role("link", name="get_parcel").click()
    expect(field(page, "name")).to_have_value("get_parcel")
    field(page, "description").fill("Get one parcel.")
    page.get_by_role("link", name="Suggest", exact=True).click()
    press(page, "Copy")
    expect(page.get_by_text("Copied")).to_be_visible()
    question = page.evaluate("navigator.clipboard.readText()")
    assert "Get one parcel." in question

    box = page.get_by_label("The model’s answer")
    box.fill(answer_to(question)[:80])
    press(page, "Read the answer")
    expect(page.locator("#paste-answer")).to_contain_text("cut short")
    expect(box).to_have_value(answer_to(question)[:80])
    box.fill(answer_to(question))
    press(page, "Read the answer")

    expect(page.locator("#last-run")).to_contain_text("Dropped 1: naming an unknown tool.")
    card = page.locator(".suggested-edit")
    press(card, "Reject")
    press(card, "Undo")
    press(card, "Accept")
    expect(card).to_contain_text("Accepted")
    page.get_by_role("link", name="Back to the editor").click()
    expect(field(page, "description")).to_have_value(f"Get one parcel. {ADDED}")


def test_a_configured_model_is_asked(page):
    ask_about(page, TOOLS)
    expect(page.locator(".suggested-edit")).to_contain_text("Suggested by openai:m")
    requests = page.locator("#suggested-requests")
    press(requests.locator("li").last, "Reject")
    expect(requests.locator("li")).to_have_count(1)
    press(requests, "Accept all")
    expect(requests).to_contain_text("None is left")
    page.get_by_role("link", name="Settle among the look-alikes").click()
    expect(page.locator(".tool-pair")).to_contain_text("Both tell of a place.")
    assert exported_tools(page) == TOOLS


def test_a_run_is_cancelled_and_a_useless_answer_is_told_of(page):
    ask_about(page, [tool(description="Take your time.")])
    expect(page.get_by_text("Asking openai:m")).to_be_visible()
    press(page, "Cancel")
    expect(page.locator("#last-run")).to_contain_text("Cancelled")
    ask_about(page, [tool(description="Say nothing useful.")])
    expect(page.locator("#last-run")).to_contain_text("The answer has no JSON object")
