"""Bringing tools into a catalog that has some: planned, shown, then applied. No edit is overwritten unasked."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain

from django.contrib.auth.models import User

from editor.core.diff.fields import FieldChange
from editor.core.diff.three_way import Offer, offers, with_taken
from editor.core.errors import InputError
from editor.core.hints.findings import Finding
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject, text_or_empty
from editor.core.lint.engine import security_findings
from editor.core.preview.plain import tool_text
from editor.core.renames.upstream import records_in, still_needed, with_incoming
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Entry, EventKind, Source
from editor.services import catalogs, tools
from editor.services.revisions import load_tools
from editor.services.saving import Origin, check_text, writing_from
from editor.services.snapshots import snapshot_of


@dataclass
class Match:
    """An incoming tool, and the catalog's own version of it if there is one."""

    key: str
    """Names the tool in the form that confirms the import."""
    incoming: Tool
    entry: Entry | None = None
    ours: Tool | None = None
    """None for a new tool."""
    offers: list[Offer] = field(default_factory=list)
    is_deleted: bool = False
    was_deleted_by_hand: bool = False
    """Such a tool comes back only if a person asks. One that a push or an import dropped comes back with the next."""
    is_rerouted: bool = False
    """Whether the incoming manifest sends the tool's calls somewhere else."""

    @property
    def choices(self) -> list[tuple[str, Offer]]:
        """The offers that a person can take or leave, each with its key."""
        return [(f"{self.key}.{place}", offer) for place, offer in enumerate(self.offers) if offer.kind != "shipped"]

    @property
    def shipped(self) -> list[FieldChange]:
        """The edits made here that the upstream now has too."""
        return [offer.change for offer in self.offers if offer.kind == "shipped"]

    @property
    def alarms(self) -> list[Finding]:
        return security_findings(self.incoming)

    @property
    def whole_text(self) -> str:
        """A deleted tool comes back as it was here, and the offers show what the import would change in it."""
        return tool_text(self.ours or self.incoming)

    @property
    def tokens_gained(self) -> int:
        """How many tokens the catalog gains if every offer is taken."""
        if self.ours is None:
            return tool_tokens(self.incoming)
        merged = Tool(with_taken(self.ours.raw, [offer.change for _, offer in self.choices]))
        return tool_tokens(merged) - (0 if self.is_deleted else tool_tokens(self.ours))


@dataclass
class Plan:
    """What an import would do."""

    matches: list[Match]
    absent: list[tuple[Entry, Tool]]
    """The tools that came from an earlier import and are not in this one."""
    instructions: FieldChange | None
    instructions_conflict: bool
    digest: str
    """The digest of the snapshot that the plan was made from."""

    @property
    def added(self) -> list[Match]:
        """The new tools, and the deleted ones that could come back."""
        return [match for match in self.matches if match.ours is None or match.is_deleted]

    @property
    def changed(self) -> list[Match]:
        return [match for match in self.matches if match.choices and not match.is_deleted]

    @property
    def shipped(self) -> list[Match]:
        return [match for match in self.matches if match.shipped and not match.is_deleted]

    @property
    def rerouted(self) -> list[str]:
        return [match.incoming.name for match in self.matches if match.is_rerouted]

    @property
    def instruction_alarms(self) -> list[Finding]:
        return security_findings(Tool({"description": self.instructions.new})) if self.instructions else []

    @property
    def conflicts(self) -> list[tuple[str, str]]:
        """The fields that both sides changed, each as a tool's name and a pointer."""
        conflicts = []
        if self.instructions_conflict:
            conflicts.append(("", "/instructions"))
        for match in self.matches:
            for offer in match.offers:
                if offer.kind == "conflict" and not match.was_deleted_by_hand:
                    conflicts.append((match.incoming.name, offer.change.pointer))
        return conflicts

    def automatic_choices(self, *, take_conflicts: bool, delete_absent: bool) -> set[str]:
        """The keys to apply when no person chooses, as through the API."""
        chosen = {match.key for match in self.added if not match.was_deleted_by_hand}
        if take_conflicts or not self.instructions_conflict:
            chosen.add("instructions")
        for match in self.matches:
            if not match.was_deleted_by_hand:
                chosen.update(key for key, offer in match.choices if take_conflicts or offer.kind == "change")
        if delete_absent:
            chosen.update(f"delete.{entry.pk}" for entry, _ in self.absent)
        return chosen

    @property
    def unchanged(self) -> int:
        return len(self.matches) - len(self.added) - len(self.changed)


def plan_import(catalog: Catalog, incoming: Toolset) -> Plan:
    snapshot = snapshot_of(catalog)
    ours = snapshot.tools
    entries = list(catalog.entries.all())
    deleted = load_tools({entry.pk: entry.head_digest for entry in entries if entry.pk not in ours}, {})
    matches = _match_tools(incoming, entries, ours, deleted)
    _note_deletions(catalog, matches)
    matched_ids = {match.entry.pk for match in matches if match.entry}
    imported = [entry for entry in entries if entry.upstream and entry.pk in ours]
    absent = [(entry, ours[entry.pk]) for entry in imported if entry.pk not in matched_ids]

    instructions = None
    instructions_conflict = False
    if incoming.instructions not in ("", catalog.instructions, catalog.upstream_instructions):
        instructions = FieldChange("/instructions", catalog.instructions, incoming.instructions)
        instructions_conflict = catalog.instructions != catalog.upstream_instructions
    return Plan(matches, absent, instructions, instructions_conflict, snapshot.digest)


def _match_tools(
    incoming: Toolset, entries: list[Entry], ours: dict[int, Tool], deleted: dict[int, Tool]
) -> list[Match]:
    """Pairs each incoming tool with an entry by name, a live one before a deleted one. No entry is used twice."""
    live_by_name = _entries_by_name(entries, ours)
    # Of several deleted tools with one name, the one that went last is meant.
    latest_first = sorted(entries, key=lambda entry: -entry.deleted_at.timestamp() if entry.deleted_at else 0)
    deleted_by_name = _entries_by_name(latest_first, deleted)
    records = records_in(incoming.envelope)
    matches = []
    matched_ids: set[int] = set()
    for place, tool in enumerate(incoming.tools):
        candidates = chain(live_by_name.get(tool.name, ()), deleted_by_name.get(tool.name, ()))
        entry = next((entry for entry in candidates if entry.pk not in matched_ids), None)
        match = Match(str(place), tool, entry)
        record = records.get(tool.name)
        if entry:
            matched_ids.add(entry.pk)
            match.is_deleted = entry.pk in deleted
            match.ours = deleted[entry.pk] if match.is_deleted else ours[entry.pk]
            match.offers = offers(entry.upstream_raw, match.ours.raw, tool.raw)
        if record:
            names = entry.upstream_names if entry else {}
            match.is_rerouted = with_incoming(names, record, match.ours or tool) != names
        matches.append(match)
    return matches


def _entries_by_name(entries: list[Entry], ours: dict[int, Tool]) -> dict[str, list[Entry]]:
    """For each name, the entries among `ours` that it may mean, likeliest first."""
    entries = [entry for entry in entries if entry.pk in ours]
    by_name: dict[str, list[Entry]] = {}
    # A tool renamed here is still the upstream's tool, so the name that it came with is tried first.
    for entry in entries:
        if upstream := entry.upstream_raw:
            by_name.setdefault(text_or_empty(upstream.get("name")), []).append(entry)
    for entry in entries:
        by_name.setdefault(ours[entry.pk].name, []).append(entry)
    return by_name


def _note_deletions(catalog: Catalog, matches: list[Match]) -> None:
    deletions = catalog.events.filter(kind=EventKind.DELETED).order_by("pk")
    latest_sources = dict(deletions.values_list("entry", "source"))
    for match in matches:
        if match.entry and match.is_deleted:
            match.was_deleted_by_hand = latest_sources.get(match.entry.pk) not in (Source.PUSH, Source.IMPORT)


def apply_import(
    actor: User | None,
    catalog: Catalog,
    incoming: Toolset,
    digest: str,
    chosen: Collection[str],
    source: Source = Source.IMPORT,
) -> list[int | None]:
    """Returns each incoming tool's entry id, or None for a tool that was left out.

    `chosen` holds the keys of the tools to add and the offers to take, `delete.ID`, and `instructions`.
    """
    with writing_from(actor, catalog, source):
        plan = plan_import(catalog, incoming)
        if plan.digest != digest:
            raise InputError(
                gettext("The catalog has changed since this was shown, so nothing was imported. Look again.")
            )
        # Deleting comes first, to make room in a full catalog.
        for entry, _ in plan.absent:
            if f"delete.{entry.pk}" in chosen:
                tools.store_deleted(actor, entry, True)
        entry_ids = _merge_matches(actor, plan, records_in(incoming.envelope), chosen)
        new = [match for match in plan.added if match.entry is None and match.key in chosen]
        entries = tools.append_tools(actor, catalog, [match.incoming.raw for match in new], source=incoming)
        entry_ids |= {match.key: entry.pk for match, entry in zip(new, entries, strict=True)}
        if incoming.instructions:
            check_text(incoming.instructions)
            Catalog.objects.filter(pk=catalog.pk).update(upstream_instructions=incoming.instructions)
        if plan.instructions and "instructions" in chosen:
            catalogs.save_details(
                actor, catalog, {"instructions": incoming.instructions}, {}, Origin(catalog.details_revision)
            )
    return [entry_ids.get(match.key) for match in plan.matches]


def _merge_matches(
    actor: User | None, plan: Plan, records: dict[str, JsonObject], chosen: Collection[str]
) -> dict[str, int]:
    """Updates the tools that the catalog has or had. Returns their entry ids by their matches' keys."""
    entry_ids = {}
    for match in plan.matches:
        if match.entry is None or match.ours is None:
            continue
        if match.is_deleted:
            if match.key not in chosen:
                # Its upstream stays as it was too, so that what changed meanwhile is offered when it comes back.
                continue
            tools.store_deleted(actor, match.entry, False)
        if taken := [offer.change for key, offer in match.choices if key in chosen]:
            tools.replace_content(actor, match.entry, with_taken(match.ours.raw, taken))
        _store_upstream(actor, match, match.entry, records.get(match.incoming.name))
        entry_ids[match.key] = match.entry.pk
    return entry_ids


def _store_upstream(actor: User | None, match: Match, entry: Entry, incoming_names: JsonObject | None) -> None:
    """Stores the tool as the base of the next import. `incoming_names` is its own record of renames, if it has one."""
    upstream = compact(match.incoming.raw)
    if entry.upstream == upstream and not match.is_rerouted:
        return
    ours = Tool(entry.head().raw)
    names = entry.upstream_names
    names.setdefault("tool", match.incoming.name)
    names = with_incoming(names, incoming_names, ours) if incoming_names else still_needed(names, ours, match.incoming)
    tools.store_routing(actor, entry, ours.name, names)
    entry.upstream = upstream
    entry.save(update_fields=["upstream"])
