"""Changes to many tools, each shown as a diff before it is made."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from editor.core.i18n import counted, gettext
from editor.core.lint.registry import all_rules
from editor.core.tool import Tool
from editor.models import Catalog
from editor.services import batches
from editor.services.pending import SERVER
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, find_entry, signed_in


@require_http_methods(["GET", "POST"])
def fix_all(request: HttpRequest, catalog_id: int, rule_id: str) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, "editor")
    if rule_id not in all_rules():
        raise Http404
    plan = batches.fix_plan(snapshot_of(catalog), rule_id)
    return _confirm(
        request,
        catalog,
        plan,
        gettext("Apply every `{rule_id}` fix").format(rule_id=rule_id),
        reverse("hints", args=[catalog_id]),
    )


@require_http_methods(["GET", "POST"])
def rename_mentions(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """`old` in the query is the name that the tool had."""
    entry = find_entry(request, catalog_id, entry_id, "editor")
    old, new = request.GET.get("old", ""), Tool(entry.head().raw).name
    plan = batches.rename_plan(snapshot_of(entry.catalog), old, new)
    return _confirm(
        request,
        entry.catalog,
        plan,
        gettext("Change mentions of `{old}` to `{new}`").format(old=old, new=new),
        entry.get_absolute_url(),
    )


@require_POST
def undo(request: HttpRequest, catalog_id: int, batch: str) -> HttpResponse:
    restored, left = batches.undo_batch(signed_in(request), find_catalog(request, catalog_id, "editor"), batch)
    remark = " " + gettext("Left {tools} that changed since.").format(tools=counted(left, "tool")) if left else ""
    messages.success(request, gettext("Put back {tools}.").format(tools=counted(restored, "tool")) + remark)
    return redirect("hints", catalog_id)


def apply_and_tell(request: HttpRequest, catalog: Catalog, steps: list[batches.Step]) -> None:
    batch = batches.apply_steps(signed_in(request), catalog, steps)
    tools = sum(step.entry_id != SERVER for step in steps)
    if tools < len(steps):
        # The instructions keep no revisions, so an undo could only be partial.
        messages.success(
            request, gettext("Changed {tools} and the server's instructions.").format(tools=counted(tools, "tool"))
        )
    else:
        undo_url = reverse("batch-undo", args=[catalog.pk, batch]) if tools else ""
        messages.success(request, gettext("Changed {tools}.").format(tools=counted(tools, "tool")), extra_tags=undo_url)


def _confirm(request: HttpRequest, catalog: Catalog, plan: list[batches.Step], heading: str, back: str) -> HttpResponse:
    if request.method == "POST":
        apply_and_tell(request, catalog, batches.chosen_steps(plan, set(request.POST.getlist("step"))))
        return redirect(back)
    return render(request, "hints/bulk_fix.html", {"catalog": catalog, "plan": plan, "heading": heading, "back": back})
