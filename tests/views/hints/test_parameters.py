import html
import re

import pytest

from editor.services.draft.catalogs import create_catalog
from tests.support.builders import number, text, tool, toolset


@pytest.fixture
def shop(db):
    tools = [
        tool("get_order", properties={"ref": text(), "day": text("The day.")}),
        tool("pay_order", properties={"ref": text('Defaults to "last".', default="last")}),
        tool("get_shop", properties={"ref": text()}),
        tool("get_shelf", properties={"ref": number()}),
    ]
    return create_catalog("Shop", toolset(*tools))


def form_of(client, shop):
    url = f"{shop.get_absolute_url()}hints/parameters/"
    page = html.unescape(client.get(url).text)
    return url, {name: re.findall(f'name="{name}" value="([^"]+)"', page) for name in ("group", "use")}


def texts(shop):
    return [entry.head().raw["inputSchema"]["properties"]["ref"].get("description") for entry in shop.entries.all()]


def test_one_text_goes_to_the_ticked_tools_with_that_name_and_type(client, shop):
    url, form = form_of(client, shop)
    assert (len(form["group"]), len(form["use"])) == (2, 4)
    del form["use"][2]
    client.post(url, form | {"text": ["The order's code.", " "]})
    assert texts(shop) == ["The order's code.", 'The order\'s code. Defaults to "last".', None, None]


def test_a_text_that_would_go_nowhere_is_refused_and_nothing_is_written_over(client, shop):
    url, form = form_of(client, shop)
    client.post(url, form | {"text": ["First.", ""]})
    before = texts(shop)
    answer = client.post(url, form | {"text": ["Second.", "The shelf."]})
    assert answer.status_code == 422 and "Second." in answer.text
    assert texts(shop) == before


def test_a_default_alone_is_not_made_a_description_in_bulk(client, db):
    properties = {"depth": number(default=3), "width": number("How wide.", default=7)}
    shop = create_catalog("Shop", toolset(tool(properties=properties)))
    page = client.get(f"{shop.get_absolute_url()}hints/default-not-stated/fix/").text
    assert "Defaults to 7" in page and "Defaults to 3" not in page
    assert page.count("How wide.") == 1  # The diff shows the text, so it is not quoted above it too.


def test_another_tools_text_is_shown_but_not_filled_in(client, db):
    tools = tool("get_cart", properties={"ref": text()}), tool("get_shop", properties={"ref": text("On the <door>.")})
    shop = create_catalog("Shop", toolset(*tools))
    page = client.get(f"{shop.get_absolute_url()}hints/parameters/").text
    assert "Another tool says: On the &lt;door&gt;." in page and page.count("door") == 1
