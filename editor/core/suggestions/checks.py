"""A model's answer is untrusted text. This keeps what is fit to show a person, and counts the rest."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from editor.core.jsondoc.values import JsonObject
from editor.core.siblings.mentions import pointed_to
from editor.core.suggestions.answers import read_answer
from editor.core.suggestions.wording import Dropped, DropReason, SuggestedEdit, checked_edit, edited_text
from editor.core.text.invisible import made_visible
from editor.core.toolset import Toolset
from editor.core.trials.requests import Request


class SuggestedPair(NamedTuple):
    tool: str
    sibling: str
    """The tool that `tool` could be mistaken for, and does not point to."""
    reason: str


class Suggestions(NamedTuple):
    pairs: list[SuggestedPair]
    edits: list[SuggestedEdit]
    requests: list[Request]
    dropped: Counter[DropReason]


def suggestions_in(answer_text: str, toolset: Toolset, asked: Collection[str] | None = None) -> Suggestions:
    """`asked` names the tools that the question was about; None stands for all. Raises InputError without an answer."""
    answer = read_answer(answer_text)
    checker = _Checker(toolset, toolset.names if asked is None else asked)
    checker.dropped[DropReason.MALFORMED] = answer.malformed
    pairs, edits, requests = checker.pairs(answer.pairs), checker.edits(answer.edits), checker.requests(answer.requests)
    return Suggestions(pairs, edits, requests, +checker.dropped)


class _Checker:
    def __init__(self, toolset: Toolset, asked: Collection[str]) -> None:
        self.toolset = toolset
        self.asked = asked
        self.dropped: Counter[DropReason] = Counter()

    def pairs(self, items: Iterable[JsonObject]) -> list[SuggestedPair]:
        kept: dict[tuple[str, str], SuggestedPair] = {}
        for item in items:
            pair = SuggestedPair(item["tool"], item["sibling"], _reason(item))
            try:
                self._check_pair(pair)
                kept.setdefault((pair.tool, pair.sibling), pair)
            except Dropped as dropped:
                self.dropped[dropped.reason] += 1
        return list(kept.values())

    def edits(self, items: Iterable[JsonObject]) -> list[SuggestedEdit]:
        """Several edits to one text become one, since a person accepts a text as a whole."""
        edits: dict[tuple[str, str], SuggestedEdit] = {}
        for item in items:
            place = (item["tool"], item["pointer"])
            try:
                self._check_tool(item["tool"])
                tool = self.toolset.tool_named(item["tool"])
                earlier = edits.get(place)
                text = edited_text(tool, item, earlier.new if earlier else None)
                reason = f"{earlier.reason} {_reason(item)}".strip() if earlier else _reason(item)
                edits[place] = checked_edit(tool, self.toolset, item["pointer"], text, reason)
            except Dropped as dropped:
                self.dropped[dropped.reason] += 1
        return list(edits.values())

    def requests(self, items: Iterable[JsonObject]) -> list[Request]:
        kept: dict[str, Request] = {}
        for item in items:
            text = made_visible(" ".join(item["request"].split()))
            if item["expect"] is None or self.toolset.names[item["expect"]] == 1:
                kept.setdefault(text, Request(text, item["expect"]))
            else:
                self.dropped[DropReason.UNKNOWN_TOOL] += 1
        return list(kept.values())

    def _check_tool(self, name: str) -> None:
        if self.toolset.names[name] != 1:
            raise Dropped(DropReason.UNKNOWN_TOOL)
        if name not in self.asked:
            raise Dropped(DropReason.NOT_ASKED)

    def _check_pair(self, pair: SuggestedPair) -> None:
        if self.toolset.names[pair.sibling] != 1:
            raise Dropped(DropReason.UNKNOWN_TOOL)
        self._check_tool(pair.tool)
        if pair.tool == pair.sibling:
            raise Dropped(DropReason.MALFORMED)
        is_settled = pair.sibling in self.toolset.settled.get(pair.tool, {})
        if is_settled or pair.sibling in pointed_to(self.toolset.tool_named(pair.tool), self.toolset):
            raise Dropped(DropReason.SETTLED)


def _reason(item: JsonObject) -> str:
    return made_visible(" ".join(item.get("reason", "").split()))
