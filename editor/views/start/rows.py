"""One row of the list of catalogs, which the start page asks for when its figures are out of date."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from editor.services.listing.catalog_list import refreshed
from editor.views.common.lookups import find_catalog


@require_safe
def catalog_row(request: HttpRequest, catalog_id: int) -> HttpResponse:
    row = refreshed(find_catalog(request, catalog_id))
    return render(request, "start/_catalog_row.html", row._asdict() | {"is_retry": True})
