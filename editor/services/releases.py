"""Making releases, and reading them back."""

import hashlib
import json

from django.contrib.auth.models import User

from editor.core.diff.changes import tool_changes
from editor.core.errors import InputError
from editor.core.formats import mcp
from editor.core.formats.export import Export, Format
from editor.core.hints.findings import SEVERITIES
from editor.core.hints.text_edits import is_about_a_placeholder
from editor.core.i18n import counted, gettext
from editor.core.jsondoc.codec import compact
from editor.core.parsing import read_text
from editor.core.text.quoting import listed
from editor.models import Catalog, Release
from editor.models.labels import label_of
from editor.services.pending import SERVER, Pending, tools_of
from editor.services.saving import StaleError, check_text, writing


def obstacles(pending: Pending) -> list[str]:
    """Why the draft cannot be released yet."""
    items, snapshot, level = pending.items.values(), pending.snapshot, pending.catalog.blocking_level
    if not items:
        return [
            gettext("Nothing has changed since the last release.")
            if pending.release
            else gettext("There is nothing to release yet.")
        ]
    found = []
    tools = snapshot.toolset.tools
    if refused := dict.fromkeys(
        tools[place].name or gettext("(unnamed)")
        for place, _ in mcp.served_tools(snapshot.toolset)[2]
        if place is not None
    ):
        found.append(gettext("MCP clients would refuse {names}.").format(names=listed(refused)))
    blocking = SEVERITIES[: [*SEVERITIES].index(level) + 1] if level in SEVERITIES else ()
    pairs = list(zip(tools, snapshot.findings, strict=True)) if blocking else []
    hinted = (tool.name for tool, findings in pairs if any(f.severity in blocking for f in findings))
    if names := [name for name in hinted if name not in refused]:
        found.append(
            gettext("Hints that block a release ({levels}) are open in {names}.").format(
                levels=", ".join(map(label_of, blocking)).lower(), names=listed(names)
            )
        )
    if names := [t.name for t, findings in pairs if any(is_about_a_placeholder(f.hint) for f in findings)]:
        found.append(gettext("A ⟨placeholder⟩ is still in the description of {names}.").format(names=listed(names)))
    if objected := [pending.name_of(item) for item in items if item.objectors]:
        found.append(gettext("Changes are requested in {names}.").format(names=listed(objected)))
    if short := [pending.name_of(item) for item in items if len(item.approvers) < pending.needed]:
        found.append(
            gettext("Waiting for {approvals} of {names}.").format(
                approvals=counted(pending.needed, "approval"), names=listed(short)
            )
        )
    return found


def make_release(actor: User | None, catalog: Catalog, digest: str, note: str = "") -> Release:
    """`digest` stands for the draft that the person was shown."""
    check_text(note)
    with writing(actor, catalog):
        pending = Pending(catalog)
        if pending.snapshot.digest != digest:
            raise StaleError(
                gettext("The catalog has changed since this page was shown, so nothing was released. Reload it.")
            )
        if found := obstacles(pending):
            raise InputError(" ".join(found))
        manifest = mcp.export(pending.snapshot.toolset).text
        numbers = dict(catalog.entries.values_list("pk", "head_number"))
        catalog.review_requests.all().delete()
        return catalog.releases.create(
            number=pending.since + 1,
            manifest=manifest,
            digest=hashlib.sha256(manifest.encode()).hexdigest(),
            revisions=compact([[key, numbers[key], digest] for key, digest in pending.snapshot.heads.items()]),
            details=compact({key: value for key, value in pending.details.items() if key != "order"}),
            summary=compact(_summary(pending)),
            approvers=compact(sorted({name for item in pending.items.values() for name in item.approvers})),
            note=note.strip(),
            author=actor,
        )


def export_release(release: Release, format: Format, strict: bool = False) -> Export:
    if format.id == "mcp" and not strict:
        return Export(release.manifest, [], [])
    toolset = read_text(release.manifest).toolset
    if format.id == "markdown":  # It also has the error messages, which the manifest lacks.
        toolset = toolset.with_tools(tools_of(release).values())
    return format.export(toolset, strict)


def release_as_json(release: Release) -> dict[str, object]:
    return {
        "number": release.number,
        "sha256": release.digest,
        "created": release.created_at.isoformat(),
        "author": release.author.username if release.author else None,
        "approvers": json.loads(release.approvers),
        "note": release.note,
        "changes": json.loads(release.summary),
    }


def _summary(pending: Pending) -> dict[str, list[str]]:
    summary: dict[str, list[str]] = {"added": [], "changed": [], "removed": [], "breaking": []}
    for key, item in pending.items.items():
        name = "(server)" if key == SERVER else (item.new or pending.released_tools[key]).name or "(unnamed)"
        summary[item.kind].append(name)
        old = pending.released_tools.get(key)
        if old and any(
            change.effect == "breaking" for change in tool_changes(old.raw, item.new.raw if item.new else None)
        ):
            summary["breaking"].append(name)
    return summary
