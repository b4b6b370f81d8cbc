"""The formats that `lint` prints."""

from collections import Counter
from collections.abc import Callable

from editor.cli.lint.nearest import Nearest
from editor.cli.lint.reports import Report
from editor.cli.lint.sarif import as_sarif
from editor.cli.terminal import one_line
from editor.core.hints.findings import SEVERITIES
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import JsonObject
from editor.core.text.invisible import made_visible
from editor.core.text.secrets import masked

# An excerpt's width in characters, and how many of them may come before the marked words.
_EXCERPT_WIDTH = 100
_MAX_BEFORE = 30
_JSON_FIELDS = ("file", "tool", "rule", "severity", "pointer", "message", "line", "column", "fingerprint")
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}


def as_text(reports: list[Report], with_info: bool) -> str:
    return "".join(map(_text_block, _listed(reports, with_info))) + _summary(reports, with_info)


def as_json(reports: list[Report], with_info: bool) -> str:
    return inline({"findings": _json_findings(reports)}) + "\n"


def with_nearest(format_name: str, reports: list[Report], with_info: bool, nearest: list[Nearest]) -> str:
    """The JSON or the text, together with each tool's look-alikes."""
    if format_name == "json":
        return inline({"findings": _json_findings(reports), "nearest": [row._asdict() for row in nearest]}) + "\n"
    lines = [one_line(f"{row.file}: {row.tool}: {', '.join(row.names)}") + "\n" for row in nearest if row.names]
    heading = "Look-alikes, closest first, by a heuristic:\n" if lines else "No tool has look-alikes.\n"
    return f"{as_text(reports, with_info)}\n{heading}{''.join(lines)}"


def as_github(reports: list[Report], with_info: bool) -> str:
    return "".join(map(_github_annotation, _listed(reports, with_info))) + _summary(reports, with_info)


FORMATS: dict[str, Callable[[list[Report], bool], str]] = {
    "text": as_text,
    "json": as_json,
    "sarif": as_sarif,
    "github": as_github,
}


def _json_findings(reports: list[Report]) -> list[JsonObject]:
    return [_json_finding(report) for report in reports]


def _json_finding(report: Report) -> JsonObject:
    finding = {name: getattr(report, name) for name in _JSON_FIELDS} | dict(report.details)
    if report.catalog is not None:
        finding["catalog"] = report.catalog
    return finding


def _listed(reports: list[Report], with_info: bool) -> list[Report]:
    return [report for report in reports if with_info or report.severity != "info"]


def _text_block(report: Report) -> str:
    """Returns a heading and an excerpt of the line, with carets under the words. A secret gets no excerpt."""
    heading = (
        f"{report.file}:{report.line}:{report.column}: {report.severity} {report.rule}: {report.tool}: {report.message}"
    )
    if report.rule == "secret-in-text":
        return f"{one_line(heading)}\n\n"
    line = masked(report.before + report.rest).rstrip("\r").replace("\t", " ")
    before = line[: len(report.before)].lstrip()
    rest = line[len(report.before) :]
    if len(before) > _MAX_BEFORE:
        before = "…" + before[-(_MAX_BEFORE - 1) :]
    before = _printable(before)
    room = _EXCERPT_WIDTH - len(before)
    marked = _printable(rest[: min(report.length, room)])
    after = _printable(rest[report.length : room])
    if len(rest) > room:
        after += "…"
    gutter = " " * len(str(report.line))
    carets = " " * len(before) + "^" * max(1, len(marked))
    return f"{one_line(heading)}\n  {report.line} | {before}{marked}{after}\n  {gutter} | {carets}\n\n"


def _printable(text: str) -> str:
    return one_line(made_visible(text))


def _summary(reports: list[Report], with_info: bool) -> str:
    counts = Counter(report.severity for report in reports)
    totals = ", ".join(_total(severity, counts[severity]) for severity in SEVERITIES if counts[severity])
    if with_info or not counts["info"]:
        return f"{totals or 'No hints'}.\n"
    info_counts = Counter(report.rule for report in reports if report.severity == "info")
    by_rule = ", ".join(f"{rule} {count}" for rule, count in info_counts.most_common())
    return f"{totals} ({by_rule}; --info lists them).\n"


def _total(severity: str, count: int) -> str:
    return counted(count, "info hint" if severity == "info" else severity)


def _github_annotation(report: Report) -> str:
    properties = (
        f"file={_github_property(report.file)},line={report.line},col={report.column},"
        f"endColumn={report.column + report.length},title={_github_property(report.rule)}"
    )
    message = _github_data(f"{report.tool}: {report.message}")
    return f"::{_GITHUB_LEVELS[report.severity]} {properties}::{message}\n"


def _github_data(text: str) -> str:
    return one_line(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _github_property(text: str) -> str:
    return _github_data(text).replace(":", "%3A").replace(",", "%2C")
