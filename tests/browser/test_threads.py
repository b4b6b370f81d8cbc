import pytest
from playwright.sync_api import expect

from tests.browser.steps import field, join, paste, press
from tests.support.builders import tool
from tests.support.people import PASSWORD
from tests.support.server import Server

REVIEW = "/catalogs/1/review/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("threads"), TOOLBRIEF_TEAM="1") as server:
        yield server


def sign_in_again_in_another_tab(page):
    tab = page.context.new_page()
    page.context.clear_cookies(name="toolbrief_session")
    tab.goto("/sign-in/")
    field(tab, "username").fill("author")
    field(tab, "password").fill(PASSWORD)
    press(tab, "Sign in")
    expect(tab.locator("#inbox")).to_be_visible()
    tab.close()


def test_nothing_typed_in_a_thread_is_lost(new_page, server):
    page = join(new_page(), server.setup_link, "author")
    paste(page, [tool("get_order", "Get an order."), tool("get_shop")])
    page.goto("/catalogs/1/tools/1/history/")
    press(page, "Comment or suggest")
    page.get_by_label("Suggest wording").check()
    wording = page.get_by_label("Suggested wording")
    wording.fill("Get one order.")
    page.get_by_label("About").select_option("/name")
    expect(wording).to_have_value("get_order")
    wording.fill("fetch_order")
    page.get_by_label("About").select_option("/description")
    expect(wording).to_have_value("Get one order.")

    sign_in_again_in_another_tab(page)
    press(page, "Comment")
    expect(page.locator("details.thread")).to_have_count(1)
    expect(wording).to_have_value("fetch_order")
    press(page, "Comment")
    expect(page.locator("details.thread")).to_have_count(2)

    page.get_by_label("Reply").last.fill("Half a reply")
    press(page, "Comment or suggest")
    page.get_by_label("Comment", exact=True).fill("Half a comment")
    press(page.locator("details.thread").first, "Apply suggestion")
    expect(page.get_by_text("Applied")).to_be_visible()
    expect(page.get_by_label("Reply").first).to_have_value("Half a reply")
    expect(page.get_by_label("Comment", exact=True)).to_have_value("Half a comment")

    page.goto(REVIEW)
    page.get_by_label("Release note").fill("Half a note")
    page.reload()
    expect(page.get_by_label("Release note")).to_have_value("Half a note")

    page.goto("/catalogs/1/tools/2/")
    page.get_by_role("link", name="get_order").first.click()
    expect(page.locator("#discussion").get_by_label("Reply")).to_have_value("Half a reply")
    press(page.locator("#discussion"), "Reply")
    expect(page.locator("#discussion .comment").last).to_contain_text("Half a reply")
    expect(page.locator("#discussion").get_by_label("Reply")).to_have_value("")

    # A form that the browser posts itself.
    sign_in_again_in_another_tab(page)
    page.get_by_label("More actions for this tool").click()
    press(page, "Duplicate")
    page.wait_for_url("**/tools/3/")
