"""A catalog's hints by rule, its rule settings, and the walk from one hint to the next."""

from dataclasses import dataclass, field

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.hints.findings import SEVERITIES, Finding
from editor.core.i18n import gettext
from editor.core.lint.config import FILE_NAME
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.levels import LEVELS
from editor.core.lint.registry import Rule, all_rules
from editor.services import hint_settings
from editor.services.batches import bulk_fix
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, find_entry, signed_in
from editor.views.common.responses import as_download, is_from_a_script
from editor.views.common.tool_rows import ToolRow, count_hints, tool_rows

_MOST_LISTED = 50


@dataclass
class Group:
    rule: Rule
    found: list[tuple[ToolRow, Finding]] = field(default_factory=list)
    is_whole: bool = False

    @property
    def severity(self) -> str:
        return min((finding.severity for _, finding in self.found), key=SEVERITIES.index)

    @property
    def fixable(self) -> int:
        return sum(bulk_fix(finding) is not None for _, finding in self.found)

    @property
    def listed(self) -> list[tuple[ToolRow, Finding]]:
        return self.found if self.is_whole else self.found[:_MOST_LISTED]


@require_safe
def hints_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    rows = tool_rows(catalog, snapshot)
    groups = {name: Group(rule, is_whole=name == request.GET.get("rule")) for name, rule in all_rules().items()}
    for row in rows:
        for finding in row.findings:
            groups[finding.rule].found.append((row, finding))
    context = {
        "catalog": catalog,
        "tab": "hints",
        "hints": count_hints(finding for row in rows for finding in row.findings),
        "groups": sorted(
            (g for g in groups.values() if g.found), key=lambda g: (SEVERITIES.index(g.severity), -len(g.found))
        ),
        "dismissed": [
            (row, finding, reason, fingerprint(row.tool, finding))
            for row, tool_findings in zip(rows, snapshot.tool_findings, strict=True)
            for finding, reason in tool_findings.dismissed
        ],
    }
    return render(request, "hints/page.html", context)


@require_safe
def next_hint(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Opens the next tool with an error or a warning, going round at the end. `after` is the tool to start from."""
    catalog = find_catalog(request, catalog_id)
    backwards = "back" in request.GET
    rows = tool_rows(catalog, snapshot_of(catalog))[:: -1 if backwards else 1]
    start = next((place + 1 for place, row in enumerate(rows) if str(row.id) == request.GET.get("after")), 0)
    if row := next((row for row in (*rows[start:], *rows[:start]) if row.hints.open), None):
        url = f"{row.url}#{'last' if backwards else 'first'}-hint"
    else:
        messages.success(request, gettext("No errors or warnings are left."))
        url = reverse("hints", args=[catalog_id])
    return JsonResponse({"url": url}) if is_from_a_script(request) else redirect(url)


@require_POST
def reinstate(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    hint_settings.reinstate(
        signed_in(request), find_entry(request, catalog_id, entry_id, "editor"), request.POST.get("fingerprint", "")
    )
    return redirect("hints", catalog_id)


@require_safe
def rules_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    levels = snapshot_of(catalog).hint_settings.levels
    rules = [(rule, levels.get(rule.id, "")) for rule in all_rules().values()]
    return render(request, "hints/rules.html", {"catalog": catalog, "tab": "hints", "rules": rules, "levels": LEVELS})


@require_POST
def set_level(request: HttpRequest, catalog_id: int, rule_id: str) -> HttpResponse:
    hint_settings.set_level(
        signed_in(request), find_catalog(request, catalog_id, "owner"), rule_id, request.POST.get("level", "")
    )
    return HttpResponse(gettext("Saved"))


@require_safe
def config_file(request: HttpRequest, catalog_id: int) -> HttpResponse:
    text = hint_settings.config_file(find_catalog(request, catalog_id))
    return as_download(text, "application/toml", FILE_NAME)
