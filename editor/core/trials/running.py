"""Puts a trial's requests to a model, a few at a time."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from editor.core.tokens import count_tokens, tool_tokens
from editor.core.toolset import Toolset
from editor.core.trials.providers import CONCURRENT_REQUESTS, Asker
from editor.core.trials.requests import Request
from editor.core.trials.results import Answer


def answers(
    asker: Asker, requests: Sequence[Request], repeats: int, keep_going: Callable[[], bool] = lambda: True
) -> Iterator[tuple[int, Answer]]:
    """Yields each answer with its request's index. Once `keep_going` is false, no new request is sent."""
    places = (place for _ in range(repeats) for place in range(len(requests)))
    running: dict[Future[Answer], int] = {}
    with ThreadPoolExecutor(CONCURRENT_REQUESTS) as pool:
        while True:
            if keep_going():
                for place in islice(places, CONCURRENT_REQUESTS - len(running)):
                    running[pool.submit(asker.ask, requests[place])] = place
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def tokens_a_round(toolset: Toolset, requests: Sequence[Request]) -> int:
    """About how many input tokens it takes to ask each request once."""
    toolset_tokens = sum(tool_tokens(tool) for tool in toolset.tools)
    return sum(toolset_tokens + count_tokens(request.text) for request in requests)
