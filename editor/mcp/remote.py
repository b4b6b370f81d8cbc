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


async def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in await anyio.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        ip = ip.ipv4_mapped or ip.sixtofour or (ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip)
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or getattr(ip, "is_site_local", False))


def checked_url(text: str) -> httpx2.URL:
    try:
        url = httpx2.URL(text.strip())
    except (httpx2.InvalidURL, UnicodeError):
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 65536:
        raise InputError(gettext("The address must be a URL that begins with http:// or https://."))
    return url


class Remote:
    def __init__(self, url: str, headers: Mapping[str, str], private_hosts: Collection[str] | None = None) -> None:
        """With `private_hosts`, any other host must resolve to public addresses only."""
        self.url, self.headers, self.private_hosts = checked_url(url), headers, private_hosts
        # A user name, a query and even a path may hold a credential.
        self.label = self.url.netloc.decode()
        self.fault = ""

    def notices(self) -> list[str]:
        return []

    def remarks(self) -> list[str]:
        return [self.fault] if self.fault else []

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        async with (
            httpx2.AsyncClient(
                headers={**self.headers, "Accept-Encoding": "identity"},
                timeout=httpx2.Timeout(30, read=None),
                transport=None if self.private_hosts is None else _Guard(self),
                event_hooks={"response": [self._inspect]},
            ) as http,
            streamable_http_client(
                str(self.url), http_client=http, max_sse_event_size=limits.MAX_FILE_BYTES
            ) as streams,
        ):
            yield streams

    async def _inspect(self, response: httpx2.Response) -> None:
        if response.request.method != "POST":
            return
        status, kind = response.status_code, response.headers.get("Content-Type", "")
        advice = gettext("Check the authentication header.") if status in (401, 403) else gettext("Check the address.")
        is_foreign = status >= 300 or (status == 200 and "json" not in kind and "event-stream" not in kind)
        answer = (
            gettext("It answered with something other than MCP.")
            if status == 200
            else gettext("It answered HTTP {status}.").format(status=status)
        )
        self.fault = " ".join([answer, advice]) if is_foreign else ""
        if response.headers.get("Content-Encoding", "identity") != "identity":
            raise InputError(
                gettext("{label} sent a compressed answer that was not asked for, whose size cannot be capped.").format(
                    label=self.label
                )
            )
        response.stream = _Capped(response.stream, self)


class _Capped(httpx2.AsyncByteStream):
    def __init__(self, stream: Any, remote: Remote) -> None:
        self.stream, self.remote = stream, remote

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self.stream:
            if (size := size + len(chunk)) > limits.MAX_FILE_BYTES:
                self.remote.fault = limits.file_too_large()
                raise httpx2.StreamError(limits.file_too_large())
            yield chunk

    async def aclose(self) -> None:
        await self.stream.aclose()


class _Guard(httpx2.AsyncHTTPTransport):
    """Sees every request, a redirected one too, and connects to the very address that it has checked."""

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


def fetch_manifest(text: str, token: str) -> bytes:
    """A release or a draft, from a Toolbrief server."""
    url = checked_url(text)
    headers, data = {"Authorization": f"Bearer {token.strip()}"} if token else {}, bytearray()
    try:
        with httpx2.stream("GET", url, headers=headers, timeout=30) as response:
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > limits.MAX_FILE_BYTES:
                    break
    except (httpx2.HTTPError, UnicodeError) as error:
        raise InputError(
            gettext("{host} cannot be reached ({name}).").format(host=url.host, name=type(error).__name__)
        ) from None
    if response.status_code != 200:
        advice = (
            gettext("Put an API token in TOOLBRIEF_TOKEN.")
            if response.status_code == 401
            else data[:300].decode(errors="replace")
        )
        raise InputError(
            gettext("{host} answered HTTP {status_code}. {advice}").format(
                host=url.host, status_code=response.status_code, advice=advice
            )
        )
    return bytes(data)


def header_from(line: str) -> tuple[str, str]:
    name, colon, value = line.partition(":")
    if not (colon and re.fullmatch(r"[\w-]+", name.strip(), re.ASCII) and value.isascii() and value.isprintable()):
        raise InputError(gettext("A header must be written as `Name: value`, in ASCII, on one line."))
    return name.strip(), value.strip()
