"""Bringing tools into a catalog that has some: planned, shown, then applied. No edit is overwritten unasked."""

from collections.abc import Collection
from dataclasses import dataclass, field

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
from editor.core.renames.upstream import records_in, still_needed
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Entry
from editor.services import catalogs, tools
from editor.services.saving import Origin, check_text, writing
from editor.services.snapshots import snapshot_of


@dataclass
class Match:
    """An incoming tool, and the catalog's own version of it if there is one."""

    key: str
    """Names the tool in the form that confirms the import."""
    incoming: Tool
    entry: Entry | None = None
    ours: Tool | None = None
    """None for a new tool, and for one whose entry has been deleted."""
    offers: list[Offer] = field(default_factory=list)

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
        return tool_text(self.incoming)

    @property
    def tokens_gained(self) -> int:
        """How many tokens the catalog gains if every offer is taken."""
        if self.ours is None:
            return tool_tokens(self.incoming)
        changes = [offer.change for _, offer in self.choices]
        return tool_tokens(Tool(with_taken(self.ours.raw, changes))) - tool_tokens(self.ours)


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
        return [match for match in self.matches if match.ours is None]

    @property
    def changed(self) -> list[Match]:
        return [match for match in self.matches if match.choices]

    @property
    def shipped(self) -> list[Match]:
        return [match for match in self.matches if match.shipped]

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
                if offer.kind == "conflict":
                    conflicts.append((match.incoming.name, offer.change.pointer))
        return conflicts

    def automatic_choices(self, *, take_conflicts: bool, delete_absent: bool) -> set[str]:
        """The keys to apply when no person chooses, as through the API. A tool that was deleted here stays deleted."""
        chosen = {match.key for match in self.added if not match.entry}
        if take_conflicts or not self.instructions_conflict:
            chosen.add("instructions")
        for match in self.matches:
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
    # Deleted entries come last, so that a live one with the same name is matched first.
    entries = sorted(catalog.entries.all(), key=lambda entry: entry.pk not in ours)
    matches = _match_tools(incoming, entries, ours)
    matched_ids = {match.entry.pk for match in matches if match.entry}
    imported = [entry for entry in entries if entry.upstream and entry.pk in ours]
    absent = [(entry, ours[entry.pk]) for entry in imported if entry.pk not in matched_ids]

    instructions = None
    instructions_conflict = False
    if incoming.instructions not in ("", catalog.instructions, catalog.upstream_instructions):
        instructions = FieldChange("/instructions", catalog.instructions, incoming.instructions)
        instructions_conflict = catalog.instructions != catalog.upstream_instructions
    return Plan(matches, absent, instructions, instructions_conflict, snapshot.digest)


def _match_tools(incoming: Toolset, entries: list[Entry], ours: dict[int, Tool]) -> list[Match]:
    """Pairs each incoming tool with an entry by name. No entry is used twice."""
    candidates = _entries_by_name(entries, ours)
    matches = []
    matched_ids: set[int] = set()
    for place, tool in enumerate(incoming.tools):
        entry = next((entry for entry in candidates.get(tool.name, ()) if entry.pk not in matched_ids), None)
        match = Match(str(place), tool, entry)
        if entry:
            matched_ids.add(entry.pk)
            match.ours = ours.get(entry.pk)
            if match.ours:
                match.offers = offers(entry.upstream_raw, match.ours.raw, tool.raw)
        matches.append(match)
    return matches


def _entries_by_name(entries: list[Entry], ours: dict[int, Tool]) -> dict[str, list[Entry]]:
    """For each name, the entries that it may mean, likeliest first."""
    by_name: dict[str, list[Entry]] = {}
    # A tool renamed here is still the upstream's tool, so the name that it came with is tried first.
    for entry in entries:
        if entry.upstream and entry.pk in ours:
            by_name.setdefault(_upstream_name(entry), []).append(entry)
    for entry in entries:
        name = ours[entry.pk].name if entry.pk in ours else _upstream_name(entry)
        by_name.setdefault(name, []).append(entry)
    return by_name


def _upstream_name(entry: Entry) -> str:
    return text_or_empty((entry.upstream_raw or {}).get("name"))


def apply_import(actor: User | None, catalog: Catalog, incoming: Toolset, digest: str, chosen: Collection[str]) -> None:
    """`chosen` holds the keys of the tools to add and the offers to take, `delete.ID`, and `instructions`."""
    with writing(actor, catalog):
        plan = plan_import(catalog, incoming)
        if plan.digest != digest:
            raise InputError(
                gettext("The catalog has changed since this was shown, so nothing was imported. Look again.")
            )
        records = records_in(incoming.envelope)
        for match in plan.matches:
            if match.entry is None:
                continue
            taken = [offer.change for key, offer in match.choices if key in chosen]
            if match.ours and taken:
                tools.replace_content(actor, match.entry, with_taken(match.ours.raw, taken))
            _store_upstream(match.entry, match.incoming, records.get(match.incoming.name))
        for entry, _ in plan.absent:
            if f"delete.{entry.pk}" in chosen:
                tools.store_deleted(actor, entry, True)
        tools.append_tools(
            actor, catalog, [match.incoming.raw for match in plan.added if match.key in chosen], source=incoming
        )
        if incoming.instructions:
            check_text(incoming.instructions)
            Catalog.objects.filter(pk=catalog.pk).update(upstream_instructions=incoming.instructions)
        if plan.instructions and "instructions" in chosen:
            catalogs.save_details(
                actor, catalog, {"instructions": incoming.instructions}, {}, Origin(catalog.details_revision)
            )


def _store_upstream(entry: Entry, incoming: Tool, incoming_names: JsonObject | None) -> None:
    """Stores the tool as the base of the next import. `incoming_names` is its own record of renames, if it has one."""
    upstream = compact(incoming.raw)
    if entry.upstream == upstream:
        return
    ours = Tool(entry.head().raw)
    names = entry.upstream_names
    names.setdefault("tool", incoming.name)
    if incoming_names:
        names |= incoming_names
    else:
        names = still_needed(names, ours, incoming)
    entry.set_upstream_names(ours.name, names)
    entry.upstream = upstream
    entry.save(update_fields=["upstream", "renames"])
