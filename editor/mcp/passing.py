"""Carrying a request to the server, and its result back, where the SDK would change or refuse them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anyio
from mcp import Client, MCPError, types
from mcp_types.methods import parse_server_result
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import TypeAdapter, ValidationError

from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.mcp.failures import MAY_HAVE_RUN, NoAnswerError, is_servers_own
from editor.mcp.remote import recorded_statuses

_FORWARDED_METHODS = ("tools/call", "resources/", "prompts/", "completion/")
# These describe the client's connection to the proxy. The SDK writes those of the proxy's connection to the server.
_META_OF_ONE_CONNECTION = (
    "progress_token",
    types.PROTOCOL_VERSION_META_KEY,
    types.CLIENT_INFO_META_KEY,
    types.CLIENT_CAPABILITIES_META_KEY,
    types.LOG_LEVEL_META_KEY,
)
_ANY_RESULT: TypeAdapter[Any] = TypeAdapter(dict[str, Any])
_TaskRequest = types.Request[dict[str, Any], str]
_CANCEL_SECONDS = 2


class RawResult(Exception):
    """Carries a result through the proxy as an exception, because the SDK's checks cannot be turned off."""

    def __init__(self, raw: JsonObject) -> None:
        self.raw = raw


def forwarded_meta(context: Any) -> Any:
    return {key: value for key, value in (context.meta or {}).items() if key not in _META_OF_ONE_CONNECTION} or None


def raising_raw_results(warn: Callable[[str], None]) -> Any:
    """Returns the client's middleware. It raises a result that is off the specification as a RawResult."""

    async def middleware(message: Any, call_next: Any) -> Any:
        raw = await call_next(message)
        if "task" in message.params:
            raise RawResult(raw)
        if message.method.startswith(_FORWARDED_METHODS):
            try:
                parse_server_result(message.method, message.context.protocol_version, raw)
            except ValidationError:
                subject = message.params.get("name", message.method)
                warn(f"a result of {subject} is not valid MCP. It is passed on as it is, and a client may refuse it.")
                raise RawResult(raw) from None
        return raw

    return middleware


async def returning_raw_results(ctx: Any, call_next: Any) -> Any:
    """The server's middleware. It answers with a RawResult as it is."""
    try:
        return await call_next(ctx)
    except RawResult as result:
        if ctx.protocol_version in MODERN_PROTOCOL_VERSIONS:
            return {"resultType": "complete"} | result.raw
        return result.raw


def requires_task(tool: Tool) -> bool:
    execution = tool.raw.get("execution")
    return isinstance(execution, dict) and execution.get("taskSupport") == "required"


def without_tasks(tool: Tool) -> JsonObject:
    """The tool as the proxy lists it. Its clients make ordinary calls, whatever the server requires."""
    return {key: value for key, value in tool.raw.items() if key != "execution"}


async def call_as_task(client: Client, name: str, arguments: Any, meta: Any, on_progress: Any) -> RawResult:
    """Starts a task of MCP 2025-11-25, and waits for its result."""
    params = {"name": name, "arguments": arguments, "task": {}, "_meta": meta or {}}
    try:
        await _request(client, "tools/call", params, on_progress)
    except RawResult as started:
        answer = started.raw
    if not isinstance(task := answer.get("task"), dict):
        return RawResult(answer)
    which = {"taskId": task.get("taskId")}
    with recorded_statuses() as statuses:
        try:
            return RawResult(await _request(client, "tasks/result", which))
        except MCPError as error:
            # The task has started, so nothing that goes wrong from here may pass for a call that did not run.
            status = statuses[-1] if statuses else None
            if status not in (None, 200) or not is_servers_own(error, status):
                raise NoAnswerError(MAY_HAVE_RUN) from None
            raise
        except anyio.get_cancelled_exc_class():
            with anyio.move_on_after(_CANCEL_SECONDS, shield=True), suppress(MCPError):
                await _request(client, "tasks/cancel", which)
            raise


async def _request(client: Client, method: str, params: JsonObject, on_progress: Any = None) -> JsonObject:
    request = _TaskRequest(method=method, params=params)
    answer: JsonObject = await client.session.send_request(request, _ANY_RESULT, progress_callback=on_progress)
    return answer
