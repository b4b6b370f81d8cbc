"""A push: an import through the API, where nobody chooses, so the answer says all that was changed or ignored."""

from collections.abc import Iterator

from django.contrib.auth.models import User

from editor.core.diff.alike import alike
from editor.core.formats.mcp import envelope
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import JsonObject
from editor.core.merging.three_way import offers
from editor.core.parsing import Reading
from editor.core.renames.upstream import records_in, with_records
from editor.core.tool import ERRORS
from editor.core.toolset import Toolset
from editor.models import Catalog, Revision, Source
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.importing.import_kinds import Kind, Provenance, recognise
from editor.services.importing.import_planning import plan_import
from editor.services.importing.import_plans import Match, Plan
from editor.services.importing.imports import apply_import
from editor.services.saving import writing


class PushRefusedError(Exception):
    """Both sides changed the same fields, and the caller has not said whose text to use."""

    def __init__(self, conflicts: list[JsonObject]) -> None:
        super().__init__("Both sides changed these fields.")
        self.conflicts = conflicts


def push(
    actor: User | None,
    catalog: Catalog,
    reading: Reading,
    on_conflict: str,
    delete_absent: bool,
    kind: Kind | None = None,
) -> JsonObject:
    """Returns the API's answer. `on_conflict` is "refuse", "keep" or "take". Without a `kind`, it is recognised."""
    incoming = reading.toolset
    with writing(actor, catalog):
        recognised = recognise(catalog, reading, is_pushed=True, is_whole=delete_absent)
        provenance = Provenance(kind, reading.carrier) if kind else recognised
        plan = plan_import(catalog, incoming, provenance)
        replacing = _replacing_pushes(plan) if provenance.kind == Kind.COPY and not kind else {}
        unsettled = [conflict for conflict in plan.conflicts if conflict not in replacing.values()]
        conflicts: list[JsonObject] = [{"tool": name, "pointer": at} for name, at in unsettled]
        if conflicts and on_conflict == "refuse":
            raise PushRefusedError(conflicts)
        chosen = plan.automatic_choices(take_conflicts=on_conflict == "take", delete_absent=delete_absent)
        chosen.update(replacing)
        old_routing = {entry.pk: entry.upstream_names for entry in catalog.entries.exclude(renames="")}
        before = snapshot_of(catalog)
        # Each incoming tool's entry, or None where the tool stays deleted.
        entry_ids = apply_import(actor, catalog, incoming, plan.digest, chosen, Source.PUSH, provenance)
        catalog.refresh_from_db()
        after = snapshot_of(catalog)
        routing = {entry.pk: entry.upstream_names for entry in catalog.entries.exclude(renames="")}
    edited = [match for match in plan.matches if any(key in chosen for key, _ in match.choices)]
    return {
        "added": [match.incoming.name for match in plan.added if match.key in chosen],
        "restored": [match.incoming.name for match in plan.added if match.key in chosen and match.entry],
        "changed": [match.incoming.name for match in edited],
        "deleted": [tool.name for entry_id, tool in before.tools.items() if entry_id not in after.tools],
        "server": ["instructions"] if before.toolset.instructions != after.toolset.instructions else [],
        "routing": list(_rerouted(after, old_routing, routing)),
        "ignored": [
            *_ignored_details(incoming, after.toolset),
            *_ignored_in_tools(plan, entry_ids, after),
            *_ignored_routing(incoming, entry_ids, after, routing),
        ],
        "conflicts": conflicts,
        "from": provenance.kind,
    }


def _replacing_pushes(plan: Plan) -> dict[str, tuple[str, str]]:
    """By their keys, the conflicts in tools that only pushes have edited.

    A manifest that is kept in a repository and pushed at each commit must not conflict with its own last version.
    """
    matches = {match.entry.pk: match for match in plan.changed if match.entry}
    later = Revision.objects.filter(entry__in=matches, number__gt=1)
    edited = set(later.exclude(source=Source.PUSH).values_list("entry", flat=True))
    return {
        key: (match.incoming.name, offer.change.pointer)
        for entry_id, match in matches.items()
        if entry_id not in edited
        for key, offer in match.choices
        if offer.kind == "conflict"
    }


def _rerouted(draft: Snapshot, old: dict[int, JsonObject], new: dict[int, JsonObject]) -> Iterator[JsonObject]:
    for entry_id, tool in draft.tools.items():
        if old.get(entry_id, {}) != new.get(entry_id, {}):
            yield {"tool": tool.name, "before": old.get(entry_id, {}), "after": new.get(entry_id, {})}


def _ignored_details(incoming: Toolset, draft: Toolset) -> Iterator[JsonObject]:
    if incoming.server not in ("", draft.server):
        yield {"what": "name", "reason": "A push does not rename the server. Change its name in Settings."}
    if incoming.instructions and not alike(incoming.instructions, draft.instructions, "/instructions"):
        yield {"what": "instructions", "reason": "The instructions were edited in the draft, and that text is kept."}
    if draft.instructions and not incoming.instructions:
        yield {"what": "instructions", "reason": "The push has no instructions, so the draft's are kept."}
    pushed, kept = _metadata(incoming), _metadata(draft)
    if pointers := [f"/{key}" for key in pushed if key in incoming.envelope and pushed[key] != kept.get(key)]:
        yield {"what": "metadata", "pointers": pointers, "reason": "A catalog keeps the metadata that it began with."}


def _metadata(toolset: Toolset) -> JsonObject:
    """What an export writes beside the tools, less the server's name, instructions and routing."""
    return envelope(Toolset([], envelope=with_records(dict(toolset.envelope), {})))


def _ignored_in_tools(plan: Plan, entry_ids: list[int | None], draft: Snapshot) -> Iterator[JsonObject]:
    pushed_order = [entry_id for entry_id in entry_ids if entry_id]
    pushed = set(pushed_order)
    if pushed_order != [entry_id for entry_id in draft.ids if entry_id in pushed]:
        yield {"what": "order", "reason": "A push moves no tool, and adds new ones last. Move them on the Tools tab."}
    for match, entry_id in zip(plan.matches, entry_ids, strict=True):
        name = match.incoming.name
        if match.is_unpicked:
            reason = "It was not picked when the document was imported. Import it in the browser to pick it."
            yield {"what": "tool", "tool": name, "reason": reason}
        elif entry_id is None:
            reason = "It was deleted in Toolbrief, so it stays deleted. Restore it in Settings."
            yield {"what": "tool", "tool": name, "reason": reason}
        elif pointers := _kept_fields(match, draft.tools[entry_id].raw):
            reason = "These fields were edited in the draft, and that text is kept."
            yield {"what": "fields", "tool": name, "pointers": pointers, "reason": reason}
    imported = {entry.pk for entry, _ in plan.absent}
    for entry_id, tool in draft.tools.items():
        if entry_id not in pushed:
            why = "delete=1 was not given" if entry_id in imported else "it was written in Toolbrief"
            yield {"what": "absence", "tool": tool.name, "reason": f"The push lacks it, but it is kept, as {why}."}


def _kept_fields(match: Match, ours: JsonObject) -> list[str]:
    differences = [offer.change.pointer for offer in offers(ours, ours, match.incoming.raw)]
    # No server lists error messages.
    return [at for at in differences if at != pointer.child("", ERRORS)]


def _ignored_routing(
    incoming: Toolset, entry_ids: list[int | None], draft: Snapshot, routing: dict[int, JsonObject]
) -> Iterator[JsonObject]:
    ids_by_name = {tool.name: entry_id for tool, entry_id in zip(incoming.tools, entry_ids, strict=True)}
    for name, record in records_in(incoming.envelope).items():
        entry_id = ids_by_name.get(name)
        if entry_id is None:
            yield {"what": "routing", "tool": name, "reason": "The push brings no tool of this name into the draft."}
            continue
        taken = routing.get(entry_id, {}).get("parameters", {})
        if paths := [path for path in record.get("parameters", {}) if path not in taken]:
            reason = f"{draft.tools[entry_id].name} has no such parameters in the draft."
            yield {"what": "routing", "tool": name, "pointers": paths, "reason": reason}
