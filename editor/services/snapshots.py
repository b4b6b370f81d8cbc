"""A stored catalog as a Toolset. Tools that have not changed are reused, together with their analyses."""

import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import nullcontext
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import F, QuerySet

from editor.core import limits
from editor.core.caching import cached_property
from editor.core.hints.findings import Finding
from editor.core.jsondoc.codec import compact
from editor.core.lint.engine import check_tool_cached
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.levels import Level, apply_levels
from editor.core.renames.upstream import with_records
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.core.toolset import Targets, Toolset
from editor.models import Catalog, Dismissal, Revision

_MOST_REMEMBERED_TOOLS = limits.MAX_TOOLS + 2000
_remembered: OrderedDict[int, "Snapshot"] = OrderedDict()
_remembering = threading.Lock()
# After a save, everyone in the catalog needs it afresh at once. One reads it, and the rest wait for that.
_reading = [threading.Lock() for _ in range(16)]


class Judged(NamedTuple):
    """One tool's findings, after the catalog's rule settings."""

    open: list[Finding]
    dismissed: list[tuple[Finding, str]]
    """Each with its reason."""


class Verdicts(NamedTuple):
    levels: dict[str, Level]
    dismissals: dict[int, dict[str, str]]
    """Reasons, by entry and fingerprint."""

    def judge(self, entry_id: int, tool: Tool, findings: list[Finding]) -> Judged:
        findings = [] if is_blank(tool) else apply_levels(findings, self.levels)
        if not (reasons := self.dismissals.get(entry_id)):
            return Judged(findings, [])
        pairs = [(finding, reasons.get(fingerprint(tool, finding))) for finding in findings]
        return Judged([f for f, reason in pairs if reason is None], [(f, r) for f, r in pairs if r is not None])


class Snapshot:
    def __init__(self, heads: dict[int, str], toolset: Toolset, details: tuple[str, ...], verdicts: Verdicts) -> None:
        self.heads = heads
        """Each entry's content digest by its id, in the catalog's order."""
        self.toolset, self.details, self.verdicts = toolset, details, verdicts
        self.ids = list(heads)
        self.as_of: datetime | None = None

    def judge(self, entry_id: int) -> Judged:
        """One tool alone, so that a page pays only for the tools that it shows."""
        tool = self.tools[entry_id]
        return self.verdicts.judge(entry_id, tool, check_tool_cached(tool, self.toolset))

    @cached_property
    def judged(self) -> list[Judged]:
        return list(map(self.judge, self.ids))

    @cached_property
    def findings(self) -> list[list[Finding]]:
        return [judged.open for judged in self.judged]

    @cached_property
    def tools(self) -> dict[int, Tool]:
        """By entry."""
        return dict(zip(self.ids, self.toolset.tools, strict=True))

    @property
    def by_digest(self) -> dict[str, Tool]:
        return dict(zip(self.heads.values(), self.toolset.tools, strict=True))

    @cached_property
    def tokens(self) -> int:
        return sum(map(tool_tokens, self.toolset.tools))

    @cached_property
    def digest(self) -> str:
        """Stands for all that an export would hold."""
        return hashlib.sha256(compact([self.details[:3], list(self.heads.items())]).encode()).hexdigest()

    def with_draft(self, entry_id: int, tool: Tool) -> Toolset:
        """The catalog as it would be with this version of one tool."""
        if entry_id in self.heads:
            return self.toolset.with_tool_at(self.ids.index(entry_id), tool)
        return self.toolset.with_tools((*self.toolset.tools, tool))


def is_blank(tool: Tool) -> bool:
    """A tool that no one has begun is greeted with guidance, not hints."""
    return not (tool.name or tool.description or tool.parameters) and tool.schema.get("type") == "object"


def digest_of(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()


def head_revisions(catalog: Catalog) -> QuerySet[Revision]:
    return Revision.objects.filter(entry__catalog=catalog, number=F("entry__head_number"))


def load_tools(digests: Mapping[int, str], at_hand: Mapping[str, Tool]) -> dict[int, Tool]:
    """Each entry's tool with that digest. `at_hand` holds tools that need not be read again."""
    wanted = {key: digest for key, digest in digests.items() if digest not in at_hand}
    rows = Revision.objects.filter(entry__in=wanted, digest__in=wanted.values()).values_list("digest", "content")
    read = {digest: Tool(json.loads(content)) for digest, content in rows}
    return {key: at_hand.get(digest) or read[digest] for key, digest in digests.items()}


def snapshot_of(catalog: Catalog) -> Snapshot:
    # Every write moves `updated_at`. Inside a transaction, though, more may follow under the same time, or be undone.
    as_of = None if connection.in_atomic_block else catalog.updated_at
    with _reading[catalog.pk % len(_reading)] if as_of else nullcontext():
        if as_of and (last := _remembered.get(catalog.pk)) and last.as_of == as_of:
            return last
        snapshot = _read_snapshot(catalog)
        snapshot.as_of = as_of
        return snapshot


def _read_snapshot(catalog: Catalog) -> Snapshot:
    rows = list(catalog.entries.filter(deleted_at=None).values_list("pk", "head_digest", "renames"))
    heads = {entry_id: digest for entry_id, digest, _ in rows}
    envelope = with_records(
        json.loads(catalog.envelope), dict(json.loads(renames) for _, _, renames in rows if renames)
    )
    details = (catalog.server_name, catalog.instructions, compact(envelope), catalog.clients, str(catalog.token_budget))
    verdicts, last = _verdicts_of(catalog), _remembered.get(catalog.pk)
    if last and last.details == details and last.heads == heads and last.ids == list(heads):
        return (
            last
            if last.verdicts == verdicts
            else _remember(catalog.pk, Snapshot(heads, last.toolset, details, verdicts))
        )
    tools = load_tools(heads, last.by_digest if last else {})
    targets = Targets(tuple(catalog.clients.split()), catalog.token_budget)
    toolset = Toolset(tools.values(), *details[:2], envelope, targets)
    if last:
        toolset.shared_indexes = last.toolset.shared_indexes
    return _remember(catalog.pk, Snapshot(heads, toolset, details, verdicts))


def _verdicts_of(catalog: Catalog) -> Verdicts:
    dismissals: dict[int, dict[str, str]] = {}
    for entry_id, mark, reason in Dismissal.objects.filter(entry__catalog=catalog).values_list(
        "entry", "fingerprint", "reason"
    ):
        dismissals.setdefault(entry_id, {})[mark] = reason
    return Verdicts(json.loads(catalog.rule_levels), dismissals)


def _remember(catalog_id: int, snapshot: Snapshot) -> Snapshot:
    with _remembering:
        _remembered[catalog_id] = snapshot
        _remembered.move_to_end(catalog_id)
        while sum(len(kept.ids) + 1 for kept in _remembered.values()) > _MOST_REMEMBERED_TOOLS:
            _remembered.popitem(last=False)
    return snapshot
