"""JSON text to values and back. Whatever would be written back differently, such as a repeated key, is an error."""

import io
import json
import math
import re
from collections.abc import Iterator

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop, number
from editor.core.jsondoc.values import Json, JsonObject

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\]:]|[^\s{}\[\]:,"]+', re.S)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F]..)|.)")
_NUMBER = re.compile(r"-?(?:Infinity|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)|NaN")
_MAX_INTEGER_DIGITS = 4000
# Seventeen digits are how many languages print an ordinary double.
_MAX_FLOAT_DIGITS = 17
_SYNTAX = {
    "Expecting property name": gettext_noop("Expected a key in double quotes."),
    "Expecting value": gettext_noop("Expected a value."),
    "Expecting ','": gettext_noop("Expected a comma or a closing bracket."),
    "Expecting ':'": gettext_noop("Expected a colon after the key."),
    "Unterminated string": gettext_noop("This string has no closing quote."),
    "Invalid control character": gettext_noop(
        "A string cannot hold a raw line break or tab; write \\n or \\t, or close the quote."
    ),
    "Invalid \\": gettext_noop("This is not a JSON escape; write \\\\ for a backslash."),
    "Illegal trailing comma": gettext_noop("Remove the comma before the closing bracket."),
    "Extra data": gettext_noop("There is more text after the JSON value."),
}


class JsonSyntaxError(InputError):
    """The text is not JSON, as opposed to JSON that cannot be kept."""


class _LossyJsonError(Exception):
    """Raised from the decoder's hooks, which do not know their place in the text."""


def parse_json(text: str) -> Json:
    if sum(map(text.count, ",[{")) > limits.MAX_COMMAS_AND_BRACKETS:
        raise InputError(limits.too_dense())
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise JsonSyntaxError(_explain(error), text, error.pos) from None
    except RecursionError:
        raise InputError(limits.too_deep()) from None
    except (_LossyJsonError, ValueError):
        raise next(_lossy_places(text), InputError(gettext("This is not JSON."))) from None
    if _SURROGATE_ESCAPE.search(text):
        for escape in _ESCAPE.finditer(text):
            if escape[1]:
                raise InputError(
                    gettext("{escape} is half of a character; remove or complete it.").format(escape=escape[0]),
                    text,
                    escape.start(),
                )
    return value


def leading_json(text: str) -> tuple[Json, int] | None:
    """The value that the text opens with, and its length; None unless it is plain JSON that loses nothing."""
    try:
        value, end = _DECODER.raw_decode(text)
    except (ValueError, RecursionError, _LossyJsonError):
        return None
    return None if _SURROGATE_ESCAPE.search(text, 0, end) else (value, end)


def pretty(value: Json, end: str = "") -> str:
    """Pass a file's last line break as `end`, because adding it afterwards would copy the whole text."""
    # `json.dumps` would keep every small piece until the end, which takes several times the memory of the text.
    text = io.StringIO()
    text.writelines(_PRETTY.iterencode(value))
    text.write(end)
    return text.getvalue()


def to_utf8(text: str) -> bytes:
    """In pieces, because encoding a large text at once reserves up to four bytes for each of its characters."""
    return b"".join(text[start : start + _PIECE_LENGTH].encode() for start in range(0, len(text), _PIECE_LENGTH))


def compact(value: Json) -> str:
    return _COMPACT.encode(value)


def inline(value: Json) -> str:
    return _INLINE.encode(value)


def same(one: Json, other: Json) -> bool:
    """Stricter than ==: key order counts, and 1, 1.0 and true differ."""
    return compact(one) == compact(other)


def _explain(error: json.JSONDecodeError) -> str:
    if not error.doc[error.pos :].strip():
        return gettext("The text ends before the JSON is complete.")
    if error.doc[error.pos] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return gettext(_SYNTAX["Illegal trailing comma"])
    return next((gettext(text) for start, text in _SYNTAX.items() if error.msg.startswith(start)), f"{error.msg}.")


def _object(pairs: list[tuple[str, Json]]) -> JsonObject:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise _LossyJsonError
    return members


def _float(literal: str) -> float:
    if number_problem(literal):
        raise _LossyJsonError
    return float(literal)


def number_problem(literal: str) -> str | None:
    """Why this number would come back as another, if it would."""
    if literal.lstrip("-").isdecimal():
        if len(literal) > _MAX_INTEGER_DIGITS:
            return gettext("This number has more than {most} digits.").format(most=number(_MAX_INTEGER_DIGITS))
        return None
    value = float(literal)
    if not math.isfinite(value):
        return gettext("{literal} is not a number that JSON clients can read.").format(literal=literal[:30])
    digits = re.sub(r"\D", "", re.split("[eE]", literal)[0]).strip("0")
    if len(digits) > _MAX_FLOAT_DIGITS or (digits and value == 0):
        return gettext("{literal} would be rounded to {value}; write that, or put it in quotes.").format(
            literal=literal[:30], value=repr(value)
        )
    return None


def repeated_key_problem(key: str) -> str:
    return gettext("The key {value} appears twice; keep one.").format(value=inline(key))


def _lossy_places(text: str) -> Iterator[InputError]:
    """Finds the repeated keys and unsafe numbers in the text."""
    keys: list[set[str]] = []
    previous = None
    for token in _TOKEN.finditer(text):
        if token[0] in "{[":
            keys.append(set())
        elif token[0] in "}]":
            keys.pop()
        elif token[0] == ":" and previous:
            key = json.loads(previous[0])
            if key in keys[-1]:
                yield InputError(repeated_key_problem(key), text, previous.start())
            keys[-1].add(key)
        elif (number := _NUMBER.match(token[0])) and (problem := number_problem(number[0])):
            yield InputError(problem, text, token.start())
        previous = token


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_float, parse_constant=_float)
_COMPACT = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
_PIECE_LENGTH = 1_000_000
_PRETTY = json.JSONEncoder(ensure_ascii=False, indent=2)
_INLINE = json.JSONEncoder(ensure_ascii=False, check_circular=False)
