"""One suggested edit: the text that it gives, whether it is safe to offer, and what it would do."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from editor.core import limits
from editor.core.diff.changes import tool_changes
from editor.core.hints.findings import Finding
from editor.core.i18n import gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.edits import SetValue, edited
from editor.core.jsondoc.values import Json, JsonObject, text_or_empty
from editor.core.lint.engine import SECURITY_RULES, check_tool
from editor.core.schema.walk import subschemas
from editor.core.suggestions.questions import version_of
from editor.core.tokens import tool_tokens
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset


class DropReason(Enum):
    """Each value ends a sentence such as "Dropped 3 suggestions naming an unknown tool"."""

    MALFORMED = gettext_noop("not in the form that was asked for")
    UNKNOWN_TOOL = gettext_noop("naming an unknown tool")
    NOT_ASKED = gettext_noop("about a tool that was not asked about")
    STALE = gettext_noop("written for text that has since changed")
    BREAKING = gettext_noop("breaking callers")
    NOT_WORDING = gettext_noop("changing something other than a description")
    RAISES_A_HINT = gettext_noop("raising an error or a steering hint")
    UNCHANGED = gettext_noop("changing nothing")
    SETTLED = gettext_noop("about a pair that is already settled or pointed to")


class Dropped(Exception):
    def __init__(self, reason: DropReason) -> None:
        super().__init__(reason)
        self.reason = reason


class SuggestedEdit(NamedTuple):
    tool: str
    pointer: str
    old: str
    """Empty where there was no description."""
    new: str
    reason: str
    hints_cleared: list[str]
    """Rule ids. A hint about several parameters counts for each of them."""
    tokens_gained: int


def edited_text(tool: Tool, item: JsonObject, so_far: str | None) -> str:
    """The text that an answer's item gives. `so_far` is what earlier items have made of the same text."""
    at = item["pointer"]
    present = tool.at(at)
    if "version" in item and str(item["version"]) != version_of(tool):
        raise Dropped(DropReason.STALE)
    if "version" not in item and (item["old"] or "") != (present or ""):
        raise Dropped(DropReason.STALE)
    if at not in description_pointers(tool) or not isinstance(item.get("new", ""), str):
        raise Dropped(DropReason.BREAKING if _breaks_callers(tool, at, item.get("new")) else DropReason.NOT_WORDING)
    text = text_or_empty(present) if so_far is None else so_far
    if "add" in item:
        return _with_sentences(text, item["add"].strip())
    if "find" not in item:
        return str(item["new"])
    if text.count(item["find"]) != 1:
        raise Dropped(DropReason.STALE)
    return text.replace(item["find"], item["new"])


def checked_edit(tool: Tool, toolset: Toolset, at: str, new: str, reason: str) -> SuggestedEdit:
    """Raises `Dropped`. Call it again before an edit is accepted, since the catalog may have changed."""
    if at not in description_pointers(tool):
        raise Dropped(DropReason.STALE)
    old = text_or_empty(tool.at(at))
    if new == old:
        raise Dropped(DropReason.UNCHANGED)
    if len(new) > limits.MAX_FIELD_CHARACTERS:
        raise Dropped(DropReason.MALFORMED)
    after = with_text(tool, at, new)
    had = check_tool(tool, toolset)
    has = check_tool(after, toolset.with_tool_at(toolset.tools.index(tool), after))
    gained = hint_places(has) - hint_places(had)
    if any(rule == "unknown-tool" for rule, _ in gained):
        raise Dropped(DropReason.UNKNOWN_TOOL)
    if hint_places(filter(_is_grave, has)) - hint_places(filter(_is_grave, had)):
        raise Dropped(DropReason.RAISES_A_HINT)
    cleared = [rule for rule, _ in hint_places(had) - hint_places(has)]
    return SuggestedEdit(tool.name, at, old, new, reason, cleared, tool_tokens(after) - tool_tokens(tool))


def with_text(tool: Tool, at: str, text: str) -> Tool:
    return Tool(edited(tool.raw, [SetValue(at, text, after="name" if at == DESCRIPTION else None)]))


def description_pointers(tool: Tool) -> set[str]:
    return {DESCRIPTION, *(f"{at}/description" for at, _ in subschemas(tool.raw.get("inputSchema"), "/inputSchema"))}


def hint_places(findings: Iterable[Finding]) -> Counter[tuple[str, str]]:
    """Counts findings by rule and pointer."""
    return Counter((finding.rule, at) for finding in findings for at in finding.hint.rows or [finding.hint.pointer])


def _is_grave(finding: Finding) -> bool:
    return finding.severity == "error" or finding.rule in SECURITY_RULES


def _breaks_callers(tool: Tool, at: str, value: Json) -> bool:
    if not isinstance(tool.at(pointer.parent_and_key(at)[0]), dict):
        return False
    changes = tool_changes(tool.raw, edited(tool.raw, [SetValue(at, value)]))
    return any(change.effect == "breaking" for change in changes)


def _with_sentences(text: str, sentences: str) -> str:
    text = text.rstrip()
    if not text:
        return sentences
    if "\n" in text.strip():
        return f"{text}\n\n{sentences}"
    return f"{text} {sentences}" if text.endswith((".", "!", "?", "…", "。")) else f"{text}. {sentences}"
