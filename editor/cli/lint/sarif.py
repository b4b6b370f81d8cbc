"""Findings as SARIF 2.1.0, within the limits of GitHub's code scanning."""

import hashlib
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from editor.cli.lint.reports import Report
from editor.cli.terminal import notice
from editor.core.hints.findings import SEVERITIES
from editor.core.jsondoc.codec import pretty
from editor.core.jsondoc.values import JsonObject
from editor.core.lint.registry import Rule, all_rules
from editor.core.text.quoting import shortened

MAX_RESULTS = 25_000
_MAX_DESCRIPTION = 1000
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def as_sarif(reports: list[Report], with_info: bool) -> str:
    if len(reports) > MAX_RESULTS:
        notice(
            f"GitHub takes {MAX_RESULTS:,} results, so the SARIF holds the gravest of the {len(reports):,} findings. "
            "--format json gives them all."
        )
        reports = sorted(reports, key=lambda report: SEVERITIES.index(report.severity))[:MAX_RESULTS]
    run = {
        "tool": {"driver": {"name": "Toolbrief", "rules": [_rule(rule) for rule in all_rules().values()]}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, reports, _alert_ids(reports))),
    }
    document = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return pretty(document, end="\n")


def _rule(rule: Rule) -> JsonObject:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": shortened(" ".join(rule.explanation.split()), _MAX_DESCRIPTION)},
        "help": {"text": rule.help, "markdown": rule.help},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _alert_ids(reports: list[Report]) -> list[str]:
    """What GitHub tells a file's alerts apart by. A hash of the line would not do: a catalog is often one line."""
    seen: Counter[tuple[str, str]] = Counter()
    ids = []
    for report in reports:
        digest = hashlib.sha256(ascii((report.tool, report.fingerprint)).encode()).hexdigest()[:16]
        seen[report.file, digest] += 1
        ids.append(f"{digest}:{seen[report.file, digest]}")
    return ids


def _result(report: Report, alert_id: str) -> JsonObject:
    path = Path(report.file)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {
        "startLine": report.line,
        "startColumn": report.column,
        "endLine": report.line,
        "endColumn": report.column + report.length,
    }
    # SARIF reads [text](target) in a message as a link.
    message = f"{report.tool}: {report.message}".replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {
        "ruleId": report.rule,
        "level": _LEVELS[report.severity],
        "message": {"text": message},
        "locations": [
            {
                "physicalLocation": {"artifactLocation": {"uri": uri}, "region": region},
                "logicalLocations": [{"name": report.tool, "fullyQualifiedName": report.tool + report.pointer}],
            }
        ],
        "partialFingerprints": {
            "primaryLocationLineHash": alert_id,
            "toolbrief/v1": f"{report.tool}:{report.fingerprint}",
        },
    }
