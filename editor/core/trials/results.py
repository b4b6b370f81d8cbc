"""What a trial found, and how two trials compare."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.core.jsondoc.codec import compact
from editor.core.toolset import Toolset
from editor.core.trials.requests import Request
from editor.core.trials.search import search_of

_SIGNIFICANCE = 0.05


class Answer(NamedTuple):
    """One reply from a model. With an error, there was no choice."""

    chosen: str | None = None
    fault: str = ""
    """What is wrong with the arguments, if anything."""
    error: str = ""
    calls: int = 0
    # An answer is stored as a list, so a new field goes last and has a default.
    reported_tokens: int = 0
    """The prompt's size as the provider reported it, or 0 if it did not."""
    least_tokens: int = 0
    """The prompt's size by our count, in the shortest form that a provider might give it."""

    @property
    def looks_truncated(self) -> bool:
        """The margin allows for a vocabulary other than ours."""
        return 0 < self.reported_tokens < 0.75 * self.least_tokens


@dataclass
class Result:
    request: Request
    counts: Counter[str | None] = field(default_factory=Counter)
    """How often each tool, or none, was chosen."""
    ranking: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    several_calls: int = 0
    truncated: list[Answer] = field(default_factory=list)
    """The answers for which the model seems to have read only a part of the prompt."""

    def add(self, answer: Answer) -> None:
        if answer.error:
            self.errors.append(answer.error)
            return
        self.counts[answer.chosen] += 1
        if answer.fault:
            self.faults.append(answer.fault)
        if answer.calls > 1:
            self.several_calls += 1
        if answer.looks_truncated:
            self.truncated.append(answer)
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
    unanswered: int = 0
    """Requests that one of the trials has no answer to: it got only errors, or was stopped first."""

    @property
    def size(self) -> int:
        return len(self.fixed) + len(self.broken) + self.unchanged

    @property
    def may_be_chance(self) -> bool:
        """Whether tossing a coin for each changed request would often split them as unevenly: a two-sided sign test."""
        changed = len(self.fixed) + len(self.broken)
        fewer = min(len(self.fixed), len(self.broken))
        as_uneven = 2 * sum(math.comb(changed, count) for count in range(fewer + 1))
        return changed > 0 and as_uneven / 2**changed > _SIGNIFICANCE


def keyword_trial(toolset: Toolset, requests: Iterable[Request]) -> list[Result]:
    """Requests that expect no tool are skipped: a search always returns whatever matches."""
    expecting = [request for request in requests if request.expect is not None]
    if not expecting:
        # Indexing a large catalog takes seconds, and the index stays in memory.
        return []
    search = search_of(toolset)
    results = []
    for request in expecting:
        ranking = [tool.name for tool in search.ranking(request.text)]
        chosen = ranking[0] if ranking else None
        results.append(Result(request, Counter([chosen]), ranking))
    return results


def compared(before: Iterable[Result], after: Iterable[Result]) -> Comparison:
    """Compares the share of right answers, for each request that both trials answered and expect the same tool for."""
    earlier = {_key(result): result for result in before}
    fixed, broken, unchanged, unanswered = [], [], 0, 0
    for result in after:
        old = earlier.get(_key(result))
        if old is None:
            continue
        if not (old.answered and result.answered):
            unanswered += 1
            continue
        gain = result.right / result.answered - old.right / old.answered
        if gain > 0:
            fixed.append(result)
        elif gain < 0:
            broken.append(result)
        else:
            unchanged += 1
    return Comparison(fixed, broken, unchanged, unanswered)


def newest_answered(trials: Iterable[list[Result]]) -> list[Result]:
    """The first trial's results. A request without an answer takes its result from the next trial that has one.

    The trials are of one model on one wording, newest first. No more of them are read than are needed.
    """
    remaining = iter(trials)
    found = {_key(result): result for result in next(remaining, [])}
    missing = {key for key, result in found.items() if not result.answered}
    while missing and (older := next(remaining, None)) is not None:
        for result in older:
            if result.answered and _key(result) in missing:
                found[_key(result)] = result
                missing.remove(_key(result))
    return list(found.values())


def content_digest(toolset: Toolset) -> str:
    """Stands for what a model is sent, so that a changed title does not outdate a trial."""
    return hashlib.sha256(
        compact([(tool.name, tool.description, tool.schema) for tool in toolset.tools]).encode()
    ).hexdigest()


def _key(result: Result) -> tuple[str, str | None]:
    return result.request.text, result.request.expect
