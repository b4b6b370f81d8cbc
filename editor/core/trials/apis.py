"""The three APIs that a model is reached through: what each is sent, and how its reply is read."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from editor.core.i18n import gettext_noop
from editor.core.jsondoc.values import Json, JsonObject

_CUT = gettext_noop("The model reached its output limit before it finished.")
_REFUSED = gettext_noop("The model refused to answer.")
_FILTERED = gettext_noop("The provider's content filter stopped the answer.")
_OVERFLOWED = gettext_noop("The model ran out of context.")
_UNFINISHED = gettext_noop("The provider stopped before the answer was complete.")

# Servers that imitate Chat Completions have many words for a normal end, so only the bad ends are listed.
_CHAT_ERRORS = {
    "length": _CUT,
    "content_filter": _FILTERED,
    "model_length": _OVERFLOWED,
    "error": _UNFINISHED,
    "abort": _UNFINISHED,
}
_RESPONSES_ERRORS = {"max_output_tokens": _CUT, "content_filter": _FILTERED}
_MESSAGES_ERRORS = {"max_tokens": _CUT, "refusal": _REFUSED, "model_context_window_exceeded": _OVERFLOWED}
_MESSAGES_NORMAL_ENDS = ("end_turn", "tool_use", "stop_sequence", None)
# Only Anthropic's API needs an output limit. The others default to all that the model can write.
_MAX_TOKENS_FOR_A_CALL = 4096
_MAX_TOKENS_FOR_TEXT = 32_000


class Call(NamedTuple):
    name: str
    arguments: Json


class Completion(NamedTuple):
    """What a model wrote. With an error, the text and the calls mean nothing."""

    text: str = ""
    calls: Sequence[Call] = ()
    error: str = ""
    prompt_tokens: int = 0
    """How many tokens the provider says that the model read, or 0 if it does not say."""


async def openai_chat(client: Any, model: str, text: str, tools: list[Json]) -> Completion:
    reply = await client.chat.completions.create(messages=_messages(text), **_options(model, tools))
    choice = reply.choices[0]
    message = choice.message
    return Completion(
        text=_text_of(message.content),
        calls=[Call(str(call.function.name), _parsed(call.function.arguments)) for call in message.tool_calls or ()],
        error=_REFUSED if message.refusal else _CHAT_ERRORS.get(choice.finish_reason, ""),
        prompt_tokens=_tokens(reply.usage, "prompt_tokens"),
    )


async def openai_responses(client: Any, model: str, text: str, tools: list[Json]) -> Completion:
    # Without `store=False`, OpenAI keeps the exchange for later retrieval.
    reply = await client.responses.create(input=_messages(text), store=False, **_options(model, tools))
    if reply.status != "completed":
        reason = reply.incomplete_details.reason if reply.incomplete_details else ""
        return Completion(error=_RESPONSES_ERRORS.get(reason, _UNFINISHED))
    parts = [part for item in reply.output if item.type == "message" for part in item.content]
    return Completion(
        text=reply.output_text,
        calls=[Call(str(item.name), _parsed(item.arguments)) for item in reply.output if item.type == "function_call"],
        error=_REFUSED if any(part.type == "refusal" for part in parts) else "",
        prompt_tokens=_tokens(reply.usage, "input_tokens"),
    )


async def anthropic_messages(client: Any, model: str, text: str, tools: list[Json]) -> Completion:
    limit = _MAX_TOKENS_FOR_A_CALL if tools else _MAX_TOKENS_FOR_TEXT
    reply = await client.messages.create(messages=_messages(text), max_tokens=limit, **_options(model, tools))
    if reply.stop_reason not in _MESSAGES_NORMAL_ENDS:
        return Completion(error=_MESSAGES_ERRORS.get(reply.stop_reason, _UNFINISHED))
    return Completion(
        text="".join(block.text for block in reply.content if block.type == "text"),
        calls=[Call(str(block.name), block.input) for block in reply.content if block.type == "tool_use"],
        prompt_tokens=_tokens(reply.usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"),
    )


def _messages(text: str) -> list[JsonObject]:
    return [{"role": "user", "content": text}]


def _options(model: str, tools: list[Json]) -> JsonObject:
    """Some servers reject an empty list of tools."""
    return {"model": model, "tools": tools} if tools else {"model": model}


def _text_of(content: Json) -> str:
    """Some servers send a list of parts, with the model's reasoning among them, in place of a string."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return str(content or "")


def _tokens(usage: object, *fields: str) -> int:
    return sum(int(getattr(usage, field, None) or 0) for field in fields)


def _parsed(arguments: Json) -> Json:
    try:
        return json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return None
