"""An admin's page: accounts, invitations, and catalogs left without an owner."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.i18n import gettext
from editor.models import AllowedHost, Link
from editor.services import accounts
from editor.services.access import require_admin
from editor.views.accounts.account import team_only
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import find_catalog, posted_number, signed_in


@team_only
@require_safe
def people_page(request: HttpRequest) -> HttpResponse:
    require_admin(signed_in(request))
    context = {
        "people": User.objects.order_by("-is_active", "username"),
        "links": accounts.live_links().select_related("user", "issuer"),
        "hosts": AllowedHost.objects.order_by("name"),
        "ownerless": accounts.ownerless_catalogs().filter(deleted_at=None),
    }
    return render(request, "accounts/people.html", context)


@team_only
@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    admin = require_admin(signed_in(request))
    catalog = find_catalog(request, posted_number(request, "catalog")) if "catalog" in request.POST else None
    secret = accounts.invitation_link(admin, catalog, request.POST.get("role", "") if catalog else "")
    return _shown_once(request, secret, gettext("Send this link to one person. It works once, for seven days."))


@team_only
@require_POST
def reset_password(request: HttpRequest, user_id: int) -> HttpResponse:
    admin, user = require_admin(signed_in(request)), get_object_or_404(User, pk=user_id)
    return _shown_once(
        request,
        accounts.reset_link(admin, user),
        gettext("Send this link to {user}. It works once, for a day.").format(user=user),
    )


@team_only
@require_POST
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    admin, user = require_admin(signed_in(request)), get_object_or_404(User, pk=user_id)
    is_active = request.POST.get("active", str(int(user.is_active))) == "1"
    accounts.change_account(
        admin, user, is_active=is_active, is_admin=request.POST.get("admin", str(int(user.is_superuser))) == "1"
    )
    return redirect("people")


@team_only
@require_POST
def revoke_link(request: HttpRequest) -> HttpResponse:
    require_admin(signed_in(request))
    Link.objects.filter(pk=posted_number(request, "link")).delete()
    return redirect("people")


@team_only
@require_POST
def adopt(request: HttpRequest) -> HttpResponse:
    admin = require_admin(signed_in(request))
    catalog = get_object_or_404(accounts.ownerless_catalogs(), pk=posted_number(request, "catalog"))
    accounts.adopt(admin, catalog)
    return redirect(catalog)


@team_only
@require_POST
def allow_host(request: HttpRequest) -> HttpResponse:
    accounts.set_host_allowed(
        signed_in(request), request.POST.get("remove") or request.POST.get("host", ""), "remove" not in request.POST
    )
    return redirect("people")


def _shown_once(request: HttpRequest, secret: str, remark: str) -> HttpResponse:
    return render(
        request,
        "accounts/_secret.html",
        {"secret": absolute(request, reverse("join", args=[secret])), "remark": remark},
    )
