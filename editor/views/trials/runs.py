"""The results of trials, and starting one with a model."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from editor.core.trials.providers import configured_models
from editor.core.trials.requests import MOST_REPEATS
from editor.core.trials.results import Result, content_digest, keyword_trial
from editor.core.trials.running import tokens_a_round
from editor.services import trials
from editor.services.pending import Pending
from editor.services.samples import requests_of
from editor.services.snapshots import Snapshot, snapshot_of
from editor.views.common.lookups import find_catalog, posted_number, signed_in
from editor.views.common.responses import go_to, is_from_htmx

_MOST_IN_MATRIX = 20
_MOST_LISTED = 200


@require_safe
def trials_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    pending = Pending(catalog)
    snapshot = pending.snapshot
    requests = list(requests_of(catalog, snapshot.tools).values())
    results, digest = keyword_trial(snapshot.toolset, requests), content_digest(snapshot.toolset)
    context = _results_context(request, results, snapshot) | {
        "catalog": catalog,
        "requests": len(requests),
        "skipped": len(requests) - len(results),
        "near": sum(result.request.expect in result.ranking[:5] for result in results),
        "pending": pending,
        "verdicts": trials.against_release(pending),
        "models": configured_models(),
        "most_repeats": MOST_REPEATS,
        "tokens": tokens_a_round(snapshot.toolset, requests),
        "runs": [(run, not run.release and run.digest != digest) for run in catalog.runs.defer("requests")[:20]],
    }
    return render(request, "trials/page.html", context)


@require_POST
def start(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog, of_release = find_catalog(request, catalog_id, "editor"), request.POST.get("of") == "release"
    run = trials.start_run(
        signed_in(request),
        catalog,
        request.POST.get("model", ""),
        posted_number(request, "repeats"),
        of_release=of_release,
    )
    return go_to(request, reverse("trial-run", args=[catalog_id, run.pk]))


@require_safe
def run_page(request: HttpRequest, catalog_id: int, run_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    run, snapshot = get_object_or_404(catalog.runs, pk=run_id), snapshot_of(catalog)
    state, results = trials.state_of(run), trials.results_of(run)
    done = sum(result.answered + len(result.errors) for result in results)
    context = {"catalog": catalog, "run": run, "state": state, "done": done, "total": len(results) * run.repeats}
    if is_from_htmx(request):
        return render(request, "trials/_progress.html", context) if state == "running" else HttpResponseClientRefresh()
    context["is_outdated"] = not run.release and run.digest != content_digest(snapshot.toolset)
    return render(request, "trials/run.html", context | _results_context(request, results, snapshot))


@require_POST
def cancel(request: HttpRequest, catalog_id: int, run_id: int) -> HttpResponse:
    trials.cancel_run(
        signed_in(request), get_object_or_404(find_catalog(request, catalog_id, "editor").runs, pk=run_id)
    )
    return redirect("trial-run", catalog_id, run_id)


def _results_context(request: HttpRequest, results: list[Result], snapshot: Snapshot) -> dict[str, Any]:
    """A cell of the matrix is chosen by `expected` and `chosen` in the query; an empty name is no tool."""
    cells: Counter[tuple[str, str]] = Counter()
    for result in results:
        cells.update({(result.request.expect or "", name or ""): count for name, count in result.counts.items()})
    by_trouble = sorted(cells, key=lambda cell: (cell[0] == cell[1], -cells[cell]))
    names = list(dict.fromkeys(name for cell in by_trouble for name in cell))
    shown = names[:_MOST_IN_MATRIX]
    cell = (request.GET["expected"], request.GET.get("chosen", "")) if "expected" in request.GET else None
    listed = [
        r
        for r in results
        if (
            ((r.request.expect or "") == cell[0] and r.counts[cell[1] or None])
            if cell
            else r.wrong or r.faults or r.errors
        )
    ]
    by_name = {tool.name: (key, tool) for key, tool in snapshot.tools.items() if tool.name}
    pair = [by_name[name] for name in dict.fromkeys(cell or ()) if name in by_name]
    return {
        "tab": "trials",
        "right": sum(result.right for result in results),
        "answered": sum(result.answered for result in results),
        "errors": sum(len(result.errors) for result in results),
        "columns": shown,
        "matrix": [
            (row, [(column, cells[row, column]) for column in shown])
            for row in shown
            if any(cells[row, c] for c in shown)
        ],
        "unshown": len(names) - len(shown),
        "cell": cell,
        "pair": [
            (key, tool, other.name if other is not tool else "")
            for (key, tool), (_, other) in zip(pair, pair[::-1], strict=True)
        ],
        "listed": listed[:_MOST_LISTED],
        "unlisted": len(listed[_MOST_LISTED:]),
    }
