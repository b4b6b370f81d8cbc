"""Merges two edits of one JSON object, down to single values."""

from collections.abc import Mapping
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact, same
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty
from editor.core.merging.three_way import agree
from editor.core.schema.names import with_new_names
from editor.core.tool import ERRORS

# Lists to which both sides may add without contradicting each other.
_COLLECTIONS = ("required", "enum", "examples", ERRORS)


class Conflict(NamedTuple):
    """One value that both sides have changed, differently. A side that removed it has MISSING."""

    key: str
    """Names the conflict among the choices."""
    pointer: str
    mine: Json
    theirs: Json
    choice: str
    """Either "mine" or "theirs", or empty while nobody has chosen."""


class Merger:
    """Collects the conflicts that it meets. Until a person chooses, my value is used."""

    def __init__(self, choices: Mapping[str, str]) -> None:
        self.choices = choices
        self.conflicts: list[Conflict] = []

    @property
    def is_settled(self) -> bool:
        return all(conflict.choice for conflict in self.conflicts)

    def merge(self, base: Json, mine: Json, theirs: Json, at: str = "") -> Json:
        if agree(base, theirs) or agree(mine, theirs):
            return mine
        if agree(base, mine):
            return theirs
        if isinstance(mine, dict) and isinstance(theirs, dict):
            return self._objects(object_or_empty(base), mine, theirs, at)
        if at.endswith("/required") and all(side is MISSING or isinstance(side, list) for side in (mine, theirs)):
            return _members(list_or_empty(base), list_or_empty(mine), list_or_empty(theirs)) or MISSING
        if isinstance(mine, list) and isinstance(theirs, list):
            base = list_or_empty(base)
            if _edited_in_place(base, mine) and _edited_in_place(base, theirs):
                sides = enumerate(zip(base, mine, theirs, strict=True))
                return [self.merge(*members, pointer.child(at, index)) for index, members in sides]
            if pointer.parent_and_key(at)[1] in _COLLECTIONS:
                return _members(base, mine, theirs)
        return self.choose(at, mine, theirs)

    def choose(self, at: str, mine: Json, theirs: Json) -> Json:
        key = at
        # One merger may meet a place twice, in two merges.
        while any(conflict.key == key for conflict in self.conflicts):
            key += "+"
        choice = self.choices.get(key, "")
        self.conflicts.append(Conflict(key, at, mine, theirs, choice))
        return theirs if choice == "theirs" else mine

    def _objects(self, base: JsonObject, mine: JsonObject, theirs: JsonObject, at: str) -> JsonObject:
        if all(isinstance(side.get("properties"), dict) for side in (base, mine, theirs)):
            names = self._new_names(base["properties"], mine["properties"], theirs["properties"], at)
            base, mine, theirs = (with_new_names(side, names) for side in (base, mine, theirs))
        merged = {}
        for key in _order(list(base), list(mine), list(theirs)):
            was, my_value, their_value = (side.get(key, MISSING) for side in (base, mine, theirs))
            value = self.merge(was, my_value, their_value, pointer.child(at, key))
            if value is not MISSING:
                merged[key] = value
        _mend_required(merged, mine, theirs)
        return merged

    def _new_names(self, base: JsonObject, mine: JsonObject, theirs: JsonObject, at: str) -> dict[str, str]:
        """The renames to make on every side, so that an edit follows a parameter that the other side has renamed."""
        my_renames, their_renames = _renames(base, mine, theirs), _renames(base, theirs, mine)
        names = {}
        for old, new in (their_renames | my_renames).items():
            removed_by_them = old not in their_renames and old not in theirs
            removed_by_me = old not in my_renames and old not in mine
            if removed_by_them or removed_by_me:
                # The other side has removed it. Left out of the renames, it is kept as a new parameter.
                place = pointer.child(f"{at}/properties", new)
                if self.choose(place, mine.get(new, MISSING), theirs.get(new, MISSING)) is not MISSING:
                    continue
            names[old] = new
            if old in my_renames and old in their_renames:
                place = pointer.child(f"{at}/properties", old) + "/name"
                chosen: str = self.choose(place, my_renames[old], their_renames[old])
                names |= dict.fromkeys((old, my_renames[old], their_renames[old]), chosen)
        return names


def _edited_in_place(base: list[Json], side: list[Json]) -> bool:
    """Whether no member was added, removed or moved."""
    if len(base) != len(side):
        return False
    earlier = {compact(member) for member in base}
    return all(same(old, new) or compact(new) not in earlier for old, new in zip(base, side, strict=True))


def _members(base: list[Json], mine: list[Json], theirs: list[Json]) -> list[Json]:
    """Keeps what either side added, and drops what either removed."""
    was, my_members, their_members = ({compact(member): member for member in side} for side in (base, mine, theirs))
    members = my_members | their_members
    order = _order(list(was), list(my_members), list(their_members))
    return [members[key] for key in order if key not in was or (key in my_members and key in their_members)]


def _order(base: list[str], mine: list[str], theirs: list[str]) -> list[str]:
    """Both sides' keys, in the order of `theirs` unless `mine` has moved some. New keys keep their neighbours."""
    shared = set(base) & set(mine)
    is_moved = [key for key in mine if key in shared] != [key for key in base if key in shared]
    order, other = (list(mine), theirs) if is_moved else (list(theirs), mine)
    placed = set(order)
    for index, key in enumerate(other):
        if key not in placed:
            order.insert(order.index(other[index - 1]) + 1 if index else 0, key)
    return order


def _renames(base: JsonObject, side: JsonObject, other: JsonObject) -> dict[str, str]:
    """A parameter counts as renamed if a new name stands in its place, with the same schema."""
    return {
        old: new
        for old, new in zip(base, side, strict=False)
        if old not in side and new not in base and new not in other and same(base[old], side[new])
    }


def _mend_required(merged: JsonObject, mine: JsonObject, theirs: JsonObject) -> None:
    """Where only one side has a parameter and requires it, the merge requires it only if it keeps the parameter."""
    kept = object_or_empty(merged.get("properties"))
    for side, other in ((mine, theirs), (theirs, mine)):
        own, others = object_or_empty(side.get("properties")), object_or_empty(other.get("properties"))
        for name in list_or_empty(side.get("required")):
            if not isinstance(name, str) or name not in own or name in others:
                continue
            required = list_or_empty(merged.get("required"))
            if name in kept and name not in required:
                merged["required"] = [*required, name]
            elif name not in kept and name in required:
                merged["required"] = [each for each in required if each != name]
