"""A catalog's number of open hints. A large one is counted over several short requests, so that no page waits."""

import time
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.views.common.lookups import find_catalog, number_in
from editor.views.common.tool_rows import HintCount, count_hints

_SECONDS_PER_REQUEST = 0.3
# A catalog with more tools than this is counted only after its page has loaded.
_MAX_TOOLS_COUNTED_WITH_PAGE = 200


class Tally(NamedTuple):
    """The errors and warnings in the first `done` of a catalog's `total` tools."""

    hints: HintCount
    done: int
    total: int

    @property
    def query(self) -> str:
        """The query string with which `count` continues from here."""
        return urlencode({"done": self.done, "errors": self.hints.errors, "warnings": self.hints.warnings})


def is_counted_later(snapshot: Snapshot) -> bool:
    return len(snapshot.ids) > _MAX_TOOLS_COUNTED_WITH_PAGE


def first_tally(snapshot: Snapshot) -> Tally:
    """Counts as many tools as the page has time for."""
    tally = Tally(HintCount(0, 0, 0), done=0, total=len(snapshot.ids))
    if is_counted_later(snapshot):
        return tally
    return _count_more(snapshot, tally)


@require_safe
def count(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The query carries the count so far, so counting ends even while other people keep saving."""
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    errors, warnings, done = (number_in(request.GET.get(name, "")) or 0 for name in ("errors", "warnings", "done"))
    so_far = Tally(HintCount(errors, warnings, 0), done, len(snapshot.ids))
    tally = _count_more(snapshot, so_far)
    return render(request, "hints/_tab_count.html", {"catalog": catalog, "tally": tally})


def with_recount(response: HttpResponse) -> HttpResponse:
    """For an answer that changes hints without loading a page: the Hints tab then counts again."""
    response["HX-Trigger"] = "hints-changed"
    return response


def _count_more(snapshot: Snapshot, tally: Tally) -> Tally:
    began = time.monotonic()
    errors, warnings, done = tally.hints.errors, tally.hints.warnings, tally.done
    while done < tally.total and time.monotonic() - began < _SECONDS_PER_REQUEST:
        hints = count_hints(snapshot.findings_of(snapshot.ids[done]).open)
        errors += hints.errors
        warnings += hints.warnings
        done += 1
    return Tally(HintCount(errors, warnings, 0), done, tally.total)
