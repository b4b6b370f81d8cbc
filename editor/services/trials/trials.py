"""Runs model trials as jobs, and compares trials of the draft with those of the last release."""

import json
import time
from functools import cache, partial
from itertools import dropwhile
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models.functions import Now

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.trials.endpoint import all_credentials
from editor.core.trials.providers import Asker, Model, configured_models
from editor.core.trials.requests import MAX_REPEATS, Request
from editor.core.trials.results import (
    Answer,
    Comparison,
    Result,
    compared,
    content_digest,
    keyword_trial,
    newest_answered,
)
from editor.core.trials.running import answers
from editor.models import Catalog, RunState, TrialRun
from editor.services.jobs import JobRegistry
from editor.services.review.pending import Pending
from editor.services.saving import writing
from editor.services.trials.samples import requests_of

_SECONDS_BETWEEN_HEARTBEATS = 1
# This process's threads, by run. Whether a run is under way is in the database, where other processes see it too.
# A catalog has one run at a time, so the limit is only there to keep the database's connections from running out.
_jobs: JobRegistry[int, None] = JobRegistry(max_at_once=50)


class TrialComparison(NamedTuple):
    """How the draft does against the last release, by keyword search or with one model."""

    label: str
    comparison: Comparison
    run: TrialRun | None = None
    """The model's run on the draft, or None for keyword search."""
    is_outdated: bool = False
    """Whether the draft has changed since that run."""


def start_run(actor: User | None, catalog: Catalog, model_name: str, repeats: int, *, of_release: bool) -> TrialRun:
    pending = Pending(catalog)
    tools = pending.released_tools if of_release else pending.snapshot.tools
    requests = list(requests_of(catalog, tools).values())
    model = checked_model(model_name, repeats, has_input=bool(requests and tools))
    run = TrialRun(catalog=catalog, model=model_name, repeats=repeats, release=pending.since if of_release else 0)
    launch(actor, run, requests, Asker(model, pending.snapshot.toolset.with_tools(tools.values())))
    return run


def checked_model(model_name: str, repeats: int, *, has_input: bool) -> Model:
    """The model to run with. `has_input` is whether there are both tools and requests."""
    model = next((model for model in configured_models() if str(model) == model_name), None)
    if model is None or not 1 <= repeats <= MAX_REPEATS or not has_input:
        raise InputError(
            gettext("A run needs a model that is set up, tools, requests, and 1 to {most} repeats.").format(
                most=MAX_REPEATS
            )
        )
    return model


def launch(
    actor: User | None, run: TrialRun, requests: list[Request], asker: Asker, asker_with_edits: Asker | None = None
) -> None:
    """Stores a new run and starts its job, unless the catalog has a run under way in any process."""
    run.author = actor
    run.digest = content_digest(asker.toolset)
    run.requests = compact(requests)
    run.alive_at = Now()
    with writing(actor, run.catalog):
        runs = TrialRun.objects.filter(catalog=run.catalog)
        if runs.live().exists():
            raise InputError(gettext("Another run is under way. Wait for it, or cancel it."))
        # A silent run's process may be only stalled. This keeps it from going on beside the new run.
        runs.filter(state=RunState.RUNNING).update(state=RunState.INTERRUPTED)
        run.save()
        # Raising rolls the new run back.
        if not _jobs.add(run.pk, None):
            raise InputError(gettext("The server is busy with other catalogs' runs. Try again when one has ended."))
    # The job starts only after the commit, so that its own connection sees the run.
    work = partial(_collect_answers, run, requests, asker, asker_with_edits)
    _jobs.start(run.pk, work, f"Trial run {run.pk}", all_credentials())


def cancel_run(actor: User | None, run: TrialRun) -> None:
    with writing(actor, run.catalog):
        run.catalog.runs.filter(pk=run.pk, state=RunState.RUNNING).update(state=RunState.CANCELLED)


def state_of(run: TrialRun) -> str:
    if TrialRun.objects.live().filter(pk=run.pk).exists():
        return RunState.RUNNING
    run.refresh_from_db(fields=["state"])
    return RunState.INTERRUPTED if run.state == RunState.RUNNING else run.state


def results_of(run: TrialRun, *, with_edits: bool = False) -> list[Result]:
    results = [Result(Request(*fields)) for fields in json.loads(run.requests)]
    for place, answer in run.answers.filter(with_edits=with_edits).order_by("pk").values_list("place", "answer"):
        results[place].add(Answer(*json.loads(answer)))
    return results


def against_release(pending: Pending) -> list[TrialComparison]:
    """Compares the draft with the last release: by keyword search, and for each model that has been run on both."""
    if not pending.release:
        return []
    catalog, draft = pending.catalog, pending.snapshot
    requests = list(requests_of(catalog, draft.tools).values())
    if not requests:
        return []
    before = keyword_trial(pending.released_toolset, requests_of(catalog, pending.released_tools).values())
    after = keyword_trial(draft.toolset, requests)
    comparisons = [TrialComparison(gettext("Keyword search"), compared(before, after))]

    runs = list(TrialRun.objects.filter(catalog=catalog).of_one_wording().defer("requests"))
    digests = content_digest(pending.released_toolset), content_digest(draft.toolset)
    for model in sorted({run.model for run in runs}):
        if comparison := _model_comparison([run for run in runs if run.model == model], *digests):
            comparisons.append(comparison)
    return comparisons


def _model_comparison(runs: list[TrialRun], released_digest: str, draft_digest: str) -> TrialComparison | None:
    """The newest comparison that has answers on both sides. `runs` are one model's, newest first."""
    read = cache(results_of)
    for run in runs:
        if run.release:
            continue
        on_release = [other for other in runs if other.digest == released_digest and other != run]
        # The first run decides which requests are compared, so newer runs that got only errors are skipped.
        answered = dropwhile(lambda results: not any(result.answered for result in results), map(read, on_release))
        before = newest_answered(answered)
        if not before:
            continue
        # Where the draft equals the release, the other runs are already on the other side.
        older = [other for other in runs if other.digest == run.digest != released_digest and other.pk < run.pk]
        comparison = compared(before, newest_answered(map(read, [run, *older])))
        if comparison.size and any(result.answered for result in read(run)):
            return TrialComparison(run.model, comparison, run, is_outdated=run.digest != draft_digest)
    return None


class _Heartbeat:
    """Tells every process that a run's job is alive, and learns whether one of them has cancelled it."""

    def __init__(self, run: TrialRun) -> None:
        self._running = TrialRun.objects.filter(pk=run.pk, state=RunState.RUNNING)
        self._last_beat = time.monotonic()

    def keep_going(self) -> bool:
        if time.monotonic() - self._last_beat >= _SECONDS_BETWEEN_HEARTBEATS:
            self._last_beat = time.monotonic()
            self._running.update(alive_at=Now())
        return self._running.exists()

    def end(self, state: RunState) -> None:
        """A run that was cancelled stays so."""
        self._running.update(state=state)


def _collect_answers(run: TrialRun, requests: list[Request], asker: Asker, asker_with_edits: Asker | None) -> None:
    """Each answer is stored as it comes, and no transaction is open while the model thinks."""
    heartbeat = _Heartbeat(run)
    try:
        for each in filter(None, [asker, asker_with_edits]):
            for place, answer in answers(each, requests, run.repeats, heartbeat.keep_going):
                run.answers.create(place=place, answer=json.dumps(answer), with_edits=each is asker_with_edits)
    except Exception:
        heartbeat.end(RunState.INTERRUPTED)
        raise
    heartbeat.end(RunState.FINISHED)
