"""An admin's page: accounts, invitations, private hosts, and catalogs left without an owner."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.i18n import gettext
from editor.forms.accounts import AccountChangeForm, AdoptionForm, AllowedHostForm, InvitationForm, RevokeLinkForm
from editor.forms.base import cleaned
from editor.models import AllowedHost, Link
from editor.services.access import require_admin
from editor.services.people import accounts
from editor.views.accounts.account import team_only
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import find_catalog, signed_in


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
    posted = cleaned(InvitationForm(request.POST))
    if posted["catalog"] is None:
        secret = accounts.invitation_link(admin)
    else:
        secret = accounts.invitation_link(admin, find_catalog(request, posted["catalog"]), posted["role"])
    return _show_link(request, secret, gettext("Send this link to one person. It works once, for seven days."))


@team_only
@require_POST
def reset_password(request: HttpRequest, user_id: int) -> HttpResponse:
    admin = require_admin(signed_in(request))
    user = get_object_or_404(User, pk=user_id)
    secret = accounts.reset_link(admin, user)
    remark = gettext("Send this link to {user}. It works once, for a day.").format(user=user)
    return _show_link(request, secret, remark)


@team_only
@require_POST
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    admin = require_admin(signed_in(request))
    user = get_object_or_404(User, pk=user_id)
    posted = cleaned(AccountChangeForm(request.POST))
    is_active = user.is_active if posted["active"] is None else posted["active"]
    is_admin = user.is_superuser if posted["admin"] is None else posted["admin"]
    accounts.change_account(admin, user, is_active=is_active, is_admin=is_admin)
    return redirect("people")


@team_only
@require_POST
def revoke_link(request: HttpRequest) -> HttpResponse:
    require_admin(signed_in(request))
    link_id = cleaned(RevokeLinkForm(request.POST))["link"]
    Link.objects.filter(pk=link_id).delete()
    return redirect("people")


@team_only
@require_POST
def adopt(request: HttpRequest) -> HttpResponse:
    admin = require_admin(signed_in(request))
    catalog_id = cleaned(AdoptionForm(request.POST))["catalog"]
    catalog = get_object_or_404(accounts.ownerless_catalogs(), pk=catalog_id)
    accounts.adopt(admin, catalog)
    return redirect(catalog)


@team_only
@require_POST
def allow_host(request: HttpRequest) -> HttpResponse:
    posted = cleaned(AllowedHostForm(request.POST))
    if posted["remove"]:
        accounts.set_host_allowed(signed_in(request), posted["remove"], allowed=False)
    else:
        accounts.set_host_allowed(signed_in(request), posted["host"], allowed=True)
    return redirect("people")


def _show_link(request: HttpRequest, secret: str, remark: str) -> HttpResponse:
    url = absolute(request, reverse("join", args=[secret]))
    return render(request, "accounts/_secret.html", {"secret": url, "remark": remark})
