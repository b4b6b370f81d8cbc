"""A catalog's settings, and duplicating or deleting it."""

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
from editor.forms.base import cleaned
from editor.forms.catalog_settings import DetailsForm, PolicyForm, RoleForm
from editor.models import Role
from editor.services.draft import catalogs
from editor.services.draft.catalog_copies import duplicate_catalog
from editor.services.draft.revisions import head_revisions
from editor.services.people import members
from editor.services.saving import Basis, MergedError
from editor.views.common.autosave import answer_save, new_page_token, read_base
from editor.views.common.lookups import find_catalog, signed_in


@require_safe
def settings_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    deleted = head_revisions(catalog).exclude(entry__deleted_at=None).order_by("-entry__deleted_at")
    context = {
        "catalog": catalog,
        "base": compact(catalogs.details_of(catalog)),
        "page": new_page_token(),
        "members": catalog.memberships.select_related("user").order_by("user__username"),
        "outsiders": User.objects.filter(is_active=True).exclude(memberships__catalog=catalog).order_by("username"),
        "admins": User.objects.filter(is_active=True, is_superuser=True).order_by("username"),
        "roles": Role.values,
        "deleted": [(revision.entry_id, Tool(revision.raw)) for revision in deleted],
    }
    return render(request, "catalog_settings/page.html", context)


@require_POST
def save_details(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    form = DetailsForm(request.POST)
    posted = cleaned(form)
    # A detail that was not posted stays as it is.
    typed = {field: posted[field] for field in catalogs.DETAILS if field in form.data}
    base = read_base(posted["base"])

    def store(basis: Basis) -> dict[str, int]:
        return {"revision": catalogs.save_details(signed_in(request), catalog, typed, base, basis)}

    def show_merged(merge: MergedError) -> dict[str, object]:
        return {"texts": merge.version.raw, "base": compact(catalogs.details_of(catalog))}

    return answer_save(request, store, show_merged)


@require_POST
def set_policy(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.OWNER)
    posted = cleaned(PolicyForm(request.POST))
    catalogs.set_policy(signed_in(request), catalog, posted["approvals"], posted["blocking"], posted["public"])
    return HttpResponse(gettext("Saved the policy."))


@require_POST
def set_role(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.OWNER)
    posted = cleaned(RoleForm(request.POST))
    actor = signed_in(request)
    member = get_object_or_404(User, pk=posted["user"])
    members.set_role(actor, catalog, member, posted["role"])
    if member == actor and not posted["role"]:
        # The owner has left the catalog, and can no longer see its settings.
        return redirect("start")
    return redirect("catalog-settings", catalog_id)


@require_POST
def duplicate(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog, actor = find_catalog(request, catalog_id, Role.EDITOR), signed_in(request)
    name = catalogs.unused_name(actor, gettext("{name} (copy)").format(name=catalog))
    copy = duplicate_catalog(actor, catalog, name)
    messages.success(request, gettext("This is your copy of {name}.").format(name=shortened(str(catalog))))
    return redirect(copy)


@require_POST
def delete(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    catalogs.set_deleted(signed_in(request), catalog, True)
    # A toast offers to undo by posting to the URL in its message's extra tags.
    undo = reverse("catalog-restore", args=[catalog.pk])
    messages.success(request, gettext("Deleted {name}.").format(name=shortened(str(catalog))), extra_tags=undo)
    return redirect("start")


@require_POST
def restore(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, deleted_too=True)
    catalogs.set_deleted(signed_in(request), catalog, False)
    return redirect(catalog)
