"""Where a data file declares tools: in a list, in a map keyed by name, or as the whole file."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty, text_or_empty
from editor.core.parsing.documents import Document
from editor.core.source.data_files.nodes import nearest
from editor.core.source.reader import SourceFile, same_words
from editor.core.tool import Tool

_SCHEMA_KEYS = {
    "inputSchema": (
        *("inputSchema", "input_schema", "parametersJsonSchema", "parameters_json_schema"),
        *("parameters", "params", "schema", "arguments", "args", "inputs"),
    ),
    "outputSchema": ("outputSchema", "output_schema"),
}


class DeclaredTool(NamedTuple):
    name: str
    file: SourceFile
    node: Node
    value: JsonObject

    @property
    def has_schema(self) -> bool:
        return not self.value.keys().isdisjoint(_SCHEMA_KEYS["inputSchema"])

    def could_be(self, tool: Tool) -> bool:
        """A name is not enough: a package, a command or a parameter may have the same one."""
        description = text_or_empty(self.value.get("description"))
        return self.has_schema or (bool(description) and same_words(description, tool.description))

    def pointer_to(self, at: str) -> str:
        """The file's own pointer for one into the tool as the server gives it."""
        field, *keys = pointer.split(at) or [""]
        own_field = next((key for key in _SCHEMA_KEYS.get(field, ()) if key in self.value), None)
        if own_field is None:
            return at
        own, schema = f"/{own_field}", self.value[own_field]
        if "json" in object_or_empty(schema) and isinstance(pointer.resolve(schema, "/json/properties"), dict):
            own += "/json"
        elif not _is_schema(schema):
            # The parameters stand alone, in a list or a map, and the server builds the schema around them.
            if len(keys) < 2 or keys[0] != "properties":
                return pointer.child(own, at) if keys else own
            keys = [_key_of_parameter(schema, keys[1]), *keys[2:]]
        for key in keys:
            own = pointer.child(own, key)
        return own


def _is_schema(value: Json) -> bool:
    return isinstance(value, dict) and (isinstance(value.get("type"), str) or "properties" in value)


def _key_of_parameter(parameters: Json, name: str) -> str:
    if not isinstance(parameters, list):
        return name
    names = [object_or_empty(parameter).get("name") for parameter in parameters]
    return str(names.index(name)) if name in names else "-"


def declared_tools(file: SourceFile, document: Document) -> Iterator[DeclaredTool]:
    """Everything that has a name and looks like a tool."""
    if not object_or_empty(document.value).keys().isdisjoint(("manifest_version", "dxt_version", "openapi", "swagger")):
        return  # A bundle's manifest only advertises tools, and an API's document is not passed on as it is.
    for name, at, value in _named_objects(document.value, "", PurePosixPath(file.path).stem):
        yield DeclaredTool(name, file, nearest(document.root, at)[0], value)


def _named_objects(value: Json, at: str, key: str) -> Iterator[tuple[str, str, JsonObject]]:
    if isinstance(value, list):
        for index, member in enumerate(value):
            yield from _named_objects(member, f"{at}/{index}", "")
    elif isinstance(value, dict):
        has_schema = not value.keys().isdisjoint(_SCHEMA_KEYS["inputSchema"])
        if has_schema or "description" in value:
            yield text_or_empty(value.get("name")) or key, at, value
        for inner, member in value.items():
            if inner not in _SCHEMA_KEYS["inputSchema"] and inner != "properties":
                yield from _named_objects(member, pointer.child(at, inner), inner)
