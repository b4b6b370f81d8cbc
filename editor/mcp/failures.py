"""What the agent is told when a request gets no answer from the server. It says whether the call may have run."""

import httpx2
from mcp import MCPError
from mcp.shared.exceptions import ConnectionClosedError

from editor.core.i18n import Message

NOT_RUN = Message(
    "the server is not available, so this call did not run. Try again in a moment; if it still fails, tell the user."
)
MAY_HAVE_RUN = Message(
    "this call was sent, but no usable answer came back, so it may have run. If it changes anything, check whether it "
    "took effect before you call again."
)
_REFUSED = Message("the server refused this call (HTTP {status}), so it did not run. Tell the user.")
_TOO_MANY = Message("the server is getting too many calls, so this call did not run. Wait before you try again.")

UNREADABLE_ANSWER = "Its answer is not valid JSON-RPC"
_REFUSAL_STATUSES = (401, 403, 404, 405, 413)
_TOO_MANY_STATUS = 429
_OUTAGE_STATUSES = (502, 503, 504)
_FAILURES_TO_CONNECT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)
# The SDK makes up a JSON-RPC error for an HTTP answer that holds none, and only the message gives it away.
_MADE_UP_BY_THE_SDK = (
    "Server returned an error response",
    "Failed to parse JSON response",
    "Failed to parse SSE message",
    "SSE stream failed",
    "Unexpected content type",
    "Redirect to ",
    "server answered a request with 202",
)


class NoAnswerError(Exception):
    def __init__(self, fault: Message) -> None:
        super().__init__(fault.text())
        self.fault = fault


def is_servers_own(error: MCPError, status: int | None) -> bool:
    """Tells an error that the server sent from a failure on the way. `status` is None without an HTTP answer."""
    if isinstance(error, ConnectionClosedError) or error.message == UNREADABLE_ANSWER:
        return False
    return status is None or not error.message.startswith(_MADE_UP_BY_THE_SDK)


def no_answer(error: MCPError, status: int | None) -> NoAnswerError:
    if status is None and isinstance(error.__cause__, _FAILURES_TO_CONNECT):
        return NoAnswerError(NOT_RUN)
    if status == _TOO_MANY_STATUS:
        return NoAnswerError(_TOO_MANY)
    if status in _REFUSAL_STATUSES:
        return NoAnswerError(_REFUSED.format(status=status))
    # A gateway's 502, 503 or 504 can come after the server behind it has had the request.
    return NoAnswerError(MAY_HAVE_RUN)


def is_outage(error: BaseException, statuses: list[int]) -> bool:
    """Tells a server that is down from one that is set up wrongly, after a failure to connect."""
    if isinstance(error, BaseExceptionGroup):
        return any(is_outage(member, statuses) for member in error.exceptions)
    if statuses:
        return statuses[-1] in _OUTAGE_STATUSES
    return isinstance(error.__cause__ or error, httpx2.TransportError)
