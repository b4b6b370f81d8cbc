"""Compares an edited tool with a new version from its source, given the version that both began as."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from editor.core.diff.fields import FieldChange
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.edits import Remove, SetValue, edited
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject


class Offer(NamedTuple):
    kind: Literal["change", "conflict", "shipped"]
    """Only the source changed the field; both did, differently; or the source now has our edit."""
    change: FieldChange
    """From ours to theirs; for a shipped edit, from the old text to the new."""


def offers(base: JsonObject | None, ours: JsonObject, theirs: JsonObject) -> list[Offer]:
    """Without a base, as for a tool written here, every difference is a conflict."""
    found = _offers(without_nulls(base or {}), without_nulls(ours), without_nulls(theirs), "")
    if base is not None:
        return list(found)
    return [offer._replace(kind="conflict") for offer in found if offer.kind != "shipped"]


def with_taken(ours: JsonObject, taken: Iterable[FieldChange]) -> JsonObject:
    return edited(ours, [Remove(at) if new is MISSING else SetValue(at, new) for at, _, new in taken])


def without_nulls(raw: JsonObject) -> JsonObject:
    """SDKs differ on whether an absent field is written as null."""
    return {key: value for key, value in raw.items() if value is not None}


def _offers(base: Json, ours: Json, theirs: Json, at: str) -> Iterator[Offer]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        earlier = base if isinstance(base, dict) else {}
        for key in earlier | ours | theirs:
            was, mine, now = (side.get(key, MISSING) for side in (earlier, ours, theirs))
            yield from _offers(was, mine, now, pointer.child(at, key))
    elif agree(base, theirs):
        return
    elif agree(ours, theirs):
        yield Offer("shipped", FieldChange(at, base, ours))
    else:
        yield Offer("change" if agree(base, ours) else "conflict", FieldChange(at, ours, theirs))


def agree(one: Json, other: Json) -> bool:
    """Whether two versions of a value are the same. Either may be MISSING."""
    return one is other if one is MISSING or other is MISSING else same(one, other)
