"""Runs the rules."""

from collections.abc import Iterable

from editor.core.findings import SEVERITIES, Finding, Hint
from editor.core.rule import Rule, all_rules
from editor.core.tool import Tool, Toolset, remembered


def check_tool(tool: Tool, toolset: Toolset) -> list[Finding]:
    """The findings of one of the toolset's tools, gravest first."""
    findings = list(_own_findings(tool))
    for rule in _rules_for(tool):
        if rule.in_catalog:
            findings += _findings(rule, rule.in_catalog(tool, toolset))
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))


@remembered
def check_catalog(toolset: Toolset) -> list[list[Finding]]:
    """The findings of each tool, in the catalog's order."""
    return [check_tool(tool, toolset) for tool in toolset.tools]


def skipped_rules(tool: Tool) -> list[Rule]:
    """The rules that cannot read this tool's language."""
    return [rule for rule in all_rules().values() if rule not in _rules_for(tool)]


@remembered
def _own_findings(tool: Tool) -> list[Finding]:
    return [finding for rule in _rules_for(tool) if rule.of_tool for finding in _findings(rule, rule.of_tool(tool))]


def _rules_for(tool: Tool) -> Iterable[Rule]:
    rules = all_rules().values()
    return [rule for rule in rules if not rule.reads_prose] if tool.language == "other" else rules


def _findings(rule: Rule, hints: Iterable[Hint]) -> list[Finding]:
    return [Finding(rule.id, hint.severity or rule.severity, hint) for hint in hints]
