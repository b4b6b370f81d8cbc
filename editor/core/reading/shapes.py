"""Finds the tools in a parsed document."""

from typing import NamedTuple

from editor.core import limits
from editor.core.errors import InputError
from editor.core.formats.mcp import SERVER_KEY
from editor.core.jsontext import Json, check_size, inline
from editor.core.tool import Tool, Toolset, object_or_empty, text_or_empty
from editor.core.wording import shortened


class Found(NamedTuple):
    toolset: Toolset
    shape: str
    notices: list[str]
    places: list[str]


def find_catalog(document: Json, default_server: str) -> Found:
    at, shape = "", "a tools/list result"
    if isinstance(document, dict) and isinstance(document.get("result"), dict):
        document, at, shape = document["result"], "/result", "a JSON-RPC reply"
    holder = object_or_empty(document)
    if isinstance(holder.get("tools"), list):
        entries = {f"{at}/tools/{index}": entry for index, entry in enumerate(holder["tools"])}
    elif isinstance(document, list):
        entries, shape = {f"/{index}": entry for index, entry in enumerate(document)}, "a list of tools"
    elif "name" in holder or "inputSchema" in holder:
        entries, shape, holder = {at: document}, "one tool", {}
    else:
        raise InputError('No tools found. Expected {"tools": [...]}, a JSON-RPC reply, a list of tools or one tool.')
    if len(entries) > limits.MAX_TOOLS:
        raise InputError(limits.TOO_MANY_TOOLS)
    for number, entry in enumerate(entries.values(), 1):
        if not isinstance(entry, dict):
            raise InputError(f"Tool {number} is {shortened(inline(entry))}, where an object was expected.")
        check_size(entry)
    server = object_or_empty(object_or_empty(holder.get("_meta")).get(SERVER_KEY))
    toolset = Toolset(
        map(Tool, entries.values()),
        text_or_empty(server.get("name", default_server)),
        text_or_empty(server.get("instructions")),
        {key: holder[key] for key in ("ttlMs", "cacheScope", "_meta") if key in holder},
    )
    paged = holder.get("nextCursor") is not None
    return Found(toolset, shape, ["This is one page of a longer list: it has a nextCursor."] * paged, list(entries))
