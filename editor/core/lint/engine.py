"""Runs the rules."""

from functools import cache

from editor.core.caching import memoized
from editor.core.hints.findings import SEVERITIES, Finding
from editor.core.lint.registry import Rule, all_rules
from editor.core.tool import Tool
from editor.core.toolset import Toolset


def check_tool(tool: Tool, toolset: Toolset) -> list[Finding]:
    """The findings of one of the toolset's tools, gravest first."""
    findings = _own_findings(tool) + [
        Finding(rule.id, hint.severity or rule.severity, hint)
        for rule in _rules(readable=tool.language != "other")
        if rule.in_catalog
        for hint in rule.in_catalog(tool, toolset)
    ]
    return sorted(findings, key=lambda finding: (SEVERITIES.index(finding.severity), finding.rule))


def check_tool_cached(tool: Tool, toolset: Toolset) -> list[Finding]:
    """`check_tool`, kept for as long as the toolset lives."""
    if (findings := _checked(toolset).get(tool)) is None:
        findings = _checked(toolset)[tool] = check_tool(tool, toolset)
    return findings


def check_catalog(toolset: Toolset) -> list[list[Finding]]:
    """The findings of each tool, in the catalog's order."""
    return [check_tool_cached(tool, toolset) for tool in toolset.tools]


def security_findings(tool: Tool) -> list[Finding]:
    """What to know before trusting someone else's text."""
    return [
        finding
        for finding in _own_findings(tool)
        if finding.rule in ("hidden-text", "model-steering", "secret-in-text")
    ]


def skipped_rules(tool: Tool) -> list[Rule]:
    """The rules that cannot read this tool's language."""
    return [rule for rule in all_rules().values() if rule not in _rules(readable=tool.language != "other")]


@memoized
def _checked(toolset: Toolset) -> dict[Tool, list[Finding]]:
    return {}


@memoized
def _own_findings(tool: Tool) -> list[Finding]:
    return [
        Finding(rule.id, hint.severity or rule.severity, hint)
        for rule in _rules(readable=tool.language != "other")
        if rule.of_tool
        for hint in rule.of_tool(tool)
    ]


@cache
def _rules(*, readable: bool) -> list[Rule]:
    return [rule for rule in all_rules().values() if readable or not rule.reads_prose]
