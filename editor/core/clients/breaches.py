"""Hints for the places where a tool breaks one of a client's limits."""

from collections.abc import Iterator, Mapping
from typing import Any

from editor.core.clients import limits, strict_limits
from editor.core.clients.limits import Case
from editor.core.clients.table import Client
from editor.core.hints.findings import Hint, Severity
from editor.core.i18n import Message
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_EFFECTS = {
    "refused": Message("{client} refuses the whole request: {why}"),
    "left-out": Message("{client} leaves this tool out: {why}"),
    "cut": Message("{client} cuts this tool: {why}"),
    "grouped": Message("{client} puts the tools into groups, and leaves none out: {why}"),
    "risk": Message("{client} may fail on this tool: {why}"),
}
_REPORTED = Message("{hint} This limit is known only from reports.")
_MAX_HINTS_PER_LIMIT = 5
# One of a client's `limits` in table.toml.
Limit = Mapping[str, Any]


def breaches(tool: Tool, toolset: Toolset, client: Client) -> Iterator[Hint]:
    for limit in client.limits:
        for hint in causes(tool, toolset, client, limit):
            message = _EFFECTS[limit["effect"]].format(client=client.title, why=hint.message)
            yield hint._replace(
                message=_REPORTED.format(hint=message) if limit.get("reported") else message,
                severity=severity_of(limit),
                details={"client": client.id, "limit": limit["check"]},
            )


def causes(tool: Tool, toolset: Toolset, client: Client, limit: Limit) -> list[Hint]:
    """Where the tool breaks one limit. The messages name neither the client nor the effect."""
    check = getattr(limits, limit["check"], None) or getattr(strict_limits, limit["check"])
    arguments = {key: value for key, value in limit.items() if key not in ("check", "effect", "reported")}
    return list(check(Case(tool, toolset, client), **arguments))[:_MAX_HINTS_PER_LIMIT]


def severity_of(limit: Limit) -> Severity:
    """An error where the tool is known to be refused or left out; otherwise a warning."""
    return "error" if limit["effect"] in ("refused", "left-out") and not limit.get("reported") else "warning"
