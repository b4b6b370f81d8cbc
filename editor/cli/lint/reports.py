"""A file's findings, each with its place in the text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from itertools import chain
from typing import NamedTuple

from editor.cli.files import tool_label
from editor.cli.lint.parallel import map_in_parallel
from editor.core.hints.findings import Finding, Severity
from editor.core.jsondoc.values import Json
from editor.core.lint.config import Config
from editor.core.lint.engine import check_tool
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.levels import apply_levels
from editor.core.parsing import Reading
from editor.core.siblings.ranking import ranker_of
from editor.core.tool import Tool

# This is enough to hold the whole of a credential that the excerpt only touches, so that it can be masked.
_CONTEXT_CHARACTERS = 300


class Report(NamedTuple):
    """A finding, with its place in a file."""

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
    """The number of characters that are marked on that line."""
    before: str
    """The line up to the marked words, cut short."""
    rest: str
    """The line from the marked words on, cut short."""


def finding_filter(config: Config) -> Callable[[Tool, list[Finding]], list[tuple[Finding, str]]]:
    """Returns a function that drops what the config switches off or dismisses, and gives the rest fingerprints."""
    dismissed = {(dismissal.tool, dismissal.rule, dismissal.fingerprint) for dismissal in config.dismissals}

    def open_findings(tool: Tool, findings: list[Finding]) -> list[tuple[Finding, str]]:
        kept = []
        for finding in apply_levels(findings, config.levels):
            key = fingerprint(tool, finding)
            # A dismissal without a fingerprint covers all of a rule's findings in the tool.
            if (tool.name, finding.rule, key) not in dismissed and (tool.name, finding.rule, "") not in dismissed:
                kept.append((finding, key))
        return kept

    return open_findings


def reports_for(file: str, reading: Reading, config: Config) -> list[Report]:
    toolset, text = reading.toolset, reading.text
    open_findings = finding_filter(config)
    line_starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]

    def reports_for_tool(index: int) -> list[Report]:
        tool = toolset.tools[index]
        source = reading.places[index].alone()
        reports = []
        for (rule, severity, hint), key in open_findings(tool, check_tool(tool, toolset)):
            start, end = source.span_of(hint)
            line = bisect_right(line_starts, start)
            line_start, line_end = line_starts[line - 1], line_starts[line] - 1
            report = Report(
                file=file,
                tool=tool_label(toolset, index),
                rule=rule,
                severity=severity,
                pointer=hint.pointer,
                message=hint.message.text(config.language),
                details=dict(hint.details),
                fingerprint=key,
                line=line,
                column=start - line_start + 1,
                length=max(1, min(end, line_end) - start),
                before=text[max(line_start, start - _CONTEXT_CHARACTERS) : start],
                rest=text[start : min(line_end, start + _CONTEXT_CHARACTERS)],
            )
            reports.append(report)
        tool.free_analyses()
        return sorted(reports, key=lambda report: (report.line, report.column))

    ranker_of(toolset)  # It is built before the fork, so that both processes share it.
    return list(chain.from_iterable(map_in_parallel(reports_for_tool, len(toolset.tools))))
