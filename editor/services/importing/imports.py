"""Bringing tools into a catalog that has some: planned, shown, then applied. No edit is overwritten unasked."""

from collections.abc import Collection

from django.contrib.auth.models import User

from editor.core.catalog_size import check_catalog_size, size_of
from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.upstream import records_in, with_incoming
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Entry, Source
from editor.services.draft import catalogs, tools
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing.import_kinds import PULL, Kind, Provenance
from editor.services.importing.import_planning import has_instructions, plan_import
from editor.services.importing.import_plans import Match, Plan
from editor.services.saving import check_text, writing, writing_from

_UPSTREAM_FIELDS = ["upstream", "dropped_upstream", "unmerged_upstream"]


def apply_import(
    actor: User | None,
    catalog: Catalog,
    incoming: Toolset,
    digest: str,
    chosen: Collection[str],
    source: Source = Source.IMPORT,
    provenance: Provenance = PULL,
) -> list[int | None]:
    """Returns each incoming tool's entry id, or None for a tool that was left out.

    `chosen` holds the keys of the tools to add and the offers to take, `delete.ID`, and `instructions`.
    """
    is_the_server = provenance.kind != Kind.COPY
    with writing_from(actor, catalog, source):
        plan = plan_import(catalog, incoming, provenance)
        if plan.digest != digest:
            raise InputError(
                gettext("The catalog has changed since this was shown, so nothing was imported. Look again.")
            )
        size_before = size_of(snapshot_of(catalog).toolset)
        # Deleting comes first, to make room in a full catalog.
        deleted = [entry for entry, _ in plan.absent if f"delete.{entry.pk}" in chosen]
        for entry in deleted:
            tools.store_deleted(actor, entry, True)
        if is_the_server:
            _note_dropped(catalog, plan, deleted, is_whole=provenance.kind == Kind.SERVER)

        records = records_in(incoming.envelope)
        entry_ids = {}
        for match in plan.matches:
            if match.entry and match.is_deleted and match.key not in chosen:
                _leave_deleted(match, match.entry, is_the_server)
            elif match.entry:
                _merge(actor, match, match.entry, chosen, records.get(match.incoming.name, {}), is_the_server)
                entry_ids[match.key] = match.entry.pk
        new = [match for match in plan.matches if match.entry is None and match.key in chosen]
        raws = [match.incoming.raw for match in new]
        entries = tools.append_tools(actor, catalog, raws, source=incoming, is_served=is_the_server)
        entry_ids |= {match.key: entry.pk for match, entry in zip(new, entries, strict=True)}
        if provenance.carrier == "openapi":
            _note_unpicked(catalog, plan, chosen)
        _merge_instructions(actor, catalog, incoming, provenance, bool(plan.instructions) and "instructions" in chosen)
        check_catalog_size(snapshot_of(catalog).toolset, size_before)
    return [entry_ids.get(match.key) for match in plan.matches]


def apply_once(
    actor: User | None,
    catalog: Catalog,
    incoming: Toolset,
    digest: str,
    chosen: Collection[str],
    provenance: Provenance,
) -> None:
    """As `apply_import`, for a form. If the same form was the last to be applied, it has been sent twice."""
    form = digest_of(
        compact([digest, provenance.kind, sorted(chosen), [digest_of(tool.json) for tool in incoming.tools]])
    )
    with writing(actor, catalog):
        if catalog.last_import == form + plan_import(catalog, incoming, provenance).digest:
            return
        apply_import(actor, catalog, incoming, digest, chosen, Source.IMPORT, provenance)
        catalog.refresh_from_db()
        catalog.last_import = form + plan_import(catalog, incoming, provenance).digest
        catalog.save(update_fields=["last_import"])


def _note_dropped(catalog: Catalog, plan: Plan, deleted: list[Entry], *, is_whole: bool) -> None:
    """Marks the tools that the server has dropped: all absent ones, or for a partial list only those deleted."""
    matched_ids = {match.entry.pk for match in plan.matches if match.entry}
    candidates = catalog.entries.exclude(upstream="") if is_whole else deleted
    dropped = [entry for entry in candidates if entry.upstream and entry.pk not in matched_ids]
    for entry in dropped:
        entry.dropped_upstream = entry.upstream
        entry.upstream = entry.unmerged_upstream = ""
    Entry.objects.bulk_update(dropped, _UPSTREAM_FIELDS, batch_size=500)


def _note_unpicked(catalog: Catalog, plan: Plan, chosen: Collection[str]) -> None:
    """Remembers the operations that were left out, so that the next import does not take them for new."""
    left_out = {match.incoming.name for match in plan.matches if match.entry is None and match.key not in chosen}
    of_other_documents = set(catalog.unpicked.split()) - {match.incoming.name for match in plan.matches}
    catalog.unpicked = " ".join(sorted(left_out | of_other_documents))
    catalog.save(update_fields=["unpicked"])


def _leave_deleted(match: Match, entry: Entry, is_the_server: bool) -> None:
    """Its old upstream stays, so that what changed meanwhile is offered when it comes back."""
    if is_the_server and match.merge:
        upstream = entry.upstream or entry.dropped_upstream or match.incoming.json
        _store_upstream(entry, upstream, "" if match.incoming.json == upstream else match.incoming.json)


def _merge(
    actor: User | None, match: Match, entry: Entry, chosen: Collection[str], record: JsonObject, is_the_server: bool
) -> None:
    """`record` is the incoming manifest's own record of the tool's renames."""
    if match.is_deleted:
        tools.store_deleted(actor, entry, False)
    if match.merge is None:
        return
    taken = [offer for key, offer in match.choices if key in chosen]
    result = Tool(match.merge.result(taken))
    if taken:
        tools.replace_content(actor, entry, result.raw)
    if is_the_server:
        _store_upstream(entry, match.incoming.json)
    # The merge knows the renames, and replaces the guess that saving made. A tool written here has no routing.
    is_known = entry.last_upstream or match.merge.record
    names = match.merge.record_after(taken, is_the_server=is_the_server) if is_known else {}
    tools.store_routing(actor, entry, result.name, with_incoming(names, record, result) if record else names)


def _store_upstream(entry: Entry, upstream: str, unmerged: str = "") -> None:
    entry.upstream, entry.dropped_upstream, entry.unmerged_upstream = upstream, "", unmerged
    entry.save(update_fields=_UPSTREAM_FIELDS)


def _merge_instructions(
    actor: User | None, catalog: Catalog, incoming: Toolset, provenance: Provenance, is_taken: bool
) -> None:
    check_text(incoming.instructions)
    if provenance.kind != Kind.COPY and has_instructions(incoming, provenance):
        Catalog.objects.filter(pk=catalog.pk).update(upstream_instructions=incoming.instructions)
    if is_taken:
        catalogs.set_instructions(actor, catalog, incoming.instructions)
