"""Changing a parameter's type: what converts is converted, and what the new type has no use for is dropped."""

from editor.core.errors import InputError
from editor.core.jsondoc.codec import inline, parse_json
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.admission import is_of_type

TYPES = ("string", "integer", "number", "boolean", "array", "object")
# What stands between the types of a union in the type field.
OR = " | "
_NUMBER_KEYWORDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "format")
_KEYWORDS = {
    "string": ("minLength", "maxLength", "pattern", "format", "contentEncoding", "contentMediaType"),
    "integer": _NUMBER_KEYWORDS,
    "number": _NUMBER_KEYWORDS,
    "array": (
        *("items", "prefixItems", "additionalItems", "unevaluatedItems", "minItems", "maxItems", "uniqueItems"),
        *("contains", "minContains", "maxContains"),
    ),
    "object": (
        *("properties", "required", "additionalProperties", "patternProperties", "unevaluatedProperties"),
        *("propertyNames", "minProperties", "maxProperties", "dependentRequired", "dependentSchemas", "dependencies"),
    ),
}


def applies(keyword: str, types: list[str]) -> bool:
    """Whether a keyword means anything for a value of one of these types. No types stands for any."""
    owners = [name for name, keywords in _KEYWORDS.items() if keyword in keywords]
    return not owners or not types or any(name in owners for name in types)


def convert(schema: JsonObject, old_types: list[str], new_types: list[str]) -> list[str]:
    """Makes a schema's other keywords suit its new types, in place. Returns what it dropped."""
    if not new_types:
        return []
    dropped = []
    for keyword, value in list(schema.items()):
        # Strings and numbers both have formats, but not the same ones.
        is_other_format = keyword == "format" and ("string" in old_types) != ("string" in new_types)
        if not applies(keyword, new_types) or (is_other_format and old_types):
            del schema[keyword]
            if (keyword, value) != ("items", {"type": "string"}):  # The form itself gives this to a new array.
                dropped.append(keyword if isinstance(value, dict | list) else f"{keyword} {inline(value)}")
        elif keyword in ("default", "const"):
            dropped += _convert_values(schema, keyword, [value], new_types)
            if keyword in schema:
                schema[keyword] = schema[keyword][0]
        elif keyword in ("enum", "examples") and isinstance(value, list):
            dropped += _convert_values(schema, keyword, value, new_types)
    return dropped


def _convert_values(schema: JsonObject, keyword: str, values: list[Json], types: list[str]) -> list[str]:
    """Sets the keyword to the list of the values that convert, or removes it. Returns what it dropped."""
    kept, lost = {}, []
    for value in values:
        fitting = [each for each in _readings(value) if _fits(each, types)]
        if fitting:
            kept[inline(fitting[0])] = fitting[0]
        else:
            lost.append(inline(value))
    schema[keyword] = list(kept.values())
    # An enum that is left with null alone would refuse every value of the new type.
    if lost and all(value is None for value in kept.values()):
        del schema[keyword]
    return [f"{keyword} {', '.join(lost)}"] if lost else []


def _readings(value: Json) -> list[Json]:
    """The value, and then what it could mean in other types."""
    if isinstance(value, str):
        try:
            parsed = parse_json(value)
        except InputError:
            return [value]
        return [value] if parsed is None or isinstance(parsed, str) else [value, *_readings(parsed)]
    if isinstance(value, float) and value.is_integer():
        return [value, int(value), inline(value)]
    if isinstance(value, int | float):
        return [value, inline(value)]
    return [value]


def _fits(value: Json, types: list[str]) -> bool:
    """Null always fits: "May be null" decides about it."""
    return value is None or any(is_of_type(value, name) for name in types)
