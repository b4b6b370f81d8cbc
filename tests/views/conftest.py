import pytest

from editor.core.form.tool_form import ToolForm
from editor.core.jsontext import compact
from editor.services.catalogs import create_catalog
from tests.builders import text, tool, toolset


@pytest.fixture
def catalog(db):
    search = tool("search_orders", "Search orders.", {"sort": text("Order: new or old.")})
    return create_catalog("Shop", toolset(search, tool("list_orders", "List orders."), tool()))


@pytest.fixture
def entry(catalog):
    return catalog.entries.first()


@pytest.fixture
def open_editor(client):
    """Opens a tool, and gives a function that sends its form with some fields changed."""

    def open_editor(entry, page="first", browser=client):
        head = entry.revisions.latest("number")
        fields = ToolForm(head.raw).fields | {"base": compact(head.raw), "revision": head.number, "page": page}
        return lambda route, **changes: browser.post(f"{entry.get_absolute_url()}{route}/", fields | changes)

    return open_editor
