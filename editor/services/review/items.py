"""An item is one change that is reviewed by itself. This adds up the decisions on it."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field

from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.models import ChangeKind, Decision

SERVER = 0
"""Stands for the server's own details where an entry's id is expected."""
WITHDRAWN = "withdrawn"
"""The version of an item that is back to what the last release has."""


@dataclass
class Item:
    """A tool that was added, changed or removed, the server's details, or the withdrawal of an approved change."""

    key: int
    """An entry's id, or SERVER."""
    kind: ChangeKind
    version: str
    """It changes with the item's part of the manifest, and with every edit of a tool, even one that is undone."""
    new: Tool | None
    """None for a removed tool. The server's details are wrapped in a Tool too."""
    routing: JsonObject = field(default_factory=dict)
    """The tool's record in the manifest, from core/renames/upstream.py."""
    withdraws: Decision | None = None
    """For a withdrawal, the approval of the change that is no longer in the draft."""
    needed: int = 1
    """How many people other than its author must approve each edit for the item to be approved."""
    authors: set[int] = field(default_factory=set)
    decisions: dict[int, Decision] = field(default_factory=dict)
    """Each reviewer's latest decision by user id, whether or not it still counts."""

    @property
    def standing(self) -> list[Decision]:
        """The decisions that count: those made on the current version, by anyone but its only author."""
        current = [decision for decision in self.decisions.values() if decision.version == self.version]
        return [decision for decision in current if self.may_approve(decision.reviewer_id)]

    @property
    def approvers(self) -> list[str]:
        return [decision.reviewer.username for decision in self.standing if decision.approves]

    @property
    def objectors(self) -> list[str]:
        return [decision.reviewer.username for decision in self.standing if not decision.approves]

    @property
    def is_approved(self) -> bool:
        return self._is_covered_by(self._approver_ids)

    def may_approve(self, user_id: int) -> bool:
        """Nobody approves their own edits, so the only author of an item cannot approve it."""
        return self.authors != {user_id}

    def awaits(self, user_id: int) -> bool:
        """Whether the person has yet to decide. One of the authors is awaited only while approvals are lacking."""
        if not self.may_approve(user_id) or any(decision.reviewer_id == user_id for decision in self.standing):
            return False
        return user_id not in self.authors or self.would_gain_from(user_id)

    def would_gain_from(self, user_id: int) -> bool:
        """Whether the person's approval would count for an edit that has too few approvals."""
        approvers = self._approver_ids
        if user_id in approvers:
            return False
        if not self.authors:
            return not self.is_approved
        return any(len(approvers - {author}) < self.needed for author in self.authors - {user_id})

    def approvals_lacking(self, reviewer_ids: Collection[int]) -> int | None:
        """How many more approvals are needed, or None if these reviewers are too few to give them."""
        approvers = self._approver_ids
        # Those who are not authors come first, since their approval covers every edit.
        others = sorted(set(reviewer_ids) - approvers, key=lambda user_id: user_id in self.authors)
        for count in range(len(others) + 1):
            if self._is_covered_by(approvers.union(others[:count])):
                return count
        return None

    @property
    def seen(self) -> str:
        """What a decision stores of the item, for `seen_by` to read."""
        raw = self.new.raw if self.new else None
        return compact([raw, self.routing] if self.routing else raw)

    @property
    def _approver_ids(self) -> set[int]:
        return {decision.reviewer_id for decision in self.standing if decision.approves}

    def _is_covered_by(self, approvers: set[int]) -> bool:
        # An author who approves is one approval short for their own edits.
        return len(approvers) - bool(approvers & self.authors) >= self.needed


def seen_by(decision: Decision) -> tuple[Tool | None, JsonObject]:
    """The tool or the server's details that a decision was made on, and the tool's routing."""
    seen = json.loads(decision.seen)
    raw, routing = seen if isinstance(seen, list) else (seen, {})
    return None if raw is None else Tool(raw), routing
