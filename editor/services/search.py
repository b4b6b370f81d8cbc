"""Search across every catalog that a person can see."""

from typing import NamedTuple

from django.db.models import QuerySet

from editor.core.search import Findable
from editor.models import Catalog, Entry
from editor.services.revisions import load_tools

_MOST_KEPT = 50_000
_A_BATCH = 5000
# By content digest. Kept apart from the snapshots, which are far larger and which a search would push out.
_findable: dict[str, Findable] = {}


class Hit(NamedTuple):
    catalog_id: int
    entry_id: int
    tool: Findable


def find_tools(catalogs: QuerySet[Catalog], words: list[str], first_catalog: int | None) -> list[Hit]:
    """Best first; among equals, those of `first_catalog`."""
    rows = list(Entry.objects.filter(catalog__in=catalogs, deleted_at=None).values_list("catalog", "pk", "head_digest"))
    known = _findables({entry_id: digest for _, entry_id, digest in rows})
    ranked = [
        (rank, catalog_id != first_catalog, len(known[digest].name), Hit(catalog_id, entry_id, known[digest]))
        for catalog_id, entry_id, digest in rows
        if (rank := known[digest].rank(words)) is not None
    ]
    return [hit for *_, hit in sorted(ranked)]


def _findables(digests: dict[int, str]) -> dict[str, Findable]:
    global _findable
    known = _findable if len(_findable) < _MOST_KEPT + len(digests) else {}
    missing = [pair for pair in digests.items() if pair[1] not in known]
    for start in range(0, len(missing), _A_BATCH):
        for entry_id, tool in load_tools(dict(missing[start : start + _A_BATCH]), {}).items():
            known[digests[entry_id]] = Findable.of(tool)
    _findable = known
    return known
