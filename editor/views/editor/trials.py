"""Trying the tool as it stands in the editor: where its requests rank, and what a call would get."""

from typing import Any, NamedTuple

from editor.core.calls.check import error_text, faults_of
from editor.core.calls.error_word import catalog_language
from editor.core.errors import InputError
from editor.core.jsondoc.codec import inline, parse_json
from editor.core.jsondoc.values import check_size
from editor.core.text.stems import stem
from editor.core.tool import Tool
from editor.core.trials.search import matched_words, search_of, terms_of, words_of
from editor.views.common.lookups import number_in
from editor.views.editor.open_tool import OpenTool

_MOST_TRIED = 30


class Standing(NamedTuple):
    text: str
    is_own: bool
    expect: str
    rank: int | None
    first: str
    words: list[str]
    move: str
    """ "won" or "lost" since the page was opened, or empty."""


def standings(open_tool: OpenTool, opened: str) -> list[Standing]:
    """This tool's requests, and those of others that the edit has moved. `opened` is its first revision."""
    entry, snapshot = open_tool.entry, open_tool.snapshot
    if entry.pk not in snapshot.heads or not (
        requests := list(entry.catalog.requests.exclude(entry=None).values_list("text", "entry"))
    ):
        return []
    revision = entry.revisions.filter(number=number).first() if (number := number_in(opened)) else None
    old, place = Tool(revision.raw) if revision else open_tool.tool, snapshot.ids.index(entry.pk)
    before, after = (search_of(snapshot.toolset).replacing(place, tool) for tool in (old, open_tool.tool))
    changed = terms_of(old).keys() ^ terms_of(open_tool.tool).keys()
    own = [pair for pair in requests if pair[1] == entry.pk]
    others = [
        (text, key)
        for text, key in requests
        if key != entry.pk and key in snapshot.tools and not changed.isdisjoint(map(stem, words_of(text)))
    ]
    found = []
    for text, key in (*own[:_MOST_TRIED], *others[:_MOST_TRIED]):
        was, now = (old, open_tool.tool) if key == entry.pk else (snapshot.tools[key],) * 2
        ranking = after.ranking(text)
        had_it, has_it = before.ranking(text, 1) == [was], ranking[:1] == [now]
        if key == entry.pk or had_it != has_it:
            rank, move = (
                ranking.index(now) + 1 if now in ranking else None,
                "" if had_it == has_it else "won" if has_it else "lost",
            )
            found.append(
                Standing(
                    text,
                    key == entry.pk,
                    now.name,
                    rank,
                    ranking[0].name if ranking else "",
                    matched_words(text, open_tool.tool),
                    move,
                )
            )
    return found


def call_outcome(open_tool: OpenTool, typed: str) -> dict[str, Any]:
    try:
        check_size(arguments := parse_json(typed))
    except InputError as error:
        return {"problem": error}
    faults = faults_of(open_tool.tool, arguments)
    return {
        "refusal": error_text(faults, catalog_language(open_tool.toolset)) if faults else "",
        "arguments": inline(arguments),
    }
