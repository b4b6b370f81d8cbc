"""The checks of the providers' strict modes, as in limits.py."""

import re
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from editor.core.caching import memoized
from editor.core.clients import strict
from editor.core.clients.limits import Case, nodes_of
from editor.core.clients.sending import after_step
from editor.core.clients.strict_references import has_crowded_reference
from editor.core.clients.strict_types import untyped_nodes
from editor.core.hints.findings import Fix, Hint
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty
from editor.core.schema.parameters import INPUT, readable_place
from editor.core.schema.walk import DEFINITIONS, children, local_target
from editor.core.text.quoting import listed
from editor.core.tool import Tool

_UNSUPPORTED_IN_PATTERNS = re.compile(r"(?<!\\)(?:\\\\)*(?:\(\?<?[=!]|\\[1-9bBk])")

_OPEN = Message("each object needs `additionalProperties: false`, and it is missing at {places}.")
_FREE_FORM = Message(
    "`{place}` takes keys that are not listed beside it, and strict mode allows none. "
    "List them, or do without strict mode."
)
_OPTIONAL = Message("every parameter must be required, and {names} can be left out. Let it take null instead.")
_FORMATS = Message("the `format` of {places} is not one that it knows.")
_BOUNDS = Message("it takes no bounds on numbers, lengths or arrays, and they are set on {places}.")
_KEYWORD = Message("`{place}` uses {what}, which strict mode does not support.")
_REFERENCES = Message("a `$ref` must stand alone, and it has other keywords beside it at {places}.")
_UNTYPED = Message("every value needs a `type`, and it is missing at {places}.")
_UNIQUENESS_AND_NAMES = Message("it takes neither `uniqueItems` nor `propertyNames`, and one is set on {places}.")
_RECURSION = Message("the schema refers to itself.")
_MEASURES = {
    measure.id: measure
    for measure in (
        Message("properties"),
        Message("levels"),
        Message("enum values"),
        Message("characters in one enum"),
        Message("characters in names and values"),
        Message("optional parameters"),
        Message("parameters with a union type"),
    )
}
_SIZE = Message("the schema's count of {measure} is {count}, and the limit is {most}.")
_TOTAL = Message("up to this tool, the catalog has {count} {measure}, and the limit for a request is {most}.")
_REWRITE = Message("Rewrite it as the strict export does")


def _hint_with_rewrite(case: Case, places: list[str], message: Message, step: str) -> Iterator[Hint]:
    if places:
        schema = after_step(case.tool, step, case.client)
        fixes = () if same(schema, case.tool.schema) else (Fix(_REWRITE, (SetValue(INPUT, schema),)),)
        yield Hint(places[0], message, fixes=fixes)


def _places(pointers: list[str]) -> str:
    return listed(map(readable_place, pointers), 4)


def open_objects(case: Case) -> Iterator[Hint]:
    nodes = [
        (at, node)
        for at, node in nodes_of(case.tool)
        if strict.is_object(node) and node.get("additionalProperties") is not False
    ]
    closable = [at for at, node in nodes if strict.can_close(at.removeprefix(INPUT), node)]
    yield from _hint_with_rewrite(case, closable, _OPEN.format(places=_places(closable)), "close_objects")
    yield from (Hint(at, _FREE_FORM.format(place=readable_place(at))) for at, _ in nodes if at not in closable)


def optional_properties(case: Case) -> Iterator[Hint]:
    optional = [
        pointer.child(f"{at}/properties", name) for at, node in nodes_of(case.tool) for name in strict.optional_in(node)
    ]
    return _hint_with_rewrite(case, optional, _OPTIONAL.format(names=_places(optional)), "require_everything")


def other_formats(case: Case) -> Iterator[Hint]:
    places = [at for at, node in nodes_of(case.tool) if "format" in node and node["format"] not in case.client.formats]
    return _hint_with_rewrite(case, places, _FORMATS.format(places=_places(places)), "drop_other_formats")


def bounds(case: Case) -> Iterator[Hint]:
    places = [at for at, node in nodes_of(case.tool) if strict.bounds_in(node)]
    return _hint_with_rewrite(case, places, _BOUNDS.format(places=_places(places)), "move_bounds_to_text")


def crowded_references(case: Case) -> Iterator[Hint]:
    places = [at for at, node in nodes_of(case.tool) if has_crowded_reference(node)]
    return _hint_with_rewrite(case, places, _REFERENCES.format(places=_places(places)), "inline_references")


def untyped_values(case: Case) -> Iterator[Hint]:
    places = [at for at, _ in untyped_nodes(case.tool.schema, INPUT) if at != INPUT]
    return _hint_with_rewrite(case, places, _UNTYPED.format(places=_places(places)), "add_types")


def uniqueness_and_names(case: Case) -> Iterator[Hint]:
    places = [at for at, node in nodes_of(case.tool) if strict.uniqueness_and_names_in(node)]
    message = _UNIQUENESS_AND_NAMES.format(places=_places(places))
    return _hint_with_rewrite(case, places, message, "move_uniqueness_and_names_to_text")


def keywords(case: Case, keywords: list[str]) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        if used := [keyword for keyword in keywords if keyword in node]:
            message = _KEYWORD.format(place=readable_place(at), what=listed(used))
            if used == ["oneOf"]:
                yield from _hint_with_rewrite(case, [at], message, "loosen_one_of")
            else:
                yield Hint(at, message)


def plain_constructs(case: Case) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        values = [*node["enum"]] if isinstance(node.get("enum"), list) else [node.get("const")]
        found = {
            "`anyOf` + `type`": "anyOf" in node and not node.keys().isdisjoint(("type", "properties")),
            "`(?=`, `\\1`, `\\b`": _UNSUPPORTED_IN_PATTERNS.search(str(node.get("pattern", ""))),
            "`enum: [{…}]`": any(isinstance(value, dict | list) for value in values),
            "`$ref: http…`": "$ref" in node and local_target(node["$ref"]) is None,
        }
        for what, is_used in found.items():
            if is_used:
                yield Hint(at, _KEYWORD.format(place=readable_place(at), what=what))


def recursion(case: Case) -> Iterator[Hint]:
    try:
        _levels(case.tool)
    except CycleError:
        yield Hint(INPUT, _RECURSION)


def schema_size(case: Case, measure: str, most: int) -> Iterator[Hint]:
    if (count := _sizes(case.tool)[measure]) > most:
        yield Hint(INPUT, _SIZE.format(measure=_MEASURES[measure], count=count, most=most))


def long_enum(case: Case, values: int, most: int) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        listed_values = _values(node)
        if len(listed_values) > values and (count := sum(len(v) for v in listed_values if isinstance(v, str))) > most:
            yield Hint(f"{at}/enum", _SIZE.format(measure=_MEASURES["characters in one enum"], count=count, most=most))


def catalog_size(case: Case, measure: str, most: int) -> Iterator[Hint]:
    """Reported once, on the tool that takes the total past the limit."""
    key = (catalog_size, measure, most)
    if key not in case.toolset.memo:
        case.toolset.memo[key] = _first_past_limit(case.toolset.tools, measure, most)
    tool, total = case.toolset.memo[key]
    if tool is case.tool:
        yield Hint(INPUT, _TOTAL.format(measure=_MEASURES[measure], count=total, most=most))


def _first_past_limit(tools: Iterable[Tool], measure: str, most: int) -> tuple[Tool | None, int]:
    total = 0
    for tool in tools:
        total += _sizes(tool)[measure]
        if total > most:
            return tool, total
    return None, total


def _is_union(schema: Json) -> bool:
    node = object_or_empty(schema)
    return "anyOf" in node or "oneOf" in node or isinstance(node.get("type"), list)


def _values(node: JsonObject) -> list[Json]:
    return list_or_empty(node.get("enum"))


@memoized
def _sizes(tool: Tool) -> dict[str, int]:
    nodes = [node for _, node in nodes_of(tool)]
    properties = [pair for node in nodes for pair in object_or_empty(node.get("properties")).items()]
    defined = [name for node in nodes for keyword in DEFINITIONS for name in object_or_empty(node.get(keyword))]
    values = [value for node in nodes for value in _values(node)]
    names_and_values = [
        *(name for name, _ in properties),
        *defined,
        *values,
        *(node["const"] for node in nodes if "const" in node),
    ]
    unions = [schema for _, schema in properties if _is_union(schema)]
    try:
        levels = _levels(tool)
    except CycleError:
        levels = 1 + max((at.count("/properties/") for at, node in nodes_of(tool) if strict.is_object(node)), default=0)
    return {
        "properties": len(properties),
        "levels": levels,
        "enum values": len(values),
        "characters in names and values": sum(len(str(text)) for text in names_and_values),
        "optional parameters": sum(len(strict.optional_in(node)) for node in nodes),
        "parameters with a union type": len(unions),
    }


def _levels(tool: Tool) -> int:
    """How deep objects nest, following references. Raises CycleError for a recursive schema."""
    nodes = dict(nodes_of(tool))
    below: dict[str, list[str]] = {}
    for at, node in nodes.items():
        without_definitions = {key: value for key, value in node.items() if key not in DEFINITIONS}
        places = [place for place, _ in children(without_definitions, at)]
        target = local_target(node.get("$ref"))
        if target is not None:
            places.append(INPUT + target)
        below[at] = [place for place in places if place in nodes]
    levels: dict[str, int] = {}
    for at in TopologicalSorter(below).static_order():
        levels[at] = max((levels[place] for place in below[at]), default=0)
        if strict.is_object(nodes[at]):
            levels[at] += 1
    return levels[INPUT]
