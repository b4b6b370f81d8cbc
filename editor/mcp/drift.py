"""Where a server no longer fits the catalog that stands in front of it."""

from collections.abc import Iterator

from editor.core.diff.narrowing import Widths
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.upstream import paths_in, upstream_path
from editor.core.tool import Tool


def drift(ours: Tool, theirs: Tool, record: JsonObject) -> Iterator[str]:
    """Our schema may be narrower than theirs and worded as we like; it must not allow what they would refuse."""
    names = record.get("parameters", {})
    own = {upstream_path(path, names): schema for path, schema in paths_in(ours.schema).items()}
    other, widths = paths_in(theirs.schema), Widths(ours.schema, theirs.schema)
    for path, schema in own.items():
        if path not in other and path.rpartition("/")[0] in ("", *other) and not path.endswith("/*"):
            yield f"the server has no parameter {path[1:]}"
        elif (
            path in other and not any(p.startswith(f"{path}/") for p in own) and not widths.covers(other[path], schema)
        ):
            yield f"the server takes other or fewer values for {path[1:]}"
    required = {names.get(f"/{name}", name) for name, parameter in ours.arguments.items() if parameter.required}
    for name, parameter in theirs.arguments.items():
        if parameter.required and name not in required:
            yield f"the server requires {name}"
        elif f"/{name}" not in own:
            yield f"the server has a parameter {name} that the catalog lacks"
    if ours.raw.get("outputSchema") and not theirs.raw.get("outputSchema"):
        yield "the server has no output schema"
