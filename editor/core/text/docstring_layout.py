"""A docstring as lines: without its margin, and with the lines that each argument's entry takes."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from textwrap import dedent

# `Args:`, `**Parameters:**`, `## Параметры`.
_HEADING = re.compile(
    r"(?:#+ )?\**(?:(?:Keyword |Other )?(?:Args|Arguments|Parameters|Params)|Аргументы|Параметры)\**:?\**", re.I
)
# `limit: `, `- limit (int): `, `**limit** - `.
_GOOGLE_ENTRY = re.compile(
    r"(?:[-*•] ++)?[`*]{0,3}(?P<name>[^\W\d][\w-]*+)[`*]{0,3}(?: *+\((?P<type>[^\n]{0,80}?)\))?[`*]{0,2}"
    r"(?: *+:(?:\*\*)?(?: |$)| ++[—–-] )(?P<text>.*)"
)
# `limit : int, optional`. The text is on the lines below.
_NUMPY_ENTRY = re.compile(r"\*{0,2}(?P<name>[^\W\d]\w*+)(?: *+:(?P<type>.*))?(?P<text>)$")
# `:param limit: `, `:param int limit: `, `:type limit: `.
_SPHINX_ENTRY = re.compile(r":(?P<field>param|type) (?:(?P<type>[^:]{1,80}) )?(?P<name>\w++):(?P<text>.*)")
# A type that stands alone after the name, with the text on the lines below: `str`, `list[int], optional`.
_BARE_TYPE = re.compile(
    r"(?:str|int|float|bool|list|dict|List|Dict|Optional)(?:\[[\w\[\], |]{1,60}\])?(?: \| None)?(?:, optional)?"
)
# A line that only carries on the sentence above it.
_WRAPPED = re.compile(r"(?!\w+(?::| [=—–-] |\())[a-zа-яё(]")
_LIST_ITEM = re.compile(r"[ \t]*+(?:[-*•]|\d+[.)]) ")
# A shallower margin is more likely the author's own layout.
_MIN_MARGIN = 4


@dataclass
class Entry:
    """What a docstring says of one argument."""

    name: str
    type: str
    text: str
    lines: list[int]
    is_clear: bool = True
    """False if the line after it may or may not belong to it."""


@dataclass
class Section:
    """`frame` is the numbers of its heading's lines and its blank ones. It is empty if the heading covers more."""

    frame: list[int]
    entries: list[Entry]


def margin_of(lines: list[str]) -> str:
    """The indentation that the source code gave to every line but the first."""
    filled = list(filter(str.strip, lines[1:]))
    # A list, or what follows a first line such as `Example:`, is indented on purpose. A docstring gives itself away
    # by the blank line of its closing quotes.
    if lines[-1].strip() and (lines[0].rstrip().endswith(":") or all(map(_LIST_ITEM.match, filled))):
        return ""
    indents = {line[: _indent(line)] for line in filled}
    margin = min(indents, key=len, default="")
    if not all(indent.startswith(margin) for indent in indents):
        return ""  # Tabs and spaces are mixed.
    return margin if len(margin.expandtabs(_MIN_MARGIN)) >= _MIN_MARGIN else ""


def without_margin(lines: list[str]) -> list[str]:
    margin = margin_of(lines)
    return [line.removeprefix(margin).rstrip() for line in lines]


def argument_sections(lines: list[str], known: Collection[str]) -> list[Section]:
    """The sections in Google, NumPy and Sphinx style. `known` is the names of the tool's parameters."""
    sections = []
    fields: list[Entry] = []
    headings = set()
    in_code = False
    for number, line in enumerate(lines):
        text = line.lstrip()
        if text.startswith("```"):
            in_code = not in_code
        elif in_code:
            continue
        elif text.startswith(":") and (field := _SPHINX_ENTRY.match(text)):
            _add_sphinx_field(fields, field, _entry(lines, number, field))
        elif _HEADING.fullmatch(text) and not _is_nested(lines, number):
            if text in headings:
                return []  # Each section is about one of the tool's actions, and would mislead apart from it.
            headings.add(text)
            sections.append(_section(lines, number, known))
    return [*sections, Section([], fields)]


def _is_nested(lines: list[str], number: int) -> bool:
    """Whether the line is inside another section, such as `Returns:`."""
    depth = _indent(lines[number])
    outer = (line for line in reversed(lines[:number]) if line and _indent(line) < depth)
    return depth > 0 and next(outer, "").endswith(":")


def _add_sphinx_field(entries: list[Entry], field: re.Match[str], entry: Entry) -> None:
    if field["field"] == "param":
        entries.append(entry)
    elif entries and entries[-1].name == entry.name and not entries[-1].type:
        entries[-1].type = entry.text
        entries[-1].lines += entry.lines


def _section(lines: list[str], heading: int, known: Collection[str]) -> Section:
    is_numpy = _is_underlined(lines, heading)
    pattern = _NUMPY_ENTRY if is_numpy else _GOOGLE_ENTRY
    end = heading + (2 if is_numpy else 1)
    section = Section(list(range(heading, end)), [])
    number = first = _next_filled(lines, end)
    while number < len(lines) and _indent(lines[number]) == _indent(lines[first]):
        match = pattern.match(lines[number].lstrip())
        is_inside = _indent(lines[number]) > _indent(lines[heading])
        is_next_heading = match and match["name"] not in known and match[0][0].isupper()
        if not match and _opens_a_paragraph(lines, number) and section.entries:
            return section
        if is_next_heading or _is_underlined(lines, number):
            break
        if not match:
            if section.entries and (is_inside or number == end):
                section.frame = []
                if number == end:
                    section.entries[-1].is_clear = False
            break
        if section.entries and match["name"] not in known and section.entries[-1].text.endswith(":"):
            section.entries[-1].is_clear = False
        section.entries.append(_entry(lines, number, match))
        if section.frame:
            section.frame += range(end, number)
        end = section.entries[-1].lines[-1] + 1
        number = _next_filled(lines, end)
    if number < len(lines) and _indent(lines[number]) > _indent(lines[heading]):
        section.frame = []
    return section


def _entry(lines: list[str], first: int, match: re.Match[str]) -> Entry:
    """The entry takes every following line that is indented deeper."""
    end = first + 1
    while (number := _next_filled(lines, end)) < len(lines) and _indent(lines[number]) > _indent(lines[first]):
        end = number + 1
    text = match["text"].strip()
    written_type = (match["type"] or "").strip()
    if end > first + 1:
        if not written_type and match.re is _GOOGLE_ENTRY and _BARE_TYPE.fullmatch(text):
            written_type, text = text, ""
        text = _joined(text, dedent("\n".join(lines[first + 1 : end])).split("\n"))
    return Entry(match["name"], written_type, text, list(range(first, end)))


def _joined(opening: str, rest: list[str]) -> str:
    """Wrapped prose becomes one line. Lists and code keep their lines."""
    lines = [opening, *rest] if opening else rest
    is_prose = all(map(_WRAPPED.match, lines[1:])) and not any(line.endswith(":") for line in lines)
    return (" " if is_prose else "\n").join(lines)


def _opens_a_paragraph(lines: list[str], number: int) -> bool:
    """A blank line and then "Common uses:" begin another subject, however it is indented."""
    return not lines[number - 1] and lines[number].endswith(":")


def _is_underlined(lines: list[str], number: int) -> bool:
    return number + 1 < len(lines) and lines[number + 1].lstrip().startswith("---")


def _next_filled(lines: list[str], number: int) -> int:
    while number < len(lines) and not lines[number]:
        number += 1
    return number


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
