"""Changes to many tools at once: planned, shown, applied as a whole, and undone as a whole."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.diff.changes import tool_changes
from editor.core.diff.fields import FieldChange, field_changes
from editor.core.errors import InputError
from editor.core.hints.findings import Finding, Fix, Hint
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import JsonObject
from editor.core.lint.bulk_fixes import apply_fixes, is_complete
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.models import Catalog, Revision
from editor.services.draft import catalogs
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.draft.tools import replace_content, store_revision
from editor.services.review.items import SERVER
from editor.services.saving import Basis, writing

_TOKEN_LENGTH = 20
# The kinds of fix that are applied apart: those that only save tokens, and the rest.
TIDYING = "tidying"
OTHER = "other"


class Step(NamedTuple):
    """The change that a batch makes to one tool, or to the instructions if `entry_id` is SERVER."""

    entry_id: int
    old: JsonObject
    new: JsonObject

    @property
    def changes(self) -> list[FieldChange]:
        return list(field_changes(self.old, self.new))

    @property
    def tokens_gained(self) -> int:
        return tool_tokens(Tool(self.new)) - tool_tokens(Tool(self.old))

    @property
    def can_refuse_a_call(self) -> bool:
        """Whether a call that the old tool accepted may now be refused."""
        return any(change.effect == "breaking" for change in tool_changes(self.old, self.new))

    @property
    def token(self) -> str:
        """A hash of exactly this change, so that only what was shown is applied."""
        return digest_of(compact(self))[:_TOKEN_LENGTH]


def bulk_fix(finding: Finding) -> Fix | None:
    """The fix that can be applied unattended. Where a hint offers several, a person must choose."""
    fixes = finding.hint.fixes
    if len(fixes) == 1 and is_complete(fixes[0]) and not fixes[0].is_guess:
        return fixes[0]
    return None


def kind_of(fix: Fix) -> str:
    return TIDYING if fix.is_tidying else OTHER


def fixable_hints(findings: list[Finding], rule: str, kind: str = "") -> list[Hint]:
    """The rule's hints that have a bulk fix of this kind, or of any kind if none is given."""
    hints = []
    for finding in findings:
        if finding.rule == rule and (fix := bulk_fix(finding)) and kind in ("", kind_of(fix)):
            hints.append(finding.hint)
    return hints


def fix_plan(snapshot: Snapshot, rule: str, kind: str = "") -> list[Step]:
    """The steps that apply one rule's bulk fixes."""

    def choose(place: int, tool: Tool, findings: list[Finding]) -> list[Fix]:
        still_open = snapshot.hint_settings.apply(snapshot.ids[place], tool, findings).open
        return [hint.fixes[0] for hint in fixable_hints(still_open, rule, kind)]

    places = [place for place, findings in enumerate(snapshot.findings) if any(f.rule == rule for f in findings)]
    fixed = apply_fixes(snapshot.toolset, choose, places)
    versions = zip(snapshot.ids, snapshot.toolset.tools, fixed.tools, strict=True)
    return [Step(entry_id, old.raw, new.raw) for entry_id, old, new in versions if old is not new]


def chosen_steps(plan: list[Step], tokens: Collection[str]) -> list[Step]:
    steps = [step for step in plan if step.token in tokens]
    if len(steps) < len(set(tokens)):
        raise InputError(
            gettext("The catalog has changed since these differences were shown, so nothing was applied. Look again.")
        )
    return steps


def apply_steps(actor: User | None, catalog: Catalog, steps: list[Step]) -> str:
    """Either every step is made or none. Returns the batch's name, for undoing it."""
    batch = f"batch-{secrets.token_hex(8)}"
    with writing(actor, catalog):
        snapshot = snapshot_of(catalog)
        current = {entry_id: tool.raw for entry_id, tool in snapshot.tools.items()}
        current[SERVER] = {"instructions": catalog.instructions}
        entries = catalog.entries.in_bulk([step.entry_id for step in steps])
        for entry_id, old, new in steps:
            if current.get(entry_id) != old:
                raise InputError(gettext("The catalog has just been changed, so nothing was applied."))
            if entry_id == SERVER:
                catalogs.set_instructions(actor, catalog, new["instructions"])
            else:
                replace_content(actor, entries[entry_id], new, batch)
    return batch


def undo_batch(actor: User | None, catalog: Catalog, batch: str) -> tuple[int, int]:
    """Returns how many tools were put back, and how many were left because they have been edited since."""
    with writing(actor, catalog):
        revisions = list(Revision.objects.filter(entry__catalog=catalog, page=batch).select_related("entry"))
        untouched = [revision for revision in revisions if 1 < revision.number == revision.entry.head_number]
        for revision in untouched:
            earlier = revision.entry.revisions.get(number=revision.number - 1)
            store_revision(actor, revision.entry, earlier.raw, earlier.unfinished_texts, Basis(revision.number))
    return len(untouched), len(revisions) - len(untouched)
