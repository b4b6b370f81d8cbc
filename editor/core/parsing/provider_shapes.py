"""Converts a tool from any provider's shape to MCP's."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from editor.core.hints.mcp_refusals import unread_keys
from editor.core.i18n import gettext_noop
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.lenient import protocol_name
from editor.core.parsing.parameter_lists import is_schema
from editor.core.parsing.tool_parts import description_of, inputs_of, may_hold_parameters
from editor.core.schema.walk import subschemas

_INPUT_KEYS = {
    "input_schema": "Anthropic",
    "parametersJsonSchema": "Gemini",
    "parameters_json_schema": "Gemini",
    "parameters": "OpenAI",
}
_OUTPUT_KEYS = ("output_schema", "responseJsonSchema", "response_json_schema")
_GROUP_KEYS = ("functionDeclarations", "function_declarations")
_BUILT_IN = {
    "googlesearch",
    "googlesearchretrieval",
    "codeexecution",
    "urlcontext",
    "cachepoint",
    "systemtool",
    "retrieval",
}
_GEMINI_TYPES = {name.upper(): name for name in ("string", "number", "integer", "boolean", "array", "object", "null")}


class FoundTool(NamedTuple):
    """A tool as it was found in the input, converted to MCP's shape."""

    at: str
    """Its pointer in the document."""
    raw: Json
    provider: str = ""
    moved: Mapping[str, str] = {}
    """For each MCP field, the pointer at which the provider's shape had it."""
    repairs: tuple[str, ...] = ()
    is_left_out: bool = False
    is_reshaped: bool = False
    """It was rebuilt from another program's shape, or taken out of a wrapper."""


def looks_like_a_tool(value: Json) -> bool:
    keys = object_or_empty(value).keys()
    described = not keys.isdisjoint(("description", "inputSchema", *_INPUT_KEYS))
    return ("name" in keys and described) or not keys.isdisjoint(("function", "toolSpec", "inputSchema", *_GROUP_KEYS))


def is_in_known_shape(value: JsonObject) -> bool:
    """Whether it is plainly MCP's or a provider's tool, or a provider's group of them."""
    if "inputSchema" in value or value.get("type") == "namespace" or any(key in value for key in _GROUP_KEYS):
        return True
    if any(isinstance(value.get(key), dict) for key in ("function", "toolSpec")):
        return True
    return any(value.get(key) and is_schema(value[key]) for key in _INPUT_KEYS)


def tools_at(at: str, value: Json, provider: str = "") -> Iterator[FoundTool]:
    if not isinstance(value, dict) or (not provider and "inputSchema" in value):
        yield FoundTool(at, value)
    elif group := next((key for key in _GROUP_KEYS if isinstance(value.get(key), list)), None):
        for index, member in enumerate(value[group]):
            yield from tools_at(f"{at}/{group}/{index}", member, "Gemini")
    elif value.get("type") == "namespace" and isinstance(value.get("tools"), list):
        for index, member in enumerate(value["tools"]):
            for entry in tools_at(f"{at}/tools/{index}", member, "OpenAI"):
                yield entry._replace(
                    repairs=(*entry.repairs, gettext_noop("Took a tool out of its namespace, which MCP does not have"))
                )
    elif isinstance(value.get("function"), dict):
        yield _openai_function(at, value)
    elif isinstance(value.get("toolSpec"), dict):
        yield _converted(f"{at}/toolSpec", value["toolSpec"], "Bedrock")
    elif _is_built_in(value):
        yield FoundTool(
            at,
            None,
            repairs=(gettext_noop("Left out a provider's built-in tool, which has no definition"),),
            is_left_out=True,
        )
    elif provider := provider or _guess_provider(value):
        yield _converted(at, value, provider)
    else:
        yield FoundTool(at, value)


def _guess_provider(value: JsonObject) -> str:
    for key, provider in _INPUT_KEYS.items():
        if key in value and _holds_schema(value[key]):
            return provider
    return "OpenAI" if value.get("type") == "function" else ""


def _holds_schema(member: Json) -> bool:
    return member is None or is_schema(member)


def _openai_function(at: str, value: JsonObject) -> FoundTool:
    """Keys beside `function` are kept too, but those inside it win."""
    inside = value["function"]
    beside = {key: member for key, member in value.items() if key not in ("type", "function")}
    # `inside` comes first for the order of the keys, and last for their values.
    entry = _converted(f"{at}/function", inside | beside | inside, "OpenAI")
    if any(inside.get(key, member) != member for key, member in beside.items()):
        repair = gettext_noop("Left out a key beside `function` that differs from the one inside it")
        return entry._replace(repairs=(*entry.repairs, repair))
    return entry


def _is_built_in(value: JsonObject) -> bool:
    if not value.keys().isdisjoint(_INPUT_KEYS) or inputs_of(value):
        return False
    typed = (
        isinstance(value.get("type"), str)
        and value["type"] not in ("function", "object")
        and "description" not in value
        and not description_of(value)
    )
    return typed or (len(value) == 1 and next(iter(value)).replace("_", "").lower() in _BUILT_IN)


def _converted(at: str, value: JsonObject, provider: str) -> FoundTool:
    """Keys that MCP lacks, such as `input_examples`, stay on the tool, and go back out to that provider."""
    raw: JsonObject = {}
    moved: dict[str, str] = {}
    for key, member in value.items():
        name = key if key in _INPUT_KEYS and not _holds_schema(member) else _mcp_key(key)
        is_provider_marker = (key, member) in (("type", "function"), ("type", "custom"), ("strict", False))
        if is_provider_marker or (member is None and name != key):
            continue
        if name in raw:
            name = key
        raw[name], moved[name] = member, f"/{key}"
    repairs: list[str] = []
    if provider == "Bedrock" and "json" in object_or_empty(raw.get("inputSchema")):
        raw["inputSchema"], moved["inputSchema"] = raw["inputSchema"]["json"], "/inputSchema/json"
    if not raw.get("inputSchema") and _may_have_parameters_elsewhere(raw):
        raw.pop("inputSchema", None)
    elif raw.get("inputSchema", {}) == {}:
        raw["inputSchema"] = {"type": "object", "properties": {}}
        repairs.append(gettext_noop("Gave an empty input schema to a function without parameters"))
    elif object_or_empty(raw["inputSchema"]).get("type") == "OBJECT" or (
        provider == "Gemini" and "parameters" in value
    ):
        repairs += _from_openapi(raw["inputSchema"])
    if isinstance(raw.get("required"), list) and "inputSchema" in raw:
        repairs.append(gettext_noop("Found `required` beside the schema, where it makes no parameter required"))
    if "output_schema" in value and isinstance(raw.get("annotations"), dict):  # the Python SDK's model_dump()
        raw["annotations"] = {protocol_name(key): member for key, member in raw["annotations"].items()}
    return FoundTool(at, raw, provider, moved, tuple(repairs))


def _may_have_parameters_elsewhere(raw: JsonObject) -> bool:
    """To a provider, no schema means no parameters. We assume that only if no unknown key could hold them."""
    return any(may_hold_parameters(key, raw[key]) for key in unread_keys(raw))


def _mcp_key(key: str) -> str:
    if key in _INPUT_KEYS:
        return "inputSchema"
    if key in _OUTPUT_KEYS:
        return "outputSchema"
    return "_meta" if key == "meta" else key


def _from_openapi(schema: Json) -> set[str]:
    """Rewrites Gemini's OpenAPI dialect as JSON Schema, in place, and returns the repairs made."""
    repairs = set()
    for _, node in subschemas(schema):
        if isinstance(kind := node.get("type"), str):
            node["type"] = _GEMINI_TYPES.get(kind, kind)
            if node.get("nullable") is True:
                node["type"] = [node["type"], "null"]
                del node["nullable"]
            if node["type"] != kind:
                repairs.add(gettext_noop("Rewrote Gemini's type names and `nullable` as JSON Schema"))
    return repairs
