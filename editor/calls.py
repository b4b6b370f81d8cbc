"""Checking a call in a server's own code. This module is public."""

from collections.abc import Iterable, Mapping
from typing import Any

from editor.core.calls.check import call_error
from editor.core.tool import Tool
from editor.core.toolset import Toolset

__all__ = ["check_call"]


def check_call(tools: Iterable[Mapping[str, Any]], name: str, arguments: Mapping[str, Any] | None) -> str | None:
    """The message to return to the agent with `isError`, or None if the call may go ahead.

    `tools` are MCP tool definitions as plain JSON: the `tools` of a manifest.
    """
    given = dict(arguments) if isinstance(arguments, Mapping) else arguments
    return call_error(Toolset(Tool(dict(tool)) for tool in tools), name, given)
