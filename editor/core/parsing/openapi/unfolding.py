"""Writes a schema out so that it needs nothing from the document, within a limit on its size.

Levels are written from the top down, so the deepest are the ones that a limit cuts. A named schema is written once:
in place if it is used once, and under `$defs` if it is used again or holds itself.
"""

import re
from collections import deque
from typing import NamedTuple

from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json, JsonObject, copied
from editor.core.parsing.openapi.keywords import HOLDERS, LISTED, NAMED
from editor.core.parsing.openapi.levels import Levels
from editor.core.parsing.openapi.names import unused_name
from editor.core.schema.walk import subschemas
from editor.core.text.stems import name_words

_MAX_DEPTH = 20
# A named schema with none inside it is repeated up to this size, since that reads better than a reference.
_MAX_REPEATED_CHARACTERS = 400
# About what a schema takes once it is cut down to its type, with its key.
_CUT_CHARACTERS = 40


class _Slot(NamedTuple):
    """A schema of the document, and the dict that it is to be written into."""

    node: Json
    into: JsonObject
    depth: int
    key: str = ""


class _Definition(NamedTuple):
    name: str
    schema: JsonObject
    uses: list[JsonObject]


class Unfolding:
    """Makes one schema. `hidden` is the flag of the properties to leave out: readOnly or writeOnly."""

    def __init__(self, levels: Levels, hidden: str, most_characters: int) -> None:
        self.levels, self.hidden, self.characters_left = levels, hidden, most_characters
        self.is_cut = False
        self._waiting: deque[_Slot] = deque()
        self._definitions: dict[int, _Definition] = {}

    def unfold(self, root: JsonObject) -> JsonObject:
        """`root` is a top level that has been worked out already."""
        schema: JsonObject = {}
        self._write(root, schema, 0)
        while self._waiting:
            self._fill(self._waiting.popleft())
        if definitions := self._settle_definitions():
            schema["$defs"] = definitions
        if self.is_cut:
            # A condition that has lost a part would hold for more values, and so refuse good ones.
            for _, node in subschemas(schema):
                for key in ("not", "if", "then", "else", "oneOf"):
                    node.pop(key, None)
        return schema

    def _fill(self, slot: _Slot) -> None:
        level = self.levels.top(slot.node)
        is_leaf = HOLDERS.keys().isdisjoint(level)
        origin, name = self.levels.origin(slot.node)
        if id(origin) in self._definitions:
            self._refer(slot, level, origin)
        elif not self._has_room(slot, level, is_leaf):
            self.is_cut = True
            kept = ("type", "description") if slot.depth == 1 else ("type",)
            slot.into.update({key: copied(level[key]) for key in kept if key in level})
        elif name and not (is_leaf and len(compact(level)) <= _MAX_REPEATED_CHARACTERS):
            self._definitions[id(origin)] = definition = _Definition(name, {}, [])
            self._write(self.levels.top_without(origin, self.hidden), definition.schema, slot.depth, (name,))
            self._refer(slot, level, origin)
        else:
            self._write(self.levels.top_without(slot.node, self.hidden), slot.into, slot.depth, (slot.key, name))

    def _has_room(self, slot: _Slot, level: JsonObject, is_leaf: bool) -> bool:
        """A plain parameter is always written whole."""
        if is_leaf:
            return slot.depth == 1 or self.characters_left > 0 or level.keys() <= {"type"}
        return slot.depth < _MAX_DEPTH and self.characters_left > 0

    def _refer(self, slot: _Slot, level: JsonObject, origin: Json) -> None:
        """The use keeps what it says beyond the definition, such as a description of its own."""
        defined = self.levels.top(origin)
        for key in ("description", "default", "deprecated"):
            if key in level and level[key] != defined.get(key):
                slot.into[key] = copied(level[key])
        self.characters_left -= len(compact(slot.into))
        self._definitions[id(origin)].uses.append(slot.into)

    def _write(self, level: JsonObject, into: JsonObject, depth: int, names: tuple[str, ...] = ()) -> None:
        for key, value in level.items():
            if key in NAMED:
                into[key] = {each: self._later(member, depth, each) for each, member in value.items()}
            elif key in LISTED:
                into[key] = [self._later(member, depth) for member in value]
            elif key in HOLDERS and not isinstance(value, bool):
                into[key] = self._later(value, depth)
            elif not _says_nothing(key, level, names):
                into[key] = copied(value)
                self.characters_left -= len(key) + len(str(value))

    def _later(self, node: Json, depth: int, key: str = "") -> JsonObject:
        slot = _Slot(node, {}, depth + 1, key)
        self._waiting.append(slot)
        self.characters_left -= _CUT_CHARACTERS
        return slot.into

    def _settle_definitions(self) -> JsonObject:
        shared: JsonObject = {}
        for definition in self._definitions.values():
            if len(definition.uses) == 1:
                (use,) = definition.uses
                whole = definition.schema | use
                use.clear()
                use.update(whole)
                continue
            name = unused_name(re.sub(r"[^\w.-]+", "_", definition.name, flags=re.ASCII), shared)
            shared[name] = definition.schema
            for use in definition.uses:
                use["$ref"] = f"#/$defs/{name}"
        return shared


def _says_nothing(key: str, level: JsonObject, names: tuple[str, ...]) -> bool:
    """`names` are what the schema is called, as a property and as a definition."""
    value = level[key]
    if key == "title":
        return "description" in level or name_words(value) in map(name_words, names)
    return (key == "description" and not value.strip()) or (key in ("deprecated", "uniqueItems") and not value)
