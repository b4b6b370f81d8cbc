"""Brings a page's save up to date with what was saved elsewhere."""

from editor.core.jsondoc.codec import same
from editor.core.merging.conflicts import Merger
from editor.core.merging.versions import Version, caught_up, merged
from editor.models import Entry, Revision
from editor.services.saving import Basis, ConflictError, MergedError


def version_of(revision: Revision) -> Version:
    return Version.from_stored(revision.raw, revision.unfinished_texts)


def check_up_to_date(entry: Entry, mine: Version, basis: Basis) -> None:
    """Raises MergedError or ConflictError if storing `mine` would undo a change. The caller holds the lock."""
    merger = Merger(basis.choices_for(entry.head_number))
    result = caught_up(mine, merger)
    newer = entry.revisions.filter(number__gt=basis.revision).order_by("number")
    own = newer.filter(page=basis.page) if basis.page else newer.none()
    # A page builds on its own last save even if the answer to that never reached it.
    base = own.last() or entry.revisions.filter(number=basis.revision).first()
    if newer.exists() and (base is None or base.number != entry.head_number):
        earlier = version_of(base) if base else Version({}, {}, {})
        result = merged(earlier, result, version_of(entry.head()), merger)
    if not merger.is_settled:
        raise ConflictError(entry.head_number, merger.conflicts)
    if not same(result, mine):
        raise MergedError(entry.head_number, result)
