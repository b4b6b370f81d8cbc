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
    incoming: Tool
    entry: Entry | None = None
    ours: Tool | None = None
    offers: list[Offer] = field(default_factory=list)

    @property
    def choices(self) -> list[tuple[str, Offer]]:
        return [(f"{self.key}.{place}", offer) for place, offer in enumerate(self.offers) if offer.kind != "shipped"]

    @property
    def shipped(self) -> list[FieldChange]:
        return [offer.change for offer in self.offers if offer.kind == "shipped"]

    @property
    def alarms(self) -> list[Finding]:
        return security_findings(self.incoming)

    @property
    def whole_text(self) -> str:
        return tool_text(self.incoming)

    @property
    def tokens_gained(self) -> int:
        """If every offer is taken."""
        if self.ours is None:
            return tool_tokens(self.incoming)
        return tool_tokens(Tool(with_taken(self.ours.raw, (o.change for _, o in self.choices)))) - tool_tokens(
            self.ours
        )


@dataclass
class Plan:
    matches: list[Match]
    absent: list[tuple[Entry, Tool]]
    """Tools that came from an import and are not in this one."""
    instructions: FieldChange | None
    instructions_conflict: bool
    digest: str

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
        """Each as a tool's name and a pointer."""
        fields = [(m.incoming.name, o.change.pointer) for m in self.matches for o in m.offers if o.kind == "conflict"]
        return [("", "/instructions")] * self.instructions_conflict + fields

    def automatic_choices(self, *, take_conflicts: bool, delete_absent: bool) -> set[str]:
        """The choices of an import that no one attends."""
        chosen = {match.key for match in self.added if not match.entry}
        chosen |= {"instructions"} if take_conflicts or not self.instructions_conflict else set()
        chosen |= {
            key for match in self.matches for key, offer in match.choices if take_conflicts or offer.kind == "change"
        }
        return chosen | {f"delete.{entry.pk}" for entry, _ in self.absent if delete_absent}

    @property
    def unchanged(self) -> int:
        return len(self.matches) - len(self.added) - len(self.changed)


def plan_import(catalog: Catalog, incoming: Toolset) -> Plan:
    snapshot = snapshot_of(catalog)
    ours = snapshot.tools
    entries = sorted(catalog.entries.all(), key=lambda entry: entry.pk not in ours)
    by_name: dict[str, list[Entry]] = {}
    # A tool renamed here is still the source's tool, so the name that it came with is tried first.
    for entry in (entry for entry in entries if entry.upstream and entry.pk in ours):
        by_name.setdefault(text_or_empty((entry.upstream_raw or {}).get("name")), []).append(entry)
    for entry in entries:
        name = ours[entry.pk].name if entry.pk in ours else text_or_empty((entry.upstream_raw or {}).get("name"))
        by_name.setdefault(name, []).append(entry)
    matches, taken = [], set()
    for place, tool in enumerate(incoming.tools):
        match = Match(str(place), tool, next((e for e in by_name.get(tool.name, ()) if e.pk not in taken), None))
        if match.entry:
            taken.add(match.entry.pk)
            match.ours = ours.get(match.entry.pk)
            match.offers = offers(match.entry.upstream_raw, match.ours.raw, tool.raw) if match.ours else []
        matches.append(match)
    absent = [
        (entry, ours[entry.pk]) for entry in entries if entry.upstream and entry.pk in ours and entry.pk not in taken
    ]
    differs = incoming.instructions not in ("", catalog.instructions, catalog.upstream_instructions)
    instructions = FieldChange("/instructions", catalog.instructions, incoming.instructions) if differs else None
    return Plan(
        matches,
        absent,
        instructions,
        differs and catalog.instructions != catalog.upstream_instructions,
        snapshot.digest,
    )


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
            if match.entry and match.ours and (taken := [o.change for key, o in match.choices if key in chosen]):
                tools.replace_content(actor, match.entry, with_taken(match.ours.raw, taken))
            if match.entry:
                _remember(match.entry, match.incoming, records.get(match.incoming.name))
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


def _remember(entry: Entry, incoming: Tool, record: JsonObject | None) -> None:
    """`record` is what the import itself says of the names behind it."""
    if entry.upstream != (upstream := compact(incoming.raw)):
        ours = Tool(entry.head().raw)
        own = entry.upstream_names | ({} if "tool" in entry.upstream_names else {"tool": incoming.name})
        entry.set_upstream_names(ours.name, (own if record else still_needed(own, ours, incoming)) | (record or {}))
        entry.upstream = upstream
        entry.save(update_fields=["upstream", "renames"])
