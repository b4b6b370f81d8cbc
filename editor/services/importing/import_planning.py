"""Compares incoming tools with a catalog, and with what its server was last known to have."""

import json
from collections import defaultdict

from editor.core.diff.alike import alike
from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import JsonObject
from editor.core.merging.three_way import Offer
from editor.core.merging.tool_merge import ToolMerge
from editor.core.renames.upstream import records_in, with_incoming
from editor.core.schema.parameters import INPUT
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Entry, EventKind, Revision, Source
from editor.services.draft.revisions import load_tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing.import_kinds import PULL, Kind, Provenance, completed, covers_most
from editor.services.importing.import_matching import match_entries
from editor.services.importing.import_plans import Match, Plan
from editor.services.importing.server_versions import server_versions


def plan_import(catalog: Catalog, incoming: Toolset, provenance: Provenance = PULL) -> Plan:
    snapshot = snapshot_of(catalog)
    entries = list(catalog.entries.all())
    deleted = load_tools({entry.pk: entry.head_digest for entry in entries if entry.pk not in snapshot.tools}, {})
    ours = snapshot.tools | deleted
    versions = server_versions(entries, ours)
    is_copy = provenance.kind == Kind.COPY
    # Among a few tools, one that resembles a missing one is more likely its new sibling than its new name.
    is_whole = provenance.kind == Kind.SERVER or (is_copy and covers_most(catalog, incoming))
    # A server that is built on the API has all its operations. Any other file has a tool because someone wants it.
    is_the_api = provenance.carrier == "openapi" or provenance.kind == Kind.SERVER
    unpicked_before = set(catalog.unpicked.split() if is_the_api else ())
    found = match_entries(incoming, entries, ours, follows_renames=is_whole, unpicked=unpicked_before)

    records = records_in(incoming.envelope)
    matches = []
    for place, (tool, entry) in enumerate(zip(incoming.tools, found, strict=True)):
        match = Match(str(place), tool, entry)
        record = records.get(tool.name, {})
        if provenance.unpicked is None:
            match.is_unpicked = entry is None and tool.name in unpicked_before
        else:
            match.is_unpicked = tool.name in provenance.unpicked
        if entry:
            match.ours, match.is_deleted = ours[entry.pk], entry.pk in deleted
        if entry and not match.is_unpicked:
            base = versions[entry.pk].raw if entry.pk in versions and not entry.upstream else entry.last_upstream
            _compare(match, entry, ours[entry.pk], base, record, provenance)
        match.has_a_taken_name = entry is None and tool.name in snapshot.toolset.names
        if record:
            names = entry.upstream_names if entry else {}
            match.is_rerouted = with_incoming(names, record, match.ours or tool) != names
        matches.append(match)
    _note_deletions(catalog, matches, is_copy)
    if is_copy:
        _mark_doubtful_offers(matches)

    matched_ids = {entry.pk for entry in found if entry}
    imported = [entry for entry in entries if entry.last_upstream and entry.pk not in deleted]
    absent = [(entry, ours[entry.pk]) for entry in imported if entry.pk not in matched_ids]
    return Plan(matches, absent, *_instructions(catalog, incoming, provenance), snapshot.digest)


def _compare(
    match: Match, entry: Entry, ours: Tool, base: JsonObject | None, record: JsonObject, provenance: Provenance
) -> None:
    match.incoming = completed(match.incoming, base or {}, provenance.carrier)
    if match.incoming.json == entry.upstream and not entry.unmerged_upstream and not record:
        # A restored release may still send calls to a name that the server has since changed. Merging mends that.
        routed_name = entry.upstream_names.get("tool", ours.name)
        match.is_rerouted = provenance.kind != Kind.COPY and routed_name != match.incoming.name
        if not match.is_rerouted:
            return
    match.merge = ToolMerge(base, ours, match.incoming, entry.upstream_names, record)
    # Finding one of our edits in a copy does not mean that it has shipped.
    match.offers = [offer for offer in match.merge.offers if offer.kind != "shipped" or provenance.kind != Kind.COPY]


def _instructions(catalog: Catalog, incoming: Toolset, provenance: Provenance) -> tuple[FieldChange | None, bool]:
    """The change that is offered, if any, and whether it is a conflict."""
    at, base, ours, theirs = "/instructions", catalog.upstream_instructions, catalog.instructions, incoming.instructions
    if not has_instructions(incoming, provenance) or alike(theirs, ours, at) or alike(theirs, base, at):
        return None, False
    return FieldChange(at, ours, theirs), not alike(base, ours, at)


def has_instructions(incoming: Toolset, provenance: Provenance) -> bool:
    """Most formats cannot hold instructions, so empty ones count only if they come from a pull."""
    return bool(incoming.instructions) or (provenance.carrier == "pull" and bool(incoming.server))


def _note_deletions(catalog: Catalog, matches: list[Match], is_copy: bool) -> None:
    deletions = catalog.events.filter(kind=EventKind.DELETED).order_by("pk")
    latest_sources = dict(deletions.values_list("entry", "source"))
    for match in matches:
        if match.entry and match.is_deleted:
            source, is_dropped = latest_sources.get(match.entry.pk), bool(match.entry.dropped_upstream)
            if is_copy:
                match.stays_deleted = is_dropped or source != Source.PUSH
            else:
                match.stays_deleted = not is_dropped or source not in (Source.PUSH, Source.IMPORT)


def _mark_doubtful_offers(matches: list[Match]) -> None:
    """A difference in a copy may be no edit: the copy may be old, or strict mode may have rewritten its schema."""
    differing = {match.entry.pk: match for match in matches if match.entry and match.offers}
    earlier = defaultdict(list)
    revisions = Revision.objects.filter(entry__in=differing).values_list("entry", "content")
    for entry_id, content in revisions:
        earlier[entry_id].append(json.loads(content))
    for entry_id, match in differing.items():
        is_strict = match.incoming.raw.get("strict") is True and not (match.ours and match.ours.raw.get("strict"))
        for place, offer in enumerate(match.offers):
            if is_strict and _may_come_from_strict_mode(offer):
                match.offers[place] = offer._replace(kind="doubtful", what=gettext("may come from strict mode"))
            elif any(_is_in(raw, offer) for raw in earlier[entry_id]):
                match.offers[place] = offer._replace(kind="doubtful", what=gettext("as in an earlier version"))


def _may_come_from_strict_mode(offer: Offer) -> bool:
    return offer.change.pointer == "/strict" or pointer.is_within(offer.change.pointer, INPUT)


def _is_in(raw: JsonObject, offer: Offer) -> bool:
    """Whether a version of the tool has what is offered."""
    at, _, new = offer.change
    holder = pointer.resolve(raw, pointer.parent_and_key(at)[0])
    if not isinstance(holder, dict):
        return False
    if offer.about == "name":
        return new in holder
    value = pointer.resolve(raw, at)
    if offer.about == "order":
        return isinstance(value, dict) and [name for name in value if name in new] == new
    return alike([] if offer.about == "required" and value is MISSING else value, new, at)
