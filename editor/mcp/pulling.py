"""Reading a running server's tools."""

from collections.abc import Callable

import anyio

from editor.core.i18n import counted, gettext
from editor.core.jsondoc.codec import compact, parse_json
from editor.core.jsondoc.values import JsonObject, check_size
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.mcp.upstream import Source, Upstream

DEFAULT_SECONDS = 30


def pull(
    source: Source, seconds: float = DEFAULT_SECONDS, progress: Callable[[int], None] = lambda count: None
) -> tuple[Toolset, list[str]]:
    """Returns the server's tools, invalid ones included, and notices for the user. Raises InputError."""
    upstream = Upstream(source)

    async def read() -> tuple[list[JsonObject], str, str]:
        with anyio.fail_after(seconds):
            async with upstream.connected():
                client = upstream.client
                return (
                    await upstream.raw_tools(progress),
                    client.server_info.name if client.server_info else "",
                    client.instructions or "",
                )

    with upstream.explaining_errors():
        entries, name, instructions = anyio.run(read)
    # Reading the entries again as text applies the same checks as to a pasted catalog.
    raws = [entry for entry in parse_json(compact(entries)) if isinstance(entry, dict)]
    for part in (*raws, name, instructions):
        check_size(part)
    notices = source.notices()
    if left_out := len(entries) - len(raws):
        notices.insert(
            0, gettext("Left out {items} of the list that are not objects.").format(items=counted(left_out, "item"))
        )
    return Toolset(map(Tool, raws), name, instructions), notices
