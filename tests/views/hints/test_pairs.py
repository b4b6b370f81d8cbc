import tomllib

import pytest

from editor.models import SettledPair
from editor.services.draft.catalogs import create_catalog
from editor.services.draft.snapshots import snapshot_of
from tests.support.builders import tool, toolset
from tests.support.people import hidden


@pytest.fixture
def answer(client, catalog):
    one, other, _ = snapshot_of(catalog).ids

    def answer(answer, **fields):
        fields = {"one": one, "other": other, "answer": answer} | fields
        return client.post(f"{catalog.get_absolute_url()}overlap/settle/", fields)

    return answer


def asked_for(catalog):
    catalog.refresh_from_db()
    findings = [finding for findings in snapshot_of(catalog).findings for finding in findings]
    return [name for finding in findings for name in finding.hint.details.get("siblings", ())]


def descriptions(catalog):
    return [entry.head().raw["description"] for entry in catalog.entries.all()[:2]]


def test_the_page_shows_both_openings_and_the_lines_to_add(client, catalog):
    page = client.get(f"{catalog.get_absolute_url()}overlap/").text
    assert "<p>Search orders.</p>" in page and "<p>List orders.</p>" in page
    assert "To search orders, use search_orders instead." in page


def test_pointing_writes_each_line_once_and_can_be_undone(catalog, answer):
    before = descriptions(catalog)
    batch = hidden(answer("point").text, "batch")
    answer("point")
    assert descriptions(catalog) == [
        "Search orders. To list orders, use list_orders instead.",
        "List orders. To search orders, use search_orders instead.",
    ]
    assert asked_for(catalog) == []
    answer("undo", batch=batch)
    assert (descriptions(catalog), SettledPair.objects.count()) == (before, 0)


def test_not_confusable_outlasts_a_rename_and_a_restore_and_reaches_the_config(
    client, catalog, entry, open_editor, answer
):
    assert asked_for(catalog) == ["list_orders", "search_orders"]
    answer("distinct")
    open_editor(entry)("save", name="find_orders", description="Find orders.")
    client.post(f"{entry.get_absolute_url()}delete/")
    assert answer("point").status_code == 422
    assert "pair" not in tomllib.loads(client.get(f"{catalog.get_absolute_url()}toolbrief.toml").text)
    client.post(f"{entry.get_absolute_url()}restore/")
    assert asked_for(catalog) == []
    config = tomllib.loads(client.get(f"{catalog.get_absolute_url()}toolbrief.toml").text)
    assert config["pair"] == [{"tools": ["find_orders", "list_orders"], "confusable": False}]


def test_a_tool_of_another_catalog_cannot_be_paired(catalog, answer):
    assert answer("distinct", other=catalog.entries.last().pk + 1).status_code == 422
    assert SettledPair.objects.count() == 0


def test_pointing_from_the_editor_asks_the_other_tool_to_point_back(catalog, entry, open_editor):
    result = open_editor(entry)("act", action="sibling:get_order").json()
    assert result["texts"]["description"] == "Search orders. To get an order, use get_order instead."
    assert asked_for(catalog)[-1] == "search_orders"
    open_editor(entry)("act", action=result["undo"])
    assert SettledPair.objects.count() == 0


def test_one_tool_under_two_names_is_no_pair_to_settle(client, db):
    catalog = create_catalog(
        "Shop", toolset(*(tool(name, "List orders.") for name in ("list_orders", "a_list_orders")))
    )
    assert asked_for(catalog) == ["a_list_orders", "list_orders"]
    assert "tool-pair" not in client.get(f"{catalog.get_absolute_url()}overlap/").text
