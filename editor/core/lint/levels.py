"""A rule's level in one catalog: another severity, or off."""

from collections.abc import Mapping
from typing import Literal

from editor.core.hints.findings import SEVERITIES, Finding, Severity

Level = Severity | Literal["off"]
LEVELS: tuple[Level, ...] = (*SEVERITIES, "off")


def apply_levels(findings: list[Finding], levels: Mapping[str, Level]) -> list[Finding]:
    """The findings with the catalog's own severities, most severe first. Those of rules that are off are left out."""
    if not levels:
        return findings
    kept = [
        finding._replace(severity=level)
        for finding in findings
        if (level := levels.get(finding.rule, finding.severity)) != "off"
    ]
    return sorted(kept, key=lambda finding: SEVERITIES.index(finding.severity))
