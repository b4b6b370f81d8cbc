from editor.models import Catalog
from editor.services.draft import catalogs
from editor.services.draft.catalog_copies import duplicate_catalog
from editor.services.draft.snapshots import snapshot_of
from editor.services.draft.tools import move_tool, save_tool
from editor.services.hints import hint_settings, pairs
from editor.services.releasing import releases
from editor.services.review.pending import Pending
from editor.services.saving import Basis
from editor.services.source.shipping import changes_to_ship
from tests.support.builders import text, tool, toolset


def facts(catalog):
    catalog.refresh_from_db()
    snapshot = snapshot_of(catalog)
    return {
        "tools": [each.json for each in snapshot.toolset.tools],
        "fields": snapshot.fields,
        "levels": snapshot.hint_settings.levels,
        "dismissed": [[reason for _, reason in found.dismissed] for found in snapshot.tool_findings],
        "pairs": [[snapshot.tools[key].name for key in pair] for pair in snapshot.settled_entries],
        "requests": [(each.text, snapshot.ids.index(each.entry_id)) for each in catalog.requests.all()],
        "unfinished": [entry.head().unfinished for entry in catalog.entries.all()],
        "to ship": [(edit.name, edit.changes) for edit in changes_to_ship(catalog)],
    }


def test_a_copy_has_the_draft_and_its_settings_but_no_releases(db):
    sort = {"sort": text("Order: new or old.")}
    catalog = catalogs.create_catalog("Shop", toolset(tool(properties=sort), tool("get_shop"), tool("get_cart")))
    first, second, third = catalog.entries.all()
    releases.make_release(None, catalog, Pending(catalog).snapshot.digest)
    save_tool(None, second, second.head().raw | {"name": "read_shop"}, {"schema": "{"}, Basis(1))
    move_tool(None, third, after=None)
    pairs.settle(None, catalog, first.pk, third.pk, is_confusable=False)
    catalogs.set_clients(None, catalog, ["cursor"])
    hint_settings.set_level(None, catalog, "missing-return", "off")
    snapshot = snapshot_of(catalog)
    hint_settings.dismiss(None, first, snapshot.tools[first.pk], snapshot.findings_of(first.pk).open[0], "Meant")
    catalog.requests.create(text="Where is my cart?", entry=third)

    copy = duplicate_catalog(None, catalog, "Shop 2")
    assert facts(copy) == facts(catalog)
    assert ["Meant"] in facts(copy)["dismissed"]
    assert not copy.releases.exists()


def test_the_editor_who_duplicates_is_the_copys_only_member(team, catalog):
    for _ in range(2):
        assert team["editor"].post(catalog.get_absolute_url() + "duplicate/", follow=True).status_code == 200
    copies = Catalog.objects.exclude(pk=catalog.pk).order_by("pk")
    assert [copy.name for copy in copies] == ["Shop (copy)", "Shop (copy) 2"]
    assert list(copies[0].memberships.values_list("user", "role")) == [(team["editor"].user.pk, "owner")]
