"""Changes to many tools, each shown as a diff before it is made."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from editor.core.hints.findings import Hint
from editor.core.i18n import counted, gettext
from editor.core.lint.registry import all_rules
from editor.forms.base import cleaned
from editor.forms.hints import BulkFixForm, FixKindForm
from editor.models import Catalog
from editor.models.choices import Role
from editor.services.draft import batches
from editor.services.draft.snapshots import snapshot_of
from editor.services.review.items import SERVER
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.hints.bulk_rows import bulk_rows


@require_http_methods(["GET", "POST"])
def fix_all(request: HttpRequest, catalog_id: int, rule_id: str) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    if rule_id not in all_rules():
        raise Http404
    kind = cleaned(FixKindForm(request.GET))["kind"]
    snapshot = snapshot_of(catalog)
    plan = batches.fix_plan(snapshot, rule_id, kind)
    hints = {}
    for entry_id, findings in zip(snapshot.ids, snapshot.findings, strict=True):
        hints[entry_id] = batches.fixable_hints(findings, rule_id, kind)
    if kind == batches.TIDYING:
        heading = gettext("Apply every `{rule_id}` fix that only saves tokens").format(rule_id=rule_id)
    else:
        heading = gettext("Apply every `{rule_id}` fix").format(rule_id=rule_id)
    return show_or_apply(request, catalog, plan, hints, heading, reverse("hints", args=[catalog_id]))


@require_POST
def undo(request: HttpRequest, catalog_id: int, batch: str) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    restored, left = batches.undo_batch(signed_in(request), catalog, batch)
    message = gettext("Put back {tools}.").format(tools=counted(restored, "tool"))
    if left:
        message += " " + gettext("Left {tools} that changed since.").format(tools=counted(left, "tool"))
    messages.success(request, message)
    return redirect("hints", catalog_id)


def apply_and_report(request: HttpRequest, catalog: Catalog, steps: list[batches.Step]) -> None:
    """Applies the steps, and leaves a message that says what changed. The message's tag is the URL for Undo."""
    batch = batches.apply_steps(signed_in(request), catalog, steps)
    tool_count = sum(step.entry_id != SERVER for step in steps)
    tools = counted(tool_count, "tool")
    if tool_count < len(steps):
        # The instructions keep no revisions, so an undo could only be partial, and none is offered.
        messages.success(request, gettext("Changed {tools} and the server's instructions.").format(tools=tools))
    else:
        undo_url = reverse("batch-undo", args=[catalog.pk, batch]) if tool_count else ""
        messages.success(request, gettext("Changed {tools}.").format(tools=tools), extra_tags=undo_url)


def show_or_apply(
    request: HttpRequest,
    catalog: Catalog,
    plan: list[batches.Step],
    hints: dict[int, list[Hint]],
    heading: str,
    back_url: str,
) -> HttpResponse:
    """A GET shows the plan. A POST applies the steps that were left ticked."""
    if request.method == "POST":
        ticked = set(cleaned(BulkFixForm(request.POST))["step"])
        apply_and_report(request, catalog, batches.chosen_steps(plan, ticked))
        return redirect(back_url)
    rows = bulk_rows(plan, hints)
    context = {
        "catalog": catalog,
        "rows": rows,
        "saved": -sum(row.gained for row in rows),
        "any_can_refuse": any(row.can_refuse for row in rows),
        "heading": heading,
        "back_url": back_url,
    }
    return render(request, "hints/bulk_fix.html", context)
