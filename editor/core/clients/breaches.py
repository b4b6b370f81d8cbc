"""Hints for the places where a tool breaks one of a client's limits."""

from collections.abc import Iterator

from editor.core.clients import limits, strict_limits
from editor.core.clients.limits import Case
from editor.core.clients.table import Client
from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_EFFECTS = {
    "refused": Message("{client} refuses the whole request: {why}"),
    "left-out": Message("{client} leaves this tool out: {why}"),
    "cut": Message("{client} cuts this tool: {why}"),
    "risk": Message("{client} may fail on this tool: {why}"),
}
_REPORTED = Message("{hint} This limit is known only from reports.")
_MAX_HINTS_PER_LIMIT = 5


def breaches(tool: Tool, toolset: Toolset, client: Client) -> Iterator[Hint]:
    """An error where the tool is known to be refused or left out; otherwise a warning."""
    case = Case(tool, toolset, client)
    for limit in client.limits:
        check = getattr(limits, limit["check"], None) or getattr(strict_limits, limit["check"])
        arguments = {key: value for key, value in limit.items() if key not in ("check", "effect", "reported")}
        is_error = limit["effect"] in ("refused", "left-out") and not limit.get("reported")
        for hint in list(check(case, **arguments))[:_MAX_HINTS_PER_LIMIT]:
            message = _EFFECTS[limit["effect"]].format(client=client.title, why=hint.message)
            yield hint._replace(
                message=_REPORTED.format(hint=message) if limit.get("reported") else message,
                severity="error" if is_error else "warning",
                details={"client": client.id, "limit": limit["check"]},
            )
