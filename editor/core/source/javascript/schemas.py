"""Follows a pointer into a tool's schema through the code that makes that schema."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.schema.walk import DEFINITIONS
from editor.core.source.javascript import zod
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.tools import is_json_schema
from editor.core.source.javascript.values import Array, Expression, Object, Value, Zod

_MAPS = ("properties", "patternProperties", "dependentSchemas", *DEFINITIONS)


class Subschema(NamedTuple):
    value: Value
    expression: Expression | None
    """None for a part of a zod chain, which has no expression to itself."""
    given: JsonObject
    """What the server gives for it."""
    is_standard: bool = True
    """False inside a notation of the server's own, in which a new key may mean nothing."""


class Schema:
    def __init__(self, code: Evaluator, expression: Expression, given: Json) -> None:
        self.code = code
        self.root = Subschema(code.value(expression), expression, object_or_empty(given))
        self._expression = expression
        self._found: dict[str, Subschema | None] = {"": self.root}
        self._references = dict(_references(given, ""))
        """The target of each `$ref`, by the pointer of the schema that has it."""

    def find(self, at: str) -> Subschema | None:
        if at not in self._found:
            # A definition that is used only inside itself is not found.
            self._found[at] = None
            self._found[at] = self._follow(at)
        return self._found[at]

    def nearest(self, at: str) -> Expression:
        """The expression of the subschema at the pointer, or else of the closest one around it."""
        while at:
            if (found := self.find(at)) and found.expression:
                return found.expression
            at, _ = pointer.parent_and_key(at)
        return self._expression

    def is_reused(self, at: str) -> bool:
        return at in self._references or at in self._references.values()

    def _follow(self, at: str) -> Subschema | None:
        above, keyword, key = _last_step(at)
        parent = self.find(above)
        found = self._child(parent, keyword, key) if parent else None
        return self._definition(at) if found is None and keyword in DEFINITIONS else found

    def _definition(self, at: str) -> Subschema | None:
        """Zod 4 moves a schema to `$defs` that the code has where it is used."""
        for user, target in self._references.items():
            if target == at and not pointer.is_within(user, at) and (found := self.find(user)):
                return found._replace(given=object_or_empty(pointer.resolve(self.root.given, at)), expression=None)
        return None

    def _child(self, parent: Subschema, keyword: str, key: str) -> Subschema | None:
        holder = pointer.child("", keyword)
        given = pointer.resolve(parent.given, pointer.child(holder, key) if key else holder)
        if not isinstance(given, dict) or (keyword in _MAPS and not key):
            return None
        value, is_standard = parent.value, parent.is_standard
        if isinstance(value, Object) and keyword not in value.members and value.converted:
            value = value.converted
        found: Expression | Zod | None = None
        if isinstance(value, Zod):
            found = zod.child(self.code, value, keyword, key, parent.given)
        elif isinstance(value, Object) and parent is self.root and not is_json_schema(self.code, value):
            found, is_standard = value.members.get(key) if keyword == "properties" else None, False
        elif isinstance(value, Object):
            found = self._within(value.members.get(keyword), key)
        if found is None:
            return None
        if isinstance(found, Zod):
            return Subschema(found, None, given)
        return Subschema(self.code.value(found), found, given, is_standard)

    def _within(self, member: Expression | None, key: str) -> Expression | None:
        if not key:
            return member
        value = self.code.value(member)
        if isinstance(value, Array) and value.is_complete and key.isdecimal() and int(key) < len(value.items):
            return value.items[int(key)]
        return value.members.get(key) if isinstance(value, Object) else None


def _last_step(at: str) -> tuple[str, str, str]:
    """The pointer of the schema above, the keyword, and the name or index under it if the keyword holds several."""
    keys = pointer.split(at)
    index = 0
    while True:
        has_key = index + 1 < len(keys) and (keys[index] in _MAPS or keys[index + 1].isdecimal())
        if index + 1 + has_key == len(keys):
            return "/".join(at.split("/")[: index + 1]), keys[index], keys[index + 1] if has_key else ""
        index += 1 + has_key


def _references(value: Json, at: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        target = value.get("$ref")
        if isinstance(target, str) and target.startswith("#"):
            yield at, unquote(target[1:])
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        if isinstance(child, dict | list):
            yield from _references(child, pointer.child(at, key))
