"""Running model trials in the background, and setting trials of the draft beside those of the last release."""

import json
import threading
from typing import NamedTuple

from django.db import connection

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.trials.providers import Asker, configured_models
from editor.core.trials.requests import MOST_REPEATS, Request
from editor.core.trials.results import Answer, Comparison, Result, compared, content_digest, keyword_trial
from editor.core.trials.running import answers
from editor.models import Catalog, TrialRun
from editor.services.pending import Pending
from editor.services.samples import requests_of
from editor.services.saving import writing

_MOST_AT_ONCE = 3
_under_way: set[int] = set()


class Verdict(NamedTuple):
    label: str
    comparison: Comparison
    run: TrialRun | None = None
    is_outdated: bool = False


def start_run(catalog: Catalog, model_name: str, repeats: int, *, of_release: bool) -> TrialRun:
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
    with writing(catalog):
        if len(_under_way) >= _MOST_AT_ONCE or catalog.runs.filter(pk__in=list(_under_way)).exists():
            raise InputError(gettext("Another run is under way. Wait for it, or cancel it."))
        fields = {
            "release": pending.since * of_release,
            "digest": content_digest(asker.toolset),
            "requests": compact(requests),
        }
        run = catalog.runs.create(model=model_name, repeats=repeats, author=catalog.actor, **fields)
        _under_way.add(run.pk)
    threading.Thread(target=_carry_out, args=(run, asker, requests), daemon=True).start()
    return run


def cancel_run(run: TrialRun) -> None:
    with writing(run.catalog):
        run.catalog.runs.filter(pk=run.pk, state="running").update(state="cancelled")


def state_of(run: TrialRun) -> str:
    if run.pk in _under_way:
        return "running"
    run.refresh_from_db(fields=["state"])
    return "interrupted" if run.state == "running" else run.state


def results_of(run: TrialRun) -> list[Result]:
    results = [Result(Request(*fields)) for fields in json.loads(run.requests)]
    for place, answer in run.answers.order_by("pk").values_list("place", "answer"):
        results[place].add(Answer(*json.loads(answer)))
    return results


def against_release(pending: Pending) -> list[Verdict]:
    """By keyword search, and for each model that has been run on both."""
    catalog, draft = pending.catalog, pending.snapshot
    if not pending.release or not (requests := list(requests_of(catalog, draft.tools).values())):
        return []
    earlier = requests_of(catalog, pending.released_tools).values()
    by_search = compared(keyword_trial(pending.released_toolset, earlier), keyword_trial(draft.toolset, requests))
    verdicts, released = [Verdict(gettext("Keyword search"), by_search)], content_digest(pending.released_toolset)
    latest = {run.model: run for run in reversed(catalog.runs.filter(release=0)[:20])}
    for model, run in latest.items():
        if base := catalog.runs.filter(model=model, digest=released).exclude(pk=run.pk).first():
            is_outdated = run.digest != content_digest(draft.toolset)
            verdicts.append(Verdict(model, compared(results_of(base), results_of(run)), run, is_outdated))
    return verdicts


def _carry_out(run: TrialRun, asker: Asker, requests: list[Request]) -> None:
    """Each answer is stored as it comes, and no transaction is open while the model thinks."""
    running = TrialRun.objects.filter(pk=run.pk, state="running")
    try:
        for place, answer in answers(asker, requests, run.repeats, running.exists):
            run.answers.create(place=place, answer=json.dumps(answer))
        running.update(state="finished")
    finally:
        _under_way.discard(run.pk)
        connection.close()
