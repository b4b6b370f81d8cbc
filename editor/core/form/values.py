"""JSON values as the text of a field, and back."""

import re

from editor.core.diff.words import shared_ends
from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import inline, parse_json
from editor.core.jsondoc.values import Json, check_size
from editor.core.schema.admission import is_of_type

_LINE_BREAK = re.compile(r"\r\n?")
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_LIST_MEMBER = re.compile(rf"\s*+({_QUOTED}|[^,\n]*+)[ \t]*+(?:[,\n]|\Z)")
_BRACKETED = re.compile(rf"\[((?:{_QUOTED}|[^\[\]])*+)\][,;]?")
_OPENS_A_LIST = re.compile(r"""\[\s*["']""")
_IN_OTHER_QUOTES = re.compile(r"'.*'|‘.*’|“.*”")
_EXPECTED = {
    "integer": gettext_noop("Write a whole number."),
    "number": gettext_noop("Write a number."),
    "boolean": gettext_noop("Write true or false."),
    "array": gettext_noop('Write a JSON list, such as ["a", "b"].'),
    "object": gettext_noop('Write a JSON object, such as {"a": 1}.'),
}


def as_shown(text: str) -> str:
    """The text as a browser gives it back."""
    if "\r" in text:
        text = _LINE_BREAK.sub("\n", text)
    return text.replace("\0", "\ufffd")


def shown_text(value: Json) -> str:
    return "" if value is None else as_shown(value if isinstance(value, str) else inline(value))


def shown_offset(text: str, offset: int) -> int:
    """The offset in the text as a browser has it, where CRLF is one character."""
    return offset - text.count("\r\n", 0, offset)


def retyped(original: Json, typed: str) -> str:
    """The typed text, with the original's own line endings wherever it was left alone."""
    if not isinstance(original, str) or (shown := as_shown(original)) == original:
        return typed
    units = re.findall(r"\r\n|.", original, re.S)
    head, tail = shared_ends(shown, typed)
    return "".join(units[:head]) + typed[head : len(typed) - tail] + "".join(units[len(units) - tail :])


def shown_value(value: Json, kind: str, nullable: bool) -> str:
    """A string goes without quotes wherever it reads back as itself."""
    if isinstance(value, str) and value and value == value.strip() and value.isprintable():
        try:
            if typed_value(value, kind, nullable) == value:
                return value
        except InputError:
            pass
    return inline(value)


def typed_value(text: str, kind: str, nullable: bool) -> Json:
    text = text.strip()
    if text == "null" and (nullable or kind != "string"):
        return None
    if kind == "string" and not text.startswith('"'):
        return text
    try:
        value = parse_json(text)
    except InputError:
        if kind not in _EXPECTED:
            return text
        value = None
    if kind in _EXPECTED and not is_of_type(value, kind):
        raise InputError(gettext(_EXPECTED[kind]))
    check_size(value)
    return value


def shown_list(values: list[Json], kind: str, nullable: bool) -> str:
    return ", ".join(_shown_member(value, kind, nullable) for value in values)


def typed_list(text: str, before: list[Json], kind: str, nullable: bool) -> list[Json]:
    """Values separated by commas or line breaks, or a list pasted from code.

    One that is still written as it was stays what it was.
    """
    kept = {_shown_member(value, kind, nullable): value for value in before}
    text = text.strip()
    if text not in kept and (bracketed := _BRACKETED.fullmatch(text)):
        text = bracketed[1]
    elif _OPENS_A_LIST.match(text):
        raise InputError(gettext("Close the list with ], or leave out its brackets."))
    members = [match[1].strip() for match in _LIST_MEMBER.finditer(text) if match[1].strip()]
    if not members:
        raise InputError(gettext("Write at least one value, or leave the field empty."))
    typed = [kept[member] if member in kept else _typed_member(member, kind, nullable) for member in members]
    return list({inline(value): value for value in typed}.values())


def _typed_member(text: str, kind: str, nullable: bool) -> Json:
    if _IN_OTHER_QUOTES.fullmatch(text):
        text = inline(text[1:-1].replace("\\'", "'"))
    return typed_value(text, kind, nullable)


def typed_bound(text: str, counts: bool) -> int | float:
    try:
        value = parse_json(text)
    except InputError:
        value = None
    if counts and (type(value) is not int or value < 0):
        raise InputError(gettext("Write a whole number, 0 or more."))
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(gettext("Write a number, such as 10 or 0.5."))
    return value


def _shown_member(value: Json, kind: str, nullable: bool) -> str:
    needs_quotes = isinstance(value, str) and ("," in value or '"' in value or value == "null")
    if isinstance(value, str) and value.startswith(("'", "[")) and not value.endswith(("'", "]")):
        needs_quotes = True  # It would pair up with the end of a later value.
    return inline(value) if needs_quotes else shown_value(value, kind, nullable)
