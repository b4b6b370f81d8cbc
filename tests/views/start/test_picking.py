"""Picking an OpenAPI document's operations, for a new catalog and again when the document has changed."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from editor.core.parsing import read_text
from editor.models import Catalog
from editor.services.draft import tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.source.shipping import changes_to_ship
from tests.support.openapi import SHOP, api
from tests.support.people import hidden

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
PICKED = ["list_orders", "cancel_order"]
CHANGED = SHOP.replace("Cancel an order", "Cancel an unpaid order") + (
    "  /stock/{id}:\n    get: {operationId: get_shelf, tags: [warehouse]}\n"
    "  /refunds:\n    post: {operationId: refund_order, tags: [orders]}\n"
)


def ticked(page):
    return re.findall(r'name="pick"\s+value="([^"]+)"\s+data-tokens="\d+"\s+checked', page)


def names(catalog):
    catalog.refresh_from_db()
    return list(snapshot_of(catalog).toolset.names)


@pytest.fixture
def catalog(client):
    client.post("/import/", {"text": SHOP, "has_picked": 1, "pick": PICKED})
    return Catalog.objects.get()


@pytest.fixture
def picker(client, catalog):
    return lambda text: client.post(catalog.get_absolute_url() + "import/", {"text": text}, headers=HTMX).text


@pytest.fixture
def import_again(client, catalog):
    """Picks the operations, applies the plan as it is first shown, and returns that plan."""

    def import_again(text, picks):
        url = catalog.get_absolute_url() + "import/"
        plan = client.post(url, {"text": text, "has_picked": 1, "pick": picks}).text
        fields = {name: hidden(plan, name) for name in ("incoming", "digest", "carrier", "unpicked")}
        for name, value in re.findall(r'name="([^"]+)"\s+value="([^"]+)"\s+checked', plan):
            fields.setdefault(name, []).append(value)
        assert client.post(url + "apply/", fields).status_code == 302
        catalog.refresh_from_db()
        return plan

    return import_again


@pytest.mark.parametrize("headers", [HTMX, {}])
def test_nothing_is_imported_before_the_user_has_picked(client, headers):
    page = client.post("/import/", {"text": SHOP}, headers=headers).text
    assert ticked(page) == ["list_orders", "cancel_order", "replace_order", "get_stock"]
    assert re.findall(r'data-group="([^"]*)"', page) == ["orders", "warehouse"]
    assert "Left out credentials" in page
    assert not Catalog.objects.exists()


def test_only_the_picked_are_imported_and_the_rest_are_counted(client, catalog):
    assert (catalog.name, names(catalog)) == ("Shop", PICKED)
    page = client.get(catalog.get_absolute_url()).text
    assert "Read 2 tools from an OpenAPI document" in page
    assert "not picked: 2." in page


def test_picking_nothing_is_refused(client):
    answer = client.post("/import/", {"text": SHOP, "has_picked": 1}, headers=HTMX)
    assert (answer.status_code, Catalog.objects.count()) == (422, 0)
    assert "Pick at least one" in answer.text


def test_a_file_keeps_its_name_and_letters_through_the_picker(client):
    document = "openapi: 3.0.0\npaths:\n  /stock:\n    get: {summary: Показывает остатки товара на складе}\n"
    page = client.post("/import/", {"file": SimpleUploadedFile("depot.yaml", document.encode("utf-16"))}, headers=HTMX)
    fields = {name: hidden(page.text, name) for name in ("text", "server", "has_picked")}
    client.post("/import/", fields | {"pick": ticked(page.text)})
    toolset = snapshot_of(Catalog.objects.get()).toolset
    assert (toolset.server, toolset.tools[0].description) == ("depot", "Показывает остатки товара на складе")


@pytest.mark.parametrize(
    ("paths", "groups"),
    [
        (["/v1/orders", "/v1/orders/{id}", "/v1/stock", "/v1/stock/{id}"], ["/v1/orders", "/v1/stock"]),
        (["/ping", "/count", "/reset"], [""]),
    ],
)
def test_operations_without_tags_are_grouped_by_path_where_that_helps(client, paths, groups):
    page = client.post("/import/", {"text": api({path: {"get": {}} for path in paths})}).text
    assert re.findall(r'data-group="([^"]*)"', page) == groups


def test_earlier_picks_are_kept_and_a_new_operation_follows_its_tag(picker):
    assert ticked(picker(SHOP)) == PICKED
    assert "badge added" not in picker(SHOP)
    assert ticked(picker(CHANGED)) == [*PICKED, "refund_order"]
    assert picker(CHANGED).count('badge added">New<') == 2


def test_a_changed_document_keeps_edits_and_leaves_nothing_else_to_ship(catalog, picker, import_again):
    entry = catalog.entries.first()
    tools.replace_content(None, entry, entry.head().raw | {"name": "find_orders", "description": "Ours."})
    catalog.refresh_from_db()
    plan = import_again(CHANGED, ticked(picker(CHANGED)))
    assert "1 new, 1 changed, 1 unchanged" in plan
    described = {tool.name: tool.description for tool in snapshot_of(catalog).toolset.tools}
    assert described == {"find_orders": "Ours.", "cancel_order": "Cancel an unpaid order", "refund_order": ""}
    assert [edit.name for edit in changes_to_ship(catalog)] == ["list_orders"]
    assert "badge added" not in picker(CHANGED)


def test_unticking_an_imported_operation_leaves_its_tool_alone(catalog, picker, import_again):
    plan = import_again(CHANGED, ["get_stock"])
    assert "not in this import" not in plan
    assert names(catalog) == [*PICKED, "get_stock"]
    assert changes_to_ship(catalog) == []
    assert "0 new, 1 changed" in import_again(CHANGED, ticked(picker(CHANGED)))


def test_a_removed_operation_is_dropped_and_is_not_renamed_to_an_unpicked_twin(client, catalog, import_again):
    twin = SHOP.replace("    delete: {operationId: cancel_order", "    x-gone: {operationId: cancel_order")
    twin = twin.replace("Replace an order, deprecated: true", "Cancel an order")
    assert "1 tool not in this import" in import_again(twin, ["list_orders"])
    assert [(edit.name, edit.is_dropped) for edit in changes_to_ship(catalog)] == [("cancel_order", True)]


def test_another_api_drops_nothing(catalog, import_again):
    import_again(api({f"/{name}": {"get": {}} for name in "abc"}), ["get_a"])
    assert names(catalog) == [*PICKED, "get_a"]
    assert changes_to_ship(catalog) == []
    assert catalog.unpicked == "get_b get_c get_stock replace_order"


def test_a_deleted_tool_comes_back_only_if_it_is_picked(catalog, picker, import_again):
    tools.set_deleted(None, catalog.entries.last(), True)
    assert ticked(picker(SHOP)) == ["list_orders"]
    import_again(SHOP, PICKED)
    assert names(catalog) == PICKED


def test_a_push_adds_new_operations_but_not_the_unpicked(client, catalog):
    answer = client.post(f"/api/v1/catalogs/{catalog.pk}/draft", CHANGED, content_type="application/yaml").json()
    assert (answer["added"], answer["changed"]) == (["get_shelf", "refund_order"], ["cancel_order"])
    assert [each["tool"] for each in answer["ignored"] if "not picked" in each["reason"]] == [
        "replace_order",
        "get_stock",
    ]


def test_a_large_api_starts_unticked_with_its_tags_in_order(client):
    paths = {f"/p{n}": {"get": {"tags": [f"tag{99 - n % 20}"]}} for n in range(129)}
    page = client.post("/import/", {"text": api(paths)}).text
    assert ticked(page) == []
    assert re.findall(r'data-group="([^"]*)"', page) == [f"tag{n}" for n in range(80, 100)]


def test_a_server_built_on_the_api_brings_the_unpicked_only_if_they_are_ticked(client, catalog):
    served = json.dumps({"tools": [tool.raw for tool in read_text(SHOP).toolset.tools]})
    url = catalog.get_absolute_url() + "import/"
    plan = client.post(url, {"text": served}).text
    assert "0 new, 0 changed, 2 unchanged" in plan
    assert "Not picked before: 2" in plan
    fields = {name: hidden(plan, name) for name in ("incoming", "digest", "carrier", "unpicked")}
    client.post(url + "apply/", fields | {"kind": "server", "take": re.findall(r'name="take" value="(\d+)">', plan)[1]})
    assert names(catalog) == [*PICKED, "get_stock"]
