"""One entry of a list of tools, in any provider's shape, as an MCP tool."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from editor.core.i18n import gettext_noop
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.lenient import protocol_name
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


class Entry(NamedTuple):
    at: str
    raw: Json
    provider: str = ""
    moved: Mapping[str, str] = {}
    repairs: tuple[str, ...] = ()
    is_left_out: bool = False


def looks_like_a_tool(value: Json) -> bool:
    keys = object_or_empty(value).keys()
    described = not keys.isdisjoint(("description", "inputSchema", *_INPUT_KEYS))
    return ("name" in keys and described) or not keys.isdisjoint(("function", "toolSpec", "inputSchema", *_GROUP_KEYS))


def entries_at(at: str, value: Json, provider: str = "") -> Iterator[Entry]:
    if not isinstance(value, dict) or (not provider and "inputSchema" in value):
        yield Entry(at, value)
    elif group := next((key for key in _GROUP_KEYS if isinstance(value.get(key), list)), None):
        for index, member in enumerate(value[group]):
            yield from entries_at(f"{at}/{group}/{index}", member, "Gemini")
    elif value.get("type") == "namespace" and isinstance(value.get("tools"), list):
        for index, member in enumerate(value["tools"]):
            for entry in entries_at(f"{at}/tools/{index}", member, "OpenAI"):
                yield entry._replace(
                    repairs=(*entry.repairs, gettext_noop("Took a tool out of its namespace, which MCP does not have"))
                )
    elif isinstance(value.get("function"), dict):
        beside = {key: member for key, member in value.items() if key not in ("type", "function")}
        inside = value["function"]
        entry = _converted(f"{at}/function", inside | beside | inside, "OpenAI")
        differs = any(inside.get(key, member) != member for key, member in beside.items())
        repair = gettext_noop("Left out a key beside `function` that differs from the one inside it")
        yield entry._replace(repairs=(*entry.repairs, *[repair] * differs))
    elif isinstance(value.get("toolSpec"), dict):
        yield _converted(f"{at}/toolSpec", value["toolSpec"], "Bedrock")
    elif _is_built_in(value):
        yield Entry(
            at,
            None,
            repairs=(gettext_noop("Left out a provider's built-in tool, which has no definition"),),
            is_left_out=True,
        )
    elif provider := provider or next(
        (_INPUT_KEYS[key] for key in _INPUT_KEYS if key in value), "OpenAI" * (value.get("type") == "function")
    ):
        yield _converted(at, value, provider)
    else:
        yield Entry(at, value)


def _is_built_in(value: JsonObject) -> bool:
    if not value.keys().isdisjoint(_INPUT_KEYS):
        return False
    typed = (
        isinstance(value.get("type"), str)
        and value["type"] not in ("function", "object")
        and "description" not in value
    )
    return typed or (len(value) == 1 and next(iter(value)).replace("_", "").lower() in _BUILT_IN)


def _converted(at: str, value: JsonObject, provider: str) -> Entry:
    """Keys that MCP lacks, such as `input_examples`, stay on the tool, and go back out to that provider."""
    raw: JsonObject = {}
    moved: dict[str, str] = {}
    for key, member in value.items():
        name = (
            "inputSchema"
            if key in _INPUT_KEYS
            else "outputSchema"
            if key in _OUTPUT_KEYS
            else {"meta": "_meta"}.get(key, key)
        )
        if (key, member) in (("type", "function"), ("type", "custom"), ("strict", False)) or (
            member is None and name != key
        ):
            continue
        name = key if name in raw else name
        raw[name], moved[name] = member, f"/{key}"
    repairs: list[str] = []
    if provider == "Bedrock" and "json" in object_or_empty(raw.get("inputSchema")):
        raw["inputSchema"], moved["inputSchema"] = raw["inputSchema"]["json"], "/inputSchema/json"
    if raw.get("inputSchema", {}) == {}:
        raw["inputSchema"] = {"type": "object", "properties": {}}
        repairs.append(gettext_noop("Gave an empty input schema to a function without parameters"))
    elif object_or_empty(raw["inputSchema"]).get("type") == "OBJECT" or (
        provider == "Gemini" and "parameters" in value
    ):
        repairs += _from_openapi(raw["inputSchema"])
    if "output_schema" in value and isinstance(raw.get("annotations"), dict):  # the Python SDK's model_dump()
        raw["annotations"] = {protocol_name(key): member for key, member in raw["annotations"].items()}
    return Entry(at, raw, provider, moved, tuple(repairs))


def _from_openapi(schema: Json) -> set[str]:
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
