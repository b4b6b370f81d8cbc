"""Applies a catalog's rule levels and dismissals to what the rules find. hint_settings.py changes them."""

import json
from typing import NamedTuple

from editor.core.hints.findings import Finding
from editor.core.lint.fingerprints import fingerprint
from editor.core.lint.levels import Level, apply_levels
from editor.core.tool import Tool
from editor.models import Catalog, Dismissal


class ToolFindings(NamedTuple):
    """One tool's findings, after the catalog's hint settings."""

    open: list[Finding]
    dismissed: list[tuple[Finding, str]]
    """Each finding with the reason for its dismissal."""


class HintSettings(NamedTuple):
    levels: dict[str, Level]
    """The levels that differ from their rule's default, by rule id."""
    dismissals: dict[int, dict[str, str]]
    """The reasons for dismissals, by entry id and then by fingerprint."""

    def apply(self, entry_id: int, tool: Tool, findings: list[Finding]) -> ToolFindings:
        if is_blank(tool):
            return ToolFindings([], [])
        findings = apply_levels(findings, self.levels)
        reasons = self.dismissals.get(entry_id)
        if not reasons:
            return ToolFindings(findings, [])
        result = ToolFindings([], [])
        for finding in findings:
            reason = reasons.get(fingerprint(tool, finding))
            if reason is None:
                result.open.append(finding)
            else:
                result.dismissed.append((finding, reason))
        return result


def read_hint_settings(catalog: Catalog) -> HintSettings:
    dismissals: dict[int, dict[str, str]] = {}
    for row in Dismissal.objects.filter(entry__catalog=catalog).values("entry", "fingerprint", "reason"):
        dismissals.setdefault(row["entry"], {})[row["fingerprint"]] = row["reason"]
    return HintSettings(json.loads(catalog.rule_levels), dismissals)


def is_blank(tool: Tool) -> bool:
    """Whether no one has begun the tool. Such a tool gets guidance instead of hints."""
    return not (tool.name or tool.description or tool.parameters) and tool.schema.get("type") == "object"
