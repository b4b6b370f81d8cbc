"""Output schemas whose root is not an object. MCP allows them from 2026-07-28, and older clients refuse the list.

The manifest must be valid in every version, so it keeps such a schema in the tool's `_meta`, and reading puts it back.
"""

from editor.core.jsondoc.values import JsonObject, object_or_empty

OUTPUT_KEY = "toolbrief/outputSchema"
FIRST_VERSION_WITH_ANY_OUTPUT = "2026-07-28"


def has_non_object_output(raw: JsonObject) -> bool:
    schema = raw.get("outputSchema")
    return isinstance(schema, dict) and schema.get("type") != "object"


def for_older_clients(raw: JsonObject) -> JsonObject:
    """The tool without an output schema that they would refuse."""
    if not has_non_object_output(raw):
        return raw
    return {key: value for key, value in raw.items() if key != "outputSchema"}


def with_output_in_meta(raw: JsonObject) -> JsonObject:
    if not has_non_object_output(raw):
        return raw
    return for_older_clients(raw) | {"_meta": object_or_empty(raw.get("_meta")) | {OUTPUT_KEY: raw["outputSchema"]}}


def with_output_restored(raw: JsonObject) -> JsonObject:
    """Undoes `with_output_in_meta`. An `outputSchema` that was written in since then is left as it is."""
    meta = dict(object_or_empty(raw.get("_meta")))
    if "outputSchema" in raw or not isinstance(schema := meta.pop(OUTPUT_KEY, None), dict):
        return raw
    restored = raw | {"outputSchema": schema, "_meta": meta}
    if not meta:
        del restored["_meta"]
    return restored
