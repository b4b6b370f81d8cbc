"""What the chosen clients refuse or cut, and the fixes for it."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from editor.core.clients.breaches import Limit, causes, severity_of
from editor.core.clients.table import Client, all_clients
from editor.core.hints.findings import SEVERITIES, Fix, Hint
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.edits import edited
from editor.core.toolset import Toolset
from editor.forms.base import cleaned
from editor.forms.hints import ClientFixForm, ClientsForm
from editor.models import Role
from editor.services.draft import batches, catalogs
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.saving import StaleError
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.tool_rows import ToolRow, tool_rows
from editor.views.hints.bulk_fixes import apply_and_report

_MAX_UNFOLDED = 3
_MAX_LISTED = 100
# These checks give one hint, on the first tool past the limit, though that tool is no more at fault than the others.
_CHECKS_OF_THE_CATALOG = ("tool_count", "catalog_size")
_EFFECTS = {
    "refused": gettext_noop("Refuses the whole request"),
    "left-out": gettext_noop("Leaves tools out"),
    "cut": gettext_noop("Cuts names or text"),
    "grouped": gettext_noop("Groups the tools"),
    "risk": gettext_noop("May fail"),
}


class Cause(NamedTuple):
    row: ToolRow
    hint: Hint

    @property
    def fixes(self) -> list[tuple[str, Fix]]:
        """Each fix with a token that names its edits, so that only what was offered is applied."""
        return [(digest_of(repr(fix.edits)), fix) for fix in self.hint.fixes]


class BrokenLimit(NamedTuple):
    limit: Limit
    causes: list[Cause]

    @property
    def effect(self) -> str:
        return gettext(_EFFECTS[self.limit["effect"]])

    @property
    def severity(self) -> str:
        return severity_of(self.limit)

    @property
    def is_about_the_catalog(self) -> bool:
        return self.limit["check"] in _CHECKS_OF_THE_CATALOG

    @property
    def tool_count(self) -> int:
        return len({cause.row.id for cause in self.causes})

    @property
    def unfolded(self) -> list[Cause]:
        """All of a few. Of many, one stands for the rest, so that the other limits stay in sight."""
        return self.causes if len(self.causes) <= _MAX_UNFOLDED else self.causes[:1]

    @property
    def folded(self) -> list[Cause]:
        return self.causes[len(self.unfolded) : _MAX_LISTED]

    @property
    def unlisted_count(self) -> int:
        return len(self.causes[_MAX_LISTED:])


@require_http_methods(["GET", "POST"])
def clients_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """A limit is listed even if its hint is dismissed or switched off, since the client applies it all the same."""
    catalog = find_catalog(request, catalog_id)
    if request.method == "POST":
        catalogs.set_clients(signed_in(request), catalog, cleaned(ClientsForm(request.POST))["client"])
        return redirect("clients", catalog_id)

    snapshot = snapshot_of(catalog)
    rows = tool_rows(catalog, snapshot)
    chosen = [all_clients()[name] for name in snapshot.toolset.targets.clients]
    verdicts = [(client, _broken_limits(client, rows, snapshot.toolset)) for client in chosen]
    context = {
        "catalog": catalog,
        "clients": all_clients().values(),
        "chosen": chosen,
        "clients_with_problems": [(client, broken) for client, broken in verdicts if broken],
        "clients_without_problems": [client.title for client, broken in verdicts if not broken],
    }
    return render(request, "hints/clients.html", context)


@require_POST
def apply_fix(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    posted = cleaned(ClientFixForm(request.POST))
    snapshot = snapshot_of(catalog)
    rows = tool_rows(catalog, snapshot, [posted["entry"]] if posted["entry"] in snapshot.heads else [])
    for broken in _broken_limits(all_clients()[posted["client"]], rows, snapshot.toolset):
        for cause in broken.causes:
            if fix := dict(cause.fixes).get(posted["fix"]):
                raw = cause.row.tool.raw
                apply_and_report(request, catalog, [batches.Step(cause.row.id, raw, edited(raw, fix.edits))])
                return redirect("clients", catalog_id)
    raise StaleError(gettext("The tool has changed, and this fix no longer fits it. Reload the page."))


def _broken_limits(client: Client, rows: list[ToolRow], toolset: Toolset) -> list[BrokenLimit]:
    """Errors come first, and among equals the limits on the whole catalog."""
    broken = []
    for limit in client.limits:
        found = [Cause(row, hint) for row in rows for hint in causes(row.tool, toolset, client, limit)]
        if found:
            broken.append(BrokenLimit(limit, found))
    return sorted(broken, key=lambda each: (SEVERITIES.index(each.severity), not each.is_about_the_catalog))
