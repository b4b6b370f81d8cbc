"""A stored catalog, its editor and its team, for the tests of views and services."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from editor.core.form.tool_form import ToolForm
from editor.core.jsondoc.codec import compact
from editor.models import Role
from editor.services.draft.catalogs import create_catalog
from tests.support.builders import text, tool, toolset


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


@pytest.fixture
def team(catalog, settings):
    """Team mode, with a signed-in client for each role on the catalog, an admin without one, and no one."""
    settings.TEAM = True
    clients = {"no one": Client()}
    for name in (*Role.values, "stranger"):
        user = User.objects.create_user(name, password="a long enough phrase", is_superuser=name == "stranger")
        if name in Role.values:
            catalog.memberships.create(user=user, role=name)
        clients[name] = Client()
        clients[name].force_login(user)
        clients[name].user = user
    return clients
