"""The Trials page, which shows the trial by keyword search, and the runs of a trial with a model."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from editor.core.trials.providers import configured_models
from editor.core.trials.requests import MAX_REPEATS
from editor.core.trials.results import content_digest, keyword_trial
from editor.core.trials.running import tokens_a_round
from editor.forms.base import cleaned
from editor.forms.trials import StartRunForm
from editor.models import TrialRun
from editor.models.choices import Role, RunState
from editor.services.draft.snapshots import snapshot_of
from editor.services.review.pending import Pending
from editor.services.trials import trials
from editor.services.trials.samples import requests_of
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import go_to, is_from_htmx
from editor.views.trials.results import results_context

_MAX_RUNS_LISTED = 20
# The page's heading calls these ranks "the first five".
_NEAR_RANKS = 5


@require_safe
def trials_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    pending = Pending(catalog)
    snapshot = pending.snapshot
    requests = list(requests_of(catalog, snapshot.tools).values())
    results = keyword_trial(snapshot.toolset, requests)
    draft_digest = content_digest(snapshot.toolset)
    runs = TrialRun.objects.filter(catalog=catalog).of_one_wording().defer("requests")[:_MAX_RUNS_LISTED]
    context = results_context(request, results, snapshot) | {
        "catalog": catalog,
        "request_count": len(requests),
        "skipped": len(requests) - len(results),
        "near": sum(result.request.expect in result.ranking[:_NEAR_RANKS] for result in results),
        "pending": pending,
        "comparisons": trials.against_release(pending),
        "models": configured_models(),
        "live_run": TrialRun.objects.filter(catalog=catalog).live().first(),
        "max_repeats": MAX_REPEATS,
        "tokens": tokens_a_round(snapshot.toolset, requests),
        "runs": [(run, _is_outdated(run, draft_digest)) for run in runs],
    }
    return render(request, "trials/page.html", context)


@require_POST
def start(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    posted = cleaned(StartRunForm(request.POST))
    of_release = posted["of"] == "release"
    run = trials.start_run(signed_in(request), catalog, posted["model"], posted["repeats"], of_release=of_release)
    return go_to(request, reverse("trial-run", args=[catalog_id, run.pk]))


@require_safe
def run_page(request: HttpRequest, catalog_id: int, run_id: int) -> HttpResponse:
    """While the run lasts, htmx polls this address for the progress bar. When it ends, the page is reloaded."""
    catalog = find_catalog(request, catalog_id)
    run = get_object_or_404(catalog.runs, pk=run_id)
    if run.tried_edits:
        return redirect("suggestions", catalog_id)
    state = trials.state_of(run)
    results = trials.results_of(run)
    context = {
        "catalog": catalog,
        "run": run,
        "state": state,
        "done": sum(result.answered + len(result.errors) for result in results),
        "total": len(results) * run.repeats,
    }
    if is_from_htmx(request):
        if state == RunState.RUNNING:
            return render(request, "trials/_progress.html", context)
        return HttpResponseClientRefresh()

    snapshot = snapshot_of(catalog)
    context["is_outdated"] = _is_outdated(run, content_digest(snapshot.toolset))
    return render(request, "trials/run.html", context | results_context(request, results, snapshot))


@require_POST
def cancel(request: HttpRequest, catalog_id: int, run_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    trials.cancel_run(signed_in(request), get_object_or_404(catalog.runs, pk=run_id))
    if is_from_htmx(request):
        # The progress bar's next poll shows it.
        return HttpResponse(status=204)
    return redirect("trial-run", catalog_id, run_id)


def _is_outdated(run: TrialRun, draft_digest: str) -> bool:
    """Whether the run was on the draft, and the draft has changed since."""
    return not run.release and run.digest != draft_digest
