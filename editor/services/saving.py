"""What every write shares: the catalog's lock, the record of events, and the errors for outdated saves."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from editor.core.diff.conflicts import Difference
from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.values import check_size
from editor.models import Catalog, Entry, EventKind, Role
from editor.services.access import require_role


class Origin(NamedTuple):
    """What a save was made from."""

    revision: int
    page: str = ""
    """The token of the open page that saves."""
    from_theirs: frozenset[str] = frozenset()
    """The fields to keep as they are stored, as chosen after a conflict."""
    retyped: frozenset[str] = frozenset()
    """The parameter names that were typed over others."""


class StaleError(InputError):
    """The request was made from a page that is out of date."""


class ConflictError(Exception):
    """A save would overwrite newer work from another page."""

    def __init__(self, revision: int, differences: list[Difference]) -> None:
        super().__init__(f"Revision {revision} is newer.")
        self.revision = revision
        self.differences = differences


@contextmanager
def writing(actor: User | None, catalog: Catalog, needs: str = Role.EDITOR) -> Iterator[None]:
    """A transaction that locks the catalog, checks the actor's role, and refreshes `catalog` from the database.

    The role is read under the lock, so a write cannot overtake a change of roles. Calls may nest, but each costs a few
    queries: in a loop, use the functions that say that their caller holds the lock.
    """
    with transaction.atomic():
        # Updating the row is what takes the lock.
        Catalog.objects.filter(pk=catalog.pk).update(updated_at=timezone.now())
        require_role(actor, catalog, needs)
        catalog.refresh_from_db()
        yield


def record_event(
    actor: User | None, catalog: Catalog, kind: EventKind, entry: Entry | None = None, change: str = ""
) -> None:
    latest_release = catalog.releases.values_list("number", flat=True).first() or 0
    catalog.events.create(kind=kind, entry=entry, change=change, author=actor, since_release=latest_release)


def check_text(*texts: str) -> None:
    """Checks text that is stored as it is, not as JSON."""
    check_size(list(texts))
    if any("\0" in text for text in texts):
        raise InputError(gettext("The text holds a NUL character, which cannot be stored. Remove it."))
