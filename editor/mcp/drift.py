"""Where a server no longer fits the catalog that stands in front of it."""

from collections.abc import Iterator

from editor.core.diff.narrowing import SchemaComparison
from editor.core.jsondoc.values import JsonObject, list_or_empty, object_or_empty
from editor.core.renames.upstream import paths_in, upstream_path
from editor.core.tool import Tool


def drift(ours: Tool, theirs: Tool, record: JsonObject) -> Iterator[str]:
    """Yields a phrase for each mismatch. `record` holds the renames between our tool and the upstream one.

    Our schema may be narrower than theirs and worded differently, but it must not allow what they would reject.
    """
    names = record.get("parameters", {})
    our_schemas = {upstream_path(path, names): schema for path, schema in paths_in(ours.schema).items()}
    their_schemas = paths_in(theirs.schema)
    comparison = SchemaComparison(ours.schema, theirs.schema)
    for path, schema in our_schemas.items():
        if path in their_schemas:
            has_children = any(other.startswith(f"{path}/") for other in our_schemas)
            if not has_children and not comparison.covers(their_schemas[path], schema):
                yield f"the server takes other or fewer values for {path[1:]}"
        else:
            # Only the outermost missing parameter is reported, and an array's items are not a parameter.
            parent = path.rpartition("/")[0]
            if (not parent or parent in their_schemas) and not path.endswith("/*"):
                yield f"the server has no parameter {path[1:]}"
    required = {names.get(f"/{name}", name) for name, parameter in ours.arguments.items() if parameter.required}
    for name, parameter in theirs.arguments.items():
        if parameter.required and name not in required:
            yield f"the server requires {name}"
        elif f"/{name}" not in our_schemas:
            yield f"the server has a parameter {name} that the catalog lacks"
    if ours.raw.get("outputSchema") and not theirs.raw.get("outputSchema"):
        yield "the server has no output schema"
    elif their_fields := object_or_empty(theirs.at("/outputSchema/properties")):
        for name in list_or_empty(ours.at("/outputSchema/required")):
            if isinstance(name, str) and name not in their_fields:
                yield f"the server's result has no field {name}"
