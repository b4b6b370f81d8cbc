"""Asking the user's own model, through its provider's SDK. No tool is ever run.

Keys and endpoints are read from the environment by the SDKs, and appear in nothing that leaves this module.
"""

import importlib
import json
import os
import re
from typing import Any, NamedTuple

from editor.core.calls.check import call_error
from editor.core.errors import InputError
from editor.core.formats.registry import FORMATS
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json
from editor.core.text.quoting import shortened
from editor.core.text.secrets import masked
from editor.core.toolset import Toolset
from editor.core.trials.requests import Request
from editor.core.trials.results import Answer

CONCURRENT_REQUESTS = 4
_COMPANIES = {"openai": "OpenAI", "anthropic": "Anthropic"}
_MAX_OUTPUT_TOKENS = 2048


class Model(NamedTuple):
    provider: str
    name: str

    @classmethod
    def named(cls, text: str) -> "Model":
        """`openai:NAME` or `anthropic:NAME`. A bare name is Anthropic's if it starts with "claude"."""
        provider, _, name = text.partition(":")
        if provider in _COMPANIES:
            return cls(provider, name)
        return cls("anthropic" if text.startswith("claude") else "openai", text)

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def destination(self) -> str:
        variable = f"{self.provider.upper()}_BASE_URL"
        if os.environ.get(variable):
            return gettext("the endpoint in {variable}").format(variable=variable)
        return gettext("{company}'s API").format(company=_COMPANIES[self.provider])


def configured_models() -> list[Model]:
    return [Model.named(name) for name in os.environ.get("TOOLBRIEF_MODELS", "").replace(",", " ").split()]


class Asker:
    """Sends requests to one model, with a toolset's tools, and reports which tool it chose."""

    def __init__(self, model: Model, toolset: Toolset) -> None:
        self.model, self.toolset = model, toolset
        export = FORMATS[model.provider].export(toolset)
        if export.refusals:
            index, hint = export.refusals[0]
            raise InputError(f"{toolset.tools[index or 0].name}: {hint.message}")
        self.tools = json.loads(export.text)
        try:
            self.sdk: Any = importlib.import_module(model.provider)
        except ImportError:
            raise InputError(
                gettext("The {sdk} package is missing. Install Toolbrief with its [{sdk}] extra.").format(
                    sdk=model.provider
                )
            ) from None
        prefix = model.provider.upper()
        self.key = os.environ.get(f"{prefix}_API_KEY", "")
        if not (self.key or os.environ.get(f"{prefix}_BASE_URL")):
            raise InputError(
                gettext("Set {prefix}_API_KEY, or {prefix}_BASE_URL for a model of your own.").format(prefix=prefix)
            )
        try:
            seconds = float(os.environ.get("TOOLBRIEF_MODEL_TIMEOUT", "120"))
        except ValueError:
            raise InputError(gettext("TOOLBRIEF_MODEL_TIMEOUT must be a number of seconds.")) from None
        # A local server needs no key, but the SDK insists on one.
        self.client = getattr(self.sdk, _COMPANIES[model.provider])(api_key=self.key or "none", timeout=seconds)

    def ask(self, request: Request) -> Answer:
        messages = [{"role": "user", "content": request.text}]
        try:
            calls = self._openai(messages) if self.model.provider == "openai" else self._anthropic(messages)
        except self.sdk.APIStatusError as error:
            # What a provider says about a wrong key tends to quote part of it.
            detail = "Check the key." if error.status_code in (401, 403) else self._scrubbed(inline(error.body))
            return Answer(error=f"The provider answered HTTP {error.status_code}. {detail}")
        except self.sdk.APITimeoutError:
            return Answer(error=gettext_noop("The provider did not answer in time."))
        except self.sdk.APIError:
            return Answer(error=gettext_noop("The provider cannot be reached."))
        except (AttributeError, LookupError, TypeError, ValueError):
            return Answer(error=gettext_noop("The provider's answer is not in the form of its API."))
        if calls is None:
            return Answer(error=gettext_noop("The model reached its output limit before it chose."))
        if not calls:
            return Answer()
        name, arguments = calls[0]
        return Answer(shortened(name.replace("\0", ""), 200), self._fault(request, name, arguments), calls=len(calls))

    def _openai(self, messages: Json) -> list[tuple[str, Json]] | None:
        choice = self.client.chat.completions.create(
            model=self.model.name, messages=messages, tools=self.tools
        ).choices[0]
        calls = [
            (str(call.function.name), _parsed(call.function.arguments)) for call in choice.message.tool_calls or ()
        ]
        return None if not calls and choice.finish_reason == "length" else calls

    def _anthropic(self, messages: Json) -> list[tuple[str, Json]] | None:
        reply = self.client.messages.create(
            model=self.model.name, messages=messages, tools=self.tools, max_tokens=_MAX_OUTPUT_TOKENS
        )
        calls = [(str(block.name), block.input) for block in reply.content if block.type == "tool_use"]
        return None if not calls and reply.stop_reason == "max_tokens" else calls

    def _fault(self, request: Request, name: str, arguments: Json) -> str:
        if not isinstance(arguments, dict):
            return "The arguments are not a JSON object."
        if message := call_error(self.toolset, name, arguments):
            return message.replace("\0", "")
        expected = request.arguments if request.arguments and name == request.expect else {}
        other = [key for key, value in expected.items() if arguments.get(key) != value]
        return f"The arguments pass the schema, but differ from those expected in: {inline(other)}." if other else ""

    def _scrubbed(self, text: str) -> str:
        text = text.replace(self.key, "***") if self.key else text
        return shortened(masked(re.sub(r"https?://\S+", "…", text[:2000])), 300)


def _parsed(arguments: Json) -> Json:
    try:
        return json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return None
