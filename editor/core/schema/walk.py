"""Moving through a JSON Schema: its subschemas and its local references."""

from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject

COMBINATORS = ("anyOf", "oneOf", "allOf")
# For each type, the keywords of its lower and upper bound.
BOUNDS = {
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
}
DEFINITIONS = ("$defs", "definitions")
DEPENDENCIES = ("dependentRequired", "dependentSchemas", "dependencies")
# Keywords whose value maps names to schemas.
NAMED_SUBSCHEMAS = frozenset({"properties", "patternProperties", "dependentSchemas", "dependencies", *DEFINITIONS})
_SUBSCHEMAS = NAMED_SUBSCHEMAS | {
    *COMBINATORS,
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "contentSchema"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames", "not", "if", "then", "else"),
}


def subschemas(schema: Json, at: str = "") -> list[tuple[str, JsonObject]]:
    """The schema and every schema written inside it, parents first. References are not followed."""
    found: list[tuple[str, JsonObject]] = []

    def visit(node: Json, place: str) -> None:
        if isinstance(node, dict):
            found.append((place, node))
            if not _SUBSCHEMAS.isdisjoint(node):
                for below, member in children(node, place):
                    visit(member, below)

    visit(schema, at)
    return found


def children(node: JsonObject, at: str) -> Iterator[tuple[str, Json]]:
    """The subschemas directly inside a schema, with their pointers."""
    for keyword, value in node.items():
        if keyword not in _SUBSCHEMAS:
            continue
        place = f"{at}/{keyword}"
        if isinstance(value, list):
            yield from ((f"{place}/{index}", member) for index, member in enumerate(value))
        elif keyword not in NAMED_SUBSCHEMAS:
            yield place, value
        elif isinstance(value, dict):
            yield from ((pointer.child(place, name), member) for name, member in value.items())


def local_target(reference: Json) -> str | None:
    """The pointer that a reference such as `#/$defs/Address` names within its own schema."""
    if isinstance(reference, str) and (reference == "#" or reference.startswith("#/")):
        return unquote(reference[1:])
    return None


def pointers_in_use(schema: JsonObject, kept: Iterable[str] = ()) -> set[str]:
    """The `kept` pointers, and all that they or the schema refer to. A part of a definition counts as the whole."""
    used = set(kept)
    waiting = [{key: value for key, value in schema.items() if key not in DEFINITIONS}]
    waiting += [pointer.resolve(schema, at) for at in used]
    while waiting:
        for _, node in subschemas(waiting.pop()):
            target = "/".join((local_target(node.get("$ref")) or "").split("/")[:3])
            if target and target not in used:
                used.add(target)
                waiting.append(pointer.resolve(schema, target, None))
    return used
