"""The MCP manifest: a `tools/list` result that is valid in every protocol version from 2025-06-18."""

from collections import Counter

from editor.core.findings import Hint
from editor.core.formats.export import Export, Refusal
from editor.core.jsontext import JsonObject, pretty
from editor.core.refusals import ANNOTATION_FIELDS, OPTIONAL_FIELDS, mcp_refusals
from editor.core.text.placeholders import PLACEHOLDER
from editor.core.tool import Tool, Toolset, object_or_empty
from editor.core.wording import Wording, counted, listed

SERVER_KEY = "toolbrief/server"
_NO_NAME = Wording("The tool has no name. Give it one.", "У инструмента нет имени. Задайте его.")


def export(toolset: Toolset) -> Export:
    refusals = [Refusal(index, hint) for index, tool in enumerate(toolset.tools) for hint in _refusals(tool)]
    if refusals:
        return Export("", [], refusals)
    left_out: Counter[str] = Counter()
    tools = [_without_nulls(tool.raw, left_out) for tool in toolset.tools]
    notices = [f"Left out `{field}` where it was null ({counted(n, 'tool')})." for field, n in left_out.items()]
    if unfinished := [tool.name for tool in toolset.tools if PLACEHOLDER.search(tool.description)]:
        notices.append(f"A ⟨placeholder⟩ is still in the description of {listed(unfinished)}.")
    return Export(pretty({"tools": tools, **_envelope(toolset)}) + "\n", notices, [])


def _refusals(tool: Tool) -> list[Hint]:
    return mcp_refusals(tool) if tool.name else [Hint("/name", _NO_NAME()), *mcp_refusals(tool)]


def _without_nulls(raw: JsonObject, left_out: Counter[str]) -> JsonObject:
    nulls = [key for key in OPTIONAL_FIELDS if raw.get(key, "") is None]
    tool = {key: value for key, value in raw.items() if key not in nulls}
    annotations = object_or_empty(raw.get("annotations"))
    if inner_nulls := [key for key in ANNOTATION_FIELDS if annotations.get(key, "") is None]:
        tool["annotations"] = {key: value for key, value in annotations.items() if key not in inner_nulls}
    left_out.update([*nulls, *(f"annotations.{key}" for key in inner_nulls)])
    return tool


def _envelope(toolset: Toolset) -> JsonObject:
    imported = toolset.envelope
    lifetime, scope = imported.get("ttlMs"), imported.get("cacheScope")
    envelope = {
        "resultType": "complete",
        "ttlMs": lifetime if type(lifetime) is int and lifetime >= 0 else 0,
        "cacheScope": scope if scope in ("public", "private") else "private",
    }
    meta = dict(object_or_empty(imported.get("_meta")))
    known = {key: value for key, value in (("name", toolset.server), ("instructions", toolset.instructions)) if value}
    others = {k: v for k, v in object_or_empty(meta.pop(SERVER_KEY, None)).items() if k not in ("name", "instructions")}
    if known or others:
        meta[SERVER_KEY] = known | others
    return envelope | ({"_meta": meta} if meta else {})
