"""The search box: tools in every catalog, catalogs, pages and actions."""

from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from editor.core.i18n import gettext, gettext_noop
from editor.core.lint.registry import all_rules
from editor.core.search import has_all, query_words
from editor.models import Catalog
from editor.services.access import may, visible_catalogs
from editor.services.search import find_tools
from editor.views.common.context_processors import TABS
from editor.views.common.lookups import current_role, find_catalog, number_in, signed_in
from editor.views.common.responses import is_from_a_script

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
    (gettext_noop("Tool history"), "tool-history", "viewer", False),
    (gettext_noop("Duplicate"), "tool-duplicate", "editor", True),
    (gettext_noop("Delete"), "tool-delete", "editor", True),
)
_FOR_A_CATALOG = (
    (gettext_noop("New tool"), "tool-create", "editor", True),
    (gettext_noop("Next hint"), "hint-next", "viewer", False),
    (gettext_noop("Import"), "catalog-import", "editor", False),
    *((label, route, "viewer", False) for _, label, route in TABS),
    (gettext_noop("Rule settings"), "rules", "viewer", False),
    (gettext_noop("Sample requests"), "requests", "viewer", False),
    (gettext_noop("Proxy"), "connect", "viewer", False),
)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    """`catalog` and `tool` say where the person is. The box asks for a fragment; otherwise this is a page."""
    query, in_box = request.GET.get("q", ""), is_from_a_script(request)
    catalog_id, words = number_in(request.GET.get("catalog", "")), query_words(query)
    catalogs = visible_catalogs(signed_in(request)).filter(deleted_at=None).order_by("-updated_at")
    names = {catalog.pk: str(catalog) for catalog in catalogs}
    here = find_catalog(request, catalog_id) if catalog_id in names else None
    actions = [
        *_nearby(here, current_role(request), number_in(request.GET.get("tool", ""))),
        *_anywhere(request, names, bool(words)),
    ]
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


def _nearby(catalog: Catalog | None, role: str, entry_id: int | None) -> Iterator[Choice]:
    for actions, route_to in ((_FOR_A_CATALOG, []), (_FOR_A_TOOL if entry_id else (), [entry_id])):
        for label, route, needs, is_posted in actions:
            if catalog and may(role, needs):
                url = reverse(route, args=[catalog.pk, *route_to])
                url += f"?after={entry_id or ''}" * (route == "hint-next")
                yield Choice(
                    gettext(label),
                    url,
                    gettext("This tool") if route_to else str(catalog),
                    ("", "") if is_posted else None,
                )


def _anywhere(request: HttpRequest, names: dict[int, str], with_rules: bool) -> Iterator[Choice]:
    yield from (Choice(name, reverse("catalog", args=[key]), gettext("Catalog")) for key, name in names.items())
    yield Choice(gettext("All catalogs"), reverse("start"))
    yield Choice(gettext("Start blank"), reverse("catalog-create"), posts=("from", "blank"))
    yield Choice(gettext("Guide"), reverse("guide"))
    if user := signed_in(request):
        yield Choice(gettext("Inbox"), reverse("inbox"))
        yield Choice(gettext("Account and tokens"), reverse("account"))
        yield from [Choice(gettext("People"), reverse("people"))] * user.is_superuser
    for code, name in settings.LANGUAGES:
        if code != get_language():
            yield Choice(name, reverse("language"), gettext("Language"), ("language", code))
    for rule_id in all_rules() if with_rules else ():
        yield Choice(rule_id, reverse("rule", args=[rule_id]), gettext("Guide"), is_code=True)
