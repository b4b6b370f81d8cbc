"""Users' regular expressions, matched as ECMA-262 has it and with bounded backtracking."""

import re
from functools import lru_cache

import jsonschema_rs

from editor.core.limits import MAX_PATTERN_CHARACTERS

# Without the Unicode flag, a hyphen beside a class such as \w is literal, and so is any escaped punctuation.
_LAX_HYPHEN = re.compile(r"(?<=\\[wdsWDS])-(?!\])|(?<![\\\[^])-(?=\\[wdsWDS])")
_CLASS = re.compile(r"(?<!\\)\[(?:\\.|[^\]\\])*+\]")


class UndecidedError(Exception):
    """The check cannot be finished in bounded time, or the schema cannot be followed."""


def matches(pattern: str, text: str) -> bool:
    try:
        _compiled(pattern).validate(text)
    except jsonschema_rs.ValidationError as error:
        if isinstance(error.kind, jsonschema_rs.ValidationErrorKind.Pattern):
            return False
        raise UndecidedError(f"the pattern {pattern[:80]} takes too long on this value") from None
    return True


@lru_cache(maxsize=512)
def _compiled(pattern: str) -> "jsonschema_rs.Validator":
    if len(pattern) > MAX_PATTERN_CHARACTERS:
        raise UndecidedError(f"the pattern {pattern[:80]} cannot be compiled")
    strict = _CLASS.sub(lambda found: _LAX_HYPHEN.sub(r"\\-", found[0]), pattern)
    for spelling in (pattern, strict):
        try:
            return jsonschema_rs.Draft202012Validator({"pattern": spelling})
        except ValueError:
            continue
    raise UndecidedError(f"the pattern {pattern[:80]} cannot be compiled")
