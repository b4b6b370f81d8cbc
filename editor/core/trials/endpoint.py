"""Where a model is reached, and with which key. Both come from the environment, and are in no result or error."""

import asyncio
import importlib
import math
import os
import re
from typing import Any
from urllib.parse import urlsplit

from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json
from editor.core.text.quoting import shortened
from editor.core.text.secrets import masked
from editor.core.trials import apis
from editor.core.trials.apis import Completion

COMPANIES = {"openai": "OpenAI", "anthropic": "Anthropic"}
OWN_URLS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
# Each API, by the id of the export format that writes its tools.
_APIS = {"openai": apis.openai_chat, "openai-responses": apis.openai_responses, "anthropic": apis.anthropic_messages}


class Endpoint:
    """One model at one provider. Whatever is wrong with the set-up raises InputError here, before anything is sent."""

    def __init__(self, provider: str, model_name: str, default_seconds: float) -> None:
        self._provider, self._model_name = provider, model_name
        self._sdk = _import_sdk(provider)
        self._url = os.environ.get(f"{provider.upper()}_BASE_URL") or OWN_URLS[provider]
        self._credential = _credential(provider)
        self._seconds = _timeout(default_seconds)
        self.format_id = _format_id(provider, _host(provider, self._url))

    def new_client(self) -> Any:
        """The SDK's asynchronous client, because only its requests can be abandoned halfway. The caller closes it."""
        client_class = getattr(self._sdk, f"Async{COMPANIES[self._provider]}")
        # A local server needs no key, but the SDK insists on one.
        return client_class(base_url=self._url, timeout=self._seconds, **(self._credential or {"api_key": "none"}))

    async def complete(self, client: Any, text: str, tools: list[Json]) -> Completion:
        try:
            # The SDK's own timeout starts again with every byte and every retry. This one covers them all.
            async with asyncio.timeout(self._seconds):
                return await _APIS[self.format_id](client, self._model_name, text, tools)
        except self._sdk.APIStatusError as error:
            # What a provider says about a wrong key tends to quote part of it.
            detail = "Check the key." if error.status_code in (401, 403) else self._scrubbed(inline(error.body))
            return Completion(error=f"The provider answered HTTP {error.status_code}. {detail}")
        except (TimeoutError, self._sdk.APITimeoutError):
            return Completion(error=gettext_noop("The provider did not answer in time."))
        except self._sdk.APIError:
            return Completion(error=gettext_noop("The provider cannot be reached."))
        except (AttributeError, LookupError, TypeError, ValueError):
            return Completion(error=gettext_noop("The provider's answer is not in the form of its API."))

    def _scrubbed(self, text: str) -> str:
        for secret in self._credential.values():
            text = text.replace(secret, "***")
        return shortened(masked(re.sub(r"https?://\S+", "…", text[:2000])), 300)


def all_credentials() -> list[str]:
    """Every provider's key or token that is set, so that a log can mask them."""
    names = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")
    return [os.environ[name] for name in names if os.environ.get(name)]


def _import_sdk(provider: str) -> Any:
    try:
        return importlib.import_module(provider)
    except ImportError:
        message = gettext("The {sdk} package is missing. Install Toolbrief with its [{sdk}] extra.")
        raise InputError(message.format(sdk=provider)) from None


def _credential(provider: str) -> dict[str, str]:
    """The argument that gives the SDK its key or token. It is empty for a server of the user's own that has none."""
    prefix = provider.upper()
    if key := os.environ.get(f"{prefix}_API_KEY"):
        return {"api_key": key}
    if provider == "anthropic" and (token := os.environ.get("ANTHROPIC_AUTH_TOKEN")):
        return {"auth_token": token}
    if os.environ.get(f"{prefix}_BASE_URL"):
        return {}
    message = gettext("Set {prefix}_API_KEY, or {prefix}_BASE_URL for a model of your own.")
    raise InputError(message.format(prefix=prefix))


def _timeout(default_seconds: float) -> float:
    try:
        seconds = float(os.environ.get("TOOLBRIEF_MODEL_TIMEOUT") or default_seconds)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise InputError(gettext("TOOLBRIEF_MODEL_TIMEOUT must be a number of seconds."))
    return seconds


def _host(provider: str, url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.hostname
    except ValueError:  # The port or the IPv6 address is malformed.
        pass
    message = gettext("{variable} must be an address such as http://localhost:8080.")
    raise InputError(message.format(variable=f"{provider.upper()}_BASE_URL"))


def _format_id(provider: str, host: str) -> str:
    """OpenAI's reasoning models take tools only through Responses, and most other servers know only Chat."""
    own_host = urlsplit(OWN_URLS["openai"]).hostname
    if provider == "openai" and (host == own_host or host.endswith(f".{own_host}")):
        return "openai-responses"
    return provider
