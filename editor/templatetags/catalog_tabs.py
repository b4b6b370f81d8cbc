"""The tabs at the top of a catalog's pages, with their counts."""

import time
from typing import NamedTuple

from django import template
from django.http import HttpRequest
from django.urls import reverse

from editor.models import Catalog
from editor.services.first_imports import FirstImports
from editor.services.local_servers import server_of
from editor.services.pending import Pending
from editor.services.shipping import count_to_ship
from editor.views.common.tabs import TABS, Tab, open_page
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
        tabs.append(Link(tab.label, _opening_url(tab, catalog), current in tab.pages, tab.id))
        if current in tab.pages and len(tab.pages) > 1:
            pages = [Link(page.label, page.url(catalog.pk), page == current) for page in tab.pages]
    pending = Pending(catalog)
    return {
        "catalog": catalog,
        "tabs": tabs,
        "pages": pages,
        "tally": first_tally(pending.snapshot, time.monotonic()),
        "to_review": FirstImports(pending).count,
        "to_ship": None if is_counted_later(pending.snapshot) else count_to_ship(catalog),
    }


def _opening_url(tab: Tab, catalog: Catalog) -> str:
    """An author who gave a source folder goes to Export for the patch."""
    server = server_of(catalog)
    if tab.id == "export" and server and server.folder:
        return reverse("ship", args=[catalog.pk])
    return tab.pages[0].url(catalog.pk)
