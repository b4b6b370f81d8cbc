"""A catalog's hints by rule, its dismissed hints, and going from one hint to the next."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.hints.findings import SEVERITIES, Finding
from editor.core.i18n import Message, gettext
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.registry import Rule, all_rules
from editor.forms.base import cleaned
from editor.forms.hints import ReinstateForm
from editor.models.choices import Role
from editor.services.draft.batches import OTHER, TIDYING, bulk_fix, kind_of
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.hints import hint_settings
from editor.views.common.lookups import find_catalog, find_entry, signed_in
from editor.views.common.responses import is_from_a_script
from editor.views.common.tool_rows import ToolRow, count_hints, tool_rows

_MAX_LISTED = 50
_KIND_LABELS = {TIDYING: Message("Tidy the text"), OTHER: Message("Other fixes")}


class BulkOffer(NamedTuple):
    """One "Apply to all" button. `label` tells it from the rule's other one."""

    kind: str
    fixable: int
    label: Message


@dataclass
class RuleGroup:
    """One rule's open findings, each with the row of its tool."""

    rule: Rule
    findings: list[tuple[ToolRow, Finding]] = field(default_factory=list)
    lists_all: bool = False
    is_open: bool = False

    @property
    def counts(self) -> list[tuple[str, int]]:
        """How many findings have each severity, the gravest first. One rule can give several severities."""
        counts = Counter(finding.severity for _, finding in self.findings)
        return [(severity, counts[severity]) for severity in SEVERITIES if counts[severity]]

    @property
    def order(self) -> tuple[int, int]:
        severity, count = self.counts[0]
        return SEVERITIES.index(severity), -count

    @property
    def bulk_offers(self) -> list[BulkOffer]:
        fixes = [fix for _, finding in self.findings if (fix := bulk_fix(finding))]
        offers = []
        for kind in (TIDYING, OTHER):
            if labels := [fix.label for fix in fixes if kind_of(fix) == kind]:
                label = labels[0] if all(label == labels[0] for label in labels) else _KIND_LABELS[kind]
                offers.append(BulkOffer(kind, len(labels), label))
        return offers

    @property
    def listed(self) -> list[tuple[ToolRow, Finding]]:
        gravest_first = sorted(self.findings, key=lambda found: SEVERITIES.index(found[1].severity))
        return gravest_first if self.lists_all else gravest_first[:_MAX_LISTED]


class DismissedRow(NamedTuple):
    row: ToolRow
    finding: Finding
    reason: str
    fingerprint: str


@require_safe
def hints_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """`rule` in the query names a rule whose findings are all listed, however many there are."""
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    rows = tool_rows(catalog, snapshot)
    context = {
        "catalog": catalog,
        "hints": count_hints(finding for row in rows for finding in row.findings),
        "groups": _rule_groups(rows, request.GET.get("rule")),
        "dismissed": _dismissed_rows(rows, snapshot),
    }
    return render(request, "hints/page.html", context)


@require_safe
def next_hint(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Opens the next tool with an error or a warning. `after` is the entry to start from, and `back` reverses."""
    catalog = find_catalog(request, catalog_id)
    rows = tool_rows(catalog, snapshot_of(catalog))
    anchor = "first-hint"
    if "back" in request.GET:
        rows.reverse()
        anchor = "last-hint"
    if row := _next_row_with_hints(rows, request.GET.get("after")):
        url = f"{row.url}#{anchor}"
    else:
        messages.success(request, gettext("No errors or warnings are left."))
        url = reverse("hints", args=[catalog_id])
    if is_from_a_script(request):
        return JsonResponse({"url": url})
    return redirect(url)


@require_POST
def reinstate(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    hint_settings.reinstate(signed_in(request), entry, cleaned(ReinstateForm(request.POST))["fingerprint"])
    return redirect("hints", catalog_id)


def _rule_groups(rows: list[ToolRow], expanded_rule: str | None) -> list[RuleGroup]:
    """The rules that found something, ordered by severity and then by how much they found."""
    by_rule = {rule_id: RuleGroup(rule) for rule_id, rule in all_rules().items()}
    for row in rows:
        for finding in row.findings:
            by_rule[finding.rule].findings.append((row, finding))
    if expanded_rule in by_rule:
        by_rule[expanded_rule].lists_all = True
        by_rule[expanded_rule].is_open = True

    groups = [group for group in by_rule.values() if group.findings]
    groups.sort(key=lambda group: group.order)
    if groups and "error" in dict(groups[0].counts):
        groups[0].is_open = True
    return groups


def _dismissed_rows(rows: list[ToolRow], snapshot: Snapshot) -> list[DismissedRow]:
    dismissed = []
    for row, tool_findings in zip(rows, snapshot.tool_findings, strict=True):
        for finding, reason in tool_findings.dismissed:
            dismissed.append(DismissedRow(row, finding, reason, fingerprint(row.tool, finding)))
    return dismissed


def _next_row_with_hints(rows: list[ToolRow], after_id: str | None) -> ToolRow | None:
    """The search wraps around at the end, so the row that it starts after is the last one tried."""
    ids = [str(row.id) for row in rows]
    start = ids.index(after_id) + 1 if after_id in ids else 0
    for row in rows[start:] + rows[:start]:
        if row.hints.open:
            return row
    return None
