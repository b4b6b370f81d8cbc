"""The rows of a bulk confirmation: each change, with what a person needs in order to judge it."""

from collections.abc import Mapping
from typing import NamedTuple

from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.jsondoc.values import object_or_empty, text_or_empty
from editor.core.text.prose import prose_of
from editor.core.tool import DESCRIPTION, Tool
from editor.services.draft.batches import Step

_MAX_QUOTES = 4
# A parameter's description is quoted whole up to this many characters, since any of it may qualify the rest.
_MAX_UNCUT_LENGTH = 600


class Evidence(NamedTuple):
    """The hint behind a fix, and the tool's own text that it rests on."""

    message: Message
    quotes: list[str]


class BulkRow(NamedTuple):
    step: Step
    can_refuse: bool
    gained: int
    evidence: list[Evidence]


def bulk_rows(plan: list[Step], hints: Mapping[int, list[Hint]]) -> list[BulkRow]:
    """`hints` has the hints that each entry's step mends."""
    rows = []
    for step in plan:
        tool = Tool(step.old)
        evidence = [Evidence(hint.message, _quotes(tool, hint)) for hint in hints.get(step.entry_id, [])]
        rows.append(BulkRow(step, step.can_refuse_a_call, step.tokens_gained, evidence))
    return rows


def _quotes(tool: Tool, hint: Hint) -> list[str]:
    """The sentences that the hint underlines, or else the description of the parameter that it is about."""
    fix = hint.fixes[0]
    quoted = {span.pointer for span in hint.spans} or {f"{hint.pointer}/description"}
    if fix.is_tidying or quoted <= {edit.pointer for edit in fix.edits}:
        return []  # The diff shows all of the text.
    quotes = []
    for at, start, end in hint.spans:
        prose = prose_of(tool.at(at))
        if at != DESCRIPTION and len(prose.text) <= _MAX_UNCUT_LENGTH:
            quotes.append(prose.text)
        else:
            first, last = prose.sentence_at(start), prose.sentence_at(max(start, end - 1))
            quotes.append(prose.text[min(start, first.start) : max(end, last.end)])
    if not quotes:
        quotes.append(text_or_empty(object_or_empty(tool.at(hint.pointer)).get("description")))
    return [quote for quote in dict.fromkeys(quotes) if quote.strip()][:_MAX_QUOTES]
