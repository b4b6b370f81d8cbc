"""One level of an OpenAPI schema in JSON Schema 2020-12's words, without what a model has no use for."""

from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty
from editor.core.parsing.openapi import notices
from editor.core.schema.validity import pattern_fault, violations

# Keywords that hold one schema, a list of schemas, and schemas by name.
ONE = ("items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else")
LISTED = ("anyOf", "oneOf", "prefixItems")
NAMED = ("properties", "patternProperties", "dependentSchemas")
HOLDERS = dict.fromkeys(ONE, (dict, bool)) | dict.fromkeys(LISTED, (list,)) | dict.fromkeys(NAMED, (dict,))
# Keywords that say something of a value without limiting it.
REMARKS = ("title", "description", "default", "deprecated", "readOnly", "writeOnly")
LIMITS = (
    *("type", "nullable", "format", "enum", "const", "pattern", "required", "dependentRequired", "multipleOf"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "uniqueItems"),
    *("minItems", "maxItems", "minContains", "maxContains", "minProperties", "maxProperties"),
    *("contentMediaType", "contentEncoding"),
)
_KEPT = frozenset({*HOLDERS, *REMARKS, *LIMITS})


def own_keywords(node: JsonObject, said: notices.Notices) -> JsonObject:
    """The schemas inside are left as they were written. `$ref` and `allOf` are the caller's to follow."""
    schema = {key: value for key, value in node.items() if key in _KEPT}
    if node.get("x-nullable") is True:
        schema["nullable"] = True
    _modernise(schema)
    values = {key: value for key, value in schema.items() if key not in HOLDERS}
    invalid = [key for key in values if violations({key: values[key]})] if violations(values) else []
    invalid += [key for key in schema if key in HOLDERS and not _holds_schemas(key, schema[key])]
    if isinstance(schema.get("pattern"), str) and pattern_fault(schema["pattern"]):
        invalid.append("pattern")
    for key in invalid:
        said.add(notices.INVALID_KEYWORDS, f"{key}: {inline(schema.pop(key))}")
    return schema


def _holds_schemas(key: str, value: Json) -> bool:
    return isinstance(value, HOLDERS[key]) and value != []


def _modernise(schema: JsonObject) -> None:
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(schema.get(flag), bool) and schema.pop(flag) and bound in schema:
            schema[flag] = schema.pop(bound)
    if schema.get("type") == "file":
        schema |= {"type": "string", "format": "binary"}
    if isinstance(schema.get("type"), list):
        # In YAML, the unquoted null of `[string, null]` is no name.
        schema["type"] = ["null" if name is None else name for name in schema["type"]]
    if list_or_empty(schema.get("items")):
        schema["prefixItems"] = schema.pop("items")
    if isinstance(schema.get("required"), bool):
        del schema["required"]  # The object around it reads this.
    elif isinstance(schema.get("required"), list):
        schema["required"] = list(dict.fromkeys(map(str, schema["required"])))
    # An API's alternatives often overlap and are told apart by a discriminator, so `oneOf` would refuse good calls.
    if "oneOf" in schema and "anyOf" not in schema:
        schema["anyOf"] = schema.pop("oneOf")


def with_type(schema: JsonObject) -> JsonObject:
    """States the type that OpenAPI authors leave implied, and writes `nullable` into it."""
    schema = dict(schema)
    if "type" not in schema and "properties" in schema:
        schema = {"type": "object", **schema}
    elif "type" not in schema and "items" in schema:
        schema = {"type": "array", **schema}
    if schema.pop("nullable", False) is not True:
        return schema
    if "type" in schema and "null" not in types_of(schema):
        schema["type"] = [*types_of(schema), "null"]
    if "enum" in schema and None not in schema["enum"]:
        schema["enum"] = [*schema["enum"], None]
    if "anyOf" in schema:
        schema["anyOf"] = [*schema["anyOf"], {"type": "null"}]
    return schema


def types_of(schema: JsonObject) -> list[str]:
    declared = schema.get("type", [])
    return [declared] if isinstance(declared, str) else list(declared)
