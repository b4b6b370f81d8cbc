"""Two people make two releases, and roll the second back."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import field, join, paste, press, wait_until_saved
from tests.support.builders import tool
from tests.support.server import Server

CATALOG = "/catalogs/1/"


def write(page, number, **texts):
    page.goto(f"{CATALOG}tools/{number}/")
    for name, text in texts.items():
        field(page, name).fill(text)
    wait_until_saved(page)


def approve_and_release(author, reviewer, number):
    author.goto(CATALOG + "review/")
    expect(author.get_by_role("button", name="Release", exact=True)).to_be_disabled()
    reviewer.goto(CATALOG + "review/")
    reviewer.get_by_role("button", name="Approve").first.click()
    expect(reviewer.get_by_text("Ready to release")).to_be_visible()
    author.reload()
    press(author, "Release")
    expect(author.locator(f"#release-{number}")).to_contain_text("Approved by reviewer")


def open_release(page, number):
    page.goto(CATALOG + "releases/")
    page.get_by_role("link", name=f"Release {number}").click()
    page.wait_for_url(f"**/releases/{number}/")


def manifest_of(page, number):
    open_release(page, number)
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as started:
        page.get_by_role("link", name="MCP manifest", exact=True).click()
    return Path(started.value.path()).read_bytes()


def test_two_releases_and_a_rollback(new_page, tmp_path):
    with Server(tmp_path, TOOLBRIEF_TEAM="1") as server:
        author = join(new_page(base_url=server.url), server.setup_link, "author")
        paste(author, [tool(), tool("list_orders", "List orders."), tool("cancel_order", "Cancel an order.")])
        author.goto(CATALOG + "settings/")
        press(author, "Make an invitation link")
        reviewer = join(new_page(base_url=server.url), author.locator("#secret code").inner_text(), "reviewer")
        approve_and_release(author, reviewer, 1)

        write(author, 1, name="fetch_order", description="Get a paid order. Returns its total and status.")
        author.goto(CATALOG + "tools/3/")
        author.get_by_label("More actions for this tool").click()
        author.locator("#tool-actions .danger").click()
        author.wait_for_url(lambda url: "/tools/3/" not in url)
        approve_and_release(author, reviewer, 2)
        open_release(reviewer, 2)
        expect(reviewer.get_by_role("region", name="fetch_order")).to_contain_text("Calls go to the server")
        expect(reviewer.get_by_role("region", name="cancel_order")).to_contain_text("Removed")
        expect(reviewer.get_by_role("link", name="Restore…")).to_have_count(0)

        write(author, 2, description="List orders, newest first.")
        open_release(author, 1)
        author.get_by_role("link", name="Restore…").click()
        expect(author.get_by_text("This replaces unreleased work on list_orders.")).to_be_visible()
        press(author, "Restore into the draft")
        expect(author.get_by_text("Restored release 1 into the draft.")).to_be_visible()
        approve_and_release(author, reviewer, 3)

        assert manifest_of(reviewer, 1) == manifest_of(reviewer, 3) != manifest_of(reviewer, 2)
        open_release(reviewer, 3)
        reviewer.get_by_label("Release to compare with").select_option("1")
        press(reviewer, "Compare")
        expect(reviewer.get_by_text("The two releases are the same.")).to_be_visible()
