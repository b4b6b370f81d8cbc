"""Runs the rules."""

from functools import cache

from editor.core.caching import memoized
from editor.core.hints.findings import SEVERITIES, Finding
from editor.core.lint.registry import Rule, all_rules
from editor.core.siblings.ranking import ranker_of
from editor.core.text.language import Language
from editor.core.tool import Tool
from editor.core.toolset import Toolset

SECURITY_RULES = ("hidden-text", "model-steering", "secret-in-text")


def check_tool(tool: Tool, toolset: Toolset) -> list[Finding]:
    """The findings of one of the toolset's tools, most severe first."""
    findings = tool_rule_findings(tool) + catalog_rule_findings(tool, toolset)
    return sorted(findings, key=lambda finding: (SEVERITIES.index(finding.severity), finding.rule))


@memoized
def tool_rule_findings(tool: Tool) -> list[Finding]:
    """The findings that do not depend on the tool's siblings."""
    findings = []
    for rule in _rules_for(tool.language):
        if rule.tool_check:
            for hint in rule.tool_check(tool):
                findings.append(Finding(rule.id, hint.severity or rule.severity, hint))
    return findings


def catalog_rule_findings(tool: Tool, toolset: Toolset) -> list[Finding]:
    """The findings that depend on the tool's siblings."""
    findings = []
    for rule in _rules_for(tool.language):
        if rule.catalog_check:
            for hint in rule.catalog_check(tool, toolset):
                findings.append(Finding(rule.id, hint.severity or rule.severity, hint))
    return findings


def check_tool_cached(tool: Tool, toolset: Toolset) -> list[Finding]:
    """`check_tool`, cached for as long as the toolset lives."""
    findings = _findings_cache(toolset)
    if tool not in findings:
        findings[tool] = check_tool(tool, toolset)
        if tool is toolset.tools[-1]:  # A check of the whole catalog ends here.
            ranker_of(toolset).forget_workings()
    return findings[tool]


def check_catalog(toolset: Toolset) -> list[list[Finding]]:
    """The findings of each tool, in the catalog's order."""
    return [check_tool_cached(tool, toolset) for tool in toolset.tools]


def security_findings(tool: Tool) -> list[Finding]:
    """The findings that a person should see before trusting someone else's tool."""
    return [finding for finding in tool_rule_findings(tool) if finding.rule in SECURITY_RULES]


def skipped_rules(tool: Tool) -> list[Rule]:
    """The rules that cannot read this tool's language."""
    return [rule for rule in all_rules().values() if rule not in _rules_for(tool.language)]


@memoized
def _findings_cache(toolset: Toolset) -> dict[Tool, list[Finding]]:
    return {}


@cache
def _rules_for(language: Language) -> list[Rule]:
    return [rule for rule in all_rules().values() if language != "other" or not rule.reads_prose]
