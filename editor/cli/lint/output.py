"""The formats that `lint` prints."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from editor.cli.lint.reports import Report
from editor.cli.terminal import one_line
from editor.core.hints.findings import SEVERITIES
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline, pretty
from editor.core.jsondoc.values import JsonObject
from editor.core.lint.registry import all_rules
from editor.core.text.invisible import made_visible
from editor.core.text.secrets import masked

_BEFORE, _WIDTH = 30, 100
_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}


def as_text(reports: list[Report], with_info: bool) -> str:
    blocks = [_block(report) for report in reports if with_info or report.severity != "info"]
    return "".join(blocks) + _summary(reports, with_info)


def as_json(reports: list[Report], with_info: bool) -> str:
    fields = ("file", "tool", "rule", "severity", "pointer", "message", "line", "column", "fingerprint")
    return inline({"findings": [{name: getattr(r, name) for name in fields} | dict(r.details) for r in reports]}) + "\n"


def as_github(reports: list[Report], with_info: bool) -> str:
    lines = [
        f"::{_GITHUB_LEVELS[r.severity]} file={_property(r.file)},line={r.line},col={r.column},"
        f"endColumn={r.column + r.length},title={_property(r.rule)}::{_data(f'{r.tool}: {r.message}')}\n"
        for r in reports
        if with_info or r.severity != "info"
    ]
    return "".join(lines) + _summary(reports, with_info)


def as_sarif(reports: list[Report], with_info: bool) -> str:
    rules = [
        {
            "id": rule.id,
            "shortDescription": {"text": rule.summary},
            "help": {"text": rule.help, "markdown": rule.help},
            "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
        }
        for rule in all_rules().values()
    ]
    run = {
        "tool": {"driver": {"name": "Toolbrief", "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(report) for report in reports],
    }
    return (
        pretty({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}) + "\n"
    )


FORMATS: dict[str, Callable[[list[Report], bool], str]] = {
    "text": as_text,
    "json": as_json,
    "sarif": as_sarif,
    "github": as_github,
}


def _block(report: Report) -> str:
    heading = (
        f"{report.file}:{report.line}:{report.column}: {report.severity} {report.rule}: {report.tool}: {report.message}"
    )
    if report.rule == "secret-in-text":
        return f"{one_line(heading)}\n\n"
    line = masked(report.before + report.rest).rstrip("\r").replace("\t", " ")
    before, rest = line[: len(report.before)].lstrip(), line[len(report.before) :]
    before = _shown(before if len(before) <= _BEFORE else "…" + before[1 - _BEFORE :])
    room = _WIDTH - len(before)
    marked, after = _shown(rest[: min(report.length, room)]), _shown(rest[report.length : room])
    gutter = " " * len(str(report.line))
    return (
        f"{one_line(heading)}\n  {report.line} | {before}{marked}{after}{'…' if len(rest) > room else ''}\n"
        f"  {gutter} | {' ' * len(before)}{'^' * max(1, len(marked))}\n\n"
    )


def _shown(text: str) -> str:
    return one_line(made_visible(text))


def _summary(reports: list[Report], with_info: bool) -> str:
    counts = Counter(report.severity for report in reports)
    totals = ", ".join(f"{counts[s]:,} info" if s == "info" else counted(counts[s], s) for s in SEVERITIES if counts[s])
    folded = Counter(report.rule for report in reports if report.severity == "info" and not with_info)
    by_rule = ", ".join(f"{rule} {count}" for rule, count in folded.most_common())
    return f"{totals} ({by_rule}; --info lists them).\n" if folded else f"{totals or 'No hints'}.\n"


def _data(text: str) -> str:
    return one_line(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _sarif_result(report: Report) -> JsonObject:
    path = Path(report.file)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {"startLine": report.line, "startColumn": report.column, "endColumn": report.column + report.length}
    # SARIF reads [text](target) in a message as a link.
    message = f"{report.tool}: {report.message}".replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {
        "ruleId": report.rule,
        "level": _SARIF_LEVELS[report.severity],
        "message": {"text": message},
        "locations": [
            {
                "physicalLocation": {"artifactLocation": {"uri": uri}, "region": region},
                "logicalLocations": [{"name": report.tool, "fullyQualifiedName": report.tool + report.pointer}],
            }
        ],
        "partialFingerprints": {"toolbrief/v1": f"{report.tool}:{report.fingerprint}"},
    }
