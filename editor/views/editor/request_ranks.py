"""Where a keyword search ranks the open tool for the catalog's sample requests."""

from typing import NamedTuple

from editor.core.text.stems import stem
from editor.core.tool import Tool
from editor.core.trials.search import matched_words, search_of, terms_of, words_of
from editor.services.trials.samples import expected_entries
from editor.views.common.lookups import number_in
from editor.views.editor.open_tool import OpenTool

# This many of the tool's own requests are ranked, and as many of other tools'.
_MAX_RANKED = 30


class RequestRank(NamedTuple):
    text: str
    is_own: bool
    expected_name: str
    """The tool that the request should find."""
    rank: int | None
    """The place of the expected tool, or None if it is not among the results."""
    first_name: str
    words: list[str]
    """The words of the request that match the open tool."""
    change: str
    """Whether the expected tool has "won" or "lost" first place since the page was opened. Empty if neither."""


def request_ranks(open_tool: OpenTool, opened_revision: str) -> list[RequestRank]:
    """The open tool's own requests, and those of other tools that have won or lost first place through the edit."""
    entry, snapshot = open_tool.entry, open_tool.snapshot
    if entry.pk not in snapshot.heads:
        return []
    requests = expected_entries(entry.catalog)
    if not requests:
        return []
    old_tool = _tool_as_opened(open_tool, opened_revision)
    index = snapshot.ids.index(entry.pk)
    search_before = search_of(snapshot.toolset).replacing(index, old_tool)
    search_now = search_of(snapshot.toolset).replacing(index, open_tool.tool)
    ranks = []
    for text, entry_id in _requests_to_rank(open_tool, old_tool, requests):
        is_own = entry_id == entry.pk
        expected_before = old_tool if is_own else snapshot.tools[entry_id]
        expected = open_tool.tool if is_own else snapshot.tools[entry_id]
        ranking = search_now.ranking(text)
        change = _change(search_before.ranking(text, 1) == [expected_before], ranking[:1] == [expected])
        if is_own or change:
            rank = ranking.index(expected) + 1 if expected in ranking else None
            first_name = ranking[0].name if ranking else ""
            words = matched_words(text, open_tool.tool)
            ranks.append(RequestRank(text, is_own, expected.name, rank, first_name, words, change))
    return ranks


def _tool_as_opened(open_tool: OpenTool, opened_revision: str) -> Tool:
    number = number_in(opened_revision)
    revision = open_tool.entry.revisions.filter(number=number).first() if number else None
    return Tool(revision.raw) if revision else open_tool.tool


def _requests_to_rank(open_tool: OpenTool, old_tool: Tool, requests: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """The tool's own requests, then other tools' requests that use a word which the edit has added or removed."""
    changed_terms = terms_of(old_tool).keys() ^ terms_of(open_tool.tool).keys()
    own, others = [], []
    for text, entry_id in requests:
        if entry_id == open_tool.entry.pk:
            own.append((text, entry_id))
        elif entry_id in open_tool.snapshot.tools and not changed_terms.isdisjoint(map(stem, words_of(text))):
            others.append((text, entry_id))
    return own[:_MAX_RANKED] + others[:_MAX_RANKED]


def _change(was_first: bool, is_first: bool) -> str:
    if was_first == is_first:
        return ""
    return "won" if is_first else "lost"
