"""Changes to a tool, as data."""

from collections.abc import Iterable
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, copied


class SetValue(NamedTuple):
    pointer: str
    value: Json
    after: str | None = None
    """Where a new key goes: behind this key, first for "", last for None."""


class Remove(NamedTuple):
    pointer: str


class ReplaceText(NamedTuple):
    pointer: str
    start: int
    end: int
    text: str


Edit = SetValue | Remove | ReplaceText


def edited(raw: JsonObject, edits: Iterable[Edit]) -> JsonObject:
    """A copy of the tool with the edits made. Offsets refer to the text before any of them."""
    result: JsonObject = copied(raw)
    # Text is replaced first and from the end, so that the other offsets stay right.
    for edit in sorted(edits, key=lambda edit: -edit.start if isinstance(edit, ReplaceText) else 1):
        parent, key = pointer.parent_and_key(edit.pointer)
        holder = pointer.resolve(result, parent)
        place = int(key) if isinstance(holder, list) else key
        if isinstance(edit, ReplaceText):
            holder[place] = holder[place][: edit.start] + edit.text + holder[place][edit.end :]
        elif isinstance(edit, Remove):
            del holder[place]
        elif isinstance(holder, list):
            holder[int(key)] = copied(edit.value)
        else:
            put(holder, key, copied(edit.value), edit.after)
    return result


def put(holder: JsonObject, key: str, value: Json, after: str | None = None) -> None:
    """Sets a key in place. `after` says where a new key goes, as in SetValue."""
    if key in holder or after is None or (after and after not in holder):
        holder[key] = value
        return
    members = list(holder.items())
    members.insert(list(holder).index(after) + 1 if after else 0, (key, value))
    holder.clear()
    holder.update(members)
