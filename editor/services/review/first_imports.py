"""Which of the unreleased items are still as they were first imported, and what was edited in the others."""

import json
from collections import defaultdict
from collections.abc import Collection

from editor.core.caching import cached_property
from editor.core.diff.catalogs import ToolDiff, tool_diff
from editor.core.diff.changes import Change, tool_changes
from editor.core.diff.routing import routing_changes
from editor.core.diff.server import server_changes
from editor.core.i18n import counted, gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.text.quoting import listed
from editor.core.tool import Tool
from editor.models import ChangeKind, EventKind, ReviewState, Revision
from editor.services.draft.revisions import digest_of, load_tools
from editor.services.draft.tools import BLANK_TOOL
from editor.services.review.items import SERVER, Item
from editor.services.review.pending import Pending

# After a release, up to this many newly imported tools get a card each. More than this share one card.
_MAX_SEPARATE_CARDS = 8
# The members of the server's details that an import brings. Any other, such as the order, has to be looked at.
_IMPORTED_DETAILS = {"server", "instructions", "other"}


class FirstImports:
    """Compares with each tool's first revision, because `Entry.upstream` moves on when an edit ships."""

    def __init__(self, pending: Pending) -> None:
        self.pending = pending
        self.catalog = pending.catalog

    @cached_property
    def _first_digests(self) -> dict[int, str]:
        """The first revision's digest by entry id, for each unreleased tool that was imported, deleted or not."""
        revisions = Revision.objects.filter(entry__catalog=self.catalog, number=1)
        revisions = revisions.exclude(entry__upstream="", entry__dropped_upstream="")
        # A tool that was written here gains an upstream when it ships, but it began blank.
        revisions = revisions.exclude(digest=digest_of(compact(BLANK_TOOL)))
        rows = list(revisions.order_by("entry").values_list("entry", "digest", "source"))
        if rows and not self.pending.release:
            # What came later by another way, such as a push or a duplicate that has shipped, is an edit.
            first_source = rows[0][2]
            rows = [(key, digest, source) for key, digest, source in rows if source == first_source]
        return {key: digest for key, digest, _ in rows if key not in self.pending.released}

    @cached_property
    def _first_details(self) -> JsonObject | None:
        """The server's name and instructions as the catalog began, while the first release is still to come."""
        if self.pending.release or not self._first_digests:
            return None
        event = self.catalog.events.filter(kind=EventKind.DETAILS).order_by("pk").first()
        if event is None:
            return None
        details = json.loads(event.change)[1]
        return _server_texts(details["server_name"], details["instructions"])

    @property
    def is_first_review(self) -> bool:
        """Whether the draft is compared with the first import, because there is no release yet."""
        return not self.pending.release and bool(self._first_digests)

    @cached_property
    def untouched(self) -> set[int]:
        """The keys of the items that are as imported, and are reviewed as one."""
        heads = self.pending.snapshot.heads
        keys = {key for key, digest in self._first_digests.items() if heads.get(key) == digest}
        if self.pending.release and len(keys) <= _MAX_SEPARATE_CARDS:
            return set()
        if self._is_server_untouched():
            keys.add(SERVER)
        # Routing and withdrawals are never folded away.
        items = self.pending.items
        return {key for key in keys & items.keys() if not items[key].routing and not items[key].withdraws}

    def _is_server_untouched(self) -> bool:
        if self._first_details != _server_texts(self.catalog.server_name, self.catalog.instructions):
            return False
        return self.pending.details.keys() <= _IMPORTED_DETAILS

    @property
    def count(self) -> int:
        """How many changes there are to read: the edits since the import, or all since the last release."""
        return self.count_among(self.pending.items.values()) + len(self._deleted)

    def count_among(self, items: Collection[Item]) -> int:
        if self.pending.release:
            return len(items)
        return sum(item.key not in self.untouched for item in items)

    def state_of(self, key: int) -> str:
        """As `Pending.state_of`, but a tool of the first import is not "added": it is changed, or has no mark."""
        state = self.pending.state_of(key)
        if not self.is_first_review or state not in (ChangeKind.ADDED, ChangeKind.CHANGED):
            return state
        if key in self.untouched:
            return ""
        return ChangeKind.CHANGED if key in self._first_digests else state

    def table_mark(self, key: int) -> str:
        """A tool's state in the table of tools. An unedited import is not marked "approved", or every row would be."""
        state = self.state_of(key)
        return "" if state == ReviewState.APPROVED and key in self.untouched else state

    def edited_tools(self, items: Collection[Item]) -> dict[int, Tool]:
        """Each tool as it was first imported, for those of the items that have been edited since."""
        heads = self.pending.snapshot.heads
        firsts = self._first_digests
        imported = [item for item in items if item.key in firsts and item.key in heads]
        keys = [item.key for item in imported if item.routing or firsts[item.key] != heads[item.key]]
        return load_tools({key: firsts[key] for key in keys}, {})

    def diff_from(self, as_imported: Tool, item: Item) -> ToolDiff:
        """The item's edits, with the hints and tokens that they gain or clear."""
        snapshot = self.pending.snapshot
        before = snapshot.with_draft(item.key, as_imported)
        diff = tool_diff(as_imported, before, item.new, snapshot.toolset, self.pending.silenced_rules(item))
        return diff._replace(changes=diff.changes + routing_changes({}, item.routing))

    def server_edits(self, whole: list[Change]) -> list[Change]:
        """Of all the server's changes, those that the import did not bring."""
        if self._first_details is None:
            return []
        now = _server_texts(self.catalog.server_name, self.catalog.instructions)
        imported = {key: value for key, value in self.pending.details.items() if key in _IMPORTED_DETAILS}
        brought = {change.field.pointer for change in server_changes({}, imported)}
        others = [change for change in whole if change.field.pointer not in brought]
        return tool_changes(self._first_details, now) + others

    def importers_without_edits(self, keys: Collection[int]) -> dict[int, int | None]:
        """By key, the id of whoever imported each of these items and has not edited it since."""
        saves = Revision.objects.filter(entry__in=keys).order_by("number").values_list("entry", "author")
        authors = defaultdict(list)
        for key, author in saves:
            authors[key].append(author)
        if self._first_details is not None:
            events = self.catalog.events.filter(kind__in=[EventKind.DETAILS, EventKind.MOVED]).order_by("pk")
            authors[SERVER] = list(events.values_list("author", flat=True))
        return {key: in_turn[0] for key, in_turn in authors.items() if in_turn[0] not in in_turn[1:]}

    def listed(self, items: Collection[Item]) -> str:
        """The items' names for a sentence. Unedited imports are given as a count if they are many, or all of them."""
        folded = [item for item in items if item.key in self.untouched]
        is_whole_card = 1 < len(folded) == len(self.untouched)
        if len(folded) <= _MAX_SEPARATE_CARDS and not is_whole_card:
            return listed(self.pending.name_of(item) for item in items)
        names = listed(self.pending.name_of(item) for item in items if item.key not in self.untouched)
        count = sum(item.key != SERVER for item in folded)
        rest = gettext("what is as imported ({tools})").format(tools=counted(count, "tool"))
        return f"{names}, {rest}" if names else rest

    @property
    def _deleted(self) -> dict[int, str]:
        """The first digests of the tools that were imported and then deleted before the first release.

        One that had been approved is left out, because its withdrawal is an item.
        """
        if not self.is_first_review:
            return {}
        return {key: digest for key, digest in self._first_digests.items() if key not in self.pending.items}

    def deleted_names(self) -> list[str]:
        return [tool.name for tool in load_tools(self._deleted, {}).values()]


def _server_texts(name: str, instructions: str) -> JsonObject:
    return {key: text for key, text in (("server", name), ("instructions", instructions)) if text}
