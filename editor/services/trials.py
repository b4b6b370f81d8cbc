"""Runs model trials as jobs, and compares trials of the draft with those of the last release."""

import json
import os
from functools import partial
from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.trials.providers import Asker, configured_models
from editor.core.trials.requests import MOST_REPEATS, Request
from editor.core.trials.results import Answer, Comparison, Result, compared, content_digest, keyword_trial
from editor.core.trials.running import answers
from editor.models import Catalog, RunState, TrialRun
from editor.services.jobs import JobRegistry
from editor.services.pending import Pending
from editor.services.samples import requests_of
from editor.services.saving import writing

_RECENT_RUNS_COMPARED = 20
# The runs that are under way, by id. Their progress is in the database, so they need no other state.
_jobs: JobRegistry[int, None] = JobRegistry(most_at_once=3)


class TrialComparison(NamedTuple):
    """How the draft does against the last release, by keyword search or with one model."""

    label: str
    comparison: Comparison
    run: TrialRun | None = None
    """The model's run on the draft, or None for keyword search."""
    is_outdated: bool = False
    """Whether the draft has changed since that run."""


def start_run(actor: User | None, catalog: Catalog, model_name: str, repeats: int, *, of_release: bool) -> TrialRun:
    model = next((model for model in configured_models() if str(model) == model_name), None)
    pending = Pending(catalog)
    tools = pending.released_tools if of_release else pending.snapshot.tools
    requests = list(requests_of(catalog, tools).values())
    if model is None or not 1 <= repeats <= MOST_REPEATS or not (requests and tools):
        raise InputError(
            gettext("A run needs a model that is set up, tools, requests, and 1 to {most} repeats.").format(
                most=MOST_REPEATS
            )
        )
    asker = Asker(model, pending.snapshot.toolset.with_tools(tools.values()))
    with writing(actor, catalog):
        is_catalog_busy = catalog.runs.filter(pk__in=_jobs.running_keys()).exists()
        run = catalog.runs.create(
            model=model_name,
            repeats=repeats,
            release=pending.since if of_release else 0,
            digest=content_digest(asker.toolset),
            requests=compact(requests),
            author=actor,
        )
        # Raising rolls the new run back.
        if is_catalog_busy or not _jobs.add(run.pk, None):
            raise InputError(gettext("Another run is under way. Wait for it, or cancel it."))
    # The job starts only after the commit, so that its own connection sees the run.
    api_key = os.environ.get(f"{model.provider.upper()}_API_KEY", "")
    _jobs.start(run.pk, partial(_collect_answers, run, asker, requests), f"Trial run {run.pk}", [api_key])
    return run


def cancel_run(actor: User | None, run: TrialRun) -> None:
    with writing(actor, run.catalog):
        run.catalog.runs.filter(pk=run.pk, state=RunState.RUNNING).update(state=RunState.CANCELLED)


def state_of(run: TrialRun) -> str:
    if run.pk in _jobs.running_keys():
        return RunState.RUNNING
    run.refresh_from_db(fields=["state"])
    return RunState.INTERRUPTED if run.state == RunState.RUNNING else run.state


def results_of(run: TrialRun) -> list[Result]:
    results = [Result(Request(*fields)) for fields in json.loads(run.requests)]
    for place, answer in run.answers.order_by("pk").values_list("place", "answer"):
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

    released_digest = content_digest(pending.released_toolset)
    draft_runs = catalog.runs.filter(release=0)[:_RECENT_RUNS_COMPARED]
    latest_by_model = {run.model: run for run in reversed(draft_runs)}
    for model, run in latest_by_model.items():
        if base := catalog.runs.filter(model=model, digest=released_digest).exclude(pk=run.pk).first():
            is_outdated = run.digest != content_digest(draft.toolset)
            comparisons.append(TrialComparison(model, compared(results_of(base), results_of(run)), run, is_outdated))
    return comparisons


def _collect_answers(run: TrialRun, asker: Asker, requests: list[Request]) -> None:
    """Each answer is stored as it comes, and no transaction is open while the model thinks."""
    running = TrialRun.objects.filter(pk=run.pk, state=RunState.RUNNING)
    for place, answer in answers(asker, requests, run.repeats, running.exists):
        run.answers.create(place=place, answer=json.dumps(answer))
    running.update(state=RunState.FINISHED)
