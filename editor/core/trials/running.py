"""Puts a trial's requests to a model, a few at a time."""

from collections.abc import Callable, Iterator, Sequence

from editor.core.tokens import count_tokens, tool_tokens
from editor.core.toolset import Toolset
from editor.core.trials.providers import Asker
from editor.core.trials.requests import Request
from editor.core.trials.results import Answer
from editor.core.trials.sending import completions


def answers(
    asker: Asker, requests: Sequence[Request], repeats: int, keep_going: Callable[[], bool] = lambda: True
) -> Iterator[tuple[int, Answer]]:
    """Yields each answer with its request's index. Once `keep_going` is false, those still awaited are given up."""
    texts = ((place, request.text) for _ in range(repeats) for place, request in enumerate(requests))
    for place, completion in completions(asker.endpoint, texts, asker.tools, keep_going):
        yield place, asker.answer(requests[place], completion)


def tokens_a_round(toolset: Toolset, requests: Sequence[Request]) -> int:
    """About how many input tokens it takes to ask each request once."""
    toolset_tokens = sum(tool_tokens(tool) for tool in toolset.tools)
    return sum(toolset_tokens + count_tokens(request.text) for request in requests)
