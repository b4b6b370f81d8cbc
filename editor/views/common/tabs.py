"""A catalog's five tabs and their pages. The route of a request says which of them is open."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from editor.core.i18n import gettext_noop


class Page(NamedTuple):
    label: str
    route: str
    below: tuple[str, ...] = ()
    """The routes of pages that are reached from this one, and on which it stays marked."""
    flag: str = ""
    """The query parameter that tells this page from another with the same route."""

    def url(self, catalog_id: int) -> str:
        path = reverse(self.route, args=[catalog_id])
        return f"{path}?{self.flag}" if self.flag else path


class Tab(NamedTuple):
    """A tab opens on its first page."""

    id: str
    label: str
    pages: list[Page]


_BELOW_TOOLS = ("tokens", "catalog-import", "catalog-import-apply", "refresh-conflicts", "tool-mentions")
_TOOLS = [Page(gettext_noop("Tools"), "catalog", _BELOW_TOOLS)]
_HINTS = [
    Page(gettext_noop("By rule"), "hints", ("fix-all", "describe-parameters")),
    Page(gettext_noop("Look-alikes"), "overlap"),
    Page(gettext_noop("Suggestions"), "suggestions"),
    Page(gettext_noop("Clients"), "clients"),
    Page(gettext_noop("Rule settings"), "rules"),
]
_TRIALS = [
    Page(gettext_noop("Results"), "trials", ("trial-run",)),
    Page(gettext_noop("Sample requests"), "requests", ("requests-import",)),
]
_REVIEW = [
    Page(gettext_noop("Changes"), "review"),
    Page(gettext_noop("History"), "history", ("tool-history",)),
    Page(gettext_noop("Releases"), "releases", ("release-page", "release-restore", "release-download")),
]
_EXPORT = [
    Page(gettext_noop("Files"), "export", ("download",)),
    Page(gettext_noop("Source code"), "ship", ("ship-shared",)),
    Page(gettext_noop("Proxy"), "connect"),
    Page(gettext_noop("Rehearsal"), "connect", flag="rehearse"),
]
TABS = (
    Tab("tools", gettext_noop("Tools"), _TOOLS),
    Tab("hints", gettext_noop("Hints"), _HINTS),
    Tab("trials", gettext_noop("Trials"), _TRIALS),
    Tab("review", gettext_noop("Review"), _REVIEW),
    Tab("export", gettext_noop("Export"), _EXPORT),
)


def open_page(request: HttpRequest) -> Page | None:
    """None on the settings page, which belongs to no tab."""
    route = request.resolver_match.url_name if request.resolver_match else None
    found = None
    for tab in TABS:
        for page in tab.pages:
            if route in (page.route, *page.below) and (not page.flag or page.flag in request.GET):
                found = page
    return found
