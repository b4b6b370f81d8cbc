"""Finds the list of tools in a parsed document."""

from typing import Literal, NamedTuple

from editor.core.errors import InputError
from editor.core.formats.mcp import PULLED_KEY, SERVER_KEY
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.other_shapes import in_mcp_shape
from editor.core.parsing.provider_shapes import FoundTool, looks_like_a_tool, tools_at
from editor.core.parsing.tool_parts import name_of
from editor.core.parsing.wrappers import is_whole_tool, member_tools, signs_of_no_tool, tools_inside
from editor.core.text.quoting import listed, shortened

A_LIST = gettext_noop("a list of tools")
ANOTHER_FILE = gettext_noop("another program's file")
# What brought the tools: a pull, Toolbrief's manifest, any other MCP tools, another program's format, or a bundle.
Carrier = Literal["pull", "export", "mcp", "provider", "mcpb", "openapi"]

_BUNDLE = gettext_noop("an MCPB manifest")
_EXPORT_KEYS = ["tools", "resultType", "ttlMs", "cacheScope"]
_LISTS = ("/tools", "/toolConfig/tools", "/config/tools", "/functions", "/body/tools")
_STATIC_RESPONSE = "/_meta/com.microsoft.windows/static_responses/tools~1list/tools"
_FROM_THE_SERVER = gettext_noop("Read the running server's `tools/list` with “Pull” or `toolbrief pull`.")


class Shape(NamedTuple):
    """What kind of document held the tools, and the tools that it held."""

    name: str
    tools: list[FoundTool]
    holder: JsonObject = {}
    """The object that holds the list of tools."""
    is_one_tool: bool = False

    @property
    def server(self) -> JsonObject:
        return object_or_empty(object_or_empty(self.holder.get("_meta")).get(SERVER_KEY))

    @property
    def carrier(self) -> Carrier:
        raws = [object_or_empty(tool.raw) for tool in self.tools]
        if any(tool.provider or tool.is_reshaped for tool in self.tools):
            return "provider"
        if self.name == _BUNDLE or (raws and all(raw.keys() <= {"name", "description"} for raw in raws)):
            return "mcpb"
        if self.holder.get(PULLED_KEY) is True and not self.is_a_page:
            return "pull"
        return "export" if self.server or list(self.holder)[:4] == _EXPORT_KEYS else "mcp"

    @property
    def is_a_page(self) -> bool:
        return self.holder.get("nextCursor") is not None


def shape_of(document: Json, *, is_alone: bool) -> Shape | None:
    """A document that is the whole input is read even if it hardly looks like a tool: the user came to repair it."""
    if isinstance(document, list):
        return _bare_list(document, is_alone=is_alone)
    holder, at, name = object_or_empty(document), "", gettext_noop("a tools/list result")
    if not holder.keys().isdisjoint(("manifest_version", "dxt_version")):
        return _bundle(holder)
    if isinstance(holder.get("result"), dict):
        holder, at, name = holder["result"], "/result", gettext_noop("a JSON-RPC reply")
    elif not holder.keys().isdisjoint(("messages", "model", "contents", "toolConfig")):
        name = gettext_noop("a request body")
    for place in _LISTS:
        if isinstance(pointer.resolve(holder, place), list) and holder.get("type") != "namespace":
            tools = _tools_in_list(document, at + place)
            if is_alone and not any(name_of(object_or_empty(tool.raw)) for tool in tools):
                _refuse_other_things(tools)
            return Shape(name, tools, holder)
    return _tool_or_wrapper(at, holder, is_alone=is_alone)


def _bare_list(members: list[Json], *, is_alone: bool) -> Shape | None:
    if not is_alone and not any(map(looks_like_a_tool, members)):
        return None
    tools = _tools_in_list(members, "")
    if is_alone:
        _refuse_other_things(tools)
    return Shape(A_LIST, tools)


def _refuse_other_things(tools: list[FoundTool]) -> None:
    """Raises an InputError for a list in which every member is plainly something else."""
    if tools and all(signs_of_no_tool(object_or_empty(tool.raw)) for tool in tools):
        raise _not_a_tool(signs_of_no_tool(tools[0].raw))


def _tool_or_wrapper(at: str, holder: JsonObject, *, is_alone: bool) -> Shape | None:
    is_tool_like = looks_like_a_tool(holder) or is_whole_tool(holder) or holder.get("type") == "namespace"
    if not is_alone and not is_tool_like:
        return None
    if inside := tools_inside(at, holder):
        return Shape(ANOTHER_FILE, in_mcp_shape(inside))
    if is_alone:
        _explain_missing_tools(holder)
    if not is_tool_like and "name" not in holder:
        return None
    if is_alone and (signs := signs_of_no_tool(holder)):
        raise _not_a_tool(signs)
    tools = in_mcp_shape(list(tools_at(at, holder)))
    return Shape(gettext_noop("one tool") if len(tools) == 1 else A_LIST, tools, is_one_tool=True)


def _not_a_tool(keys: list[str]) -> InputError:
    cause = gettext("This is not a tool, and no tools were found in it: it has {keys}. {advice}")
    return InputError(cause.format(keys=listed(map(shortened, keys)), advice=gettext(_FROM_THE_SERVER)))


def _tools_in_list(document: Json, at: str) -> list[FoundTool]:
    members = enumerate(pointer.resolve(document, at))
    return in_mcp_shape([tool for index, member in members for tool in member_tools(f"{at}/{index}", member)])


def _bundle(manifest: JsonObject) -> Shape:
    holder = {"_meta": {SERVER_KEY: {"name": manifest["name"]}}} if "name" in manifest else {}
    if isinstance(pointer.resolve(manifest, _STATIC_RESPONSE), list):
        return Shape(_BUNDLE, _tools_in_list(manifest, _STATIC_RESPONSE), holder)
    if not isinstance(manifest.get("tools"), list) or not manifest["tools"]:
        raise InputError(
            gettext("This MCPB manifest lists no tools. {advice}").format(advice=gettext(_FROM_THE_SERVER))
        )
    repair = gettext_noop("Gave an empty input schema to a tool, since an MCPB manifest holds none")
    tools = []
    for tool in _tools_in_list(manifest, "/tools"):
        if isinstance(tool.raw, dict) and "inputSchema" not in tool.raw:
            raw = tool.raw | {"inputSchema": {"type": "object", "properties": {}}}
            tool = tool._replace(raw=raw, repairs=(repair,))
        tools.append(tool)
    return Shape(_BUNDLE, tools, holder)


def _explain_missing_tools(holder: JsonObject) -> None:
    """Raises an InputError for the documents that are often pasted in place of tools."""
    keys = holder.keys()
    if not keys.isdisjoint(("mcpServers", "servers", "mcp_servers", "context_servers", "mcp")):
        raise InputError(
            gettext(
                "This is an MCP client's configuration: it says how to start servers, and holds no tools. {advice}"
            ).format(advice=gettext(_FROM_THE_SERVER))
        )
    if "version" in keys and not keys.isdisjoint(("packages", "remotes")):
        raise InputError(
            gettext("This is a registry's server.json, which holds no tools. {advice}").format(
                advice=gettext(_FROM_THE_SERVER)
            )
        )
    if "jsonrpc" in keys and "error" in keys:
        raise InputError(
            gettext("This JSON-RPC reply is an error, with no tools: {value}").format(
                value=shortened(inline(holder["error"]), 200)
            )
        )
    if holder.get("type") == "object" and "properties" in keys and "name" not in keys:
        raise InputError(
            gettext('This is a schema alone. Wrap it: {"name": "...", "description": "...", "inputSchema": ...}.')
        )
