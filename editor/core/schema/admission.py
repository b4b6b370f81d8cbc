"""Which of a parameter's own keywords a value breaks. Anything that cannot be told at a glance counts as passing."""

import math

from editor.core.jsondoc.values import Json, JsonObject, is_among, is_number, list_or_empty, type_name
from editor.core.schema.parameters import Parameter

JSON_TYPES = frozenset({"string", "integer", "number", "boolean", "array", "object", "null"})
# For each kind of value, the keywords of its lower bounds and of its upper bounds.
LIMITS = {
    "number": (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")),
    "string": (("minLength",), ("maxLength",)),
    "array": (("minItems",), ("maxItems",)),
    "object": (("minProperties",), ("maxProperties",)),
}


def kind_of(declared: str) -> str:
    """A type as keywords see it: those for numbers hold for integers too."""
    return "number" if declared == "integer" else declared


def is_of_type(value: Json, declared: str) -> bool:
    """An integer is a number too."""
    return declared in (type_name(value), kind_of(type_name(value)))


def broken_keyword(value: Json, parameter: Parameter) -> str | None:
    """The first keyword that refuses the value. Null always passes, since generators write it for "absent"."""
    keywords = parameter.keywords
    if value is None:
        return None
    if not _has_type(value, parameter.types):
        return "type"
    if isinstance(keywords.get("enum"), list) and not is_among(value, keywords["enum"]):
        return "enum"
    if "const" in keywords and not is_among(value, [keywords["const"]]):
        return "const"
    return broken_bound(value, keywords) or _broken_inside(value, parameter)


def broken_type_or_bound(value: Json, parameter: Parameter) -> str | None:
    """Like `broken_keyword`, for a value that the parameter itself lists."""
    if value is None:
        return None
    return broken_bound(value, parameter.keywords) if _has_type(value, parameter.types) else "type"


def broken_bound(value: Json, keywords: JsonObject) -> str | None:
    kind = kind_of(type_name(value))
    if kind not in LIMITS:
        return None
    size = value if kind == "number" else len(value)
    lower, upper = LIMITS[kind]
    for keyword in (*lower, *upper):
        limit = keywords.get(keyword, "")
        if not is_number(limit):
            continue
        is_beyond = size < limit if keyword in lower else size > limit
        if is_beyond or (size == limit and keyword.startswith("exclusive")):
            return keyword
    return None


def crossed_bounds(keywords: JsonObject, declared: str) -> tuple[str, str] | None:
    """A lower and an upper bound that leave no value of this type between them."""
    lower, upper = LIMITS.get(kind_of(declared), ((), ()))
    for low in lower:
        for high in upper:
            if not (is_number(keywords.get(low)) and is_number(keywords.get(high))):
                continue
            least, most = keywords[low], keywords[high]
            skips_least, skips_most = low.startswith("exclusive"), high.startswith("exclusive")
            if least > most or (least == most and (skips_least or skips_most)):
                return low, high
            if declared == "integer" and -math.inf < least <= most < math.inf:
                first = math.floor(least) + 1 if skips_least else math.ceil(least)
                if first > most or (first == most and skips_most):
                    return low, high
    return None


def _has_type(value: Json, types: tuple[str, ...]) -> bool:
    if not types or not JSON_TYPES.issuperset(types):
        return True
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return any(is_of_type(value, declared) for declared in types)


def _broken_inside(value: Json, parameter: Parameter) -> str | None:
    """Checks an array's members against its item, and a value against each of the alternatives."""
    item = parameter.item
    has_one_item_schema = item is not None and "prefixItems" not in parameter.keywords
    if item and has_one_item_schema and any(broken_keyword(member, item) for member in list_or_empty(value)):
        return "items"
    options = {child.pointer: child for child in parameter.children if child.kind == "option"}
    for keyword in ("anyOf", "oneOf") if options else ():
        at = parameter.pointer_of(keyword)
        branches = [
            options.get(f"{at}/{index}") for index in range(len(list_or_empty(parameter.keywords.get(keyword))))
        ]
        if branches and all(branch and broken_keyword(value, branch) for branch in branches):
            return keyword
    return None
