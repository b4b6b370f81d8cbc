"""Finding a tool by what someone types: every word must occur, in any case and in any part of a word."""

import re
from typing import NamedTuple

from editor.core.jsondoc.values import text_or_empty
from editor.core.text.prose import folded
from editor.core.tool import Tool

_MOST_WORDS = 12
_BEFORE, _AFTER = 40, 110


class Findable(NamedTuple):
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

    def rank(self, words: list[str]) -> int | None:
        """Lower is better: the whole name, a part of the name, then the text. None if a word is missing."""
        name = folded(self.name)
        elsewhere = [word for word in words if word not in name]
        if not elsewhere:
            return 0 if query_words(name) == words else 1 if name.startswith(words[0]) else 2
        if not all(word in self.folded for word in elsewhere):
            return None
        return 3 if " ".join(words) in self.folded else 4

    def excerpt(self, words: list[str]) -> str:
        elsewhere = [word for word in words if word not in folded(self.name)]
        found = max(0, self.folded.find(elsewhere[0])) if elsewhere else 0
        start = self.text.find(" ", found - _BEFORE, found) + 1 if found > _BEFORE else 0
        start = start or (found if found > _BEFORE else 0)
        return "…" * bool(start) + self.text[start : found + _AFTER] + "…" * (found + _AFTER < len(self.text))


def query_words(query: str) -> list[str]:
    return re.findall(r"[^\s_]+", folded(query[:200]))[:_MOST_WORDS]


def has_all(text: str, words: list[str]) -> bool:
    return all(map(folded(text).__contains__, words))
