"""Compares and merges two people's edits of one tool, field by field."""

from collections.abc import Collection
from typing import NamedTuple

from editor.core.jsondoc.codec import pretty, same
from editor.core.jsondoc.values import JsonObject


class Difference(NamedTuple):
    key: str
    mine: str
    theirs: str
    only_they_changed: bool


def differences(base: JsonObject, mine: JsonObject, theirs: JsonObject) -> list[Difference]:
    return [
        Difference(key, _text(mine, key), _text(theirs, key), _agree(base, mine, key))
        for key in mine | theirs
        if not _agree(mine, theirs, key)
    ]


def merged(mine: JsonObject, theirs: JsonObject, from_theirs: Collection[str]) -> JsonObject:
    chosen = {key: theirs if key in from_theirs else mine for key in mine | theirs}
    return {key: side[key] for key, side in chosen.items() if key in side}


def _agree(one: JsonObject, other: JsonObject, key: str) -> bool:
    return (key in one) == (key in other) and same(one.get(key), other.get(key))


def _text(side: JsonObject, key: str) -> str:
    value = side.get(key, "")
    return value if isinstance(value, str) else pretty(value)
