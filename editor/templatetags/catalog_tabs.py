"""The tabs at the top of a catalog's pages, with their counts."""

from typing import NamedTuple

from django import template
from django.conf import settings
from django.http import HttpRequest

from editor.models import Catalog
from editor.services.review.first_imports import FirstImports
from editor.services.review.pending import Pending
from editor.services.source.shipping import count_to_ship
from editor.templatetags.local_server import export_url
from editor.views.common.tabs import TABS, open_page
from editor.views.hints.count import first_tally, is_counted_later

register = template.Library()


class Link(NamedTuple):
    label: str
    url: str
    is_open: bool
    id: str = ""


@register.inclusion_tag("common/_tabs.html")
def catalog_tabs(request: HttpRequest, catalog: Catalog) -> dict[str, object]:
    current = open_page(request)
    tabs, pages = [], []
    for tab in TABS:
        url = export_url(catalog) if tab.id == "export" else tab.pages[0].url(catalog.pk)
        tabs.append(Link(tab.label, url, current in tab.pages, tab.id))
        if current in tab.pages and len(tab.pages) > 1:
            pages = [Link(page.label, page.url(catalog.pk), page == current) for page in tab.pages]
    pending = Pending(catalog)
    return {
        "catalog": catalog,
        "tabs": tabs,
        "pages": pages,
        "tally": first_tally(pending.snapshot),
        "to_review": _count_to_review(pending),
        "to_ship": None if is_counted_later(pending.snapshot) else count_to_ship(catalog),
    }


def _count_to_review(pending: Pending) -> int:
    """Someone who works alone may never make a release, so nothing waits for them until they have made one."""
    if not settings.TEAM and not pending.release:
        return 0
    return FirstImports(pending).count
