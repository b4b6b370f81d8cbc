import json

from playwright.sync_api import expect

from tests.browser.steps import download, exported_tools, field, hint, open_first, press, wait_until_saved
from tests.support.builders import number, tool


def test_switch_client_see_a_loss_mend_it_and_export(page):
    open_first(page, tool("orders.get", properties={"limit": number("Rows.", maximum=50)}), tool("get_shop"))
    tokens = page.locator("#summary").inner_text()
    page.get_by_label("Client", exact=True).select_option("codex")
    losses = page.get_by_label("What is lost")
    expect(losses).to_contain_text("limit: maximum not sent")
    expect(page.locator("#model-text")).not_to_contain_text("50")
    press(losses, "limit")
    expect(field(page, "p0.description")).to_be_focused()
    press(losses, "Say it in the description")
    expect(page.locator("#model-text")).to_contain_text("At most 50.")
    expect(page.locator("#summary")).not_to_have_text(tokens)

    page.get_by_role("link", name="Export", exact=True).click()
    page.get_by_role("link", name="Anthropic").click()
    press(page, "Rename to orders_get")
    expect(page.get_by_label("Strict mode")).not_to_be_checked()
    page.get_by_text("Choose which").click()
    page.get_by_label("orders_get").check()
    press(page, "Export the ticked")
    expect(page.get_by_text("1 of 2 tools")).to_be_visible()
    (exported,) = json.loads(download(page))
    assert exported["input_schema"]["properties"]["limit"]["description"] == "Rows. At most 50."


def test_target_clients_and_a_budget_give_hints(page):
    open_first(page, tool("orders.get"))
    editor, catalog = page.url, page.url.partition("tools/")[0]
    page.goto(catalog + "clients/")
    page.get_by_label("OpenAI API", exact=True).check()
    press(page, "Save")
    expect(page.locator("#openai")).to_contain_text("Refuses the whole request")
    page.goto(catalog + "tokens/")
    page.get_by_label("Budget").fill("5")
    press(page, "Save")
    expect(page.get_by_text("Over the budget of 5")).to_be_visible()
    page.goto(editor)
    expect(hint(page, "client-limit")).to_contain_text("OpenAI API refuses")
    expect(hint(page, "token-budget")).to_be_visible()


def test_importing_into_a_catalog_shows_the_changes_and_keeps_edits(page):
    open_first(page, tool(title="Old title"))
    field(page, "description").fill("Our wording.")
    wait_until_saved(page)
    page.goto(page.url.partition("tools/")[0] + "import/")
    box = page.get_by_label("Tools to import")
    box.fill("{'name': 'get_order' 'title': 1}")
    press(page, "Compare")
    expect(page.get_by_role("alert")).to_contain_text("Line 1, column 22")
    box.fill(repr([tool(title="New title"), tool("get_shop")]))
    press(page, "Compare")
    expect(page.get_by_role("heading", name="1 new, 1 changed")).to_be_visible()
    press(page, "Apply")
    assert exported_tools(page) == [tool(description="Our wording.", title="New title"), tool("get_shop")]
