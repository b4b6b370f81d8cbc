"""The search box: tools in every catalog, catalogs, pages and actions."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from editor.core.finding_tools import has_all, query_words
from editor.core.rule import all_rules
from editor.core.translation import tr, tr_later
from editor.models import Catalog
from editor.services.access import may, visible_catalogs
from editor.services.search import find_tools
from editor.views.frame import TABS
from editor.views.lookups import find_catalog, number_in, signed_in
from editor.views.responses import is_from_a_script

_MOST_IN_THE_BOX, _MOST_ON_THE_PAGE = 20, 300


class Choice(NamedTuple):
    label: str
    url: str
    place: str = ""
    posts: tuple[str, str] | None = None
    """For an action, a field to post to the address."""
    excerpt: str = ""
    is_code: bool = False


# Each with its route and the role that it needs; then whether it is posted.
_FOR_A_TOOL = (
    (tr_later("Tool history"), "tool-history", "viewer", False),
    (tr_later("Duplicate"), "tool-duplicate", "editor", True),
    (tr_later("Delete"), "tool-delete", "editor", True),
)
_FOR_A_CATALOG = (
    (tr_later("New tool"), "tool-create", "editor", True),
    (tr_later("Next hint"), "hint-next", "viewer", False),
    (tr_later("Import"), "catalog-import", "editor", False),
    *((label, route, "viewer", False) for _, label, route in TABS),
    (tr_later("Rule settings"), "rules", "viewer", False),
    (tr_later("Sample requests"), "requests", "viewer", False),
    (tr_later("Proxy"), "connect", "viewer", False),
)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    """`catalog` and `tool` say where the person is. The box asks for a fragment; otherwise this is a page."""
    query, in_box = request.GET.get("q", ""), is_from_a_script(request)
    catalog_id, words = number_in(request.GET.get("catalog", "")), query_words(query)
    catalogs = visible_catalogs(signed_in(request)).filter(deleted_at=None).order_by("-updated_at")
    names = {catalog.pk: str(catalog) for catalog in catalogs}
    here = find_catalog(request, catalog_id) if catalog_id in names else None
    actions = [*_nearby(here, number_in(request.GET.get("tool", ""))), *_anywhere(request, names, bool(words))]
    hits = find_tools(catalogs, words, catalog_id) if words else []
    shown = hits[: _MOST_IN_THE_BOX if in_box else _MOST_ON_THE_PAGE]
    tools = [
        Choice(tool.name, reverse("tool", args=[home, key]), names.get(home, ""), None, tool.excerpt(words), True)
        for home, key, tool in shown
    ]
    matching = [action for action in actions if has_all(action.label, words)]
    leading = [action for action in matching if _leads(action, words)]
    choices = [*leading, *tools, *(action for action in matching if action not in leading)]
    context = {"query": query, "choices": choices, "found": len(hits), "is_cut": len(hits) > len(shown)}
    return render(request, "search/_choices.html" if in_box else "search/page.html", context)


def _leads(action: Choice, words: list[str]) -> bool:
    """One word, such as "delete", more likely begins a tool's name than asks for a change; so it needs two."""
    begins = " ".join(query_words(action.label)).startswith(" ".join(words))
    return begins and not action.is_code and (action.posts is None or len(words) != 1)


def _nearby(catalog: Catalog | None, entry_id: int | None) -> Iterator[Choice]:
    for actions, route_to in ((_FOR_A_CATALOG, []), (_FOR_A_TOOL if entry_id else (), [entry_id])):
        for label, route, needs, is_posted in actions:
            if catalog and may(catalog, needs):
                url = reverse(route, args=[catalog.pk, *route_to])
                url += f"?after={entry_id or ''}" * (route == "hint-next")
                yield Choice(
                    tr(label), url, tr("This tool") if route_to else str(catalog), ("", "") if is_posted else None
                )


def _anywhere(request: HttpRequest, names: dict[int, str], with_rules: bool) -> Iterator[Choice]:
    yield from (Choice(name, reverse("catalog", args=[key]), tr("Catalog")) for key, name in names.items())
    yield Choice(tr("All catalogs"), reverse("start"))
    yield Choice(tr("Start blank"), reverse("catalog-create"), posts=("from", "blank"))
    yield Choice(tr("Guide"), reverse("guide"))
    if user := signed_in(request):
        yield Choice(tr("Inbox"), reverse("inbox"))
        yield Choice(tr("Account and tokens"), reverse("account"))
        yield from [Choice(tr("People"), reverse("people"))] * user.is_superuser
    for code, name in settings.LANGUAGES:
        if code != get_language():
            yield Choice(name, reverse("language"), tr("Language"), ("language", code))
    for rule_id in all_rules() if with_rules else ():
        yield Choice(rule_id, reverse("rule", args=[rule_id]), tr("Guide"), is_code=True)
