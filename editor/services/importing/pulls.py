"""Runs pulls as jobs. Their progress and outcome go to the database, since the page may ask another process."""

import json
import secrets
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone, translation

from editor.core.errors import InputError
from editor.core.i18n import active_language, gettext
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Pull
from editor.services.draft import catalogs
from editor.services.jobs import JobRegistry, mask_credentials

Reader = Callable[[Callable[[int], None]], tuple[Toolset, list[str]]]
"""Reads a server, and tells its argument how many tools have come. It returns the tools, and notices."""

# A pull gives up after half a minute, so one that has no outcome after this long has lost its process.
_MAX_RUN_TIME = timedelta(minutes=1)
_KEPT_FOR = timedelta(minutes=5)
_SECONDS_BETWEEN_COUNTS = 0.3
_jobs: JobRegistry[str, None] = JobRegistry(max_at_once=8)


class Outcome(NamedTuple):
    error: str = ""
    tools: Sequence[JsonObject] = ()
    server: str = ""
    instructions: str = ""
    notices: Sequence[str] = ()

    def toolset(self) -> Toolset:
        return Toolset(map(Tool, self.tools), self.server, self.instructions)


def start(pull: Pull, read: Reader, credentials: Collection[str]) -> None:
    """Stores a new pull and starts its job. `credentials` are masked in whatever is stored or logged of a failure."""
    pull.key = secrets.token_hex(16)
    with transaction.atomic():
        Pull.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
        pull.save()
        # Raising rolls the new pull back.
        if not _jobs.add(pull.key, None):
            raise InputError(gettext("Too many pulls are running. Try again in half a minute."))
    _jobs.start(pull.key, partial(_run, pull.key, read, credentials, active_language()), str(pull), credentials)


def find(actor: User | None, key: str) -> tuple[Pull, Outcome | None]:
    """The actor's pull, with its outcome if it has ended. Raises InputError if it has failed."""
    # PostgreSQL would fail on a key with a NUL in it.
    pull = Pull.objects.filter(key=key, user=actor).first() if key.isalnum() else None
    if pull is None or (not pull.outcome and pull.created_at < timezone.now() - _MAX_RUN_TIME):
        raise InputError(gettext("That pull has been lost. Start it again."))
    outcome = Outcome(*json.loads(pull.outcome)) if pull.outcome else None
    if outcome and outcome.error:
        raise InputError(outcome.error)
    return pull, outcome


@transaction.atomic
def make_catalog(pull: Pull, toolset: Toolset) -> Catalog:
    """Makes the pull's catalog, or returns the one that another request has just made."""
    pull = Pull.objects.select_for_update().defer("outcome").get(pk=pull.pk)
    if pull.new_catalog is None:
        pull.new_catalog = catalogs.create_catalog(toolset.server or gettext("Pulled tools"), toolset, pull.user)
        catalogs.set_source(pull.user, pull.new_catalog, pull.plain_url, json.loads(pull.arguments))
        # The catalog has the tools now, so this copy of them can go.
        pull.outcome = json.dumps(Outcome())
        pull.save(update_fields=["new_catalog", "outcome"])
    return pull.new_catalog


def _run(key: str, read: Reader, credentials: Collection[str], language: str) -> None:
    """The job itself. A failure is recorded for the page, and raised again so that the registry logs it."""
    translation.activate(language)
    try:
        toolset, notices = read(_count_recorder(key))
    except InputError as error:
        _end(key, Outcome(mask_credentials(str(error), credentials)))
        raise
    except Exception as error:
        # Only the type is shown, because the message might quote a credential.
        _end(key, Outcome(gettext("The pull failed unexpectedly ({name}).").format(name=type(error).__name__)))
        raise
    _end(key, Outcome("", [tool.raw for tool in toolset.tools], toolset.server, toolset.instructions, notices))


def _end(key: str, outcome: Outcome) -> None:
    Pull.objects.filter(key=key).update(outcome=json.dumps(outcome))


def _count_recorder(key: str) -> Callable[[int], None]:
    next_due = 0.0

    def store(count: int) -> None:
        try:
            Pull.objects.filter(key=key).update(count=count)
        finally:
            connection.close()

    def record(count: int) -> None:
        nonlocal next_due
        if time.monotonic() >= next_due:
            # This is called from the MCP client's event loop, where Django allows no queries.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(store, count).result()
            next_due = time.monotonic() + _SECONDS_BETWEEN_COUNTS

    return record
