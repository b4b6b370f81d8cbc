"""Search across every catalog that a person can see. The database does the searching, so no catalog is loaded."""

import threading
from collections.abc import Collection
from functools import reduce
from operator import and_
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, Count, Q, When, Window
from django.db.models.functions import Length

from editor.core.search import Findable, query_words
from editor.core.text.prose import folded
from editor.models import Catalog, SearchText
from editor.services.draft.revisions import load_tools
from editor.services.listing.summaries import CODE_VERSION, current_figures, stamp_of, stamps_of, store_figures

_KIND = "search"
# Ranks of a match, best first.
_WHOLE_NAME, _START_OF_NAME, _PART_OF_NAME, _PHRASE_IN_TEXT, _WORDS_IN_TEXT = range(5)
# Each key that is typed starts a search. The first one brings the texts up to date while the others wait.
_refreshing = threading.Lock()


class Hit(NamedTuple):
    catalog_id: int
    entry_id: int
    tool: Findable


def find_tools(
    catalogs: Collection[Catalog], words: list[str], first_catalog: int | None, most: int
) -> tuple[list[Hit], int]:
    """The best hits, and how many there are in all. Among equals, `first_catalog` leads, and then shorter names."""
    with _refreshing:
        current = current_figures(_KIND, stamps_of(catalogs))
        for catalog in catalogs:
            if catalog.pk not in current:
                _refresh_texts(catalog)
    words = list(map(_storable, words))
    has_every_word = reduce(and_, (Q(name__contains=word) | Q(text__contains=word) for word in words))
    matches = SearchText.objects.filter(has_every_word, catalog__in=catalogs).annotate(total=Window(Count("pk")))
    is_elsewhere = Case(When(catalog=first_catalog or 0, then=0), default=1)
    best_first = matches.order_by(_rank(words), is_elsewhere, Length("name"), "catalog", "entry_id")
    rows = list(best_first.values_list("catalog", "entry", "digest", "total")[:most])
    tools = load_tools({entry_id: digest for _, entry_id, digest, _ in rows}, {})
    hits = [Hit(catalog_id, entry_id, Findable.of(tools[entry_id])) for catalog_id, entry_id, _, _ in rows]
    return hits, rows[0][-1] if rows else 0


def _rank(words: list[str]) -> Case:
    all_in_name = reduce(and_, (Q(name__contains=word) for word in words))
    return Case(
        When(name_words=" ".join(words), then=_WHOLE_NAME),
        When(all_in_name & Q(name__startswith=words[0]), then=_START_OF_NAME),
        When(all_in_name, then=_PART_OF_NAME),
        When(text__contains=" ".join(words), then=_PHRASE_IN_TEXT),
        default=_WORDS_IN_TEXT,
    )


def _refresh_texts(catalog: Catalog) -> None:
    """Stores the texts of the tools that have changed since the last search."""
    _, missing = _differences(catalog)
    # The slow part comes before the transaction, so that nobody's save waits for it.
    rows = _read_texts(catalog, missing)
    with transaction.atomic():
        # This locks the summary's row. Another process may have stored texts meanwhile, so compare again.
        store_figures(_KIND, catalog, stamp_of(catalog), None)
        outdated, missing_now = _differences(catalog)
        if missing_now != missing:
            rows = _read_texts(catalog, missing_now)
        SearchText.objects.filter(entry__in=outdated).delete()
        SearchText.objects.bulk_create(rows)


def _differences(catalog: Catalog) -> tuple[list[int], dict[int, str]]:
    """The entries whose stored text is out of date, and the digest by entry id of each tool that needs a new one."""
    heads = dict(catalog.entries.filter(deleted_at=None).values_list("pk", "head_digest"))
    outdated = []
    stored = SearchText.objects.filter(catalog=catalog).values_list("entry", "digest", "code_version")
    for entry_id, digest, code_version in stored:
        if heads.get(entry_id) == digest and code_version == CODE_VERSION:
            del heads[entry_id]
        else:
            outdated.append(entry_id)
    return outdated, heads


def _read_texts(catalog: Catalog, digests: dict[int, str]) -> list[SearchText]:
    return [
        SearchText(
            catalog=catalog,
            entry_id=entry_id,
            digest=digests[entry_id],
            code_version=CODE_VERSION,
            name=_storable(folded(tool.name)),
            name_words=_storable(" ".join(query_words(tool.name))),
            text=_storable(Findable.of(tool).folded),
        )
        for entry_id, tool in load_tools(digests, {}).items()
    ]


def _storable(text: str) -> str:
    """PostgreSQL refuses a NUL character, and SQLite stops reading at one."""
    return text.replace("\0", "\N{SYMBOL FOR NULL}")
