"""Search across every catalog that a person can see."""

import threading
from typing import NamedTuple

from cachetools import FIFOCache
from django.db.models import QuerySet

from editor.core.search import Findable
from editor.models import Catalog, Entry
from editor.services.revisions import load_tools

_MOST_CACHED = 50_000
_TOOLS_PER_QUERY = 5000
# Searchable tools by content digest. They are kept apart from the snapshots, which are far larger.
# A search reads every entry alike, so recency of use would say nothing, and a FIFO cache is the quickest to read.
_cache: FIFOCache[str, Findable] = FIFOCache(_MOST_CACHED)
_cache_lock = threading.Lock()


class Hit(NamedTuple):
    catalog_id: int
    entry_id: int
    tool: Findable


def find_tools(catalogs: QuerySet[Catalog], words: list[str], first_catalog: int | None) -> list[Hit]:
    """The best hits come first. Among equals, those in `first_catalog` lead, and then the shorter names."""
    rows = list(Entry.objects.filter(catalog__in=catalogs, deleted_at=None).values_list("catalog", "pk", "head_digest"))
    tools = _searchable_tools({entry_id: digest for _, entry_id, digest in rows})
    ranked = []
    for catalog_id, entry_id, digest in rows:
        tool = tools[digest]
        rank = tool.rank(words)
        if rank is not None:
            order = (rank, catalog_id != first_catalog, len(tool.name))
            ranked.append((order, Hit(catalog_id, entry_id, tool)))
    return [hit for _, hit in sorted(ranked)]


def _searchable_tools(digests: dict[int, str]) -> dict[str, Findable]:
    """Takes each entry's digest by its id, and gives the tools by digest."""
    with _cache_lock:
        tools = {digest: _cache[digest] for digest in digests.values() if digest in _cache}
    missing = [(entry_id, digest) for entry_id, digest in digests.items() if digest not in tools]
    for start in range(0, len(missing), _TOOLS_PER_QUERY):
        loaded = load_tools(dict(missing[start : start + _TOOLS_PER_QUERY]), {})
        new = {digests[entry_id]: Findable.of(tool) for entry_id, tool in loaded.items()}
        tools |= new
        with _cache_lock:
            _cache.update(new)
    return tools
