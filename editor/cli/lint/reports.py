"""A file's findings, each with its place in the text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from typing import NamedTuple

from editor.cli.files import tool_label
from editor.cli.lint.cores import spread_over_cores
from editor.core.hints.findings import Finding, Severity
from editor.core.jsondoc.values import Json
from editor.core.lint.config import Config
from editor.core.lint.engine import check_tool
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.levels import apply_levels
from editor.core.parsing import Reading
from editor.core.siblings.index import index_of
from editor.core.tool import Tool

# Wide enough to hold the whole of a credential that the excerpt only touches, so that it can be masked.
_CONTEXT = 300


class Report(NamedTuple):
    file: str
    tool: str
    rule: str
    severity: Severity
    pointer: str
    message: str
    details: Mapping[str, Json]
    fingerprint: str
    line: int
    column: int
    length: int
    """How far the mark runs on that line."""
    before: str
    rest: str
    """The line from the mark on, and above, the line up to it; both cut short."""


def standing(config: Config) -> Callable[[Tool, list[Finding]], list[tuple[Finding, str]]]:
    """A filter that leaves the findings that the config neither switches off nor dismisses, with their fingerprints."""
    dismissed = {(dismissal.tool, dismissal.rule, dismissal.fingerprint) for dismissal in config.dismissals}

    def keep(tool: Tool, findings: list[Finding]) -> list[tuple[Finding, str]]:
        marked = [(finding, fingerprint(tool, finding)) for finding in apply_levels(findings, config.levels)]
        return [
            (f, mark)
            for f, mark in marked
            if dismissed.isdisjoint({(tool.name, f.rule, mark), (tool.name, f.rule, "")})
        ]

    return keep


def reports_for(file: str, reading: Reading, config: Config) -> list[Report]:
    toolset, text, keep = reading.toolset, reading.text, standing(config)
    starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]

    def of_tool(index: int) -> list[Report]:
        tool, source, reports = toolset.tools[index], reading.places[index].alone(), []
        for (rule, severity, hint), mark in keep(tool, check_tool(tool, toolset)):
            start, end = source.span_of(hint)
            line = bisect_right(starts, start)
            first, last = starts[line - 1], starts[line] - 1
            finding = (rule, severity, hint.pointer, hint.message.text(config.language), dict(hint.details), mark)
            excerpt = (text[max(first, start - _CONTEXT) : start], text[start : min(last, start + _CONTEXT)])
            place = (line, start - first + 1, max(1, min(end, last) - start))
            reports.append(Report(file, tool_label(toolset, index), *finding, *place, *excerpt))
        tool.free_analyses()
        return sorted(reports, key=lambda report: (report.line, report.column))

    index_of(toolset)  # Built once here, so that both cores share it.
    return spread_over_cores(of_tool, len(toolset.tools))
