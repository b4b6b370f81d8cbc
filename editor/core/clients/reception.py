"""A tool as one client hands it to the model."""

import copy
from collections.abc import Callable
from typing import NamedTuple

from editor.core.clients import steps, strict
from editor.core.clients.table import Client
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool

# A provider's own keys, which an import keeps on the tool.
OWN_KEYS = {
    "anthropic": ("input_examples", "cache_control", "defer_loading", "allowed_callers"),
    "openai-responses": ("defer_loading", "allowed_callers"),
}


class Reception(NamedTuple):
    name: str
    description: str
    schema: JsonObject
    done: list[tuple[str, str]]
    """Each change to the schema, with its pointer there."""


def received(tool: Tool, client: Client, server: str = "") -> Reception:
    schema = copy.deepcopy(tool.schema) if client.steps else tool.schema
    done = [change for name in client.steps for change in _step_named(name)(schema, client)]
    return Reception(client.name_sent(server, tool.name), tool.description[: client.most_description], schema, done)


def after_step(tool: Tool, name: str, client: Client) -> JsonObject:
    schema = copy.deepcopy(tool.schema)
    list(_step_named(name)(schema, client))
    return schema


def _step_named(name: str) -> Callable[[JsonObject, Client], steps.Done]:
    step: Callable[[JsonObject, Client], steps.Done] = getattr(steps, name, None) or getattr(strict, name)
    return step


def definition(tool: Tool, client: Client, reception: Reception, shape: str = "") -> JsonObject:
    """The tool in the JSON of the client's API, or of `shape`."""
    shape = shape or client.shape
    # Bedrock refuses an empty description, and no provider needs one.
    head = {"name": reception.name} | ({"description": reception.description} if reception.description else {})
    own = {key: tool.raw[key] for key in OWN_KEYS.get(shape, ()) if key in tool.raw and client.exact}
    strictly = {"strict": True} if client.strict else {}
    shapes: dict[str, JsonObject] = {
        "openai": {"type": "function", "function": {**head, "parameters": reception.schema, **strictly}},
        # Left unsaid, the Responses API would try strict mode and fall back silently.
        "openai-responses": {
            "type": "function",
            **head,
            "parameters": reception.schema,
            "strict": client.strict,
            **own,
        },
        "anthropic": {**head, "input_schema": reception.schema, **strictly, **own},
        "gemini": {**head, "parametersJsonSchema": reception.schema},
        "bedrock": {"toolSpec": {**head, "inputSchema": {"json": reception.schema}}},
    }
    return shapes[shape]
