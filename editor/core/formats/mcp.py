"""The MCP manifest: a `tools/list` result that is valid in every protocol version from 2025-06-18."""

from collections import Counter

from editor.core.formats.export import Export, Format, Refusal, duplicate_notices, name_refusals, placeholder_notices
from editor.core.formats.output_schemas import (
    OUTPUT_KEY,
    has_non_object_output,
    with_output_in_meta,
    with_output_restored,
)
from editor.core.hints.header_faults import header_faults
from editor.core.hints.mcp_refusals import ANNOTATION_FIELDS, OPTIONAL_FIELDS, mcp_refusals
from editor.core.i18n import counted, gettext, gettext_noop
from editor.core.jsondoc.codec import pretty
from editor.core.jsondoc.values import JsonObject, object_or_empty
from editor.core.stored_tool import StoredTool
from editor.core.text.quoting import listed
from editor.core.tool import ERRORS
from editor.core.toolset import Toolset

SERVER_KEY = "toolbrief/server"
# Stands beside the tools in what `toolbrief pull` prints, which is otherwise just like an export.
PULLED_KEY = "toolbrief/pulled"


def export(toolset: Toolset) -> Export:
    tools, notices, refusals = served_tools(toolset)
    if moved := [raw["name"] for raw in tools if has_non_object_output(raw)]:
        message = gettext(
            "The output schema of {names} is not an object, which only MCP 2026-07-28 allows, so it is kept in the "
            "tool's `_meta` as `{key}`. Import puts it back, and `proxy` and `rehearse` serve it to those clients."
        )
        notices.append(message.format(names=listed(moved), key=OUTPUT_KEY))
    tools = [with_output_in_meta(raw) for raw in tools]
    return Export("" if refusals else pretty({"tools": tools, **envelope(toolset)}, end="\n"), notices, refusals)


def served_tools(toolset: Toolset) -> tuple[list[JsonObject], list[str], list[Refusal]]:
    """The tools as a server would list them, with the notices and refusals of an export."""
    refusals = name_refusals(toolset, unique=False)
    refusals += [Refusal(index, hint) for index, tool in enumerate(toolset.tools) for hint in mcp_refusals(tool)]
    if refusals:
        return [], [], refusals
    left_out: Counter[str] = Counter()
    tools = [_without_nulls(tool.raw, left_out) for tool in toolset.tools]
    notices = [
        gettext("Left out `{field}` where it was null ({tools}).").format(field=field, tools=counted(n, "tool"))
        for field, n in left_out.items()
    ]
    notices += [f"`{tool.name}`: {hint.message}" for tool in toolset.tools for hint in header_faults(tool)]
    return tools, notices + duplicate_notices(toolset) + placeholder_notices(toolset), []


def _without_nulls(raw: JsonObject, left_out: Counter[str]) -> JsonObject:
    nulls = [key for key in OPTIONAL_FIELDS if raw.get(key, "") is None]
    tool = {key: value for key, value in raw.items() if key not in nulls and key != ERRORS}
    annotations = object_or_empty(raw.get("annotations"))
    if inner_nulls := [key for key in ANNOTATION_FIELDS if annotations.get(key, "") is None]:
        tool["annotations"] = {key: value for key, value in annotations.items() if key not in inner_nulls}
    left_out.update([*nulls, *(f"annotations.{key}" for key in inner_nulls)])
    return tool


def as_it_is(toolset: Toolset) -> JsonObject:
    """In the manifest's shape, but with nothing checked or left out."""
    return {"tools": [tool.raw for tool in toolset.tools], **envelope(toolset)}


def toolset_in(manifest: JsonObject) -> Toolset:
    """Undoes `export`. No limit applies, since a manifest that was released must stay readable if one is lowered."""
    beside = {key: value for key, value in manifest.items() if key != "tools"}
    server = object_or_empty(object_or_empty(beside.get("_meta")).get(SERVER_KEY))
    tools = [StoredTool(with_output_restored(raw)) for raw in manifest["tools"]]
    return Toolset(tools, server.get("name", ""), server.get("instructions", ""), beside)


def envelope(toolset: Toolset) -> JsonObject:
    imported = toolset.envelope
    lifetime, scope = imported.get("ttlMs"), imported.get("cacheScope")
    members = {
        "resultType": "complete",
        "ttlMs": lifetime if type(lifetime) is int and lifetime >= 0 else 0,
        "cacheScope": scope if scope in ("public", "private") else "private",
    }
    meta = dict(object_or_empty(imported.get("_meta")))
    known = {key: value for key, value in (("name", toolset.server), ("instructions", toolset.instructions)) if value}
    others = {k: v for k, v in object_or_empty(meta.pop(SERVER_KEY, None)).items() if k not in ("name", "instructions")}
    if known or others:
        meta[SERVER_KEY] = known | others
    return members | ({"_meta": meta} if meta else {})


FORMATS = [
    Format(
        "mcp",
        gettext_noop("MCP manifest"),
        gettext_noop("A `tools/list` result, for an MCP server to serve."),
        export,
        rank=0,
    )
]
