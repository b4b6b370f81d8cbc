"""The card on the Suggestions page that runs a trial with and without the suggested edits."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from editor.core.trials.providers import configured_models
from editor.core.trials.requests import MAX_REPEATS
from editor.core.trials.running import tokens_a_round
from editor.core.trials.truncation import truncation_warning
from editor.forms.base import cleaned
from editor.forms.trials import TryEditsForm
from editor.models import Catalog, Role, TrialRun
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.trials import suggestion_trials, trials
from editor.services.trials.samples import requests_of
from editor.views.common.lookups import find_catalog, number_in, signed_in


@require_safe
def card(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """`tool` in the query chooses one tool's edits. While a run lasts, htmx polls this address."""
    return _card(request, find_catalog(request, catalog_id), number_in(request.GET.get("tool", "")))


@require_POST
def start(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    posted = cleaned(TryEditsForm(request.POST))
    suggestion_trials.start_run(signed_in(request), catalog, posted["model"], posted["repeats"], posted["tool"])
    return _card(request, catalog, posted["tool"])


def _card(request: HttpRequest, catalog: Catalog, entry_id: int | None) -> HttpResponse:
    live_run = TrialRun.objects.filter(catalog=catalog).live().first()
    context = {"catalog": catalog, "entry_id": entry_id, "live_run": live_run}
    if live_run and live_run.tried_edits:
        context |= {"done": live_run.answers.count(), "total": 2 * len(trials.results_of(live_run)) * live_run.repeats}
    else:
        snapshot = snapshot_of(catalog)
        context |= _form_context(catalog, snapshot, entry_id) | _outcome_context(catalog, snapshot)
    return render(request, "hints/_try_suggestions.html", context)


def _form_context(catalog: Catalog, snapshot: Snapshot, entry_id: int | None) -> dict[str, Any]:
    edits = suggestion_trials.edits_to_try(catalog, snapshot)
    if not edits:
        return {}
    counts = Counter(edit.entry_id for edit in edits)
    chosen = [edit for edit in edits if edit.entry_id == entry_id] or edits
    requests = list(requests_of(catalog, snapshot.tools).values())
    wordings = [snapshot.toolset, suggestion_trials.with_edits(snapshot, chosen)]
    return {
        "edit_count": len(edits),
        "edited_tools": [(key, snapshot.tools[key].name, count) for key, count in counts.items()],
        "models": configured_models(),
        "max_repeats": MAX_REPEATS,
        "request_count": len(requests),
        "tokens": sum(tokens_a_round(toolset, requests) for toolset in wordings),
    }


def _outcome_context(catalog: Catalog, snapshot: Snapshot) -> dict[str, Any]:
    """The newest comparison. If a later run gave none, `failed_run` says why."""
    context: dict[str, Any] = {"fewest_requests": suggestion_trials.MIN_REQUESTS}
    run, outcome = suggestion_trials.latest_comparable(catalog, snapshot) or (None, None)
    if run and outcome:
        context |= {
            "run": run,
            "state": trials.state_of(run),
            "outcome": outcome,
            "truncation_warning": truncation_warning(outcome.before + outcome.after),
            "right_before": sum(result.right for result in outcome.before),
            "answered_before": sum(result.answered for result in outcome.before),
            "right_after": sum(result.right for result in outcome.after),
            "answered_after": sum(result.answered for result in outcome.after),
        }
    latest = suggestion_trials.latest_run(catalog)
    if latest and latest != run:
        context |= {
            "failed_run": latest,
            "failed_state": trials.state_of(latest),
            "failure": suggestion_trials.outcome_of(latest, snapshot).first_error,
        }
    return context
