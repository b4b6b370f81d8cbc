"""Sample requests as rows: a CSV file, cells from a spreadsheet, a Markdown table, or lines typed with a bar."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from editor.core.errors import InputError, located
from editor.core.i18n import gettext
from editor.core.jsondoc.values import JsonObject

# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
NO_TOOL = ("", "null", "none", "no tool", "-", "—", "нет")
# Those that are rarest in a sentence come first, and win a tie.
_DELIMITERS = "\t|;,"
_ROWS_SEARCHED_FOR_HEADER = 10
# The headings of each field's column, in lower case and with spaces between their words.
_HEADINGS = {
    "request": re.compile(
        r"(user |sample )?(request|prompt|query|question)s?( text)?|(текст )?(запрос|вопрос)[аы]?( пользователя)?"
    ),
    "expect": re.compile(r"expect(ed|s)?|(expect(ed)? )?tools?( ?name)?|(ожидаемый |имя )?инструмент[аы]?|ожидается"),
    "arguments": re.compile(r"(expected |tool )?(arguments|args)|(ожидаемые )?аргументы"),
}
_WORD = re.compile(r"[A-Z][a-z]+|[a-z]+|[^\W\d_]+")
_EXCEL_SEPARATOR_LINE = re.compile(r"\Asep=.(?=[\r\n])")
_MARKDOWN_RULE = re.compile(r"\s*:?-+:?\s*")


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Table(NamedTuple):
    rows: list[_Row]
    broken_line: int | None = None
    """Where a stray quote ended the reading."""


def starts_with_header(text: str) -> bool:
    first_line = text.lstrip().partition("\n")[0]
    return any(_header_of(first_line.split(delimiter)) for delimiter in _DELIMITERS)


def table_rows(text: str, names: Collection[str]) -> Iterator[tuple[str, JsonObject]]:
    """Yields each row with its place.

    A request may hold any delimiter, so the text is split in every way. The way that finds the most of `names` wins.
    """
    text = _EXCEL_SEPARATOR_LINE.sub("", text)
    tables = [_as_csv(text, delimiter) for delimiter in _DELIMITERS]
    for table in tables:
        for place, row in enumerate(table.rows[:_ROWS_SEARCHED_FOR_HEADER]):
            if header := _header_of(row.cells):
                _check_header(header, row.line)
                return _by_header(header, table._replace(rows=table.rows[place + 1 :]))
    tables[2:2] = [_as_typed(text, "\t"), _as_typed(text, "|")]
    table = max(tables, key=lambda table: _fit(table, names))
    for line, cells in table.rows:
        if len(cells) < 2:
            with located(_place(line)):
                raise InputError(
                    gettext(
                        "Expected a request and its tool, such as `Where is my order? | get_order`, or JSON or YAML."
                    )
                )
    has_arguments = any(len(cells) > 2 and "{" in cells[2] for _, cells in table.rows)
    return _by_header(["request", "expect", "arguments"] if has_arguments else ["request", "expect"], table)


def _header_of(cells: list[str]) -> list[str]:
    """The field of each column, with "" for any other column. It is empty if the row is not a header."""
    header = []
    for cell in cells:
        heading = " ".join(_WORD.findall(cell)).lower()
        header.append(next((field for field, pattern in _HEADINGS.items() if pattern.fullmatch(heading)), ""))
    return header if "request" in header and "expect" in header else []


def _check_header(header: list[str], line: int) -> None:
    for field in _HEADINGS:
        if header.count(field) > 1:
            with located(_place(line)):
                raise InputError(gettext("Several columns could be `{field}`. Keep one of them.").format(field=field))


def _as_csv(text: str, delimiter: str) -> _Table:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True
    )
    rows = []
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append(_Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        return _Table(rows, line)
    return _Table(rows)


def _as_typed(text: str, delimiter: str) -> _Table:
    """Quotes mean nothing here. The tool is the last cell before the arguments, so a request may hold the delimiter."""
    rows = []
    for line, typed in enumerate(io.StringIO(text, newline=None), 1):
        cells = typed.split(delimiter)
        while len(cells) > 2 and not cells[-1].strip():
            cells.pop()
        end = next((place for place in range(2, len(cells)) if cells[place].lstrip().startswith("{")), len(cells))
        if end > 1:
            cells = [delimiter.join(cells[: end - 1]), cells[end - 1], delimiter.join(cells[end:])]
        if any(map(str.strip, cells)):
            rows.append(_Row(line, cells))
    return _Table(rows)


def _fit(table: _Table, names: Collection[str]) -> tuple[int, bool, int]:
    """Tables compare by how many rows name a tool or none, then by being whole, then by rows of two or three cells."""
    tools = [cells[1].strip().strip("`") for _, cells in table.rows if len(cells) > 1]
    known = sum(tool in names or tool.lower() in NO_TOOL for tool in tools)
    too_wide = sum(any(map(str.strip, cells[3:])) for _, cells in table.rows)
    return known, not table.broken_line, len(tools) - too_wide


def _by_header(header: list[str], table: _Table) -> Iterator[tuple[str, JsonObject]]:
    for line, cells in table.rows:
        if all(_MARKDOWN_RULE.fullmatch(cell) for cell in cells if cell):
            continue
        if any(map(str.strip, cells[len(header) :])):
            raise InputError(
                gettext("Line {line}: There are more cells than columns. Put a request with commas in quotes.").format(
                    line=line
                )
            )
        plain = (cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell for cell in cells)
        yield _place(line), {"expect": "", **dict(zip(header, plain, strict=False))}
    if table.broken_line:
        with located(_place(table.broken_line)):
            raise InputError(gettext("A cell that opens with a quote must end with one. Double any quote inside it."))


def _place(line: int) -> str:
    return gettext("Line {line}").format(line=line)
