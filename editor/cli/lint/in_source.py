"""Moves findings from the catalog file to the lines of the server's code."""

import os
from collections.abc import Mapping
from pathlib import Path

from editor.cli.lint.reports import CONTEXT_CHARACTERS, Report
from editor.cli.terminal import notice
from editor.core.i18n import counted
from editor.core.source.code import Code
from editor.core.source.folder import read_folder
from editor.core.tool import Tool
from editor.core.toolset import Toolset

# The marked words are looked for this far below the line where their text starts.
_MAX_LINES_BELOW = 40
_MIN_MARKED_CHARACTERS = 3


def placed_in_source(reports: list[Report], toolsets: Mapping[str, Toolset], folder: Path) -> list[Report]:
    files = read_folder(folder, skip=[Path(name) for name in toolsets])
    texts = dict(files)
    codes = {name: Code(files, [Tool(tool.raw) for tool in toolset.tools]) for name, toolset in toolsets.items()}
    lines: dict[str, list[str]] = {}
    placed = []
    for report in reports:
        place = codes[report.file].place_of(report.tool, report.pointer)
        if place is None:
            placed.append(report)
            continue
        if place.path not in lines:
            lines[place.path] = texts[place.path].split("\n")
        path = Path(os.path.relpath(folder.resolve() / place.path)).as_posix()
        placed.append(_on_line(report, lines[place.path], place.line)._replace(file=path, catalog=report.file))
    if unplaced := sum(report.catalog is None for report in placed):
        notice(f"Found no place in {folder} for {counted(unplaced, 'finding')}; the place given is in the catalog.")
    return placed


def _on_line(report: Report, lines: list[str], first: int) -> Report:
    """Marks the same words as in the catalog where the code spells them alike, and otherwise the whole line."""
    marked = report.rest[: report.length]
    is_a_whole_value = marked.startswith(('"', "{", "["))
    if len(marked) >= _MIN_MARKED_CHARACTERS and not is_a_whole_value:
        for number, line in enumerate(lines[first - 1 : first + _lines_below(report)], first):
            if marked in line:
                return _marking(report, number, line, line.index(marked), len(marked))
    line = lines[first - 1].rstrip()
    return _marking(report, first, line, len(line) - len(line.lstrip()), max(1, len(line.lstrip())))


def _lines_below(report: Report) -> int:
    """The code may wrap the text, but hardly to lines of under 40 characters."""
    return min(_MAX_LINES_BELOW, report.before.count("\\n") + len(report.before.strip()) // 40 + 1)


def _marking(report: Report, number: int, line: str, start: int, length: int) -> Report:
    before, rest = line[:start][-CONTEXT_CHARACTERS:], line[start : start + CONTEXT_CHARACTERS]
    return report._replace(line=number, column=start + 1, length=length, before=before, rest=rest)
