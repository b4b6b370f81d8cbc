"""An operation as a tool."""

import re

from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.openapi import notices
from editor.core.parsing.openapi.arguments import Argument, arguments_of
from editor.core.parsing.openapi.credentials import Credentials
from editor.core.parsing.openapi.descriptions import description_of
from editor.core.parsing.openapi.document import ApiDocument, media_schema
from editor.core.parsing.openapi.levels import Levels
from editor.core.parsing.openapi.operations import Operation
from editor.core.parsing.openapi.unfolding import Unfolding
from editor.core.schema.walk import subschemas

_MAX_SCHEMA_CHARACTERS = 30_000
# In a very large API, the input schemas share this many characters, and so do the output schemas.
_MAX_CHARACTERS_IN_ALL = 10_000_000
_SUCCESS = re.compile(r"2(\d\d|XX)", re.I)
_OVERWRITES = {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": True}
_ANNOTATIONS = {
    "PUT": _OVERWRITES,
    "DELETE": _OVERWRITES,
    "PATCH": _OVERWRITES | {"idempotentHint": False},
    # A POST may create, cancel or search, so nothing is promised about what it destroys.
    "POST": {"readOnlyHint": False, "idempotentHint": False},
}


class ToolMaker:
    def __init__(self, document: ApiDocument, operation_count: int) -> None:
        self.document = document
        self.levels = Levels(document)
        self.credentials = Credentials(document)
        self.most_characters = min(_MAX_SCHEMA_CHARACTERS, _MAX_CHARACTERS_IN_ALL // max(operation_count, 1))

    def make(self, operation: Operation, name: str) -> tuple[JsonObject, dict[str, str]]:
        """The tool, and for each of its parameters the pointer within the operation that it came from."""
        tool: JsonObject = {"name": name}
        if description := description_of(operation):
            tool["description"] = description
        if operation.is_deprecated:
            self.document.notices.add(notices.DEPRECATED, name)
        arguments = arguments_of(operation, self.levels, self.credentials)
        tool["inputSchema"] = self._unfolded(_input_root(arguments), "readOnly", name)
        if any(node.get("format") == "binary" for _, node in subschemas(tool["inputSchema"])):
            self.document.notices.add(notices.FILES, name)
        if output := self._output_root(operation):
            tool["outputSchema"] = self._unfolded(output, "writeOnly", name)
        tool["annotations"] = dict(_ANNOTATIONS.get(operation.method, {"readOnlyHint": True}))
        return tool, {key: argument.source for key, argument in arguments.items()}

    def _unfolded(self, root: JsonObject, hidden: str, name: str) -> JsonObject:
        unfolding = Unfolding(self.levels, hidden, self.most_characters)
        schema = unfolding.unfold(root)
        if unfolding.is_cut:
            self.document.notices.add(notices.CUT, name)
        return schema

    def _output_root(self, operation: Operation) -> JsonObject | None:
        schema = self._success_schema(operation)
        level = self.levels.top_without(schema, "writeOnly")
        if not level or level.get("format") == "binary":
            return None
        if level.get("type") != "object":
            # Before 2026-07-28, MCP allows only an object. The official Python SDK wraps other results in this way.
            return {"type": "object", "properties": {"result": schema}, "required": ["result"]}
        if "required" in level and "properties" not in level:
            level["properties"] = dict.fromkeys(level["required"], True)
        return level

    def _success_schema(self, operation: Operation) -> Json:
        responses = object_or_empty(operation.fields.get("responses"))
        # Beside any other response, `default` describes the errors.
        codes = ["default"] if responses.keys() == {"default"} else sorted(filter(_SUCCESS.fullmatch, responses))
        for code in codes:
            if (schema := media_schema(self.document.resolved(responses[code]))) is not None:
                return schema
        return None


def _input_root(arguments: dict[str, Argument]) -> JsonObject:
    root: JsonObject = {"type": "object", "properties": {name: each.schema for name, each in arguments.items()}}
    if required := [name for name, argument in arguments.items() if argument.is_required]:
        root["required"] = required
    return root
