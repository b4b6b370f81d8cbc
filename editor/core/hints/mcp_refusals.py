"""What MCP would refuse in a tool, in any version from 2025-06-18 on.

An output schema that describes something other than an object is not refused: see formats/output_schemas.py.
"""

from collections.abc import Iterator
from itertools import islice

from editor.core.caching import memoized
from editor.core.hints.findings import REMOVE, WRITE, Fix, Hint
from editor.core.hints.nesting_faults import keywords_among_properties, root_nesting_hint
from editor.core.hints.schema_repairs import repair_for
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import Edit, Remove, SetValue
from editor.core.jsondoc.values import TYPE_NAMES, Json, JsonObject, list_or_empty
from editor.core.schema.parameters import parameters_of, readable_place
from editor.core.schema.slips import is_meant_as_object
from editor.core.schema.validity import violations
from editor.core.text.quoting import listed, shortened
from editor.core.tool import ERRORS, SCHEMA_FIELDS, Tool

BEHAVIOUR_HINTS = ("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint")
OPTIONAL_FIELDS: dict[str, type] = {
    "title": str,
    "description": str,
    "outputSchema": dict,
    "annotations": dict,
    "icons": list,
    "execution": dict,
    "_meta": dict,
}
ANNOTATION_FIELDS: dict[str, type] = {"title": str} | dict.fromkeys(BEHAVIOUR_HINTS, bool)
_MAX_NESTING_FAULTS = 20

_NO_SCHEMA = Message(
    "The tool has no input schema, so clients will refuse the whole list. A tool without arguments needs an empty one."
)
_NO_SCHEMA_BUT_KEYS = Message(
    "The tool has no input schema, so clients will refuse the whole list. If its parameters are in {keys}, "
    "write them as a JSON Schema under `inputSchema`."
)
_ROOT_TYPE = Message(
    'The root of `{field}` needs `"type": "object"`. Without it, clients refuse the whole list of tools.'
)
_WRONG_VALUE = Message("`{place}` is `{value}`, and clients will refuse the tool. MCP expects: {expected}.")
_BREAKS_DIALECT = Message(
    "`{place}` is not valid JSON Schema, so clients will refuse the tool or the request: {expected}."
)
_ADD_SCHEMA = Message("Add an empty schema")


@memoized
def mcp_refusals(tool: Tool) -> list[Hint]:
    """One hint for each faulty place. An optional field that is null counts as absent, since export leaves it out."""
    hints = list(_type_faults(tool.raw, OPTIONAL_FIELDS, ""))
    hints += _type_faults(tool.annotations, ANNOTATION_FIELDS, "/annotations")
    hints += _extension_faults(tool.raw)
    if tool.raw.get("inputSchema") is None:
        hints.append(_no_schema_hint(tool))
    hints += _type_faults(tool.raw, {"inputSchema": dict}, "")
    for field in SCHEMA_FIELDS:
        if isinstance(schema := tool.raw.get(field), dict):
            hints += _schema_faults(tool, field, schema)
    first_at_place: dict[str, Hint] = {}
    for hint in hints:
        first_at_place.setdefault(hint.pointer, hint)
    return list(first_at_place.values())


def unread_keys(raw: JsonObject) -> list[str]:
    """A tool's keys that MCP does not have."""
    return [key for key in raw if key not in ("name", "inputSchema", ERRORS, *OPTIONAL_FIELDS)]


def _no_schema_hint(tool: Tool) -> Hint:
    # Never safe: only the author knows whether the tool takes nothing, or its parameters are written elsewhere.
    fix = Fix(_ADD_SCHEMA, (SetValue("/inputSchema", {"type": "object", "properties": {}}),))
    keys = unread_keys(tool.raw)
    message = _NO_SCHEMA_BUT_KEYS.format(keys=listed(map(shortened, keys))) if keys else _NO_SCHEMA
    return Hint("/inputSchema", message, fixes=(fix,))


def _schema_faults(tool: Tool, field: str, schema: JsonObject) -> list[Hint]:
    """The schema's faults. Where its nesting is wrong, that is reported in place of all that follows from it."""
    at = f"/{field}"
    if schema.get("type") != "object" and (misplaced := root_nesting_hint(at, schema)):
        return [misplaced]
    faults = list(_keyword_faults(tool, field, schema))
    if not faults:
        return []
    causes = list(islice(keywords_among_properties(at, schema), _MAX_NESTING_FAULTS))
    return causes + [
        fault for fault in faults if not any(pointer.is_within(fault.pointer, cause.pointer) for cause in causes)
    ]


def _is_meant_as_object(field: str, schema: JsonObject) -> bool:
    # Arguments are always an object, but a result that is described in another way may be something else.
    may_be_object = field == "inputSchema" or "type" in schema or "properties" in schema or not schema
    return may_be_object and is_meant_as_object(schema)


def _root_type_hint(field: str, schema: JsonObject) -> Hint:
    at = f"/{field}"
    fixes: tuple[Fix, ...] = ()
    if _is_meant_as_object(field, schema):
        # The fix is unsafe where the parameters are unknown: the tool would then seem to take none.
        is_safe = field != "inputSchema" or bool(parameters_of(schema)) or schema.get("properties") == {}
        edit = SetValue(f"{at}/type", "object", after="")
        fixes = (Fix(WRITE.format(value='"type": "object"'), (edit,), safe=is_safe),)
    return Hint(f"{at}/type" if "type" in schema else at, _ROOT_TYPE.format(field=field), fixes=fixes)


def _keyword_faults(tool: Tool, field: str, schema: JsonObject) -> Iterator[Hint]:
    at = f"/{field}"
    if schema.get("type") != "object" and (field == "inputSchema" or _is_meant_as_object(field, schema)):
        yield _root_type_hint(field, schema)
    if not isinstance(schema.get("$schema", ""), str):
        yield _wrong_value_hint(f"{at}/$schema", schema["$schema"], "string")
    if isinstance(properties := schema.get("properties"), dict):
        for name, value in properties.items():
            if isinstance(value, bool):
                place = pointer.child(f"{at}/properties", name)
                yield _wrong_value_hint(place, value, "object", SetValue(place, {} if value else {"not": {}}))
    for violation in violations(schema):
        place = at + violation.pointer
        message = _BREAKS_DIALECT.format(place=readable_place(place), expected=shortened(violation.expected, 160))
        yield Hint(place, message, fixes=repair_for(tool, place, violation.value))


def _type_faults(holder: JsonObject, expected: dict[str, type], at: str) -> Iterator[Hint]:
    for key, kind in expected.items():
        value = holder.get(key)
        if value is None or isinstance(value, kind):
            continue
        place = f"{at}/{key}"
        is_boolean_as_text = kind is bool and str(value).lower() in ("true", "false")
        edit = SetValue(place, str(value).lower() == "true") if is_boolean_as_text else None
        yield _wrong_value_hint(place, value, TYPE_NAMES[kind], edit)


def _extension_faults(raw: JsonObject) -> Iterator[Hint]:
    execution, icons = raw.get("execution"), raw.get("icons")
    support = execution.get("taskSupport", "optional") if isinstance(execution, dict) else "optional"
    if support not in ("forbidden", "optional", "required"):
        yield _wrong_value_hint("/execution/taskSupport", support, "forbidden | optional | required")
    for index, icon in enumerate(list_or_empty(icons)):
        if not _is_icon(icon):
            shape = '{src: string, mimeType?: string, sizes?: string[], theme?: "light" | "dark"}'
            yield _wrong_value_hint(f"/icons/{index}", icon, shape)


def _is_icon(icon: Json) -> bool:
    return (
        isinstance(icon, dict)
        and isinstance(icon.get("src"), str)
        and isinstance(icon.get("mimeType", ""), str)
        and icon.get("theme", "light") in ("light", "dark")
        and isinstance(sizes := icon.get("sizes", []), list)
        and all(isinstance(size, str) for size in sizes)
    )


def _wrong_value_hint(place: str, value: Json, expected: str, edit: Edit | None = None) -> Hint:
    fixes: tuple[Fix, ...] = ()
    if isinstance(edit, SetValue):
        fixes = (Fix(WRITE.format(value=inline(edit.value)), (edit,), safe=True),)
    elif not place.startswith(("/inputSchema", "/description")):
        fixes = (Fix(REMOVE, (Remove(place),)),)
    message = _WRONG_VALUE.format(place=readable_place(place), value=shortened(inline(value)), expected=expected)
    return Hint(place, message, fixes=fixes)
