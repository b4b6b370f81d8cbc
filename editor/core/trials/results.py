"""What a trial found, and how two trials compare."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.core.jsondoc.codec import compact
from editor.core.toolset import Toolset
from editor.core.trials.requests import Request
from editor.core.trials.search import search_of


class Answer(NamedTuple):
    """One reply from a model. With an error, there was no choice."""

    chosen: str | None = None
    fault: str = ""
    """What is wrong with the arguments, if anything."""
    error: str = ""
    calls: int = 0


@dataclass
class Result:
    request: Request
    counts: Counter[str | None] = field(default_factory=Counter)
    """How often each tool, or none, was chosen."""
    ranking: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    several_calls: int = 0

    def add(self, answer: Answer) -> None:
        if answer.error:
            self.errors.append(answer.error)
            return
        self.counts[answer.chosen] += 1
        self.faults += [answer.fault] * bool(answer.fault)
        self.several_calls += answer.calls > 1
        self.ranking = [name for name, _ in self.counts.most_common() if name is not None]

    @property
    def right(self) -> int:
        return self.counts[self.request.expect]

    @property
    def answered(self) -> int:
        return self.counts.total()

    @property
    def wrong(self) -> list[tuple[str | None, int]]:
        return [(name, count) for name, count in self.counts.most_common() if name != self.request.expect]


class Comparison(NamedTuple):
    fixed: list[Result]
    broken: list[Result]
    unchanged: int


def keyword_trial(toolset: Toolset, requests: Iterable[Request]) -> list[Result]:
    """Requests that expect no tool are skipped: a search always returns whatever matches."""
    search = search_of(toolset)
    ranked = ((r, [tool.name for tool in search.ranking(r.text)]) for r in requests if r.expect is not None)
    return [Result(request, Counter([next(iter(ranking), None)]), ranking) for request, ranking in ranked]


def compared(before: Iterable[Result], after: Iterable[Result]) -> Comparison:
    """By the share of right answers, over the requests that both trials have answers for and expect alike."""
    shares = {result.request[:2]: result.right / result.answered for result in before if result.answered}
    moves = [(r, r.right / r.answered - shares[r.request[:2]]) for r in after if r.answered and r.request[:2] in shares]
    return Comparison(
        [r for r, move in moves if move > 0], [r for r, move in moves if move < 0], sum(not move for _, move in moves)
    )


def content_digest(toolset: Toolset) -> str:
    """Stands for what a model is sent, so that a changed title does not outdate a trial."""
    return hashlib.sha256(
        compact([(tool.name, tool.description, tool.schema) for tool in toolset.tools]).encode()
    ).hexdigest()
