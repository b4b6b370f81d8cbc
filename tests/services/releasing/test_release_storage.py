"""A release stores what changed, and gives back the bytes that were released."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from editor.core import limits
from editor.core.formats import mcp
from editor.core.formats.registry import FORMATS
from editor.core.toolset import Toolset
from editor.models import Release, ReleasePiece
from editor.services.draft import catalogs, tools
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.releasing import releases
from editor.services.review.pending import Pending
from tests.support.builders import tool, toolset
from tests.support.releasing import edit, release


def stored_characters():
    rows = [*Release.objects.values_list(), *ReleasePiece.objects.values_list()]
    return sum(len(str(value)) for row in rows for value in row)


def exported(catalog):
    catalog.refresh_from_db()
    return mcp.export(snapshot_of(catalog).toolset).text


def test_one_changed_word_costs_little(db):
    many = toolset(*(tool(f"get_order{index}") for index in range(300))).tools
    catalog = catalogs.create_catalog("Shop", Toolset(many, "shop", "Be brief. " * 2000))
    release(catalog)
    whole = stored_characters()
    edit(catalog.entries.all()[150], description="Get one order. Returns its total and status.")
    release(catalog)
    assert whole > 100_000
    assert stored_characters() - whole < 5000


def test_every_release_keeps_its_bytes_through_later_ones(catalog, monkeypatch):
    search, listing, get = catalog.entries.all()
    steps = [
        lambda: None,
        lambda: edit(listing, description='Список 📦\n    }, "заказов" \u2028 [100,'),
        lambda: tools.move_tool(None, get, after=None),
        lambda: tools.set_deleted(None, search, True),
        lambda: edit(get, name="fetch_order"),
        lambda: tools.set_deleted(None, search, False),
        # A later version lays the manifest out in another way.
        lambda: (
            monkeypatch.setattr(mcp, "pretty", lambda value, end: json.dumps(value)),
            edit(search, title="Search"),
        ),
    ]
    expected = {}
    for step in steps:
        step()
        text = exported(catalog)
        expected[release(catalog).number] = (text, digest_of(text))
    assert {each.number: (each.manifest, each.digest) for each in Release.objects.all()} == expected


def test_a_release_that_is_stored_whole_is_followed_by_one_in_pieces(catalog, entry):
    first = release(catalog)
    text = first.manifest
    Release.objects.update(
        whole_manifest=text, whole_revisions=first.revisions, manifest_pieces="[]", revision_pieces="[]"
    )
    ReleasePiece.objects.all().delete()
    edit(entry, title="Search")
    catalog.refresh_from_db()
    assert list(Pending(catalog).items) == [entry.pk]
    release(catalog)
    assert [each.manifest for each in Release.objects.all()] == [exported(catalog), text]


def test_fetching_takes_no_more_queries_after_many_releases(catalog, entry, client):
    counts = set()
    for number in range(1, 9):
        edit(entry, title=f"Search {number}")
        release(catalog)
        with CaptureQueriesContext(connection) as queries:
            assert f"Search {number}" in client.get(f"/api/v1/catalogs/{catalog.pk}/releases/latest/mcp").text
        counts.add(len(queries))
    assert len(counts) == 1


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_a_release_over_a_limit_still_exports_as_its_draft_did(catalog, entry, format, monkeypatch):
    edit(entry, name="find_orders", outputSchema={"type": "array"})
    made = release(catalog)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10)
    monkeypatch.setattr(limits, "MAX_TOOLS", 1)
    assert releases.export_release(made, format).text == format.export(snapshot_of(catalog).toolset).text != ""
