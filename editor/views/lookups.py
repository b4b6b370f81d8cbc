"""From a request's address to what it is about."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from editor.models import Catalog, Entry


def find_catalog(request: HttpRequest, catalog_id: int, *, deleted_too: bool = False) -> Catalog:
    return get_object_or_404(
        Catalog.objects.all() if deleted_too else Catalog.objects.filter(deleted_at=None), pk=catalog_id
    )


def find_entry(request: HttpRequest, catalog_id: int, entry_id: int) -> Entry:
    """Deleted tools are found too, so that text typed into a page still open on one is kept."""
    return get_object_or_404(find_catalog(request, catalog_id).entries, pk=entry_id)
