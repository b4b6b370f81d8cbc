"""Describing a parameter once, for all the tools that lack a text for it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import Edit, SetValue, edited
from editor.core.schema.parameters import Parameter
from editor.core.text.claims import says_only_a_default
from editor.core.text.prose import prose_of
from editor.core.tool import Tool
from editor.services.draft.batches import Step
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import Snapshot

RULE = "parameter-undescribed"


class Use(NamedTuple):
    """One tool's undescribed parameter."""

    entry_id: int
    tool: Tool
    parameter: Parameter

    @property
    def token(self) -> str:
        return f"{self.entry_id}{self.parameter.pointer}"


def undescribed_parameters(snapshot: Snapshot) -> dict[str, list[Use]]:
    """Those with an open hint, grouped by name and type under an id for each group. The most used come first."""
    groups: dict[str, list[Use]] = {}
    for (entry_id, tool), findings in zip(snapshot.tools.items(), snapshot.findings, strict=True):
        rows = {at for finding in findings if finding.rule == RULE for at in finding.hint.rows}
        for parameter in tool.properties if rows else ():
            # A description that is not text is a fault of its own, and writing over it would lose it.
            if parameter.pointer in rows and isinstance(parameter.keywords.get("description") or "", str):
                groups.setdefault(_group_of(parameter), []).append(Use(entry_id, tool, parameter))
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def existing_texts(snapshot: Snapshot) -> dict[str, str]:
    """By group, the first text that any tool has for such a parameter, to show beside the empty box."""
    texts: dict[str, str] = {}
    for tool in snapshot.tools.values():
        for parameter in tool.properties:
            if parameter.description.strip() and not says_only_a_default(prose_of(parameter.description)):
                texts.setdefault(_group_of(parameter), parameter.description)
    return texts


def _group_of(parameter: Parameter) -> str:
    return digest_of(compact([parameter.path, list(parameter.types)]))[:12]


def describing_steps(snapshot: Snapshot, texts: Mapping[str, str], ticked: Collection[str]) -> list[Step]:
    """`texts` are by group, and `ticked` holds the tokens of the uses that are to get them."""
    groups = undescribed_parameters(snapshot)
    edits: dict[int, list[Edit]] = {}
    for group, text in texts.items():
        uses = [use for use in groups.get(group, []) if use.token in ticked]
        if not uses:
            problem = gettext("Nothing was saved: “{text}” has no ticked tool that still needs it.")
            raise InputError(problem.format(text=text))
        for entry_id, _, parameter in uses:
            # A parameter whose text only states its default counts as undescribed, and keeps that text.
            whole = f"{text} {parameter.description}" if parameter.description.strip() else text
            edits.setdefault(entry_id, []).append(SetValue(parameter.pointer_of("description"), whole, after="type"))
    raws = {entry_id: snapshot.tools[entry_id].raw for entry_id in edits}
    return [Step(entry_id, raw, edited(raw, edits[entry_id])) for entry_id, raw in raws.items()]
