"""What every write shares: the catalog's lock, the record of events, and the errors for outdated saves."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.values import check_size
from editor.core.merging.conflicts import Conflict
from editor.core.merging.versions import Version
from editor.models import Catalog, Entry, Event, EventKind, Revision, Role, Source
from editor.services.access import require_role


class Basis(NamedTuple):
    """What a save was made from."""

    revision: int
    page: str = ""
    """The token of the open page that saves."""
    choices: Mapping[str, str] = MappingProxyType({})
    """For each conflict's key, "mine" or "theirs"."""
    chosen_at: int = 0
    """The stored revision that those choices were made against."""
    retyped: frozenset[str] = frozenset()
    """The parameter names that were typed over others."""

    def choices_for(self, revision: int) -> Mapping[str, str]:
        """A choice does not hold against a version that the user has not seen."""
        return self.choices if revision == self.chosen_at else {}


class StaleError(InputError):
    """The request was made from a page that is out of date."""


class ConflictError(Exception):
    """A save and newer work from another page change the same values."""

    def __init__(self, revision: int, conflicts: list[Conflict]) -> None:
        super().__init__(f"Revision {revision} is newer.")
        self.revision = revision
        self.conflicts = conflicts


class MergedError(Exception):
    """A save was merged with newer work. Nothing is stored until its page has shown the result and saved that.

    So a page's fields always hold all that it has saved, and its next save cannot undo the merge.
    """

    def __init__(self, revision: int, version: Version) -> None:
        super().__init__(f"Merged with revision {revision}.")
        self.revision = revision
        self.version = version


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


@contextmanager
def writing_from(actor: User | None, catalog: Catalog, source: Source) -> Iterator[None]:
    """As `writing`, and marks every revision and event that is stored inside it with its source, for History."""
    with writing(actor, catalog):
        last_revision = Revision.objects.aggregate(last=Max("pk"))["last"] or 0
        last_event = Event.objects.aggregate(last=Max("pk"))["last"] or 0
        yield
        # The catalog is locked, so its newer rows are all from this write.
        Revision.objects.filter(entry__catalog=catalog, pk__gt=last_revision).update(source=source)
        catalog.events.filter(pk__gt=last_event).update(source=source)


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
