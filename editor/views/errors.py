"""Error pages, and the health check."""

import logging
import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from editor.core import limits
from editor.core.i18n import gettext
from editor.services.storage.database import note_problem, present_problem, problem_of
from editor.views.common.responses import is_from_a_script, is_from_htmx


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        problem = present_problem()
    except Error as error:
        problem = _report(error)
        if problem is None:
            raise
    if problem:
        return HttpResponse(f"{problem}\n", content_type="text/plain; charset=utf-8", status=503)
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
        gettext("Toolbrief could not finish this request. If it happens again, the server's log has the details."),
    )


def database_failure(request: HttpRequest, exception: BaseException | None) -> HttpResponse | None:
    """A 503 response if the exception comes from the database, and otherwise None."""
    if problem := _report(exception):
        return error_response(request, 503, gettext("The database has a problem"), problem)
    return None


def _report(exception: BaseException | None) -> str | None:
    """Tells the log and the health check of a database's failure, and returns what to tell the person."""
    problem = problem_of(exception)
    if problem is None:
        return None
    logging.getLogger("django").error("The database failed: %s", exception)
    note_problem(problem)
    return gettext(problem)


def error_response(request: HttpRequest, status: int, heading: str, explanation: str) -> HttpResponse:
    """A page for a person; JSON for the API and for the pages' own scripts, which show it and keep what was typed."""
    if request.path.startswith("/api/") or is_from_htmx(request) or is_from_a_script(request):
        return JsonResponse({"error": explanation}, status=status, headers={"HX-Reswap": "none"})
    return HttpResponse(render_to_string("error.html", {"heading": heading, "explanation": explanation}), status=status)
