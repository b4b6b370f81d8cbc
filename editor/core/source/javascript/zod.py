"""Zod schemas, versions 3 and 4: which calls make one, and which part of it a JSON Schema keyword stands for."""

import re
from typing import TYPE_CHECKING

from editor.core.jsondoc.values import JsonObject
from editor.core.source.javascript.syntax import callee
from editor.core.source.javascript.values import Array, Expression, Function, Object, Package, Value, Zod

if TYPE_CHECKING:
    from editor.core.source.javascript.evaluator import Evaluator

_OBJECTS = {"object", "strictObject", "looseObject"}
_WRAPPERS = {"optional", "nullable", "nullish", "readonly"}
_TYPES = _OBJECTS | {
    *("string", "number", "int", "boolean", "bigint", "date", "any", "unknown", "null", "literal", "enum"),
    *("nativeEnum", "array", "tuple", "record", "union", "discriminatedUnion", "intersection", "lazy", "preprocess"),
}
# Only a schema has these methods, so they identify one whose origin could not be followed.
_TELLING_METHODS = {"describe", "optional", "nullable", "nullish", "default", "meta", "extend"}
_NOT_SCHEMAS = {"parse", "safeParse", "parseAsync", "safeParseAsync", "isOptional"}
# A bundler's name for one of zod's functions: `string2`, `stringType`, `_enum`, `object$1`.
_BUNDLED = re.compile(r"_?([A-Za-z]+?)(?:Type)?\$?\d*")
UNKNOWN = "?"


def method_call(owner: Zod, name: str, call: Expression, given: tuple[Expression, ...]) -> Value:
    if name in _NOT_SCHEMAS:
        return None
    return owner if name == "toJSONSchema" else Zod(name, call, given, owner)


def library_call(code: "Evaluator", source: Value, name: str, call: Expression, given: tuple[Expression, ...]) -> Value:
    """`source` is a method's owner, or else the function. In a bundle it is zod's code, so the name must decide."""
    is_method = callee(call.node).kind() == "member_expression"
    is_zod = isinstance(source, Package) and "zod" in source.name and "mini" not in source.name
    if not is_method and (bundled := _BUNDLED.fullmatch(name)):
        name = bundled.group(1)
    if name in _WRAPPERS and given and isinstance(inner := code.value(given[0]), Zod):
        return Zod(name, call, (), inner)
    if is_zod or (name in _TYPES and not isinstance(source, Package)):
        return Zod(name, call, given)
    if is_method and name in _TELLING_METHODS and not isinstance(source, Package):
        return Zod(name, call, given, Zod(UNKNOWN, call))
    if is_method and name == "describe":
        return Zod(name, call, given, Zod(UNKNOWN, call))
    return None


def member(code: "Evaluator", schema: Zod, key: str) -> Value:
    """`properties` is read from the JSON Schema that it was converted to."""
    if key in ("shape", "properties"):
        return Object(shape(code, schema))
    if key == "description":
        described = next((link for link in schema.chain if link.method == "describe" and link.arguments), None)
        return code.value(described.arguments[0]) if described else None
    return None


def links(code: "Evaluator", schema: Zod) -> list[Zod]:
    """The chain of calls from the last to the first, continued into the schema that `lazy` or `preprocess` wraps."""
    found: list[Zod] = []
    current: Value = schema
    while isinstance(current, Zod) and not any(link is current for link in found):
        found.append(current)
        if current.inner:
            current = current.inner
        elif current.method == "preprocess" and len(current.arguments) > 1:
            current = code.value(current.arguments[1])
        elif current.method == "lazy" and current.arguments:
            function = code.value(current.arguments[0])
            current = code.call(function, ()) if isinstance(function, Function) else None
        else:
            break
    return found


def shape(code: "Evaluator", schema: Zod) -> dict[str, Expression]:
    """The properties by name. Those that `.pick()` or `.omit()` drop are not in the tool, so nobody asks for them."""
    members: dict[str, Expression] = {}
    for link in reversed(links(code, schema)):
        first = code.value(link.arguments[0]) if link.arguments else None
        if link.method in (*_OBJECTS, "extend", "safeExtend", "augment", "merge"):
            members |= (
                shape(code, first) if isinstance(first, Zod) else first.members if isinstance(first, Object) else {}
            )
        elif link.method in ("pick", "omit") and isinstance(first, Object):
            keeps_listed = link.method == "pick"
            members = {key: each for key, each in members.items() if (key in first.members) == keeps_listed}
    return members


def child(code: "Evaluator", schema: Zod, keyword: str, key: str, given: JsonObject) -> Expression | Zod | None:
    """The schema under a keyword, and under `key` if the keyword holds several. `given` is what the server gives."""
    if keyword == "properties":
        return shape(code, schema).get(key)
    for link in links(code, schema):
        if keyword in ("anyOf", "oneOf", "allOf") and key:
            options = _alternatives(code, link, given[keyword])
        else:
            options = _contents(code, link, keyword, key)
        if options is not None:
            index = int(key or 0)
            return options[index] if index < len(options) else None
    return None


def _alternatives(code: "Evaluator", link: Zod, given: list[object]) -> list[Expression | Zod | None] | None:
    # Zod 3 writes "may be left out" as an alternative, except directly under a property.
    if link.method in ("optional", "nullish") and given[0] == {"not": {}}:
        return [None, Zod("nullable", link.call, (), link.inner) if link.method == "nullish" else link.inner]
    if link.method in ("nullable", "nullish"):
        return [link.inner]
    if link.method in ("or", "and", "pipe") and link.arguments:
        return [link.inner, link.arguments[0]]
    if link.method == "intersection":
        return list(link.arguments)
    if link.method in ("union", "discriminatedUnion"):
        lists = [value for each in link.arguments if isinstance(value := code.value(each), Array)]
        return list(lists[0].items) if lists and len(lists[0].items) == len(given) else []
    return None


def _contents(code: "Evaluator", link: Zod, keyword: str, key: str) -> list[Expression | Zod | None] | None:
    if keyword == "items" and link.method == "array":
        return [link.inner] if link.inner else list(link.arguments[:1])
    if keyword in ("items", "prefixItems") and key and link.method == "tuple" and link.arguments:
        items = code.value(link.arguments[0])
        return list(items.items) if isinstance(items, Array) and items.is_complete else []
    if keyword == "additionalProperties" and link.method in ("record", "catchall"):
        schemas = [each for each in link.arguments if isinstance(code.value(each), Zod)]
        return list(schemas[-1:])
    if keyword == "propertyNames" and link.method == "record":
        return list(link.arguments[:1])
    return None
