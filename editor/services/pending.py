"""What has changed since the last release, and where its review stands."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings
from django.db.models import Max

from editor.core.caching import cached_property
from editor.core.diff.catalogs import ToolDiff, tool_diff
from editor.core.diff.server import server_changes
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, ChangeKind, Decision, EventKind, Release, ReviewState, Revision, Role
from editor.services.access import people_who_may
from editor.services.revisions import digest_of, load_tools
from editor.services.snapshots import Snapshot, snapshot_of

SERVER = 0
"""Stands for the server's own details where an entry's id is expected."""


class ReleasedRevision(NamedTuple):
    number: int
    digest: str


@dataclass
class Item:
    """One subject of review: a tool that was added, changed or removed, or the server's details."""

    key: int
    """An entry's id, or SERVER."""
    kind: ChangeKind
    version: str
    """It changes with every edit, even one that is later undone."""
    new: Tool | None
    """None for a removed tool. The server's details are wrapped in a Tool too."""
    authors: set[int] = field(default_factory=set)
    decisions: dict[int, Decision] = field(default_factory=dict)
    """Each reviewer's latest decision by user id, whether or not it still counts."""

    @property
    def standing(self) -> list[Decision]:
        """The decisions that were made on the current version."""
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
    """A catalog's draft, compared with its last release."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.release: Release | None = catalog.releases.defer("manifest").first()
        self.since = self.release.number if self.release else 0
        """The number of the last release, or 0 before the first."""
        rows = json.loads(self.release.revisions) if self.release else []
        self.released = {entry_id: ReleasedRevision(number, digest) for entry_id, number, digest in rows}
        self.needed = catalog.approvals_needed if settings.TEAM else 0
        """How many approvals each item needs."""
        self.snapshot: Snapshot = snapshot_of(catalog)

    @cached_property
    def items(self) -> dict[int, Item]:
        """All that differs from the last release, by key."""
        items = {}
        if self.details != self.released_details:
            version = f"{self.catalog.details_revision}:{digest_of(compact(self.details))}"
            items[SERVER] = Item(SERVER, ChangeKind.CHANGED, version, Tool(self.details))
        head_numbers = dict(self.catalog.entries.values_list("pk", "head_number"))
        for key, digest in self.snapshot.heads.items():
            released = self.released.get(key)
            if released and released.digest == digest:
                continue
            kind = ChangeKind.CHANGED if released else ChangeKind.ADDED
            # With the digest in it, a version names the content shown even if a save came between the two reads.
            items[key] = Item(key, kind, f"{head_numbers[key]}:{digest}", self.snapshot.tools[key])
        for key in self.released:
            if key not in self.snapshot.heads:
                items[key] = Item(key, ChangeKind.REMOVED, version="removed", new=None)
        if items and settings.TEAM:
            self._add_authors(items)
            self._add_decisions(items)
        return items

    @cached_property
    def details(self) -> JsonObject:
        """All that a manifest holds beside the tools. Their order counts once it departs from the release's."""
        toolset, tools = self.snapshot.toolset, self.snapshot.tools
        fields = {
            "server": toolset.server,
            "instructions": toolset.instructions,
            "other": json.loads(self.catalog.envelope),
        }
        details: JsonObject = {name: value for name, value in fields.items() if value}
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
        if item.key == SERVER:
            return gettext("Server")
        tool = item.new or self.released_tools[item.key]
        return tool.name or gettext("(unnamed)")

    def diff(self, item: Item, since: Decision | None = None) -> ToolDiff:
        """The item's changes since the last release, or since the version that a reviewer decided on."""
        seen = json.loads(since.seen) if since else None
        if item.key == SERVER and item.new:
            # The details hold an order only where it departs from the release's, and a move needs both.
            tools = self.snapshot.tools
            unmoved = {"order": [tools[key].name for key in self.released if key in tools]}
            changes = server_changes(unmoved | (seen or self.released_details), unmoved | item.new.raw)
            return ToolDiff("Server", changes, [], [], 0)
        old = self.released_tools.get(item.key)
        old_toolset = self.released_toolset
        if seen is not None:
            old = Tool(seen)
            old_toolset = self.snapshot.with_draft(item.key, old)
        return tool_diff(old, old_toolset, item.new, self.snapshot.toolset, self._silenced_rules(item))

    def _silenced_rules(self, item: Item) -> list[str]:
        """The rules that are off, and those whose every finding on this tool is dismissed."""
        rules = [rule for rule, level in self.snapshot.hint_settings.levels.items() if level == "off"]
        if item.key in self.snapshot.heads:
            findings = self.snapshot.findings_of(item.key)
            rules += {finding.rule for finding, _ in findings.dismissed} - {finding.rule for finding in findings.open}
        return rules

    @cached_property
    def imported(self) -> dict[int, bool]:
        """For each added tool that came from an import, whether it has been edited since."""
        added = [key for key, item in self.items.items() if item.kind == ChangeKind.ADDED]
        rows = self.catalog.entries.filter(pk__in=added).exclude(upstream="").values_list("pk", "upstream")
        return {key: digest_of(upstream) != self.snapshot.heads[key] for key, upstream in rows.iterator()}

    @property
    def outcome(self) -> str:
        """The state of the whole review, or an empty string while it is open."""
        if any(item.objectors for item in self.items.values()):
            return ReviewState.CHANGES_REQUESTED
        if self.items and all(self.state_of(key) == ReviewState.APPROVED for key in self.items):
            return ReviewState.APPROVED
        return ""

    def state_of(self, key: int) -> str:
        """A ReviewState, or the ChangeKind of an item that still waits for decisions."""
        item = self.items.get(key)
        if item is None:
            return ReviewState.RELEASED
        if item.objectors:
            return ReviewState.CHANGES_REQUESTED
        if len(item.approvers) >= max(1, self.needed):
            return ReviewState.APPROVED
        return item.kind

    def _add_authors(self, items: dict[int, Item]) -> None:
        """Notes who has changed each item since the last release."""
        authors = defaultdict(set)
        revisions = Revision.objects.filter(entry__catalog=self.catalog)
        for key, author, last_number in revisions.values_list("entry", "author").annotate(last=Max("number")):
            if key not in self.released or last_number > self.released[key].number:
                authors[key].add(author)
        events = self.catalog.events.filter(since_release=self.since)
        for key, kind, author in events.values_list("entry", "kind", "author"):
            if kind in (EventKind.DELETED, EventKind.RESTORED):
                authors[key].add(author)
            elif kind == EventKind.DETAILS or "order" in self.details:
                # A move belongs to the server's details, and counts only while the order differs from the release's.
                authors[SERVER].add(author)
        for key, item in items.items():
            item.authors = authors[key] - {None}

    def _add_decisions(self, items: dict[int, Item]) -> None:
        """Only the decisions of people who may still review count."""
        reviewers = people_who_may(self.catalog, Role.REVIEWER)
        decisions = self.catalog.decisions.filter(since_release=self.since, reviewer__in=reviewers)
        for decision in decisions.select_related("reviewer").defer("seen").order_by("pk"):
            key = decision.entry_id or SERVER
            if key in items:
                items[key].decisions[decision.reviewer_id] = decision


def tools_of(release: Release, loaded: Mapping[str, Tool] = {}) -> dict[int, Tool]:
    """A release's tools by entry id. `loaded` holds, by digest, tools that need no reading."""
    return load_tools({key: digest for key, _, digest in json.loads(release.revisions)}, loaded)
