"""Makes the draft equal to a release again. Releasing that draft gives the release's manifest, byte for byte."""

import json

from django.contrib.auth.models import User

from editor.core.diff.items import moved_keys
from editor.core.formats import mcp
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact, same
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.upstream import with_records
from editor.core.toolset import Toolset
from editor.models import Catalog, Entry, EventKind, Release, Source
from editor.services.draft import tools
from editor.services.draft.catalogs import details_of
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.releasing.contents import Contents, draft_contents, release_contents
from editor.services.saving import Basis, StaleError, record_event, writing_from


def restore_release(actor: User | None, catalog: Catalog, release: Release, digest: str) -> None:
    """`digest` is that of the snapshot that the person was shown. What is replaced stays in the history."""
    with writing_from(actor, catalog, Source.RESTORE):
        snapshot = snapshot_of(catalog)
        if snapshot.digest != digest:
            raise StaleError(gettext("The draft has changed since this page was shown, so nothing was restored."))
        draft = draft_contents(snapshot)
        wanted = release_contents(release, snapshot.by_digest)
        entries = {entry.pk: entry for entry in catalog.entries.all()}
        _record_rerouting(actor, catalog, entries, draft, wanted)
        _restore_tools(actor, entries, draft, wanted)
        _restore_order(actor, catalog, entries, wanted)
        # Saving a tool guesses its routing, so the release's own routing is written after the tools.
        _restore_routing(actor, entries, wanted)
        _restore_server(actor, catalog, wanted)


def _record_rerouting(
    actor: User | None, catalog: Catalog, entries: dict[int, Entry], draft: Contents, wanted: Contents
) -> None:
    """A tool whose routing alone changes gets no revision. The event makes the actor an author of that change."""
    for key, tool in wanted.tools.items():
        is_same_tool = key in draft.tools and draft.tools[key].json == tool.json
        if is_same_tool and not same(draft.routing.get(tool.name), wanted.routing.get(tool.name)):
            record_event(actor, catalog, EventKind.RESTORED, entries[key])


def _restore_tools(actor: User | None, entries: dict[int, Entry], draft: Contents, wanted: Contents) -> None:
    # Deleting comes first, to make room in a full catalog.
    for key in draft.tools:
        if key not in wanted.tools:
            tools.store_deleted(actor, entries[key], True)
    for key, tool in wanted.tools.items():
        entry = entries[key]
        if entry.deleted_at:
            tools.store_deleted(actor, entry, False)
        if entry.head_digest != digest_of(tool.json):
            tools.store_revision(actor, entry, tool.raw, {}, Basis(entry.head_number))


def _restore_order(actor: User | None, catalog: Catalog, entries: dict[int, Entry], wanted: Contents) -> None:
    present = [key for key in entries if key in wanted.tools]
    if present == list(wanted.tools):
        return
    # Deleted tools keep their places, and the release's tools fill the others in turn.
    in_turn = iter(wanted.tools)
    for position, key in enumerate(entries, 1):
        entries[next(in_turn) if key in wanted.tools else key].position = position
    Entry.objects.bulk_update(entries.values(), ["position"], batch_size=500)
    for key in moved_keys(present, list(wanted.tools)):
        record_event(actor, catalog, EventKind.MOVED, entries[key])


def _restore_routing(actor: User | None, entries: dict[int, Entry], wanted: Contents) -> None:
    # A manifest lists its records in the order of their tools, which also tells apart two tools of one name.
    waiting = list(wanted.routing.items())
    for key, tool in wanted.tools.items():
        record = waiting.pop(0)[1] if waiting and waiting[0][0] == tool.name else {}
        tools.store_routing(actor, entries[key], tool.name, record)


def _restore_server(actor: User | None, catalog: Catalog, wanted: Contents) -> None:
    """Writes the texts as they are. The settings page's service would change their line breaks."""
    before, envelope = details_of(catalog), catalog.envelope
    catalog.server_name = wanted.server_name
    catalog.instructions = wanted.instructions
    catalog.envelope = compact(_restored_envelope(catalog, wanted))
    if (before, envelope) == (details_of(catalog), catalog.envelope):
        return
    catalog.details_revision += 1
    catalog.details_page = ""
    catalog.save(update_fields=["server_name", "instructions", "envelope", "details_revision", "details_page"])
    record_event(actor, catalog, EventKind.DETAILS, change=compact([before, details_of(catalog)]))


def _restored_envelope(catalog: Catalog, wanted: Contents) -> JsonObject:
    """The stored envelope may hold more than a manifest does, so it is changed only where it has to be."""
    stored: JsonObject = json.loads(catalog.envelope)
    toolset = Toolset([], wanted.server_name, wanted.instructions, with_records(stored, wanted.routing))
    if same(mcp.envelope(toolset), wanted.envelope):
        return stored
    stored.pop("_meta", None)
    return stored | with_records(wanted.envelope, {})
