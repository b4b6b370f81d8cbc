"""Error pages, and the health check."""

import logging
import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from editor.core import limits
from editor.core.i18n import gettext
from editor.views.common.responses import is_from_a_script, is_from_htmx


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return error_response(request, 413, gettext("That request cannot be used"), limits.file_too_large())
    return error_response(
        request, 400, gettext("That request cannot be used"), gettext("It is malformed, or meant for another host.")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(
        request,
        403,
        gettext("That form has expired"),
        gettext("It was not sent from a current Toolbrief page. Reload and retry."),
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(
        request, 404, gettext("Nothing is here"), gettext("The address is wrong, or the catalog has been deleted.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    # The database can fail while a middleware finds out who is signed in. Only this handler hears of that.
    if response := database_failure(request, sys.exception()):
        return response
    return error_response(
        request,
        500,
        gettext("Something went wrong"),
        gettext("Your saved work is safe. The server's log has the details."),
    )


def database_failure(request: HttpRequest, exception: BaseException | None) -> HttpResponse | None:
    """A 503 response if the exception comes from the database, and otherwise None."""
    if not isinstance(exception, OperationalError | InterfaceError):
        return None
    logging.getLogger("django").error("The database failed: %s", exception)
    return error_response(
        request,
        503,
        gettext("The database is unavailable"),
        gettext("The database is unreachable, busy or out of space."),
    )


def error_response(request: HttpRequest, status: int, heading: str, explanation: str) -> HttpResponse:
    """A page for a person; JSON for the API and for the pages' own scripts, which show it and keep what was typed."""
    if request.path.startswith("/api/") or is_from_htmx(request) or is_from_a_script(request):
        return JsonResponse({"error": explanation}, status=status, headers={"HX-Reswap": "none"})
    return HttpResponse(render_to_string("error.html", {"heading": heading, "explanation": explanation}), status=status)
