"""Programs spell one key in many ways: `input_schema`, `inputSchema`, `Input-Schema`."""

import re

from editor.core.jsondoc.values import JsonObject

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


def key_words(key: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(key)]


def keys_among(value: JsonObject, names: tuple[str, ...]) -> list[str]:
    """The object's keys that spell one of the names, which are in snake case, in the order of the names."""
    keys = {"_".join(key_words(key)): key for key in reversed(value) if value[key] is not None}
    return [keys[name] for name in names if name in keys]
