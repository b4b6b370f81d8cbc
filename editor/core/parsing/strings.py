"""String literals as JSON, JavaScript, Python and word processors write them."""

import ast
import json
import re
import warnings
from typing import NamedTuple

from editor.core.i18n import gettext, gettext_noop

TYPOGRAPHIC = {"“": "”", "„": "“”", "”": "”", "«": "»", "‘": "’"}
OPENER = re.compile(r"""[uUrR]?["']|[“„”«‘]""")

_STRAIGHT = re.compile(
    r"""(?P<prefix>[uUrR]?)(?:(?P<triple>"{3}(?:[^\\]|\\.)*?"{3}|'{3}(?:[^\\]|\\.)*?'{3})"""
    r"""|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')""",
    re.S,
)
_QUOTE_MARK = re.compile(r"""\\.|[“„”«»‘’"]""")
_DELIMITER = re.compile(r"\s*(?:[,:}\])]|\Z|//)")
_WRAP = re.compile(r"(?<![ \t])[ \t]*+\r?\n(?:[ \t\xa0]*+(?P<blank>\r?\n))?[ \t\xa0]++")
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]\w\w\\u\w{4}|u\w{4}|x\w\w|U\w{8}|.)", re.S)
_SURROGATE = re.compile("[\ud800-\udfff]")


class UnreadableError(Exception):
    """Cheaper than an InputError, since most attempts at a log's lines end in one."""

    def __init__(self, cause: str, offset: int, looked_ahead: int = 0) -> None:
        self.cause, self.offset, self.looked_ahead = cause, offset, looked_ahead


class Literal(NamedTuple):
    value: str
    end: int
    body: int
    """Where its characters begin, if they stand in the text unchanged; otherwise -1."""
    repairs: tuple[str, ...]


def read_string(text: str, start: int) -> Literal:
    if text[start] in TYPOGRAPHIC:
        end = _typographic_end(text, start)
        return _unescaped(text, start + 1, end, (gettext_noop("Read typographic quotes as plain ones"),))
    match = _STRAIGHT.match(text, start)
    if not match:
        raise UnreadableError(gettext("This string has no closing quote."), start)
    if not (match["triple"] or match["prefix"]):
        return _unescaped(text, start + 1, match.end(), ())
    with warnings.catch_warnings(action="ignore"):
        try:
            return Literal(_without_surrogates(ast.literal_eval(match[0]), start), match.end(), -1, ())
        except (SyntaxError, ValueError):
            raise UnreadableError(gettext("This is not a valid Python string."), start) from None


def _typographic_end(text: str, start: int) -> int:
    """Quotes inside the string look the same as those around it, so they are paired up."""
    opener, depth = text[start], 0
    for mark in _QUOTE_MARK.finditer(text, start + 1):
        opens = mark[0] == opener and text[mark.start() - 1] in " (\n" and not _DELIMITER.match(text, mark.end())
        if opens:
            depth += 1
        elif mark[0] in (*TYPOGRAPHIC[opener], opener, '"'):
            if not depth and _DELIMITER.match(text, mark.end()):
                return mark.end()
            if depth and mark[0] != '"':
                depth -= 1
    raise UnreadableError(gettext("This string has no closing quote."), start, len(text) - start)


def _unescaped(text: str, body: int, end: int, repairs: tuple[str, ...]) -> Literal:
    value = written = text[body : end - 1]
    if "\n" in value:
        if not _DELIMITER.match(text, end):
            raise UnreadableError(gettext("This string has no closing quote on its line."), body - 1, len(written))
        value = _WRAP.sub(lambda wrap: "\n\n" if wrap["blank"] else " ", value).replace("\r\n", "\n")
        if value != written:
            repairs += (gettext_noop("Joined a string that was wrapped over several lines"),)
        else:
            repairs += (gettext_noop("Kept a line break that stood inside a string"),)

    def character(escape: re.Match[str]) -> str:
        if escape[0][1] in "'\"“”":
            return escape[0][1]
        try:
            is_python_escape = escape[0][1] in "xU"
            decoded = ast.literal_eval(f"'{escape[0]}'") if is_python_escape else json.loads(f'"{escape[0]}"')
            return _without_surrogates(decoded, body)
        except (SyntaxError, ValueError):
            offset = body + max(0, written.find(escape[0]))
            raise UnreadableError(gettext("This is not a known escape; write \\\\ for a backslash."), offset) from None

    value = _ESCAPE.sub(character, value) if "\\" in value else value
    return Literal(value, end, body if value == written else -1, repairs)


def _without_surrogates(value: str, offset: int) -> str:
    if _SURROGATE.search(value):
        raise UnreadableError(gettext("This string holds half of a character; remove or complete it."), offset)
    return value
