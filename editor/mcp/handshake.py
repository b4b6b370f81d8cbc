"""Finding out which era of the protocol a server speaks, without breaking it.

The SDK begins with the probe `server/discover`, which older servers should refuse. Those on the Python SDK up to 1.9
crash instead. A child can be started again. A stateless server at a URL stays broken for all its clients, so it must
not be probed until it has shown that it is recent.
"""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any, Literal

from mcp import Client

from editor.mcp.child import Child
from editor.mcp.remote import Remote

Streams = AbstractAsyncContextManager[tuple[Any, Any]]
# In "auto" mode the SDK sends the probe, and in "legacy" mode it begins with `initialize`.
Mode = Literal["auto", "legacy"]
NewClient = Callable[[Streams, Mode], Client]

_LAST_VERSION_WITH_INITIALIZE = "2025-11-25"


async def connect_to_child(child: Child, new_client: NewClient, stack: AsyncExitStack) -> Client:
    """Returns a connected client, which `stack` closes."""
    if not child.dies_of_probe:
        try:
            return await stack.enter_async_context(new_client(child.streams(), "auto"))
        except Exception:
            if not child.may_have_died_of_probe():
                raise
    client = await stack.enter_async_context(new_client(child.streams(), "legacy"))
    child.dies_of_probe = True
    return client


async def connect_to_remote(remote: Remote, new_client: NewClient, stack: AsyncExitStack) -> Client:
    """Returns a connected client, which `stack` closes."""
    try:
        return await _connect_over_streamable_http(remote, new_client, stack)
    except Exception as error:
        if not remote.may_be_sse():
            raise
        first_error = error
    try:
        return await stack.enter_async_context(new_client(remote.sse_streams(), "legacy"))
    except Exception:
        if remote.is_sse:
            raise
    raise first_error


async def _connect_over_streamable_http(remote: Remote, new_client: NewClient, stack: AsyncExitStack) -> Client:
    try:
        async with AsyncExitStack() as attempt:
            client = await attempt.enter_async_context(new_client(remote.streams(), "legacy"))
            if client.protocol_version < _LAST_VERSION_WITH_INITIALIZE:
                stack.push_async_exit(attempt.pop_all())
                return client
    except Exception:
        if not remote.may_be_too_new_for_initialize():
            raise
    return await stack.enter_async_context(new_client(remote.streams(), "auto"))
