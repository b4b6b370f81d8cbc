"""Middleware: protective headers, the language, sign-in, and error responses."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.services.saving import StaleError
from editor.views.common.responses import is_from_a_script, is_from_htmx
from editor.views.errors import database_failure, error_response

Handler = Callable[[HttpRequest], HttpResponse]
_CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
)


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
        # Going back to a cached editor would show text that has since been saved over.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class ChooseLanguage(LocaleMiddleware):
    """Pages follow the switch, or else the browser. The API answers programs, so it is always in English."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith("/api/"):
            translation.activate("en")


class GuardAccess(LoginRequiredMiddleware):
    """In team mode, asks for a sign-in. Working alone, refuses requests that another site's page has made."""

    def process_view(self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        if settings.TEAM:
            return super().process_view(request, view_func, view_args, view_kwargs)
        own_origin = f"{request.scheme}://{request.get_host()}"
        if request.headers.get("Origin", own_origin) != own_origin:
            return error_response(
                request, 403, gettext("That came from another site"), gettext("Toolbrief answers only its own pages.")
            )
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A script would follow the redirect and take the sign-in page for success.
        if request.method == "POST" or is_from_htmx(request) or is_from_a_script(request):
            return error_response(
                request,
                401,
                gettext("You are signed out"),
                gettext("You are signed out. Sign in again in another tab."),
            )
        return super().handle_no_permission(request, view_func)


class ExplainErrors(MiddlewareMixin):
    """Turns an error that a service raised, and that its view did not handle, into an error response with the cause."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, InputError):
            status = 409 if isinstance(exception, StaleError) else 422
            return error_response(request, status, gettext("That could not be done"), str(exception))
        if isinstance(exception, PermissionDenied):
            return error_response(request, 403, gettext("That is not yours to do"), str(exception))
        return database_failure(request, exception)
