"""The user's own models, and how a trial reads their choice of tool. No tool is ever run."""

import json
import os
from typing import NamedTuple

from editor.core.calls.check import call_error
from editor.core.errors import InputError
from editor.core.formats.registry import FORMATS
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json
from editor.core.text.quoting import shortened
from editor.core.tokens import count_tokens
from editor.core.toolset import Toolset
from editor.core.trials.apis import Completion
from editor.core.trials.endpoint import COMPANIES, Endpoint
from editor.core.trials.requests import Request
from editor.core.trials.results import Answer
from editor.core.trials.truncation import least_tokens

_DEFAULT_SECONDS = 120


class Model(NamedTuple):
    provider: str
    name: str

    @classmethod
    def named(cls, text: str) -> "Model":
        """`openai:NAME` or `anthropic:NAME`. A bare name is Anthropic's if it starts with "claude"."""
        provider, _, name = text.partition(":")
        if provider in COMPANIES:
            return cls(provider, name)
        return cls("anthropic" if text.startswith("claude") else "openai", text)

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def destination(self) -> str:
        variable = f"{self.provider.upper()}_BASE_URL"
        if os.environ.get(variable):
            return gettext("the endpoint in {variable}").format(variable=variable)
        return gettext("{company}'s API").format(company=COMPANIES[self.provider])


def configured_models() -> list[Model]:
    return [Model.named(name) for name in os.environ.get("TOOLBRIEF_MODELS", "").replace(",", " ").split()]


class Asker:
    """One model with a toolset's tools, written as its API takes them. It reads which tool the model chose."""

    def __init__(self, model: Model, toolset: Toolset) -> None:
        self.model, self.toolset = model, toolset
        self.endpoint = Endpoint(model.provider, model.name, _DEFAULT_SECONDS)
        export = FORMATS[self.endpoint.format_id].export(toolset)
        if export.refusals:
            index, hint = export.refusals[0]
            raise InputError(f"{toolset.tools[index or 0].name}: {hint.message}")
        self.tools = json.loads(export.text)
        self._least_tokens = least_tokens(toolset)

    def answer(self, request: Request, completion: Completion) -> Answer:
        if completion.error:
            return Answer(error=completion.error)
        answer = Answer(
            calls=len(completion.calls),
            reported_tokens=completion.prompt_tokens,
            least_tokens=self._least_tokens + count_tokens(request.text),
        )
        if not completion.calls:
            return answer
        name, arguments = completion.calls[0]
        chosen = shortened(name.replace("\0", ""), 200)
        return answer._replace(chosen=chosen, fault=self._fault(request, name, arguments))

    def _fault(self, request: Request, name: str, arguments: Json) -> str:
        if not isinstance(arguments, dict):
            return "The arguments are not a JSON object."
        if message := call_error(self.toolset, name, arguments):
            return message.replace("\0", "")
        expected = request.arguments if request.arguments and name == request.expect else {}
        other = [key for key, value in expected.items() if arguments.get(key) != value]
        return f"The arguments pass the schema, but differ from those expected in: {inline(other)}." if other else ""
