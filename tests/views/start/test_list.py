"""The list of catalogs, the inbox and search read what is stored about a catalog, and never believe an old copy."""

import pytest
from cachetools import LRUCache
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from editor.models import Catalog, Role, SearchText, Summary
from editor.services.draft import catalogs, snapshots
from editor.services.draft.snapshots import snapshot_of
from editor.services.draft.tools import append_tools, save_tool
from editor.services.hints import hint_settings
from editor.services.listing import catalog_list, search, summaries
from editor.services.releasing import releases
from editor.services.review import inbox
from editor.services.review.pending import Pending
from editor.services.saving import Basis
from tests.support.builders import tool, toolset
from tests.support.lists import ROW_REQUEST, catalog_rows, inbox_count, inbox_page
from tests.support.people import hidden


def edit(catalog, description="Helper."):
    entry = catalog.entries.first()
    save_tool(None, entry, entry.head().raw | {"description": description}, {}, Basis(entry.head_number))


def dismiss(catalog):
    snapshot, entry = snapshot_of(catalog), catalog.entries.first()
    finding = snapshot.findings_of(entry.pk).open[0]
    hint_settings.dismiss(None, entry, snapshot.tools[entry.pk], finding, "It is fine.")


def release(catalog):
    releases.make_release(None, catalog, snapshot_of(catalog).digest)


def test_a_row_follows_every_kind_of_change(client, catalog):
    url = catalog.get_absolute_url()
    changes = [
        lambda: dismiss(catalog),
        lambda: client.post(url + "rules/missing-return/", {"level": "off"}),
        lambda: release(catalog),
        lambda: edit(catalog),
        lambda: append_tools(None, catalog, [tool("count_shelves")]),
        lambda: client.post(catalog.entries.last().get_absolute_url() + "delete/"),
        lambda: catalogs.set_token_budget(None, catalog, 1),
        lambda: client.post(url + "releases/1/restore/", hidden_fields(client, url + "releases/1/restore/")),
    ]
    for change in changes:
        before = catalog_rows(client)
        assert not ROW_REQUEST.search(client.get("/").text)
        change()
        assert "Release" not in client.get("/").text.partition("<tbody>")[2]
        after = catalog_rows(client)
        assert after == catalog_rows(client) != before
        Summary.objects.all().delete()
        assert after == catalog_rows(client)


def hidden_fields(client, url):
    return {"digest": hidden(client.get(url).text, "digest")}


def test_a_row_has_the_figures_of_the_catalogs_own_pages(client, catalog):
    release(catalog)
    edit(catalog)
    snapshot = snapshot_of(Catalog.objects.get())
    warnings = sum(finding.severity == "warning" for findings in snapshot.findings for finding in findings)
    [row] = catalog_rows(client)
    assert row.startswith(f"Shop 3 {snapshot.tokens} {warnings} {warnings} warnings Release 1, 1 change since")


def test_figures_from_other_code_are_not_shown(client, catalog, monkeypatch):
    catalog_rows(client)
    client.get("/search/?q=orders")
    SearchText.objects.update(name="", text="")
    monkeypatch.setattr(summaries, "CODE_VERSION", "newer")
    monkeypatch.setattr(search, "CODE_VERSION", "newer")
    assert ROW_REQUEST.search(client.get("/").text)
    assert "list_orders" in client.get("/search/?q=orders").text


def test_a_save_during_a_count_leaves_the_row_out_of_date(client, catalog):
    as_the_count_read_it = Catalog.objects.get()
    edit(catalog)
    catalog_list.refreshed(as_the_count_read_it)
    assert ROW_REQUEST.search(client.get("/").text)


def test_a_row_asks_again_while_another_is_counted(client, catalog):
    with catalog_list._counting:
        assert "load delay" in client.get(catalog.get_absolute_url() + "row/").text


def test_an_approval_stops_counting_when_its_account_is_switched_off(team, catalog):
    review = catalog.get_absolute_url() + "review/"
    inbox.request_review(team["editor"].user, catalog, ["reviewer"])
    fields = {name: hidden(team["reviewer"].get(review).text, name) for name in ("item", "since")}
    team["reviewer"].post(review + "decide/", fields | {"decision": "approve"})
    assert "Approved" in catalog_rows(team["editor"])[0] and "has come back" in inbox_page(team["editor"])
    User.objects.filter(username="reviewer").update(is_active=False)
    assert "Approved" not in catalog_rows(team["editor"])[0] and "has come back" not in inbox_page(team["editor"])


def add_catalogs_to_review(team, count):
    for _ in range(count):
        catalog = catalogs.create_catalog("More", toolset(tool()), team["owner"].user)
        catalog.memberships.create(user=team["reviewer"].user, role=Role.REVIEWER)
        inbox.request_review(team["owner"].user, catalog, ["reviewer"])
        deleted = catalogs.create_catalog("Gone", toolset(), team["reviewer"].user)
        catalogs.set_deleted(team["reviewer"].user, deleted, True)


@pytest.mark.parametrize("path", ["/", "/inbox/"])
@pytest.mark.parametrize("is_current", [False, True])
def test_a_list_loads_no_catalog_and_its_queries_do_not_grow(team, path, is_current):
    counts = []
    for more in (1, 6):
        add_catalogs_to_review(team, more)
        if is_current:
            catalog_rows(team["reviewer"])
        with CaptureQueriesContext(connection) as made:
            page = team["reviewer"].get(path).text
        counts.append(len(made))
        assert not any("editor_entry" in query["sql"] or "editor_revision" in query["sql"] for query in made)
    assert counts[0] == counts[1]
    assert ("badge filled" in page) == is_current and inbox_count(team["reviewer"], page) == 7


def test_lists_and_search_push_no_catalog_out_of_memory(team, catalog, monkeypatch):
    add_catalogs_to_review(team, 3)
    monkeypatch.setattr(snapshots, "_cache", LRUCache(1))
    in_use = Pending(catalog).snapshot
    assert "Review the import" in inbox_page(team["reviewer"]) and len(catalog_rows(team["reviewer"])) == 4
    assert "More" in team["reviewer"].get("/search/?q=order").text
    assert snapshot_of(catalog) is in_use


def test_search_follows_edits_and_deletions(client, catalog, entry):
    def finds(words):
        return f'"{entry.get_absolute_url()}"' in client.get("/search/", {"q": words}).text

    assert finds("search orders") and not finds("parcels")
    edit(catalog, "Finds 100% of \0 parcels.")
    assert finds("parcels") and finds("100% \0") and not finds("1%0")
    client.post(entry.get_absolute_url() + "delete/")
    assert not finds("parcels")
