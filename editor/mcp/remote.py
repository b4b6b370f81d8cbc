"""A server at a URL, reached over Streamable HTTP."""

import ipaddress
import re
import socket
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
import httpx2
from mcp.client.streamable_http import streamable_http_client

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_IPV4_MASK = 0xFFFFFFFF
_MAX_PORT = 65535
_TIMEOUT_SECONDS = 30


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

    def notices(self) -> list[str]:
        return []

    def diagnostics(self) -> list[str]:
        return [self.fault] if self.fault else []

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        async with (
            httpx2.AsyncClient(
                headers={**self.headers, "Accept-Encoding": "identity"},
                timeout=httpx2.Timeout(_TIMEOUT_SECONDS, read=None),
                transport=None if self.private_hosts is None else _GuardedTransport(self),
                event_hooks={"response": [self._check_response]},
            ) as http,
            streamable_http_client(
                str(self.url), http_client=http, max_sse_event_size=limits.MAX_FILE_BYTES
            ) as streams,
        ):
            yield streams

    async def _check_response(self, response: httpx2.Response) -> None:
        """Notes what is wrong with a response, and caps its size."""
        if response.request.method != "POST":
            return
        self.fault = _fault_in(response)
        if response.headers.get("Content-Encoding", "identity") != "identity":
            raise InputError(
                gettext("{label} sent a compressed answer that was not asked for, whose size cannot be capped.").format(
                    label=self.label
                )
            )
        response.stream = _CappedStream(response.stream, self)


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
    advice = gettext("Check the authentication header.") if status in (401, 403) else gettext("Check the address.")
    return f"{problem} {advice}"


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
