"""Puts a trial's requests to a model, a few at a time."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from editor.core.tokens import count_tokens, tool_tokens
from editor.core.toolset import Toolset
from editor.core.trials.providers import AT_ONCE, Asker
from editor.core.trials.requests import Request
from editor.core.trials.results import Answer


def answers(
    asker: Asker, requests: Sequence[Request], repeats: int, goes_on: Callable[[], bool] = lambda: True
) -> Iterator[tuple[int, Answer]]:
    """Each answer as it comes, with its request's place. Once `goes_on` says no, only those under way are finished."""
    places = (place for _ in range(repeats) for place in range(len(requests)))
    running: dict[Future[Answer], int] = {}
    with ThreadPoolExecutor(AT_ONCE) as pool:
        while True:
            for place in islice(places, AT_ONCE - len(running)) if goes_on() else ():
                running[pool.submit(asker.ask, requests[place])] = place
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def tokens_a_round(toolset: Toolset, requests: Sequence[Request]) -> int:
    """About how many input tokens it takes to ask each request once."""
    return len(requests) * sum(map(tool_tokens, toolset.tools)) + sum(
        count_tokens(request.text) for request in requests
    )
