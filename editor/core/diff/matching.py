"""What two sequences share, in bounded time."""

from collections import Counter
from collections.abc import Sequence
from difflib import Match, SequenceMatcher

_STEPS = 500_000


class Budget:
    """The work that one comparison may still do. Once it is spent, whatever is left counts as replaced."""

    def __init__(self) -> None:
        self.steps = _STEPS


def shared_runs(old: Sequence[str], new: Sequence[str], budget: Budget) -> list[Match]:
    """As difflib's `get_matching_blocks`: the runs in order, and then an empty one at the end of both."""
    return _BoundedMatcher(old, new, budget).get_matching_blocks()


class _BoundedMatcher(SequenceMatcher[str]):
    """On repetitive text, difflib alone takes cubic time."""

    def __init__(self, old: Sequence[str], new: Sequence[str], budget: Budget) -> None:
        super().__init__(str.isspace, old, new, autojunk=False)
        occurrences = Counter(item for item in new if not item.isspace())
        self.costs = [1 + occurrences[item] for item in old]
        self.budget = budget

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        cost = sum(self.costs[alo:ahi])
        if cost > self.budget.steps:
            return Match(alo, blo, 0)
        self.budget.steps -= cost
        return super().find_longest_match(alo, ahi, blo, bhi)
