import pytest
from playwright.sync_api import expect

from tests.browser.steps import field, join, open_first, press, wait_until_saved
from tests.support.builders import tool
from tests.support.people import Person
from tests.support.server import Server

REVIEW = "/catalogs/1/review/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("team"), TOOLBRIEF_TEAM="1") as server:
        yield server


def write(page, description):
    page.goto("/catalogs/1/tools/1/")
    field(page, "description").fill(description)
    wait_until_saved(page)
    page.goto(REVIEW)


def test_from_an_invitation_to_a_release_fetched_with_a_token(new_page, server):
    author = join(new_page(), server.setup_link, "author")
    open_first(author, tool())
    author.goto("/catalogs/1/settings/")
    press(author, "Make an invitation link")
    reviewer = join(new_page(), author.locator("#secret code").inner_text(), "reviewer")

    write(author, "Get one order. Returns its total.")
    author.get_by_label("reviewer").check()
    press(author, "Ask for review")
    expect(author.get_by_text("Asked reviewer")).to_be_visible()

    reviewer.reload()
    expect(reviewer.locator("#inbox")).to_contain_text("1")
    reviewer.locator("#inbox").click()
    reviewer.get_by_role("link", name="Review 1 change").click()
    press(reviewer, "Comment or suggest")
    reviewer.get_by_label("Suggest wording").check()
    reviewer.get_by_label("Suggested wording").fill("Get one order. Returns its total in cents.")
    reviewer.get_by_label("Comment", exact=True).fill("@author which **unit**?")
    press(reviewer, "Comment")
    expect(reviewer.locator(".comment strong")).to_have_text("unit")

    author.reload()
    press(author, "Apply suggestion")
    expect(author.get_by_text("Applied")).to_be_visible()
    press(reviewer, "Approve")
    expect(reviewer.get_by_text("has changed since this page was shown")).to_be_visible()
    reviewer.reload()
    press(reviewer, "Approve")
    expect(reviewer.get_by_text("Ready to release")).to_be_visible()

    write(author, "Get one paid order. Returns its total in cents.")
    expect(author.get_by_role("button", name="Release")).to_be_disabled()
    reviewer.reload()
    expect(reviewer.locator(".changes ins")).to_have_text("paid ")
    press(reviewer, "Approve all")
    expect(reviewer.get_by_text("Ready to release")).to_be_visible()
    author.reload()
    press(author, "Release")
    expect(author.get_by_text("Approved by reviewer")).to_be_visible()

    reviewer.goto("/account/")
    reviewer.get_by_label("What the token is for").fill("CI")
    press(reviewer, "Make a token")
    token = {"Authorization": f"Bearer {reviewer.locator('#tokens code').inner_text()}"}
    fetched = Person(server).http.get(author.locator(".copyable code").inner_text(), headers=token)
    assert fetched.json()["tools"] == [tool(description="Get one paid order. Returns its total in cents.")]
    reviewer.goto("/catalogs/1/tools/1/")
    expect(field(reviewer, "description")).not_to_be_editable()
    press(reviewer, "JSON")
    expect(field(reviewer, "schema")).not_to_be_editable()


def test_unsaved_text_is_not_recovered_for_someone_else(new_page, tmp_path):
    with Server(tmp_path, TOOLBRIEF_TEAM="1") as own:
        page = join(new_page(base_url=own.url), own.setup_link, "first")
        open_first(page, tool())
        session = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        invitation = Person(own, {"toolbrief_session": session["toolbrief_session"]}).invitation("editor")
        page.context.clear_cookies(name="toolbrief_session")
        field(page, "title").fill("By the first")
        expect(page.locator("#save-problem")).to_contain_text("signed out")
        page.keyboard.press("Control+k")
        expect(page.locator("#search-box")).to_contain_text("signed out")

        write(join(page, invitation, "second"), "By the second.")
        page.goto("/catalogs/1/tools/1/")
        expect(field(page, "title")).to_have_value("")
