"""Finds the user who sent a request, and the catalog or the entry that it is about."""

from typing import cast

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest

from editor.models import Catalog, Entry
from editor.services.access import open_catalog, open_entry

# Nine digits always fit a database's integer column.
_MAX_DIGITS = 9


class CatalogRequest(HttpRequest):
    """A request that `find_catalog` has seen."""

    catalog_role: str


def signed_in(request: HttpRequest) -> User | None:
    """The signed-in user. There is none when Toolbrief runs without accounts."""
    return request.user if settings.TEAM and request.user.is_authenticated else None


def find_catalog(request: HttpRequest, catalog_id: int, needs: str = "viewer", *, deleted_too: bool = False) -> Catalog:
    """Services check the role when they write. `needs` checks it early, before any other work is done."""
    catalog, role = open_catalog(signed_in(request), catalog_id, needs, deleted_too=deleted_too)
    cast(CatalogRequest, request).catalog_role = role
    return catalog


def current_role(request: HttpRequest) -> str:
    """The user's role on the catalog that `find_catalog` found, or an empty string on a page without a catalog."""
    return getattr(request, "catalog_role", "")


def find_entry(request: HttpRequest, catalog_id: int, entry_id: int, needs: str = "viewer") -> Entry:
    """Deleted tools are found too, so that text typed into a page still open on one is kept."""
    entry, role = open_entry(signed_in(request), catalog_id, entry_id, needs)
    cast(CatalogRequest, request).catalog_role = role
    return entry


def number_in(text: str) -> int | None:
    """The number in an optional parameter, or None if the text is anything but a few plain digits."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= _MAX_DIGITS else None
