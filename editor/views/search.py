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
from editor.models import Catalog, Role
from editor.services.access import may, visible_catalogs
from editor.services.listing.search import Hit, find_tools
from editor.views.common.lookups import current_role, find_catalog, number_in, signed_in
from editor.views.common.responses import is_from_a_script
from editor.views.common.tabs import TABS

_MAX_TOOLS_IN_THE_BOX = 20
_MAX_TOOLS_ON_THE_PAGE = 300


class PostedField(NamedTuple):
    name: str = ""
    value: str = ""


class Choice(NamedTuple):
    """One line of the results."""

    label: str
    url: str
    place: str = ""
    posts: PostedField | None = None
    """None for a link. Otherwise the choice is a button that posts this field, which may be blank, to the URL."""
    excerpt: str = ""
    is_code: bool = False


class Action(NamedTuple):
    """A page or a write that the box offers for the open catalog or tool."""

    label: str
    route: str
    needs: str = Role.VIEWER
    is_posted: bool = False

    def as_choice(self, url: str, place: str) -> Choice:
        return Choice(gettext(self.label), url, place, posts=PostedField() if self.is_posted else None)


_CATALOG_ACTIONS = (
    Action(gettext_noop("New tool"), "tool-create", needs=Role.EDITOR, is_posted=True),
    Action(gettext_noop("Next hint"), "hint-next"),
    Action(gettext_noop("Import"), "catalog-import", needs=Role.EDITOR),
    Action(gettext_noop("Tokens"), "tokens"),
    Action(gettext_noop("Settings"), "catalog-settings"),
    Action(gettext_noop("Duplicate catalog"), "catalog-duplicate", needs=Role.EDITOR, is_posted=True),
)
_TOOL_ACTIONS = (
    Action(gettext_noop("Tool history"), "tool-history"),
    Action(gettext_noop("Duplicate"), "tool-duplicate", needs=Role.EDITOR, is_posted=True),
    Action(gettext_noop("Delete"), "tool-delete", needs=Role.EDITOR, is_posted=True),
)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    """`catalog` and `tool` say what the person has open. The box gets a fragment, and a browser gets a page."""
    query = request.GET.get("q", "")
    words = query_words(query)
    catalog_id = number_in(request.GET.get("catalog", ""))
    visible = visible_catalogs(signed_in(request)).filter(deleted_at=None)
    catalogs = list(visible.only("name", "updated_at").order_by("-updated_at"))
    catalog_names = {catalog.pk: str(catalog) for catalog in catalogs}

    actions: list[Choice] = []
    if catalog_id is not None and catalog_id in catalog_names:
        catalog = find_catalog(request, catalog_id)
        actions += _choices_in_catalog(catalog, current_role(request), number_in(request.GET.get("tool", "")))
    actions += _choices_everywhere(request, catalog_names)
    if words:
        actions += _rule_choices()
    matching = [action for action in actions if has_all(action.label, words)]
    first = [action for action in matching if _comes_before_tools(action, words)]
    last = [action for action in matching if action not in first]

    in_box = is_from_a_script(request)
    max_tools = _MAX_TOOLS_IN_THE_BOX if in_box else _MAX_TOOLS_ON_THE_PAGE
    hits, found = find_tools(catalogs, words, catalog_id, max_tools) if words else ([], 0)
    tools = [_tool_choice(hit, catalog_names, words) for hit in hits]

    context = {"query": query, "choices": first + tools + last, "found": found, "is_cut": found > max_tools}
    return render(request, "search/_choices.html" if in_box else "search/page.html", context)


def _comes_before_tools(action: Choice, words: list[str]) -> bool:
    """An action comes first when the query is the beginning of its label. A rule's help page never does."""
    if action.is_code:
        return False
    if action.posts is not None and len(words) == 1:
        # One word, such as "delete", more likely begins a tool's name than asks for a change.
        return False
    return " ".join(query_words(action.label)).startswith(" ".join(words))


def _tool_choice(hit: Hit, catalog_names: dict[int, str], words: list[str]) -> Choice:
    return Choice(
        label=hit.tool.name,
        url=reverse("tool", args=[hit.catalog_id, hit.entry_id]),
        place=catalog_names.get(hit.catalog_id, ""),
        excerpt=hit.tool.excerpt(words),
        is_code=True,
    )


def _choices_in_catalog(catalog: Catalog, role: str, entry_id: int | None) -> Iterator[Choice]:
    for action in _CATALOG_ACTIONS:
        if may(role, action.needs):
            url = reverse(action.route, args=[catalog.pk])
            if action.route == "hint-next":
                url += f"?after={entry_id or ''}"
            yield action.as_choice(url, str(catalog))
    for tab in TABS:
        yield Choice(gettext(tab.label), tab.pages[0].url(catalog.pk), str(catalog))
        for page in tab.pages[1:]:
            yield Choice(gettext(page.label), page.url(catalog.pk), str(catalog))
    if entry_id:
        for action in _TOOL_ACTIONS:
            if may(role, action.needs):
                yield action.as_choice(reverse(action.route, args=[catalog.pk, entry_id]), gettext("This tool"))


def _choices_everywhere(request: HttpRequest, catalog_names: dict[int, str]) -> Iterator[Choice]:
    for catalog_id, name in catalog_names.items():
        yield Choice(name, reverse("catalog", args=[catalog_id]), gettext("Catalog"))
    yield Choice(gettext("All catalogs"), reverse("start"))
    yield Choice(gettext("Start blank"), reverse("catalog-create"), posts=PostedField("from", "blank"))
    yield Choice(gettext("Guide"), reverse("guide"))
    if user := signed_in(request):
        yield Choice(gettext("Inbox"), reverse("inbox"))
        yield Choice(gettext("Account and tokens"), reverse("account"))
        if user.is_superuser:
            yield Choice(gettext("People"), reverse("people"))
    for code, name in settings.LANGUAGES:
        if code != get_language():
            yield Choice(name, reverse("language"), gettext("Language"), posts=PostedField("language", code))


def _rule_choices() -> Iterator[Choice]:
    for rule_id in all_rules():
        yield Choice(rule_id, reverse("rule", args=[rule_id]), gettext("Guide"), is_code=True)
