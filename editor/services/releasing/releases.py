"""Making releases, and reading them back."""

import json
from collections.abc import Collection

from django.contrib.auth.models import User

from editor.core.diff.changes import tool_changes
from editor.core.errors import InputError
from editor.core.formats import mcp
from editor.core.formats.export import Export, Format
from editor.core.hints.text_edits import is_about_a_placeholder
from editor.core.i18n import counted, gettext
from editor.core.jsondoc.codec import compact
from editor.core.text.quoting import listed
from editor.core.toolset import Toolset
from editor.models import Catalog, ChangeKind, Release, Severity
from editor.models.labels import label_of
from editor.services.draft.revisions import digest_of
from editor.services.review.first_imports import FirstImports
from editor.services.review.items import SERVER, Item
from editor.services.review.pending import Pending, tools_of
from editor.services.saving import StaleError, check_text, writing


def obstacles(pending: Pending) -> list[str]:
    """The reasons why the draft cannot be released yet."""
    if pending.items:
        return _content_obstacles(pending) + _review_obstacles(pending)
    if pending.release:
        return [gettext("Nothing has changed since the last release.")]
    return [gettext("There is nothing to release yet.")]


def _content_obstacles(pending: Pending) -> list[str]:
    snapshot = pending.snapshot
    reasons = []
    refused = _refused_names(snapshot.toolset)
    if refused:
        reasons.append(gettext("MCP clients would refuse {names}.").format(names=listed(refused)))

    blocking = _blocking_severities(pending.catalog)
    if not blocking:
        return reasons
    with_hints, with_placeholders = [], []
    for tool, findings in zip(snapshot.toolset.tools, snapshot.findings, strict=True):
        if any(finding.severity in blocking for finding in findings) and tool.name not in refused:
            with_hints.append(tool.name)
        if any(is_about_a_placeholder(finding.hint) for finding in findings):
            with_placeholders.append(tool.name)
    if with_hints:
        message = gettext("Hints that block a release ({levels}) are open in {names}.")
        reasons.append(message.format(levels=", ".join(map(label_of, blocking)).lower(), names=listed(with_hints)))
    if with_placeholders:
        message = gettext("A ⟨placeholder⟩ is still in the description of {names}.")
        reasons.append(message.format(names=listed(with_placeholders)))
    return reasons


def _refused_names(toolset: Toolset) -> Collection[str]:
    """The names of the tools that MCP clients would refuse, in order and without repeats."""
    _, _, refusals = mcp.served_tools(toolset)
    tools = [toolset.tools[place] for place, _ in refusals if place is not None]
    return dict.fromkeys(tool.name or gettext("(unnamed)") for tool in tools)


def _blocking_severities(catalog: Catalog) -> list[str]:
    gravest_first = Severity.values
    if catalog.blocking_level not in gravest_first:
        return []
    return gravest_first[: gravest_first.index(catalog.blocking_level) + 1]


def _review_obstacles(pending: Pending) -> list[str]:
    """Each reason says who can act next. Items that wait for the same thing share a reason."""
    imports = FirstImports(pending)
    objected: dict[str, list[Item]] = {}
    unapproved: dict[tuple[int | None, str], list[Item]] = {}
    for item in pending.items.values():
        if item.objectors:
            objected.setdefault(", ".join(sorted(item.objectors)), []).append(item)
        elif pending.needed and not item.is_approved:
            lacking = item.approvals_lacking([user.pk for user in pending.reviewers])
            able = [user.username for user in pending.reviewers if lacking and item.would_gain_from(user.pk)]
            unapproved.setdefault((lacking, ", ".join(able)), []).append(item)
    message = gettext("Changes are requested in {names}. An editor can make them, or {people} can approve after all.")
    reasons = [message.format(names=imports.listed(items), people=people) for people, items in objected.items()]
    for (lacking, people), items in unapproved.items():
        reasons.append(_waiting_reason(lacking, people, imports.listed(items)))
    return reasons


def _waiting_reason(lacking: int | None, people: str, names: str) -> str:
    if lacking is None:
        message = gettext(
            "Too few people can approve {names}, since nobody approves their own edits. "
            "In Settings, an owner can add a reviewer or ask for fewer approvals."
        )
        return message.format(names=names)
    message = gettext("Waiting for {approvals} of {names}. Who can approve: {people}.")
    return message.format(approvals=counted(lacking, "approval"), names=names, people=people)


def make_release(actor: User | None, catalog: Catalog, digest: str, note: str = "") -> Release:
    """`digest` is that of the snapshot that the person was shown."""
    check_text(note)
    with writing(actor, catalog):
        pending = Pending(catalog)
        if pending.snapshot.digest != digest:
            raise StaleError(
                gettext("The catalog has changed since this page was shown, so nothing was released. Reload it.")
            )
        if reasons := obstacles(pending):
            raise InputError(" ".join(reasons))
        manifest = mcp.export(pending.snapshot.toolset).text
        numbers = dict(catalog.entries.values_list("pk", "head_number"))
        catalog.review_requests.all().delete()
        release = Release(
            catalog=catalog,
            number=pending.since + 1,
            digest=digest_of(manifest),
            summary=compact(_summary(pending)),
            approvers=compact(_approvers(pending)),
            note=note.strip(),
            author=actor,
        )
        revisions = compact([[key, numbers[key], head] for key, head in pending.snapshot.heads.items()])
        release.store_texts(manifest, revisions, pending.release)
        release.save()
        return release


def _approvers(pending: Pending) -> list[str]:
    """A policy of no approvals lets a partly approved draft through. That release is not called approved."""
    items = pending.items.values()
    if not all(item.is_approved for item in items):
        return []
    return sorted({name for item in items for name in item.approvers})


def export_release(release: Release, format: Format, strict: bool = False) -> Export:
    if format.id == "mcp" and not strict:
        return Export(release.manifest, [], [])
    toolset = mcp.toolset_in(json.loads(release.manifest))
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
        "reviewed": bool(json.loads(release.approvers)),
        "note": release.note,
        "changes": json.loads(release.summary),
    }


def _summary(pending: Pending) -> dict[str, list[str]]:
    """The names of the changed tools by kind of change. It is stored, so placeholder names stay English."""
    summary: dict[str, list[str]] = {kind: [] for kind in ChangeKind.values}
    for key, item in pending.items.items():
        if item.withdraws:
            continue  # It is no change from the last release.
        if key == SERVER:
            summary[item.kind].append("(server)")
            continue
        name = (item.new or pending.released_tools[key]).name or "(unnamed)"
        summary[item.kind].append(name)
        if old := pending.released_tools.get(key):
            changes = tool_changes(old.raw, item.new.raw if item.new else None)
            if any(change.effect == "breaking" for change in changes):
                summary[ChangeKind.BREAKING].append(name)
    return summary
