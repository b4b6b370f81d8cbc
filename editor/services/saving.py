"""What every write shares: the lock, and the answer to a save over newer work."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from editor.core.merging import Difference
from editor.models import Catalog


class Origin(NamedTuple):
    """What a save was made from."""

    revision: int
    page: str = ""
    from_theirs: frozenset[str] = frozenset()
    """After a conflict: the fields to keep as they are stored."""


class ConflictError(Exception):
    def __init__(self, revision: int, differences: list[Difference]) -> None:
        super().__init__(f"Revision {revision} is newer.")
        self.revision, self.differences = revision, differences


@contextmanager
def writing(catalog: Catalog) -> Iterator[None]:
    """A transaction that has the catalog to itself: touching its row is what takes the lock."""
    with transaction.atomic():
        catalog.updated_at = timezone.now()
        Catalog.objects.filter(pk=catalog.pk).update(updated_at=catalog.updated_at)
        yield
