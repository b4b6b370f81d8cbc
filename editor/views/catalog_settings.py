"""A catalog's settings, and deleting it."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.models import Role
from editor.services import catalogs, members
from editor.services.revisions import head_revisions
from editor.views.common.autosave import answer_save, new_page_token, read_base
from editor.views.common.lookups import find_catalog, posted_number, signed_in


@require_safe
def settings_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    deleted = head_revisions(catalog).exclude(entry__deleted_at=None).order_by("-entry__deleted_at")
    context = {
        "catalog": catalog,
        "tab": "settings",
        "base": compact(catalogs.details_of(catalog)),
        "page": new_page_token(),
        "members": catalog.memberships.select_related("user").order_by("user__username"),
        "outsiders": User.objects.filter(is_active=True).exclude(memberships__catalog=catalog).order_by("username"),
        "roles": Role.values,
        "deleted": [(revision.entry_id, Tool(revision.raw)) for revision in deleted],
    }
    return render(request, "catalog_settings/page.html", context)


@require_POST
def save_details(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, "editor")
    typed = {field: text for field in catalogs.DETAILS if (text := request.POST.get(field)) is not None}
    base = read_base(request.POST.get("base", ""))
    return answer_save(request, lambda origin: catalogs.save_details(signed_in(request), catalog, typed, base, origin))


@require_POST
def set_policy(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, "owner")
    approvals = posted_number(request, "approvals")
    catalogs.set_policy(
        signed_in(request), catalog, approvals, request.POST.get("blocking", ""), "public" in request.POST
    )
    return HttpResponse(gettext("Saved the policy."))


@require_POST
def set_role(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, "owner")
    user, role = get_object_or_404(User, pk=posted_number(request, "user")), request.POST.get("role", "")
    members.set_role(signed_in(request), catalog, user, role)
    return redirect("start") if user == signed_in(request) and not role else redirect("catalog-settings", catalog_id)


@require_POST
def delete(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    catalogs.set_deleted(signed_in(request), catalog, True)
    undo = reverse("catalog-restore", args=[catalog.pk])
    messages.success(request, gettext("Deleted {name}.").format(name=shortened(str(catalog))), extra_tags=undo)
    return redirect("start")


@require_POST
def restore(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, deleted_too=True)
    catalogs.set_deleted(signed_in(request), catalog, False)
    return redirect(catalog)
