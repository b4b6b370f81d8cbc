"""What has changed since the last release, and where its review stands."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.conf import settings
from django.db.models import Max

from editor.core.caching import cached_property
from editor.core.diff.catalogs import ToolDiff, tool_diff
from editor.core.diff.changes import tool_changes
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Decision, Release, Revision
from editor.services.access import people_who_may
from editor.services.revisions import digest_of, load_tools
from editor.services.snapshots import Snapshot, snapshot_of

SERVER = 0
"""Stands for the server's own details where an entry's id is expected."""


@dataclass
class Item:
    """One subject of review: a tool that was added, changed or removed, or the server's details."""

    key: int
    kind: str
    version: str
    """Changes with every edit, even one that is later undone."""
    new: Tool | None
    authors: set[int] = field(default_factory=set)
    decisions: dict[int, Decision] = field(default_factory=dict)
    """Each reviewer's latest, whether or not it still counts."""

    @property
    def standing(self) -> list[Decision]:
        return [decision for decision in self.decisions.values() if decision.version == self.version]

    @property
    def approvers(self) -> list[str]:
        return [decision.reviewer.username for decision in self.standing if decision.approves]

    @property
    def objectors(self) -> list[str]:
        return [decision.reviewer.username for decision in self.standing if not decision.approves]

    def awaits(self, user_id: int) -> bool:
        return user_id not in self.authors and all(decision.reviewer_id != user_id for decision in self.standing)


class Pending:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.release: Release | None = catalog.releases.defer("manifest").first()
        self.since = self.release.number if self.release else 0
        self.released = {row[0]: row[1:] for row in json.loads(self.release.revisions)} if self.release else {}
        """The revision number and digest of each released tool, by entry."""
        self.needed = catalog.approvals_needed if settings.TEAM else 0
        self.snapshot: Snapshot = snapshot_of(catalog)

    @cached_property
    def items(self) -> dict[int, Item]:
        snapshot, items = self.snapshot, {}
        if (details := self.details) != self.released_details:
            version = f"{self.catalog.details_revision}:{hashlib.sha256(compact(details).encode()).hexdigest()}"
            items[SERVER] = Item(SERVER, "changed", version, Tool(details))
        numbers = dict(self.catalog.entries.values_list("pk", "head_number"))
        for (key, digest), tool in zip(snapshot.heads.items(), snapshot.toolset.tools, strict=True):
            if key not in self.released or self.released[key][1] != digest:
                # With the digest in it, a version names the content shown even if a save came between the two reads.
                items[key] = Item(key, "changed" if key in self.released else "added", f"{numbers[key]}:{digest}", tool)
        items |= {key: Item(key, "removed", "removed", None) for key in self.released if key not in snapshot.heads}
        if items and settings.TEAM:
            self._add_people(items)
        return items

    @cached_property
    def details(self) -> JsonObject:
        """All that a manifest holds beside the tools. Their order counts once it departs from the release's."""
        toolset, tools = self.snapshot.toolset, self.snapshot.tools
        details = _details(toolset.server, toolset.instructions, json.loads(self.catalog.envelope))
        order = [key for key in tools if key in self.released]
        if order != [key for key in self.released if key in tools]:
            details["order"] = [tools[key].name for key in order]
        return details

    @property
    def released_details(self) -> JsonObject:
        details: JsonObject = json.loads(self.release.details) if self.release else {}
        return details

    @cached_property
    def released_tools(self) -> dict[int, Tool]:
        return tools_of(self.release, self.snapshot.by_digest) if self.release else {}

    @cached_property
    def released_toolset(self) -> Toolset:
        return self.snapshot.toolset.with_tools(self.released_tools.values())

    def name_of(self, item: Item) -> str:
        return (
            gettext("Server")
            if item.key == SERVER
            else (item.new or self.released_tools[item.key]).name or gettext("(unnamed)")
        )

    def diff(self, item: Item, since: Decision | None = None) -> ToolDiff:
        """From the last release, or from what a reviewer saw."""
        seen = json.loads(since.seen) if since else None
        if item.key == SERVER and item.new:
            return ToolDiff("Server", tool_changes(seen or self.released_details, item.new.raw), [], [], 0)
        old, before = self.released_tools.get(item.key), self.released_toolset
        if seen is not None:
            before = self.snapshot.with_draft(item.key, old := Tool(seen))
        off = [rule for rule, level in self.snapshot.hint_settings.levels.items() if level == "off"]
        if item.key in self.snapshot.heads:
            tool_findings = self.snapshot.findings_of(item.key)
            off += {finding.rule for finding, _ in tool_findings.dismissed} - {
                finding.rule for finding in tool_findings.open
            }
        return tool_diff(old, before, item.new, self.snapshot.toolset, off)

    @cached_property
    def imported(self) -> dict[int, bool]:
        """For each added tool that came from an import, whether it has been edited since."""
        added = [key for key, item in self.items.items() if item.kind == "added"]
        rows = self.catalog.entries.filter(pk__in=added).exclude(upstream="").values_list("pk", "upstream")
        return {key: digest_of(upstream) != self.snapshot.heads[key] for key, upstream in rows.iterator()}

    @property
    def outcome(self) -> str:
        """Of the whole review: "changes requested", "approved", or empty while it is open."""
        if any(item.objectors for item in self.items.values()):
            return "changes requested"
        return "approved" if self.items and all(self.state_of(key) == "approved" for key in self.items) else ""

    def state_of(self, key: int) -> str:
        if (item := self.items.get(key)) is None:
            return "released"
        if item.objectors:
            return "changes requested"
        return "approved" if len(item.approvers) >= max(1, self.needed) else item.kind

    def _add_people(self, items: dict[int, Item]) -> None:
        catalog, authors = self.catalog, defaultdict(set)
        edits = (
            Revision.objects.filter(entry__catalog=catalog).values_list("entry", "author").annotate(last=Max("number"))
        )
        for key, author, last in edits:
            if last > self.released.get(key, (0,))[0]:
                authors[key].add(author)
        for key, kind, author in catalog.events.filter(since_release=self.since).values_list("entry", "kind", "author"):
            if kind != "moved" or "order" in self.details:
                authors[SERVER if kind in ("moved", "details") else key].add(author)
        for key, item in items.items():
            item.authors = authors[key] - {None}
        counted = catalog.decisions.filter(since_release=self.since, reviewer__in=people_who_may(catalog, "reviewer"))
        for decision in counted.select_related("reviewer").defer("seen").order_by("pk"):
            if (key := decision.entry_id or SERVER) in items:
                items[key].decisions[decision.reviewer_id] = decision


def tools_of(release: Release, at_hand: Mapping[str, Tool] = {}) -> dict[int, Tool]:
    """By entry. `at_hand` holds tools that need not be read again, by digest."""
    return load_tools({key: digest for key, _, digest in json.loads(release.revisions)}, at_hand)


def _details(server: str, instructions: str, envelope: JsonObject) -> JsonObject:
    return {
        key: value for key, value in (("server", server), ("instructions", instructions), ("other", envelope)) if value
    }
