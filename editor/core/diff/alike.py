"""Whether two values say the same, apart from what changes on the way through a server's code and its SDK."""

import re

from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json

_PROSE_KEYS = ("description", "instructions")
# A paragraph or a list item begins here. Any other line break may be no more than the wrapping of a long line of code.
_BLOCK_BREAK = re.compile(r"\n[^\S\n]*+(?:\n|(?=[-*•] ))")


def alike(one: Json, other: Json, at: str = "") -> bool:
    """Ignores indentation, wrapping, and the order of keywords and of `required`. Parameters' order counts.

    `at` is the values' pointer. Either may be MISSING.
    """
    if one is MISSING or other is MISSING:
        return one is other
    key = pointer.parent_and_key(at)[1]
    return same(one, other) or same(_plain(one, key), _plain(other, key))


def _plain(value: Json, key: str) -> Json:
    if isinstance(value, str) and key in _PROSE_KEYS:
        return [words for block in _BLOCK_BREAK.split(value) if (words := block.split())]
    if isinstance(value, list):
        return sorted(value, key=str) if key == "required" else [_plain(member, "") for member in value]
    if not isinstance(value, dict):
        return value
    if key == "properties":
        return {name: _plain(schema, "") for name, schema in value.items()}
    return {name: _plain(value[name], name) for name in sorted(value) if (name, value[name]) != ("required", [])}
