"""Where a served catalog comes from. Each source can be read again and again, cheaply while it is unchanged."""

from collections.abc import Callable
from pathlib import Path

import anyio
import httpx2

from editor.core import limits
from editor.core.errors import InputError
from editor.core.jsondoc.codec import parse_json
from editor.core.jsondoc.values import object_or_empty, text_or_empty
from editor.core.parsing import read_bytes
from editor.core.toolset import Toolset
from editor.mcp.remote import checked_url

_TIMEOUT_SECONDS = 30
_SETTLING_SECONDS = 0.2


class CatalogFile:
    seconds_between_reads = 0.3

    def __init__(self, path: Path, read_file: Callable[[], Toolset]) -> None:
        self.path, self.read_file = path, read_file
        self.can_change = path.is_file()  # A pipe can be read only once.
        self.stamp: tuple[int, ...] | None = None
        self.outcome: Toolset | str = ""
        """What the last reading gave: a toolset, or the text of an error."""

    async def read(self) -> Toolset:
        while (stamp := self._stamp()) != self.stamp:
            if self.stamp is not None:
                # Half of a YAML file can be valid, so the file must first stand still.
                await anyio.sleep(_SETTLING_SECONDS)
                if self._stamp() != stamp:
                    continue
            self.stamp = stamp
            try:
                self.outcome = await anyio.to_thread.run_sync(self.read_file)
            except InputError as error:
                self.outcome = str(error)
        if isinstance(self.outcome, str):
            raise InputError(self.outcome)
        return self.outcome

    def _stamp(self) -> tuple[int, ...]:
        """Differs after any write to the file, and after another file is moved over it."""
        if not self.can_change:
            return ()
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class CatalogUrl:
    """A release or a draft on a Toolbrief server."""

    seconds_between_reads = 2.0

    def __init__(self, url: str, token: str) -> None:
        self.url = checked_url(url)
        # A lenient answer has a draft's unfinished tools too, where a strict one refuses the whole draft.
        self.headers = {"Prefer": "handling=lenient"}
        if token:
            self.headers["Authorization"] = f"Bearer {token.strip()}"
        self.ssl_context = httpx2.create_ssl_context()  # Too slow to make for each request.
        self.body = b""
        self.toolset: Toolset | None = None

    async def read(self) -> Toolset:
        response, body = await self._download()
        is_unchanged = response.status_code == 304 or (response.status_code == 200 and body == self.body)
        if self.toolset and is_unchanged:
            return self.toolset
        if response.status_code != 200:
            raise InputError(f"{self.url.host} answered HTTP {response.status_code}. {_advice(response, body)}".strip())
        self.toolset = (await anyio.to_thread.run_sync(read_bytes, body)).toolset
        self.body = body
        self.headers.pop("If-None-Match", None)
        if (etag := response.headers.get("ETag")) and etag.isascii():
            self.headers["If-None-Match"] = etag
        return self.toolset

    async def _download(self) -> tuple[httpx2.Response, bytes]:
        body = bytearray()
        try:
            async with (
                httpx2.AsyncClient(verify=self.ssl_context, timeout=_TIMEOUT_SECONDS) as client,
                client.stream("GET", self.url, headers=self.headers) as response,
            ):
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > limits.MAX_FILE_BYTES:
                        break
        except (httpx2.HTTPError, UnicodeError) as error:
            raise InputError(f"{self.url.host} cannot be reached ({type(error).__name__}).") from None
        return response, bytes(body)


CatalogSource = CatalogFile | CatalogUrl


def _advice(response: httpx2.Response, body: bytes) -> str:
    """The sentence in the API's error. Any other body, such as a gateway's page, is of no use on one line."""
    if response.status_code == 401:
        return "Put an API token in TOOLBRIEF_TOKEN."
    try:
        return text_or_empty(object_or_empty(parse_json(body.decode(errors="replace"))).get("error"))
    except InputError:
        return ""
