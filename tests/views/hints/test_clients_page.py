import re

from editor.services.draft.catalogs import create_catalog, set_clients
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints.hint_settings import set_level
from tests.support.builders import tool, toolset
from tests.support.people import hidden


def catalog_for(clients, *tools):
    catalog = create_catalog("Shop", toolset(*tools))
    set_clients(None, catalog, clients)
    return catalog, catalog.get_absolute_url() + "clients/"


def test_only_what_a_chosen_client_refuses_is_listed(client, db):
    catalog, url = catalog_for([], tool("orders.get"), tool("get_shop"))
    assert "orders.get" not in client.get(url).text
    set_clients(None, catalog, ["openai", "gemini"])
    set_level(None, catalog, "client-limit", "off")
    page = client.get(url).text
    assert re.findall(r'class="card client" id="(.+?)"', page) == ["openai"]
    assert "orders.get" in page and "A name must match" in page and "shop<" not in page
    assert "No known limit is broken for Gemini API." in page


def test_a_limit_on_the_number_of_tools_blames_no_tool(client, db):
    _, url = catalog_for(["cursor"], *(tool(f"thing{n}") for n in range(45)))
    page = client.get(url).text
    assert "The whole catalog" in page and "has 45 tools, and the limit is 40" in page
    assert "thing40" not in page and "No known limit" not in page


def test_a_fix_is_applied_once(client, db):
    catalog, url = catalog_for(["openai"], tool("orders.get"))
    page = client.get(url).text
    posted = {"client": "openai", "entry": hidden(page, "entry"), "fix": re.search(r'"fix"\s+value="(\w+)', page)[1]}
    assert client.post(url + "fix/", posted).status_code == 302
    catalog.refresh_from_db()
    assert list(snapshot_of(catalog).toolset.names) == ["orders_get"]
    assert client.post(url + "fix/", posted).status_code == 409
