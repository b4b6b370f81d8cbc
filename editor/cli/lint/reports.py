"""A file's findings, each with its place in the text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from editor.cli.files import tool_label
from editor.cli.lint.parallel import can_use_a_second_core, run_in_parallel
from editor.core.hints.findings import SEVERITIES, Finding, Severity
from editor.core.jsondoc.values import Json
from editor.core.lint.config import Config
from editor.core.lint.engine import catalog_rule_findings, check_tool, tool_rule_findings
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.levels import apply_levels
from editor.core.lint.registry import all_rules
from editor.core.parsing import Reading
from editor.core.tool import Tool

# This is enough to hold the whole of a credential that the excerpt only touches, so that it can be masked.
CONTEXT_CHARACTERS = 300
_MIN_TOOLS_FOR_TWO_PROCESSES = 300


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
    catalog: str | None = None
    """The file that was checked, where the place is in the server's code instead."""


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
    """In the order of the tools, and within a tool in the order of the text."""
    toolset = reading.toolset
    run = partial(_reports_by_tool, file, reading, config)
    if len(toolset.tools) >= _MIN_TOOLS_FOR_TWO_PROCESSES and can_use_a_second_core():
        all_rules()  # They are imported before the fork, so that both processes share them.
        # The two kinds of rule take about as long, and only one kind needs the catalog's indexes.
        of_catalog_rules, of_tool_rules = run_in_parallel(
            lambda: run(lambda tool: catalog_rule_findings(tool, toolset)), lambda: run(tool_rule_findings)
        )
        by_tool = [one + other for one, other in zip(of_catalog_rules, of_tool_rules, strict=True)]
    else:
        by_tool = run(lambda tool: check_tool(tool, toolset))
    return [report for reports in by_tool for report in sorted(reports, key=_reading_order)]


def _reading_order(report: Report) -> tuple[int, int, int, str]:
    return report.line, report.column, SEVERITIES.index(report.severity), report.rule


def _reports_by_tool(
    file: str, reading: Reading, config: Config, check: Callable[[Tool], list[Finding]]
) -> list[list[Report]]:
    toolset, text = reading.toolset, reading.text
    open_findings = finding_filter(config)
    line_starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]
    by_tool = []
    for index, tool in enumerate(toolset.tools):
        source = reading.places[index].alone()
        reports = []
        for (rule, severity, hint), key in open_findings(tool, check(tool)):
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
                before=text[max(line_start, start - CONTEXT_CHARACTERS) : start],
                rest=text[start : min(line_end, start + CONTEXT_CHARACTERS)],
            )
            reports.append(report)
        tool.free_analyses()
        by_tool.append(reports)
    return by_tool
