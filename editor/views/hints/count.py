"""A catalog's number of open hints. A large one is counted over several short requests, so that no page waits."""

import time
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from editor.services.snapshots import Snapshot, snapshot_of
from editor.views.common.lookups import find_catalog, number_in
from editor.views.common.tool_rows import HintCount, count_hints

_SECONDS_A_REQUEST = 0.3
_MOST_WITH_A_PAGE = 200


class Tally(NamedTuple):
    hints: HintCount
    done: int
    total: int


def first_tally(snapshot: Snapshot, page_began: float) -> Tally:
    """As much as a page has time for."""
    tally = Tally(HintCount(0, 0, 0), 0, len(snapshot.ids))
    return _carried_on(snapshot, tally, page_began) if tally.total <= _MOST_WITH_A_PAGE else tally


@require_safe
def count(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The query carries the count so far, so it ends even while other people keep saving."""
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    errors, warnings, done = (number_in(request.GET.get(name, "")) or 0 for name in ("errors", "warnings", "done"))
    tally = _carried_on(snapshot, Tally(HintCount(errors, warnings, 0), done, len(snapshot.ids)), time.monotonic())
    return render(request, "hints/_total.html", {"catalog": catalog, "tally": tally})


def _carried_on(snapshot: Snapshot, tally: Tally, began: float) -> Tally:
    (errors, warnings, _), done = tally.hints, tally.done
    while done < tally.total and time.monotonic() - began < _SECONDS_A_REQUEST:
        own = count_hints(snapshot.findings_of(snapshot.ids[done]).open)
        errors, warnings, done = errors + own.errors, warnings + own.warnings, done + 1
    return Tally(HintCount(errors, warnings, 0), done, tally.total)
