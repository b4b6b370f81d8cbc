"""The rows of the list of catalogs. They are read from stored summaries, and each is worked out on its own request."""

import threading
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from editor.models import Catalog
from editor.services.draft.snapshots import Snapshot, snapshot_for_summary
from editor.services.listing.review_summaries import ReviewSummary, current_reviews, summarize_review
from editor.services.listing.summaries import current_figures, stamp_of, stamps_of, store_figures
from editor.services.review.pending import Pending

_KIND = "counts"
# One catalog is counted at a time, so that counting takes one of the server's threads and one catalog's memory.
_counting = threading.Lock()


class Counts(NamedTuple):
    tools: int
    tokens: int
    errors: int
    warnings: int


class ListedCatalog(NamedTuple):
    """A part is None where the stored one is missing or out of date."""

    catalog: Catalog
    counts: Counts | None
    review: ReviewSummary | None


def listed_catalogs(catalogs: Collection[Catalog]) -> list[ListedCatalog]:
    counts = {key: Counts(*figures) for key, figures in current_figures(_KIND, stamps_of(catalogs)).items()}
    reviews = current_reviews(catalogs)
    return [ListedCatalog(catalog, counts.get(catalog.pk), reviews.get(catalog.pk)) for catalog in catalogs]


def refreshed(catalog: Catalog) -> ListedCatalog:
    """Works out the parts that are out of date, unless another catalog is being counted: then ask again."""
    [row] = listed_catalogs([catalog])
    if (row.counts and row.review) or not _counting.acquire(blocking=False):
        return row
    try:
        snapshot = snapshot_for_summary(catalog)
        review = row.review or summarize_review(Pending(catalog, snapshot))
        return ListedCatalog(catalog, row.counts or _count(catalog, snapshot), review)
    finally:
        _counting.release()


def _count(catalog: Catalog, snapshot: Snapshot) -> Counts:
    severities = Counter(finding.severity for findings in snapshot.findings for finding in findings)
    counts = Counts(len(snapshot.ids), snapshot.tokens, severities["error"], severities["warning"])
    store_figures(_KIND, catalog, stamp_of(catalog), counts)
    return counts
