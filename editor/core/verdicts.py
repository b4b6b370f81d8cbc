"""What a team has decided about hints: which rules count and how much, and which findings are dismissed."""

import hashlib
from collections.abc import Mapping
from typing import Literal

from editor.core.findings import SEVERITIES, Finding, Severity
from editor.core.jsontext import compact
from editor.core.tool import Tool

Level = Severity | Literal["off"]
LEVELS: tuple[Level, ...] = (*SEVERITIES, "off")


def in_force(findings: list[Finding], levels: Mapping[str, Level]) -> list[Finding]:
    """The findings with the team's severities, gravest first, less those of rules that are off."""
    if not levels:
        return findings
    kept = [
        finding._replace(severity=level)
        for finding in findings
        if (level := levels.get(finding.rule, finding.severity)) != "off"
    ]
    return sorted(kept, key=lambda finding: SEVERITIES.index(finding.severity))


def fingerprint(tool: Tool, finding: Finding) -> str:
    """Names a finding by its rule, its field and the text that it is about, so it lasts until that text changes.

    Dismissals and baselines store it: what goes into it must never change.
    """
    hint = finding.hint
    about = [tool.at(at)[start:end] for at, start, end in hint.spans] or tool.at(hint.pointer)
    return hashlib.sha256(
        compact([finding.rule, hint.pointer, about, hint.rows, dict(hint.details)]).encode()
    ).hexdigest()[:16]
