"""A list of known findings, so that an old catalog fails only on new ones."""

import os
from collections import Counter
from pathlib import Path

from editor.cli.files import file_text, replace_file
from editor.cli.lint.reports import Report
from editor.core.errors import InputError, located
from editor.core.jsondoc.codec import inline, parse_json

_VERSION = 1
_FIELDS = ("file", "tool", "rule", "fingerprint")


class Baseline:
    def __init__(self, path: Path, known: Counter[tuple[str, ...]]) -> None:
        self.path, self.known = path, known

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        text = file_text(str(path))
        with located(path):
            document = parse_json(text)
            try:
                if document["version"] != _VERSION:
                    raise InputError("This baseline was written by a newer Toolbrief.")
                return cls(path, Counter(tuple(entry[field] for field in _FIELDS) for entry in document["findings"]))
            except (KeyError, TypeError):
                raise InputError("This is not a baseline. Make one with --write-baseline.") from None

    @staticmethod
    def write(path: Path, reports: list[Report]) -> None:
        entries = (inline(dict(zip(_FIELDS, key, strict=True))) for key in sorted(_keys(path, reports)))
        lines = ",".join(f"\n  {entry}" for entry in entries)
        replace_file(path, f'{{"version": {_VERSION}, "findings": [{lines}\n]}}\n'.encode())

    def new_among(self, reports: list[Report]) -> list[Report]:
        """Returns the reports that the baseline does not list. Each of its entries hides one report."""
        unmatched = self.known.copy()
        new = []
        for report, key in zip(reports, _keys(self.path, reports), strict=True):
            unmatched[key] -= 1
            if unmatched[key] < 0:
                new.append(report)
        return new


def _keys(baseline: Path, reports: list[Report]) -> list[tuple[str, ...]]:
    """Files are named from the baseline's folder, so that it holds wherever the command runs."""
    files = {report.file for report in reports}
    names = {file: file if file == "-" else Path(os.path.relpath(file, baseline.parent)).as_posix() for file in files}
    return [(names[report.file], report.tool, report.rule, report.fingerprint) for report in reports]
