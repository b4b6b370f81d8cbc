"""Finding a tool by what someone types: every word must occur, in any case and in any part of a word."""

import re
from typing import NamedTuple

from editor.core.jsondoc.values import text_or_empty
from editor.core.text.prose import folded
from editor.core.tool import Tool

_MAX_QUERY_WORDS = 12
_MAX_QUERY_CHARACTERS = 200
# How many characters an excerpt shows on each side of the match.
_EXCERPT_BEFORE = 40
_EXCERPT_AFTER = 110


class Findable(NamedTuple):
    """The searchable text of one tool."""

    name: str
    text: str
    """The description, the title and the parameters, on one line."""
    folded: str

    @classmethod
    def of(cls, tool: Tool) -> "Findable":
        parameters = (f"{each.name}: {each.description}" if each.description else each.name for each in tool.properties)
        parts = filter(None, [tool.description, text_or_empty(tool.raw.get("title")), *parameters])
        text = " ".join(" · ".join(parts).split())
        return cls(tool.name, text, folded(text))

    def excerpt(self, words: list[str]) -> str:
        """The text around the first word that the name does not hold."""
        not_in_name = [word for word in words if word not in folded(self.name)]
        match = max(0, self.folded.find(not_in_name[0])) if not_in_name else 0
        start, end = 0, match + _EXCERPT_AFTER
        if match > _EXCERPT_BEFORE:
            space = self.text.find(" ", match - _EXCERPT_BEFORE, match)
            start = space + 1 if space >= 0 else match
        opening = "…" if start else ""
        closing = "…" if end < len(self.text) else ""
        return opening + self.text[start:end] + closing


def query_words(query: str) -> list[str]:
    return re.findall(r"[^\s_]+", folded(query[:_MAX_QUERY_CHARACTERS]))[:_MAX_QUERY_WORDS]


def has_all(text: str, words: list[str]) -> bool:
    searchable = folded(text)
    return all(word in searchable for word in words)
