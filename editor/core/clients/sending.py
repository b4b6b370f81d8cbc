"""A tool as one client hands it to the model."""

from collections.abc import Callable
from typing import NamedTuple

from editor.core.clients import steps, strict, strict_references, strict_types
from editor.core.clients.table import Client
from editor.core.jsondoc.values import JsonObject, copied
from editor.core.tool import Tool

# A provider's own keys, which an import keeps on the tool.
OWN_KEYS = {
    "anthropic": ("input_examples", "cache_control", "defer_loading", "allowed_callers"),
    "openai-responses": ("defer_loading", "allowed_callers"),
}


class SentTool(NamedTuple):
    name: str
    description: str
    schema: JsonObject
    changes: list[tuple[str, str]]
    """Each change to the schema, with its pointer there."""


def as_sent(tool: Tool, client: Client, server: str = "") -> SentTool:
    schema = copied(tool.schema) if client.steps else tool.schema
    changes = [change for name in client.steps for change in _step_named(name)(schema, client)]
    return SentTool(client.name_sent(server, tool.name), tool.description[: client.most_description], schema, changes)


def after_step(tool: Tool, name: str, client: Client) -> JsonObject:
    schema: JsonObject = copied(tool.schema)
    list(_step_named(name)(schema, client))
    return schema


def _step_named(name: str) -> Callable[[JsonObject, Client], steps.Changes]:
    module = next(module for module in (steps, strict, strict_references, strict_types) if hasattr(module, name))
    step: Callable[[JsonObject, Client], steps.Changes] = getattr(module, name)
    return step


def definition(tool: Tool, client: Client, sent: SentTool, shape: str = "") -> JsonObject:
    """The tool in the JSON of the client's API, or of `shape`."""
    shape = shape or client.shape
    # Bedrock refuses an empty description, and no provider needs one.
    head = {"name": sent.name} | ({"description": sent.description} if sent.description else {})
    own = {key: tool.raw[key] for key in OWN_KEYS.get(shape, ()) if key in tool.raw and client.exact}
    strict_flag = {"strict": True} if client.strict else {}
    shapes: dict[str, JsonObject] = {
        "openai": {"type": "function", "function": {**head, "parameters": sent.schema, **strict_flag}},
        # Without an explicit `strict`, the Responses API would try strict mode and fall back silently.
        "openai-responses": {
            "type": "function",
            **head,
            "parameters": sent.schema,
            "strict": client.strict,
            **own,
        },
        "anthropic": {**head, "input_schema": sent.schema, **strict_flag, **own},
        "gemini": {**head, "parametersJsonSchema": sent.schema},
        "gigachat": {**head, "parameters": sent.schema},
        "bedrock": {"toolSpec": {**head, "inputSchema": {"json": sent.schema}}},
    }
    return shapes[shape]
