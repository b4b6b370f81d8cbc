"""A list of known findings, so that an old catalog fails only on new ones."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from editor.cli.files import file_text
from editor.cli.lint.reports import Report
from editor.core.errors import InputError, located
from editor.core.jsondoc.codec import compact, inline, parse_json
from editor.core.jsondoc.values import JsonObject
from editor.core.toolset import Toolset
from editor.files import replace_file

_VERSION = 1
_FINDING_FIELDS = ("file", "tool", "rule", "fingerprint")
_TOOL_FIELDS = ("file", "tool", "digest")
_DIGEST_LENGTH = 16
# Improving one tool can bring these on another. They are not new on a tool that is as the baseline recorded it.
_RULES_THAT_COMPARE = ("missing-sibling", "missing-when-not", "repeated-text", "parameter-inconsistent")

Key = tuple[str, ...]


class Baseline:
    def __init__(self, path: Path, findings: Counter[Key], tools: set[Key]) -> None:
        self.path, self.findings, self.tools = path, findings, tools

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        text = file_text(str(path))
        with located(path):
            document = parse_json(text)
            try:
                if document["version"] != _VERSION:
                    raise InputError("This baseline was written by a newer Toolbrief.")
                findings = Counter(_read_keys(document["findings"], _FINDING_FIELDS))
                return cls(path, findings, set(_read_keys(document.get("tools", []), _TOOL_FIELDS)))
            except (KeyError, TypeError):
                raise InputError("This is not a baseline. Make one with --write-baseline.") from None

    @staticmethod
    def write(path: Path, reports: list[Report], toolsets: Mapping[str, Toolset]) -> None:
        names = _file_names(path, toolsets)
        findings = _lines([_finding_key(report, names) for report in reports], _FINDING_FIELDS)
        tools = _lines(_tool_keys(toolsets, names), _TOOL_FIELDS)
        replace_file(path, f'{{"version": {_VERSION}, "findings": [{findings}\n], "tools": [{tools}\n]}}\n'.encode())

    def unlisted_among(self, files: Iterable[str]) -> list[str]:
        """The files of which it has no record. It knows a catalog only under the name that it had then."""
        listed = {key[0] for key in (*self.findings, *self.tools)}
        return [file for file, name in _file_names(self.path, files).items() if listed and name not in listed]

    def new_among(self, reports: list[Report], toolsets: Mapping[str, Toolset]) -> list[Report]:
        """Returns the reports that the baseline does not list. Each of its entries hides one report."""
        names = _file_names(self.path, toolsets)
        untouched = {(file, tool) for file, tool, _ in self.tools.intersection(_tool_keys(toolsets, names))}
        # Which sibling is named can change with the others, but it is the same line that is missing.
        lacked_a_line = {(file, tool) for file, tool, rule, _ in self.findings if rule == "missing-sibling"}
        unmatched = self.findings.copy()
        new = []
        for report in reports:
            place, key = (names[report.file], report.tool), _finding_key(report, names)
            if report.rule in _RULES_THAT_COMPARE and place in untouched:
                continue
            if report.details.get("siblings") and place in lacked_a_line:
                continue
            unmatched[key] -= 1
            if unmatched[key] < 0:
                new.append(report)
        return new


def _file_names(baseline: Path, files: Iterable[str]) -> dict[str, str]:
    """Files are named from the baseline's folder, so that it holds wherever the command runs."""
    return {file: file if file == "-" else Path(os.path.relpath(file, baseline.parent)).as_posix() for file in files}


def _finding_key(report: Report, names: Mapping[str, str]) -> Key:
    return names[report.file], report.tool, report.rule, report.fingerprint


def _tool_keys(toolsets: Mapping[str, Toolset], names: Mapping[str, str]) -> list[Key]:
    keys: list[Key] = []
    for file, toolset in toolsets.items():
        for tool in toolset.tools:
            digest = hashlib.sha256(compact(tool.raw).encode()).hexdigest()
            keys.append((names[file], tool.name, digest[:_DIGEST_LENGTH]))
    return keys


def _read_keys(entries: list[JsonObject], fields: Key) -> list[Key]:
    return [tuple(entry[field] for field in fields) for entry in entries]


def _lines(keys: list[Key], fields: Key) -> str:
    """One entry a line, in a fixed order, so that the file's diffs can be read."""
    return ",".join(f"\n  {inline(dict(zip(fields, key, strict=True)))}" for key in sorted(keys))
