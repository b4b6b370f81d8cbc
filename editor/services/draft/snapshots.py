"""A stored catalog as a cached toolset. Tools that have not changed are reused, together with their analyses."""

import json
import threading
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache
from django.db import connection

from editor.core import limits
from editor.core.caching import cached_property
from editor.core.hints.findings import Finding
from editor.core.jsondoc.codec import compact
from editor.core.lint.engine import check_tool_cached
from editor.core.renames.upstream import with_records
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.core.toolset import Targets, Toolset, settled_pairs
from editor.models import Catalog, SettledPair
from editor.services.draft.revisions import digest_of, load_tools
from editor.services.hints.findings import HintSettings, ToolFindings, read_hint_settings


class _CatalogFields(NamedTuple):
    """All that a toolset is built from, apart from its tools."""

    server_name: str
    instructions: str
    envelope: str
    clients: str
    token_budget: int


class Snapshot:
    def __init__(
        self,
        heads: dict[int, str],
        toolset: Toolset,
        fields: _CatalogFields,
        hint_settings: HintSettings,
        settled_entries: dict[tuple[int, int], bool],
    ) -> None:
        self.heads = heads
        """Each entry's content digest by its id, in the catalog's order."""
        self.ids = list(heads)
        self.toolset = toolset
        self.fields = fields
        self.hint_settings = hint_settings
        self.settled_entries = settled_entries
        """Whether each settled pair of entries is confusable. A pair with a deleted tool is left out."""
        self.as_of: datetime | None = None
        """The catalog's `updated_at` at which this is known to be current."""

    def findings_of(self, entry_id: int) -> ToolFindings:
        """Lints one tool alone, so that a page pays only for the tools that it shows."""
        tool = self.tools[entry_id]
        return self.hint_settings.apply(entry_id, tool, check_tool_cached(tool, self.toolset))

    @cached_property
    def tool_findings(self) -> list[ToolFindings]:
        """Each tool's open and dismissed findings, in the catalog's order."""
        return [self.findings_of(entry_id) for entry_id in self.ids]

    @cached_property
    def findings(self) -> list[list[Finding]]:
        """Each tool's open findings, in the catalog's order."""
        return [findings.open for findings in self.tool_findings]

    @cached_property
    def tools(self) -> dict[int, Tool]:
        """The tools by entry id."""
        return dict(zip(self.ids, self.toolset.tools, strict=True))

    @cached_property
    def ids_by_name(self) -> dict[str, int]:
        """The first, if several tools have one name."""
        return {tool.name: entry_id for entry_id, tool in reversed(self.tools.items())}

    @property
    def by_digest(self) -> dict[str, Tool]:
        return dict(zip(self.heads.values(), self.toolset.tools, strict=True))

    @cached_property
    def tokens(self) -> int:
        return sum(map(tool_tokens, self.toolset.tools))

    @cached_property
    def digest(self) -> str:
        """A hash of all that an export would hold."""
        exported = [self.fields.server_name, self.fields.instructions, self.fields.envelope]
        return digest_of(compact([exported, list(self.heads.items())]))

    def with_draft(self, entry_id: int, tool: Tool) -> Toolset:
        """The catalog as it would be with this version of one tool."""
        if entry_id in self.heads:
            return self.toolset.with_tool_at(self.ids.index(entry_id), tool)
        return self.toolset.with_tools((*self.toolset.tools, tool))


# The cache is measured in tools, each about 18 KB once it is linted. Its size is what a server of 600 MB has room for,
# beside one more catalog that is loaded for a summary.
_MAX_CACHED_TOOLS = limits.MAX_TOOLS + 4000
_cache: LRUCache[int, Snapshot] = LRUCache(_MAX_CACHED_TOOLS, getsizeof=lambda snapshot: len(snapshot.ids) + 1)
_cache_lock = threading.Lock()
# After a save, everyone in the catalog needs a new snapshot at once. One request reads it while the others wait.
# Catalogs share a fixed number of locks, by their id.
_READ_LOCK_COUNT = 16
_read_locks = [threading.Lock() for _ in range(_READ_LOCK_COUNT)]
# Past this many changed tools, building the toolset afresh is quicker than changing one at a time.
_MAX_SAVED_TOOLS = 8


def snapshot_of(catalog: Catalog) -> Snapshot:
    """Every write moves the catalog's `updated_at`, so a snapshot of the same time is current and costs no query."""
    if connection.in_atomic_block:
        # Inside a transaction, more writes may follow under the same time, or be rolled back.
        return _refresh(catalog, as_of=None)
    with _read_locks[catalog.pk % _READ_LOCK_COUNT]:
        cached = _cached(catalog)
        if cached and cached.as_of == catalog.updated_at:
            return cached
        return _refresh(catalog, as_of=catalog.updated_at)


def snapshot_for_summary(catalog: Catalog) -> Snapshot:
    """For a summary. A catalog that nobody has open is not cached, so it pushes out none that people are working in."""
    return snapshot_of(catalog) if _cached(catalog) else _read_snapshot(catalog, None)


def _cached(catalog: Catalog) -> Snapshot | None:
    with _cache_lock:
        return _cache.get(catalog.pk)


def _refresh(catalog: Catalog, as_of: datetime | None) -> Snapshot:
    snapshot = _read_snapshot(catalog, _cached(catalog))
    snapshot.as_of = as_of
    with _cache_lock:
        if _cache.getsizeof(snapshot) <= _cache.maxsize:
            _cache[catalog.pk] = snapshot
    return snapshot


def _read_snapshot(catalog: Catalog, previous: Snapshot | None) -> Snapshot:
    """Reads the catalog, and reuses as much of the previous snapshot as still holds."""
    rows = list(catalog.entries.filter(deleted_at=None).values_list("pk", "head_digest", "renames"))
    heads = {entry_id: digest for entry_id, digest, _ in rows}
    rename_records = dict(json.loads(renames) for _, _, renames in rows if renames)
    envelope = with_records(json.loads(catalog.envelope), rename_records)
    fields = _CatalogFields(
        catalog.server_name, catalog.instructions, compact(envelope), catalog.clients, catalog.token_budget
    )
    hint_settings = read_hint_settings(catalog)
    settled = _read_settled_entries(catalog, heads)

    is_same = previous and (previous.fields, previous.settled_entries) == (fields, settled)
    if previous and is_same and previous.ids == list(heads):
        if previous.heads == heads and previous.hint_settings == hint_settings:
            return previous
        if saved := _with_saved_tools(previous, heads):
            return Snapshot(heads, saved, fields, hint_settings, settled)

    tools = load_tools(heads, previous.by_digest if previous else {})
    targets = Targets(tuple(catalog.clients.split()), catalog.token_budget)
    by_name = settled_pairs((tools[one].name, tools[other].name, answer) for (one, other), answer in settled.items())
    toolset = Toolset(tools.values(), catalog.server_name, catalog.instructions, envelope, targets, by_name)
    if previous:
        toolset.shared_indexes = previous.toolset.shared_indexes
    return Snapshot(heads, toolset, fields, hint_settings, settled)


def _with_saved_tools(previous: Snapshot, heads: dict[int, str]) -> Toolset | None:
    """The previous toolset after a few ordinary saves, which keeps its lookups by name. None if more has changed."""
    saved = {entry_id: digest for entry_id, digest in heads.items() if previous.heads[entry_id] != digest}
    if len(saved) > _MAX_SAVED_TOOLS:
        return None
    toolset = previous.toolset
    for entry_id, tool in load_tools(saved, {}).items():
        place = previous.ids.index(entry_id)
        if tool.name != toolset.tools[place].name:
            return None
        toolset = toolset.with_tool_at(place, tool)
    return toolset


def _read_settled_entries(catalog: Catalog, heads: dict[int, str]) -> dict[tuple[int, int], bool]:
    rows = (
        SettledPair.objects.filter(first__catalog=catalog)
        .order_by("pk")
        .values_list("first", "second", "is_confusable")
    )
    return {(first, second): answer for first, second, answer in rows if first in heads and second in heads}
