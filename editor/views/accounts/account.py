"""Signing in, joining by a link, and one's own account."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from editor.core.i18n import gettext
from editor.forms.accounts import NewTokenForm, RevokeTokenForm
from editor.forms.base import cleaned
from editor.models import Link, LinkPurpose
from editor.services.people import accounts
from editor.views.errors import error_response

View = Callable[..., HttpResponse]


def team_only(view: View) -> View:
    """Outside team mode there are no accounts, so the view answers with 404."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not settings.TEAM:
            raise Http404
        return view(request, **route)

    return guarded


def _current_user(request: HttpRequest) -> User:
    """In team mode, the middleware lets only a signed-in user reach a view that requires one."""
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
    form = AuthenticationForm(request, request.POST or None)
    username = form["username"].data or ""
    if request.method == "POST" and not accounts.may_try_password(username, request.META.get("REMOTE_ADDR", "")):
        # Rendering the bound form would check the password, so an unbound one is shown.
        unbound = AuthenticationForm(initial={"username": username})
        problem = gettext("Too many attempts. Wait ten minutes and try again.")
        return render(request, "accounts/form.html", context | {"form": unbound, "problem": problem}, status=429)
    if not form.is_valid():
        return render(request, "accounts/form.html", context | {"form": form})
    accounts.forget_attempts(username)
    auth.login(request, form.get_user())
    target = request.GET.get("next", "")
    if target.startswith("/") and url_has_allowed_host_and_scheme(target, None):
        return redirect(target)
    return redirect("start")


@team_only
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@login_not_required
@team_only
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Uses a one-time link, which makes the first admin, invites someone or resets a password."""
    if (link := accounts.find_link(secret)) is None:
        return error_response(
            request,
            404,
            gettext("This link no longer works"),
            gettext("It has been used or has expired. Ask an admin for a new one."),
        )
    # A form for a new account may have been opened before its tab was signed in.
    if link.purpose == LinkPurpose.INVITE and request.user.is_authenticated and "username" not in request.POST:
        return _accept_invitation(request, link)
    form = _join_form(request, link)
    if not form.is_valid():
        context = {"form": form, "link": link, "heading": _join_heading(link), "submit": gettext("Continue")}
        return render(request, "accounts/form.html", context)
    user = form.save(commit=False)
    accounts.use_link(link, user)
    accounts.forget_attempts(user.username)
    auth.login(request, user)
    return redirect(link.catalog or "start")


def _accept_invitation(request: HttpRequest, link: Link) -> HttpResponse:
    user = _current_user(request)
    onward = link.catalog.get_absolute_url() if link.catalog else reverse("start")
    if request.method == "POST":
        accounts.accept_invitation(link, user)
        return redirect(onward)
    context = {"link": link, "gives_more": accounts.gives_more(link, user), "onward": onward}
    return render(request, "accounts/invitation.html", context)


def _join_form(request: HttpRequest, link: Link) -> "SetPasswordForm[User] | UserCreationForm[User]":
    if link.user:
        return SetPasswordForm(link.user, request.POST or None)
    return UserCreationForm(request.POST or None)


def _join_heading(link: Link) -> str:
    if link.user:
        return gettext("A new password for {user}").format(user=link.user)
    if link.purpose == LinkPurpose.SETUP:
        return gettext("Make the first admin")
    return gettext("Join the team")


@team_only
@require_http_methods(["GET", "POST"])
def account_page(request: HttpRequest) -> HttpResponse:
    user = _current_user(request)
    form = PasswordChangeForm(user, request.POST or None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, gettext("Changed your password."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "tokens": user.api_tokens.order_by("pk")})


@team_only
@require_POST
def make_token(request: HttpRequest) -> HttpResponse:
    user = _current_user(request)
    secret = accounts.new_token(user, cleaned(NewTokenForm(request.POST))["name"])
    context = {
        "secret": secret,
        "remark": gettext(
            "Copy the token now; it is not shown again. Send it in the header “Authorization: Bearer TOKEN”."
        ),
        "tokens": user.api_tokens.order_by("pk"),
    }
    return render(request, "accounts/_tokens.html", context)


@team_only
@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    token_id = cleaned(RevokeTokenForm(request.POST))["token"]
    _current_user(request).api_tokens.filter(pk=token_id).delete()
    return redirect("account")
