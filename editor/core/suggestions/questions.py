"""The text that a model is given: question.md, then the tools with their open hints."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.core.hints.findings import Finding
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json
from editor.core.suggestions.groups import groups_of, nearest_tools
from editor.core.text.quoting import shortened
from editor.core.text.secrets import masked
from editor.core.tokens import count_tokens
from editor.core.tool import Tool
from editor.core.toolset import Toolset

# The rules whose hints a change of wording can clear. The others need a change of name or schema.
WORDING_RULES = frozenset(
    {
        "description-missing",
        "developer-text",
        "discouraging-warning",
        "example-invalid",
        "missing-return",
        "missing-sibling",
        "missing-unit-or-format",
        "model-steering",
        "parameter-undescribed",
        "text-contradicts-schema",
        "title-holds-guidance",
        "unknown-parameter",
        "unknown-tool",
        "vague-opening",
    }
)
_SHOWN_FIELDS = ("name", "title", "description", "inputSchema", "outputSchema")
_MAX_OTHER_TOOLS = 120
_SUMMARY_LENGTH = 240

OpenFindings = Callable[[Tool], Sequence[Finding]]


class Question(NamedTuple):
    text: str
    tools: list[str]
    """The names of the tools that it asks about."""

    @property
    def tokens(self) -> int:
        return count_tokens(self.text)


def questions_about(tools: Sequence[Tool], toolset: Toolset, open_findings: OpenFindings) -> list[Question]:
    """One question for each group of look-alikes. An answer names its tools, so a name must stand for one tool."""
    instructions = Path(__file__).with_name("question.md").read_text("utf-8")
    named = [tool for tool in tools if tool.name and toolset.names[tool.name] == 1]
    questions = []
    for group in groups_of(named, toolset):
        blocks = [instructions, "## The tools\n", *(_tool_block(tool, toolset, open_findings(tool)) for tool in group)]
        if others := _other_tools(group, toolset):
            blocks += ["## Other tools of the same server\n\nThese may be named as siblings. Do not edit them.\n"]
            blocks += ["".join(f"- {_summary(tool)}\n" for tool in others)]
        questions.append(Question("\n".join(blocks), [tool.name for tool in group]))
    return questions


def version_of(tool: Tool) -> str:
    """A model copies this into each edit, which shows whether the tool has changed since it was asked."""
    return hashlib.sha256(tool.json.encode()).hexdigest()[:6]


def wording_findings(findings: Sequence[Finding]) -> list[Finding]:
    """The findings that a model is asked to clear."""
    return [finding for finding in findings if finding.rule in WORDING_RULES and finding.severity != "info"]


def _tool_block(tool: Tool, toolset: Toolset, findings: Sequence[Finding]) -> str:
    # One line of JSON, so that no text in a tool can pass for a heading of the question.
    shown = _without_credentials({key: tool.raw[key] for key in _SHOWN_FIELDS if key in tool.raw})
    lines = [f"### {compact(shown['name'])}, version {version_of(tool)}", "", compact(shown), ""]
    for finding in wording_findings(findings):
        places = ", ".join(finding.hint.rows) or finding.hint.pointer
        lines.append(_one_line(f"- Hint at {places}: {finding.hint.message.text()}"))
    for name, is_confusable in toolset.settled.get(tool.name, {}).items():
        if not is_confusable:
            lines.append(_one_line(f"- The author says that it is not confusable with {name}."))
    return "\n".join(lines).rstrip() + "\n"


def _other_tools(group: list[Tool], toolset: Toolset) -> list[Tool]:
    """All of them if they are few, and otherwise the group's look-alikes."""
    others = [tool for tool in toolset.tools if tool.name and tool not in group]
    if len(others) <= _MAX_OTHER_TOOLS:
        return others
    nearest = {other for tool in group for other in nearest_tools(tool, toolset)[:3]}
    return [tool for tool in others if tool in nearest]


def _summary(tool: Tool) -> str:
    return shortened(_one_line(f"{tool.name}: {tool.description}"), _SUMMARY_LENGTH)


def _one_line(text: str) -> str:
    return " ".join(masked(text).split())


def _without_credentials(value: Json) -> Json:
    if isinstance(value, dict):
        return {masked(key): _without_credentials(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_without_credentials(member) for member in value]
    return masked(value) if isinstance(value, str) else value
