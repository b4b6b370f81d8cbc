"""What a person does in the browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.people import PASSWORD


def paste(page, tools):
    page.goto("/")
    page.get_by_label("Tools to import").fill(json.dumps({"tools": tools}))
    page.get_by_role("button", name="Import", exact=True).click()
    page.wait_for_url("**/catalogs/*/")


def open_first(page, *tools):
    paste(page, tools)
    page.locator("#tools").get_by_role("link", name=tools[0]["name"], exact=True).click()
    page.wait_for_url("**/tools/*/")


def field(page, name):
    return page.locator(f'[name="{name}"]')


def hint(page, rule):
    return page.locator(f'.hint[data-rule="{rule}"]')


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def wait_until_saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def download(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download").click()
    return Path(started.value.path()).read_text("utf-8")


def exported_tools(page):
    page.get_by_role("link", name="Export", exact=True).click()
    return json.loads(download(page))["tools"]


def join(page, link, name):
    page.goto(link)
    for label, text in (("username", name), ("password1", PASSWORD), ("password2", PASSWORD)):
        field(page, label).fill(text)
    press(page, "Continue")
    expect(page.locator("#inbox")).to_be_visible()
    return page
