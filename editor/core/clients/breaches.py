"""Where a tool passes one of a client's limits, as hints."""

from collections.abc import Iterator

from editor.core.clients import limits, strict_limits
from editor.core.clients.limits import Case
from editor.core.clients.table import Client
from editor.core.findings import Hint
from editor.core.tool import Tool, Toolset
from editor.core.wording import Wording

_EFFECTS = {
    "refused": Wording("{client} refuses the whole request: {why}", "{client} отклонит весь запрос: {why}"),
    "left-out": Wording("{client} leaves this tool out: {why}", "{client} пропустит этот инструмент: {why}"),
    "cut": Wording("{client} cuts this tool: {why}", "{client} обрежет этот инструмент: {why}"),
    "risk": Wording("{client} may fail on this tool: {why}", "В {client} инструмент может не сработать: {why}"),
}
_REPORTED = Wording(
    "{hint} This limit is known only from reports.", "{hint} Это ограничение известно только со слов пользователей."
)
_MOST_A_LIMIT = 5


def breaches(tool: Tool, toolset: Toolset, client: Client) -> Iterator[Hint]:
    """An error where the tool is known to be refused or left out; otherwise a warning."""
    case = Case(tool, toolset, client)
    for limit in client.limits:
        check = getattr(limits, limit["check"], None) or getattr(strict_limits, limit["check"])
        arguments = {key: value for key, value in limit.items() if key not in ("check", "effect", "reported")}
        is_error = limit["effect"] in ("refused", "left-out") and not limit.get("reported")
        for hint in list(check(case, **arguments))[:_MOST_A_LIMIT]:
            message = _EFFECTS[limit["effect"]](client=client.title, why=hint.message)
            yield hint._replace(
                message=_REPORTED(hint=message) if limit.get("reported") else message,
                severity="error" if is_error else "warning",
                details={"client": client.id, "limit": limit["check"]},
            )
