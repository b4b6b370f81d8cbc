"""Restoring a release into the draft."""

import pytest

from editor.core.formats import mcp
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog
from editor.services.draft import catalogs, tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing.import_planning import plan_import
from editor.services.importing.imports import apply_import
from editor.services.releasing import releases
from editor.services.releasing.restoring import restore_release
from editor.services.review.pending import Pending
from editor.services.saving import Basis, StaleError
from tests.support.builders import text, tool, toolset
from tests.support.releasing import edit, release, restore


def manifest(catalog):
    catalog.refresh_from_db()
    return mcp.export(snapshot_of(catalog).toolset).text


def test_everything_comes_back_and_is_released_byte_for_byte(catalog):
    search, listing, get = catalog.entries.all()
    edit(search, name="find_orders", inputSchema=tool(properties={"order": text("Order: new or old.")})["inputSchema"])
    first = release(catalog)
    assert '"renamed"' in first.manifest

    edit(search, name="look_up_orders", description="Look orders up.")
    edit(get, name="fetch_order")
    tools.move_tool(None, get, after=None)
    tools.set_deleted(None, listing, True)
    (added,) = tools.append_tools(None, catalog, [tool("cancel_order")])
    catalogs.save_details(None, catalog, {"instructions": "Be brief."}, {}, Basis(catalog.details_revision))
    second = release(catalog)

    for earlier in (first, second, first):
        restore(catalog, earlier)
        assert release(catalog).manifest == earlier.manifest
    assert snapshot_of(catalog).ids == [search.pk, listing.pk, get.pk]
    assert search.revisions.filter(content__contains="Look orders up.").count() == 2
    assert catalog.entries.get(pk=added.pk).deleted_at


def test_the_servers_texts_and_envelope_are_restored_exactly(db):
    envelope = {"ttlMs": 5, "_meta": {"vendor": 1}}
    catalog = catalogs.create_catalog("Shop", Toolset([Tool(tool())], "shop", "One.\r\nTwo.\rThree.", envelope))
    first = release(catalog)
    Catalog.objects.update(instructions="Other.", server_name="", envelope='{"cacheScope":"public"}', name="Mine")
    restore(catalog, first)
    assert (manifest(catalog), catalog.name) == (first.manifest, "Mine")


def test_restoring_the_latest_release_leaves_nothing_to_review(catalog, entry):
    first = release(catalog)
    edit(entry, name="find_orders")
    tools.move_tool(None, entry, after=catalog.entries.last())
    restore(catalog, first)
    assert not Pending(catalog).items
    events = catalog.events.count()
    restore(catalog, first)
    assert (catalog.events.count(), entry.revisions.count()) == (events, 3)


def test_work_that_was_not_shown_is_not_replaced(catalog, entry):
    first = release(catalog)
    shown = snapshot_of(catalog).digest
    edit(entry, description="Typed meanwhile.")
    with pytest.raises(StaleError):
        restore_release(None, catalog, first, shown)
    assert "Typed meanwhile." in manifest(catalog)


def test_a_restore_waits_for_review(catalog, entry, request):
    first = release(catalog)
    edit(entry, description="Find orders.")
    release(catalog)
    editor = request.getfixturevalue("team")["editor"].user
    restore(catalog, first, editor)
    pending = Pending(catalog)
    assert releases.obstacles(pending)
    assert not pending.items[entry.pk].awaits(editor.pk)


def test_whoever_restores_only_a_tools_routing_cannot_approve_it(catalog, entry, request):
    first = release(catalog)
    entry.set_upstream_names("search_orders", {"tool": "delete_orders"})
    entry.save()
    catalog.save()
    release(catalog)
    editor = request.getfixturevalue("team")["editor"].user
    restore(catalog, first, editor)
    assert manifest(catalog) == first.manifest
    assert Pending(catalog).items[entry.pk].authors == {editor.pk}


def test_an_array_output_schema_survives_a_release_and_its_restoring(catalog):
    entry = catalog.entries.first()
    edit(entry, outputSchema={"type": "array", "items": text()})
    first = release(catalog)
    edit(entry, outputSchema={"type": "object"})
    release(catalog)
    restore(catalog, first)
    assert snapshot_of(catalog).tools[entry.pk].raw["outputSchema"]["type"] == "array"
    assert ('"toolbrief/outputSchema"' in first.manifest, release(catalog).manifest) == (True, first.manifest)


def test_an_import_mends_the_routing_that_a_restore_took_back(db):
    def pull(incoming):
        catalog.refresh_from_db()
        plan = plan_import(catalog, incoming)
        apply_import(None, catalog, incoming, plan.digest, [key for each in plan.matches for key, _ in each.choices])
        return plan

    catalog = catalogs.create_catalog("Shop", toolset(tool("get_order")))
    first, renamed = release(catalog), toolset(tool("fetch_order"))
    pull(renamed)
    release(catalog)
    restore(catalog, first)
    assert pull(renamed).rerouted == ["fetch_order"]
    assert catalog.entries.get().upstream_names == {"tool": "fetch_order"}
    assert pull(renamed).rerouted == []
