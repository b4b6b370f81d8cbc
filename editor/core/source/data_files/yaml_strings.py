"""Text as a YAML scalar, in the style of the one that it replaces wherever that style can hold it."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from textwrap import indent

import yaml

from editor.core.errors import InputError
from editor.core.parsing.yaml_text import yaml_documents
from editor.core.source.data_files.nodes import YamlNode
from editor.core.source.lines import broken_like, indent_of, line_after

_BLOCK_HEADER = re.compile(r"[|>][-+\d]*")
# YAML reads these as line breaks or refuses them, and JSON leaves them unescaped.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_MARGIN = "  "


def new_scalar(value: str, margin: str, style: str, *, one_line: bool) -> str:
    """`margin` is the indentation of any further lines."""
    return _first_that_fits(_spellings(value, style, [], one_line), value, margin, one_line)


def changed_scalar(node: YamlNode, old: str, new: str, margin: str) -> str:
    first, *further = node.text[node.start : node.end].split("\n")
    is_block = node.style in ("|", ">")
    margin = next((indent_of(line) for line in further if line.strip()), margin)
    # A block would take in the comment that follows on the line.
    one_line = node.in_brackets or bool(line_after(node.text, node.end).strip())
    old_lines = _cut_like(further if is_block else [first, *further], old)
    written = _first_that_fits(_spellings(new, node.style, old_lines, one_line), new, margin, one_line)
    if is_block:
        header, line_break, body = written.partition("\n")
        return header + _BLOCK_HEADER.sub("", first, count=1) + line_break + body
    return written


def _cut_like(lines: list[str], value: str) -> list[str]:
    """The value in as many pieces as the file has lines for it, found by counting words."""
    word_starts = [word.start() for word in re.finditer(r"\S+", value)]
    counts = accumulate(len(line.split()) for line in lines if line.strip())
    cuts = [word_starts[count] for count in counts if count < len(word_starts)]
    return [value[start:end] for start, end in pairwise([0, *cuts, len(value)])]


def _spellings(value: str, style: str, old_lines: list[str], one_line: bool) -> Iterator[str]:
    """Ways to write the value, best first. Further lines are not indented yet."""
    is_wrapped = len(old_lines) > 1 or (style == ">" and bool(old_lines))
    lines = broken_like(old_lines, value) if is_wrapped else [value]
    chomping = "" if value.endswith("\n") else "-"
    if style == ">":
        yield f">{chomping}\n" + _folded(lines).rstrip("\n")
    if style == "" and "\n" not in value:
        yield _folded(lines)
    if style == "'" and "\n" not in value:
        yield "'" + _folded(lines).replace("'", "''") + "'"
    if not one_line and (style in ("|", ">") or (style != '"' and "\n" in value)):
        yield f"|{chomping}\n" + value.removesuffix("\n")
    yield '"' + _folded([_escaped(line) for line in lines]) + '"'


def _folded(lines: list[str]) -> str:
    """A line break stands for a space, so a real one is written twice."""
    doubled = [re.sub(r"\n+", lambda breaks: breaks[0] + "\n", line) for line in lines]
    return "".join(re.sub(r"(?<=\S) \Z", "\n", line) for line in doubled[:-1]) + doubled[-1]


def _escaped(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False)[1:-1])


def _first_that_fits(spellings: Iterator[str], value: str, margin: str, one_line: bool) -> str:
    for spelling in spellings:
        if _reads_as(_indented(spelling, _MARGIN), value, one_line):
            return _indented(spelling, margin)
    return f'"{_escaped(value)}"'


def _indented(scalar: str, margin: str) -> str:
    first, line_break, further = scalar.partition("\n")
    return first + line_break + indent(further, margin, lambda line: line != "\n")


def _reads_as(scalar: str, value: str, in_brackets: bool) -> bool:
    """Under YAML 1.1 and 1.2 alike, since the server's parser is not known."""
    text = f"{{key: {scalar}}}" if in_brackets else f"key: {scalar}\n"
    try:
        return bool(yaml_documents(text)[0].value == yaml.safe_load(text) == {"key": value})
    except (InputError, yaml.YAMLError, ValueError):
        return False
