"""Signing in, joining by a link, and one's own account."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import forms
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from editor.core.i18n import gettext
from editor.services import accounts
from editor.views.common.lookups import posted_number, typed
from editor.views.errors import error_response

View = Callable[..., HttpResponse]


def team_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not settings.TEAM:
            raise Http404
        return view(request, **route)

    return guarded


def me(request: HttpRequest) -> User:
    """Behind the gate, in team mode, there always is one."""
    return cast(User, request.user)


@login_not_required
@team_only
@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    context = {
        "heading": gettext("Sign in"),
        "submit": gettext("Sign in"),
        "remark": gettext("For an account or a new password, ask an admin for a link."),
    }
    username = request.POST.get("username", "")
    if request.method == "POST" and not accounts.may_try_password(username, request.META.get("REMOTE_ADDR", "")):
        form = forms.AuthenticationForm(initial={"username": username})
        problem = gettext("Too many attempts. Wait ten minutes and try again.")
        return render(request, "accounts/form.html", context | {"form": form, "problem": problem}, status=429)
    form = forms.AuthenticationForm(request, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/form.html", context | {"form": form})
    accounts.forget_attempts(username)
    auth.login(request, form.get_user())
    target = request.GET.get("next", "")
    return redirect(target if target.startswith("/") and url_has_allowed_host_and_scheme(target, None) else "start")


@team_only
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@login_not_required
@team_only
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if (link := accounts.find_link(secret)) is None:
        return error_response(
            request,
            404,
            gettext("This link no longer works"),
            gettext("It has been used or has expired. Ask an admin for a new one."),
        )
    form: forms.SetPasswordForm[User] | forms.UserCreationForm[User]
    form = (
        forms.SetPasswordForm(link.user, request.POST or None)
        if link.user
        else forms.UserCreationForm(request.POST or None)
    )
    if not form.is_valid():
        heading = (
            gettext("A new password for {user}").format(user=link.user)
            if link.user
            else gettext("Make the first admin")
            if link.purpose == "setup"
            else gettext("Join the team")
        )
        return render(request, "accounts/form.html", {"form": form, "heading": heading, "submit": gettext("Continue")})
    user = form.save(commit=False)
    accounts.use_link(link, user)
    accounts.forget_attempts(user.username)
    auth.login(request, user)
    return redirect(link.catalog or "start")


@team_only
@require_http_methods(["GET", "POST"])
def account_page(request: HttpRequest) -> HttpResponse:
    form = forms.PasswordChangeForm(me(request), request.POST or None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, gettext("Changed your password."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "tokens": me(request).api_tokens.order_by("pk")})


@team_only
@require_POST
def make_token(request: HttpRequest) -> HttpResponse:
    secret = accounts.new_token(me(request), typed(request, "name"))
    context = {
        "secret": secret,
        "remark": gettext("Copy the token now; it is not shown again."),
        "tokens": me(request).api_tokens.order_by("pk"),
    }
    return render(request, "accounts/_tokens.html", context)


@team_only
@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    me(request).api_tokens.filter(pk=posted_number(request, "token")).delete()
    return redirect("account")


@team_only
@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/inbox.html")
