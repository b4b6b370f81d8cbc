"""What has changed since the last release, and where its review stands.

Every part of the manifest that would be released belongs to one item: a tool's JSON and routing to that tool, and all
else, the order included, to the server. A part is an item if it differs from the last release, or from what a reviewer
has approved since. So a release holds nothing but the last release and the changes that were approved.
"""

import json
from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User

from editor.core.caching import cached_property
from editor.core.diff.catalogs import ToolDiff, tool_diff
from editor.core.diff.routing import routing_changes
from editor.core.diff.server import server_changes
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.upstream import after_edit
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, ChangeKind, Decision, EventKind, Release, ReviewState, Revision, Role
from editor.services.access import people_who_may
from editor.services.draft.revisions import digest_of, load_tools
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.review.authors import add_authors
from editor.services.review.items import SERVER, WITHDRAWN, Item, seen_by
from editor.services.review.manifest_parts import ManifestParts, draft_parts, release_parts


class ReleasedRevision(NamedTuple):
    number: int
    digest: str


class Pending:
    """A catalog's draft, compared with its last release."""

    def __init__(self, catalog: Catalog, snapshot: Snapshot | None = None) -> None:
        self.catalog = catalog
        self.release: Release | None = catalog.releases.defer("whole_manifest").first()
        self.since = self.release.number if self.release else 0
        """The number of the last release, or 0 before the first."""
        rows = json.loads(self.release.revisions) if self.release else []
        self.released = {entry_id: ReleasedRevision(number, digest) for entry_id, number, digest in rows}
        self.needed = catalog.approvals_needed if settings.TEAM else 0
        """How many approvals each item needs."""
        self.snapshot: Snapshot = snapshot or snapshot_of(catalog)

    @cached_property
    def items(self) -> dict[int, Item]:
        """All that needs review, by key."""
        items = self._changed_server() | self._changed_tools()
        if items and settings.TEAM:
            self._add_decisions(items)
            numbers = {key: revision.number for key, revision in self.released.items()}
            add_authors(self.catalog, self.since, numbers, items)
        for item in items.values():
            item.needed = max(1, self.needed)
        return items

    def _changed_server(self) -> dict[int, Item]:
        if compact(self.details) == compact(self._released_parts.details):
            return {}
        # The order goes in by id, so that renaming a tool leaves the server's approval alone.
        order = self.snapshot.ids if "order" in self.details else None
        version = digest_of(compact([self._parts.details, order]))
        return {SERVER: Item(SERVER, ChangeKind.CHANGED, version, Tool(self.details))}

    def _changed_tools(self) -> dict[int, Item]:
        items = {}
        head_numbers = dict(self.catalog.entries.values_list("pk", "head_number"))
        released_routing = self._released_parts.routing
        for key, digest in self.snapshot.heads.items():
            tool, released = self.snapshot.tools[key], self.released.get(key)
            routing = self._parts.routing.get(tool.name, {})
            if released and released.digest == digest and _same_record(routing, released_routing.get(tool.name, {})):
                continue
            kind = ChangeKind.CHANGED if released else ChangeKind.ADDED
            # With the digest in it, a version names the content shown even if a save came between the two reads.
            content = digest_of(digest + compact(routing)) if routing else digest
            items[key] = Item(key, kind, f"{head_numbers[key]}-{content}", tool, routing)
        for key in self.released:
            if key not in self.snapshot.heads:
                items[key] = Item(key, ChangeKind.REMOVED, version="removed", new=None)
        return items

    @cached_property
    def _parts(self) -> ManifestParts:
        return draft_parts(self.snapshot.toolset)

    @cached_property
    def _released_parts(self) -> ManifestParts:
        return release_parts(self.release) if self.release else ManifestParts({}, {})

    @cached_property
    def details(self) -> JsonObject:
        """The server's part of the manifest. It names the order of the tools if that is not the usual one."""
        if self.snapshot.ids == self._usual_order:
            return self._parts.details
        return self._parts.details | {"order": [tool.name for tool in self.snapshot.toolset.tools]}

    @cached_property
    def _usual_order(self) -> list[int]:
        """The released tools as they were released, and then the new ones as they were added."""
        heads = self.snapshot.heads
        return [key for key in self.released if key in heads] + sorted(heads.keys() - self.released.keys())

    @property
    def _older_details(self) -> JsonObject:
        """The catalog's own fields, as decisions in the older form name them."""
        toolset, envelope = self.snapshot.toolset, json.loads(self.catalog.envelope)
        fields = {"server": toolset.server, "instructions": toolset.instructions, "other": envelope}
        return {name: value for name, value in fields.items() if value}

    @cached_property
    def reviewers(self) -> list[User]:
        """The people who may review, by name. Only their decisions count."""
        return list(people_who_may(self.catalog, Role.REVIEWER))

    @cached_property
    def released_tools(self) -> dict[int, Tool]:
        return tools_of(self.release, self.snapshot.by_digest) if self.release else {}

    @cached_property
    def released_toolset(self) -> Toolset:
        toolset = self.snapshot.toolset.with_tools(self.released_tools.values())
        # Its indexes start from the draft's but must not replace them, or the next keystroke would build them again.
        toolset.shared_indexes = dict(toolset.shared_indexes)
        return toolset

    def name_of(self, item: Item) -> str:
        if item.key == SERVER:
            return gettext("Server")
        tool = item.new or (seen_by(item.withdraws)[0] if item.withdraws else self.released_tools[item.key])
        return (tool and tool.name) or gettext("(unnamed)")

    def diff(self, item: Item, since: Decision | None = None) -> ToolDiff:
        """The item's changes since the last release, or since the version that a reviewer decided on.

        A withdrawal is always compared with the change that was approved.
        """
        since = item.withdraws or since
        seen, seen_routing = seen_by(since) if since else (None, {})
        if item.key == SERVER and item.new:
            # The details hold an order only where it is not the usual one, and a move needs both.
            unmoved = {"order": [self.snapshot.tools[key].name for key in self._usual_order]}
            before = seen.raw if seen else self._released_parts.details
            return ToolDiff("Server", server_changes(unmoved | before, unmoved | item.new.raw), [], [], 0)
        old: Tool | None
        if seen:
            old, old_routing, old_toolset = seen, seen_routing, self.snapshot.with_draft(item.key, seen)
        else:
            # What was approved of a withdrawn removal is that there be no tool.
            old = None if item.withdraws else self.released_tools.get(item.key)
            old_routing = self._released_parts.routing.get(old.name, {}) if old else {}
            old_toolset = self.released_toolset
        diff = tool_diff(old, old_toolset, item.new, self.snapshot.toolset, self.silenced_rules(item))
        if item.withdraws:
            # Callers know only the release, so going back to it breaks none.
            changes = [one._replace(effect="model") if one.effect == "breaking" else one for one in diff.changes]
            diff = diff._replace(changes=changes)
        if item.new is None:
            return diff
        return diff._replace(changes=diff.changes + routing_changes(old_routing if old else None, item.routing))

    def silenced_rules(self, item: Item) -> list[str]:
        """The rules that are off, and those whose every finding on this tool is dismissed."""
        rules = [rule for rule, level in self.snapshot.hint_settings.levels.items() if level == "off"]
        if item.key in self.snapshot.heads:
            findings = self.snapshot.findings_of(item.key)
            rules += {finding.rule for finding, _ in findings.dismissed} - {finding.rule for finding in findings.open}
        return rules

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
        if item.is_approved:
            return ReviewState.APPROVED
        return ReviewState.WITHDRAWN if item.withdraws else item.kind

    def _add_decisions(self, items: dict[int, Item]) -> None:
        """Gives the items their decisions, and adds an item for each approved change that has been withdrawn."""
        decisions = self.catalog.decisions.filter(since_release=self.since, reviewer__in=self.reviewers)
        latest: dict[int, dict[int, Decision]] = {}
        approvals = {}
        for decision in decisions.select_related("reviewer").defer("seen").order_by("pk"):
            key = decision.entry_id or SERVER
            latest.setdefault(key, {})[decision.reviewer_id] = decision
            if decision.approves and decision.version != WITHDRAWN:
                approvals[key] = decision
        for key, by_reviewer in latest.items():
            # Dropping a change that nobody stands behind needs no review.
            is_backed = any(one.approves or one.version == WITHDRAWN for one in by_reviewer.values())
            if key not in items and key in approvals and is_backed:
                items[key] = self._withdrawal(key, approvals[key], by_reviewer)
            if key in items:
                items[key].decisions = by_reviewer
                for decision in by_reviewer.values():
                    if ":" in decision.version and self._still_stands(items[key], decision):
                        decision.version = items[key].version

    def _withdrawal(self, key: int, approval: Decision, by_reviewer: dict[int, Decision]) -> Item:
        new = Tool(self.details) if key == SERVER else self.snapshot.tools.get(key)
        routing = self._parts.routing.get(new.name, {}) if new and key != SERVER else {}
        # Whoever decided on an earlier withdrawal has not seen this approval taken back.
        for reviewer_id, decision in list(by_reviewer.items()):
            if decision.version == WITHDRAWN and decision.pk < approval.pk:
                del by_reviewer[reviewer_id]
        return Item(key, ChangeKind.CHANGED if new else ChangeKind.REMOVED, WITHDRAWN, new, routing, approval)

    def _still_stands(self, item: Item, decision: Decision) -> bool:
        """Whether a decision with a version in the older form, `number:digest`, was made on the item as it is now.

        That form covered neither routing nor the places of new tools, so those must be as its reviewer would expect.
        """
        number, digest = decision.version.split(":")
        if item.withdraws or item.new is None:
            return False
        if item.key == SERVER:
            return self._server_is_as_decided(decision, digest)
        if not item.version.startswith(f"{number}-") or digest != self.snapshot.heads[item.key]:
            return False
        old = self.released_tools.get(item.key)
        old_routing = self._released_parts.routing.get(old.name, {}) if old else {}
        if item.routing == old_routing:
            return True
        old = old or Tool(Revision.objects.get(entry=item.key, number=1).raw)
        return item.routing == after_edit(old_routing, old, item.new)

    def _server_is_as_decided(self, decision: Decision, digest: str) -> bool:
        details, tools = self._older_details, self.snapshot.tools
        order = [key for key in tools if key in self.released]
        if order != [key for key in self.released if key in tools]:
            details["order"] = [tools[key].name for key in order]
        later = self.catalog.events.filter(created_at__gt=decision.created_at)
        is_reordered = "order" in self.details and later.filter(kind__in=[EventKind.MOVED, EventKind.RESTORED]).exists()
        return digest == digest_of(compact(details)) and not is_reordered


def _same_record(one: JsonObject, other: JsonObject) -> bool:
    """Byte for byte. Nearly every tool has no record, and needs no encoding."""
    return one == other and (not one or compact(one) == compact(other))


def tools_of(release: Release, loaded: Mapping[str, Tool] = {}) -> dict[int, Tool]:
    """A release's tools by entry id. `loaded` holds, by digest, tools that need no reading."""
    return load_tools({key: digest for key, _, digest in json.loads(release.revisions)}, loaded)
