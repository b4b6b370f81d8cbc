"""Follows a pointer into a tool's schema through the code that makes that schema."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.source.javascript import zod
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.tools import is_json_schema
from editor.core.source.javascript.values import Array, Expression, Object, Value, Zod

_DEFINITIONS = ("$defs", "definitions")
_MAPS = ("properties", "patternProperties", "dependentSchemas", *_DEFINITIONS)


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
        self.references = dict(_references(given, ""))
        """The target of each `$ref`, by the pointer of the schema that has it."""

    def path(self, at: str) -> tuple[list[Subschema], bool]:
        """The subschemas on the way to the pointer, and whether the last of them is the one that it names."""
        keys = pointer.split(at)
        path = [self.root]
        if len(keys) > 1 and keys[0] in _DEFINITIONS and not self._child(self.root, keys[0], keys[1]):
            # Zod 4 moves a schema there that the code has in its place of use.
            target = pointer.child(f"/{keys[0]}", keys[1])
            user = self._user_of(target)
            if user is None:
                return path, False
            path, is_found = self.path(user)
            if not is_found:
                return path, False
            given = object_or_empty(pointer.resolve(self.root.given, target))
            path[-1], keys = path[-1]._replace(given=given, expression=None), keys[2:]
        while keys:
            has_key = len(keys) > 1 and (keys[0] in _MAPS or isinstance(path[-1].given.get(keys[0]), list))
            child = self._child(path[-1], keys[0], keys[1] if has_key else "")
            if child is None:
                return path, False
            path.append(child)
            keys = keys[2 if has_key else 1 :]
        return path, True

    def _user_of(self, target: str) -> str | None:
        """The pointer of a schema that refers to the target, by the shortest way from the root."""
        reached = [""]
        for area in reached:
            for user, used in self.references.items():
                inside = pointer.is_within(user, area) and (
                    area or user.split("/")[1:2] not in (["$defs"], ["definitions"])
                )
                if inside and used == target:
                    return user
                if inside and used not in reached:
                    reached.append(used)
        return None

    def _child(self, parent: Subschema, keyword: str, key: str) -> Subschema | None:
        given = pointer.resolve(parent.given, pointer.child(f"/{keyword}", key) if key else f"/{keyword}")
        if not isinstance(given, dict):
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


def _references(value: Json, at: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        target = value.get("$ref")
        if isinstance(target, str) and target.startswith("#"):
            yield at, unquote(target[1:])
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        if isinstance(child, dict | list):
            yield from _references(child, pointer.child(at, key))
