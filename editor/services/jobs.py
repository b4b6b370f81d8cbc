"""Background jobs, such as pulls and trial runs. Each has its own thread, and lives only as long as the process."""

import base64
import logging
import re
import threading
import time
import traceback
from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar
from urllib.parse import unquote, unquote_plus, urlsplit

from cachetools import TTLCache
from django.db import connection

from editor.core.errors import InputError
from editor.core.text.secrets import looks_secret, masked

logger = logging.getLogger(__name__)

Key = TypeVar("Key")
State = TypeVar("State")

_ENDED_KEPT_SECONDS = 120
_MAX_ENDED_KEPT = 1000
_THREAD_NAME = "job"
_MASK = "***"
_URL_USERINFO = re.compile(r"(?<=://)[^\s/]+(?=@)")
_URL_QUERY = re.compile(r"(://[^\s?]+\?)\S+")
# A shorter credential is masked only as a whole word, so that a value such as "1" leaves the log readable.
_MIN_LENGTH_MASKED_INSIDE_WORDS = 4


class JobRegistry(Generic[Key, State]):
    """The jobs of one kind. A job's state is whatever its pages need to know; it is kept briefly after the job ends."""

    def __init__(self, max_at_once: int) -> None:
        self._max_at_once = max_at_once
        self._running: dict[Key, State] = {}
        self._ended: TTLCache[Key, State] = TTLCache(_MAX_ENDED_KEPT, _ENDED_KEPT_SECONDS)
        self._lock = threading.Lock()

    def add(self, key: Key, state: State) -> bool:
        """Counts a job as running from now on, unless too many are. Call `start` next."""
        with self._lock:
            if len(self._running) >= self._max_at_once:
                return False
            self._running[key] = state
            return True

    def start(self, key: Key, work: Callable[[], None], name: str, credentials: Collection[str] = ()) -> None:
        """Runs an added job. If `work` raises, that is logged under `name`, with `credentials` masked."""
        threading.Thread(target=self._run, args=(key, work, name, credentials), name=_THREAD_NAME, daemon=True).start()

    def running_keys(self) -> list[Key]:
        with self._lock:
            return list(self._running)

    def get(self, key: Key) -> State | None:
        with self._lock:
            if key in self._running:
                return self._running[key]
            return self._ended.get(key)

    def _run(self, key: Key, work: Callable[[], None], name: str, credentials: Collection[str]) -> None:
        try:
            work()
        except InputError as error:
            logger.warning("%s", mask_credentials(f"{name} failed: {error}", credentials))
        except Exception:
            # `logger.exception` would write the traceback unmasked.
            logger.error("%s", mask_credentials(f"{name} failed:\n{traceback.format_exc()}", credentials))
        finally:
            with self._lock:
                self._ended[key] = self._running.pop(key)
            connection.close()


def wait_for_jobs(seconds: float) -> None:
    """Gives the jobs of every kind this long in all to end, before the process exits and cuts them off."""
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME and thread.is_alive():
            thread.join(max(0, deadline - time.monotonic()))


def request_credentials(url: str, headers: Mapping[str, str]) -> set[str]:
    """Every part of an HTTP request that may be a credential, in each spelling that an error might quote."""
    parts = urlsplit(url)
    username, password = parts.username or "", parts.password or ""
    values = [username, password, parts.query]
    if username or password:
        values.append(base64.b64encode(unquote(f"{username}:{password}").encode()).decode())
    values += [pair.split("=", 1)[-1] for pair in parts.query.split("&")]
    values += [segment for segment in parts.path.split("/") if looks_secret(segment)]
    for value in headers.values():
        # The second is the token alone, without a scheme such as "Bearer".
        values += [value, value.partition(" ")[2]]
    return {*values, *map(unquote, values), *map(unquote_plus, values)} - {""}


def mask_credentials(text: str, credentials: Collection[str] = ()) -> str:
    """Masks the given credentials, the userinfo and query of any URL, and whatever else looks like a secret."""
    for credential in sorted(filter(None, credentials), key=len, reverse=True):
        if len(credential) >= _MIN_LENGTH_MASKED_INSIDE_WORDS:
            text = text.replace(credential, _MASK)
        else:
            text = re.sub(rf"(?<![\w.]){re.escape(credential)}(?!\w)", _MASK, text)
    text = _URL_USERINFO.sub(_MASK, text)
    text = _URL_QUERY.sub(rf"\1{_MASK}", text)
    return masked(text)
