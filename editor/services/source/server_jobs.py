"""Refreshing, writing and undoing each start the local server, so they run as jobs, and one at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.utils.translation import activate

from editor.core.errors import InputError
from editor.core.i18n import active_language, gettext
from editor.models import Catalog
from editor.services.jobs import JobRegistry


@dataclass
class ServerJob:
    kind: str
    """One of "refresh", "write" and "undo"."""
    summary: str = ""
    error: str = ""


_jobs: JobRegistry[int, ServerJob] = JobRegistry(max_at_once=1)


def start(catalog: Catalog, kind: str, work: Callable[[], str]) -> ServerJob | None:
    """Runs `work`, which returns a summary. If a job is running, returns that one, or None if it is of another kind."""
    job = ServerJob(kind)
    if not _jobs.add(catalog.pk, job):
        earlier = job_of(catalog)
        return earlier if earlier and earlier.kind == kind else None
    _jobs.start(catalog.pk, partial(_run, job, work, active_language()), f"The {kind} of catalog {catalog.pk}")
    return job


def job_of(catalog: Catalog) -> ServerJob | None:
    """The job that is running or has just ended."""
    return _jobs.get(catalog.pk)


def is_running(catalog: Catalog) -> bool:
    return catalog.pk in _jobs.running_keys()


def _run(job: ServerJob, work: Callable[[], str], language: str) -> None:
    """A failure is recorded for the page, and raised again so that the registry logs it."""
    activate(language)
    try:
        job.summary = work()
    except InputError as error:
        job.error = str(error)
        raise
    except Exception as error:
        job.error = gettext("That failed unexpectedly ({name}). The terminal has the details.").format(
            name=type(error).__name__
        )
        raise
