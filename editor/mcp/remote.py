"""A server at a URL, reached over Streamable HTTP or the older HTTP+SSE."""

import ipaddress
import math
import re
import socket
from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

import anyio
import httpx2
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_IPV4_MASK = 0xFFFFFFFF
_MAX_PORT = 65535
_TIMEOUT_SECONDS = 30
_CONNECT_SECONDS = 10
_SSE_ENDPOINT_SECONDS = 10
_FIRST_VERSION_SAFE_TO_END = "2025-06-18"
_Http = TypeVar("_Http", bound=httpx2.AsyncClient)
_statuses: ContextVar[list[int]] = ContextVar("statuses")


@contextmanager
def recorded_statuses() -> Iterator[list[int]]:
    """Collects the HTTP status of each request that this task sends, which the SDK's errors leave out."""
    token = _statuses.set([])
    try:
        yield _statuses.get()
    finally:
        _statuses.reset(token)


async def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in await anyio.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        ip = _embedded_ipv4(ip) or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))


def _embedded_ipv4(ip: ipaddress.IPv6Address) -> ipaddress.IPv4Address | None:
    """Returns the IPv4 address that a mapped, 6to4 or NAT64 address leads to."""
    if ip in _NAT64:
        return ipaddress.IPv4Address(int(ip) & _IPV4_MASK)
    return ip.ipv4_mapped or ip.sixtofour


def checked_url(text: str) -> httpx2.URL:
    try:
        url = httpx2.URL(text.strip())
    except (httpx2.InvalidURL, UnicodeError):
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) <= _MAX_PORT:
        raise InputError(gettext("The address must be a URL that begins with http:// or https://."))
    return url


class Remote:
    """An upstream server at a URL. It has the same interface as `Child`."""

    def __init__(self, url: str, headers: Mapping[str, str], private_hosts: Collection[str] | None = None) -> None:
        """With `private_hosts`, any other host must resolve to public addresses only."""
        self.url, self.headers, self.private_hosts = checked_url(url), headers, private_hosts
        # Messages name only the host and port, because the rest of a URL may hold a credential.
        self.label = self.url.netloc.decode()
        self.fault = ""
        self.ended = anyio.Event()
        """Set once no more answers can come. A session over Streamable HTTP outlasts a fault in the network."""
        self.survives_network_errors = False
        """Whether a network error fails only its own request, and not the whole connection."""
        self.is_sse = False
        self._last_post_status = 0

    def may_be_too_new_for_initialize(self) -> bool:
        """Whether a failed `initialize` was refused as a server of 2026 would, and not for some other cause."""
        return self._last_post_status in (400, 404, 422) or (self._last_post_status == 200 and not self.fault)

    def may_be_sse(self) -> bool:
        """Whether a failed handshake got a status after which the specification says to try HTTP+SSE."""
        return self._last_post_status in (400, 404, 405)

    def notices(self) -> list[str]:
        return []

    def diagnostics(self) -> list[str]:
        return [self.fault] if self.fault else []

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        self.fault, self.is_sse, self._last_post_status = "", False, 0
        self.ended = anyio.Event()
        async with (
            self._http_client(httpx2.AsyncClient) as http,
            streamable_http_client(
                str(self.url),
                http_client=http,
                max_sse_event_size=limits.MAX_FILE_BYTES,
                keep_open_on_network_error=self.survives_network_errors,
            ) as streams,
        ):
            yield streams

    @asynccontextmanager
    async def sse_streams(self) -> AsyncIterator[tuple[Any, Any]]:
        """The same over HTTP+SSE, where answers come in one long GET whose first event says where to post."""
        self.ended = anyio.Event()

        def http_client(*_: Any, **__: Any) -> httpx2.AsyncClient:
            http = self._http_client(_SseClient)
            http.ended = self.ended
            http.event_hooks["response"].append(self._check_sse_response)
            return http

        with anyio.move_on_after(_SSE_ENDPOINT_SECONDS) as opening:
            async with sse_client(
                str(self.url), httpx_client_factory=http_client, max_sse_event_size=limits.MAX_FILE_BYTES
            ) as streams:
                opening.deadline = math.inf
                yield streams
                return
        raise InputError(
            gettext("{label} opened an HTTP+SSE stream, but named no address on the same host to post to.").format(
                label=self.label
            )
        )

    def _http_client(self, kind: type[_Http]) -> _Http:
        return kind(
            headers={**self.headers, "Accept-Encoding": "identity"},
            timeout=httpx2.Timeout(_TIMEOUT_SECONDS, connect=_CONNECT_SECONDS, read=None),
            transport=None if self.private_hosts is None else _GuardedTransport(self),
            event_hooks={"request": [_spare_old_session], "response": [self._check_response]},
        )

    async def _check_response(self, response: httpx2.Response) -> None:
        """Notes what is wrong with the response to a POST, and caps its size."""
        if response.request.method != "POST":
            return
        _statuses.get([]).append(response.status_code)
        self._last_post_status = response.status_code
        # Over HTTP+SSE the body of a POST's response means nothing.
        self.fault = "" if self.is_sse and response.is_success else _fault_in(response)
        self._refuse_compressed(response)
        response.stream = _CappedStream(response.stream, self)

    async def _check_sse_response(self, response: httpx2.Response) -> None:
        """Notes whether the GET opened a stream of events. The SDK caps the size of each."""
        if response.request.method != "GET":
            return
        if response.status_code in (401, 403):
            self.fault = _fault_in(response)
        elif response.status_code == 200 and "event-stream" in response.headers.get("Content-Type", ""):
            self.fault, self.is_sse = "", True
            self._refuse_compressed(response)
        if not self.is_sse:
            response.stream = _CappedStream(response.stream, self)

    def _refuse_compressed(self, response: httpx2.Response) -> None:
        if response.headers.get("Content-Encoding", "identity") != "identity":
            raise InputError(
                gettext("{label} sent a compressed answer that was not asked for, whose size cannot be capped.").format(
                    label=self.label
                )
            )


async def _spare_old_session(request: httpx2.Request) -> None:
    """Holds back the DELETE that ends a session, because it crashes a server on the Python SDK 1.9 for good."""
    if request.method == "DELETE" and request.headers.get("MCP-Protocol-Version", "") < _FIRST_VERSION_SAFE_TO_END:
        raise httpx2.RequestError("The session is left open.")  # The SDK ignores a failure to end one.


def _fault_in(response: httpx2.Response) -> str:
    """Returns why the response cannot be from a working MCP server, with advice, or "" if it can."""
    status = response.status_code
    content_type = response.headers.get("Content-Type", "")
    if status >= 300:
        problem = gettext("It answered HTTP {status}.").format(status=status)
    elif status == 200 and "json" not in content_type and "event-stream" not in content_type:
        problem = gettext("It answered with something other than MCP.")
    else:
        return ""
    if status in (401, 403):
        advice = gettext("Check the authentication header.")
    elif status >= 500:
        advice = gettext("Its log may say why.")
    else:
        advice = gettext("Check the address.")
    return f"{problem} {advice}"


class _SseClient(httpx2.AsyncClient):
    """After one POST fails, the SDK sends nothing more over HTTP+SSE and tells nobody. This sets `ended` then."""

    ended: anyio.Event

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        try:
            response = await super().send(request, **options)
        except httpx2.TransportError:
            self.ended.set()
            raise
        if response.is_error:
            self.ended.set()
        return response


class _CappedStream(httpx2.AsyncByteStream):
    """A response body that fails once it passes the size limit."""

    def __init__(self, stream: Any, remote: Remote) -> None:
        self.stream, self.remote = stream, remote

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self.stream:
            size += len(chunk)
            if size > limits.MAX_FILE_BYTES:
                self.remote.fault = limits.file_too_large()
                raise httpx2.StreamError(limits.file_too_large())
            yield chunk

    async def aclose(self) -> None:
        await self.stream.aclose()


class _GuardedTransport(httpx2.AsyncHTTPTransport):
    """Rejects private addresses on every request, redirects included, and connects to the address that it checked."""

    def __init__(self, remote: Remote) -> None:
        super().__init__()
        self.remote = remote

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        url, host = request.url, request.url.raw_host.decode()
        try:
            addresses = await resolve(host, url.port or (443 if url.scheme == "https" else 80))
        except OSError as error:
            raise httpx2.ConnectError(gettext("{host} cannot be resolved").format(host=host)) from error
        if host not in (self.remote.private_hosts or ()) and not all(map(is_public, addresses)):
            raise InputError(
                gettext(
                    "{host} is a loopback, private or link-local address. An admin can allow that host on the "
                    "People page."
                ).format(host=host)
            )
        for address in addresses[:-1]:
            with suppress(httpx2.ConnectError):
                return await self._send(request, address, host)
        return await self._send(request, addresses[-1], host)

    async def _send(self, request: httpx2.Request, address: str, host: str) -> httpx2.Response:
        pinned = httpx2.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": host},
        )
        return await super().handle_async_request(pinned)


def header_from(line: str) -> tuple[str, str]:
    name, colon, value = line.partition(":")
    if not (colon and re.fullmatch(r"[\w-]+", name.strip(), re.ASCII) and value.isascii() and value.isprintable()):
        raise InputError(gettext("A header must be written as `Name: value`, in ASCII, on one line."))
    return name.strip(), value.strip()
