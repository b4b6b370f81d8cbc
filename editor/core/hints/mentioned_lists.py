"""The places where a tool's description may list a parameter's values."""

import re
from collections.abc import Iterator

from editor.core.hints.parameter_text import Passage
from editor.core.schema.parameters import Parameter
from editor.core.text.prose import Prose, prose_of
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

# A text without any of these separators, quotes or conjunctions holds no list.
MAY_LIST = re.compile(r"[,|/;\n\"'`«“<→(]|\b(?:or|and|vs|или|либо|и)\b|\. [a-z]\w*+: ")
# What follows a parameter's name when its values come next: `: `, ` can`, ` is`.
_INTRODUCES = re.compile(
    r"s?[`'\"*]*\s*(?:[:(=|]|[—–-] |(?:is|to|can|must|may|are|accepts?|supported|available|allowed|принимает|может)\b)"
)
# The rest of a line, and the bullets or table rows under it.
_LIST_BELOW = re.compile(r"[^\n]{0,40}(?:\n\s*+(?:[-*•|]|\d+[.)])[^\n]*+)++")
# A sentence that begins in lower case, since it begins with a parameter's name: `. color is`.
_NEXT_PARAMETER = re.compile(r"(?<=\w{3})\. [a-z]\w+ (?:is|are|takes|must|can)\b")
_MAX_MENTIONS = 12
_MIN_NAME_LENGTH = 3


def passages_about(tool: Tool, parameter: Parameter) -> Iterator[Passage]:
    """Where the tool's description names the parameter: the rest of that sentence, and any list under it."""
    as_words = " ".join(name_words(parameter.name)).removesuffix("s")
    if parameter.depth > 0 or len(as_words) < _MIN_NAME_LENGTH or not MAY_LIST.search(tool.description):
        return
    prose = tool.prose
    for spelling in dict.fromkeys((parameter.name.lower(), as_words, re.sub("y$", "ie", as_words))):
        end = 0
        for _ in range(_MAX_MENTIONS):
            start = prose.lower.find(spelling, end)
            if start < 0:
                break
            end = start + len(spelling)
            if prose.starts_word(start) and _INTRODUCES.match(prose.lower, end):
                yield _passage_after(prose, start, end)


def _passage_after(prose: Prose, name_start: int, name_end: int) -> Passage:
    if prose.lower.endswith("| ", 0, name_start):
        start = prose.lower.rfind("\n", 0, name_start) + 1  # The name is in a table, so take its whole row.
    elif prose.lower.startswith("s", name_end):
        start = name_end + 1
    else:
        start = name_end
    list_below = _LIST_BELOW.match(prose.lower, name_end)
    end = list_below.end() if list_below else prose.sentence_at(name_start).end
    if not list_below and (next_parameter := _NEXT_PARAMETER.search(prose.text, name_end, end)):
        end = next_parameter.start() + 1
    return Passage(prose_of(prose.text[start:end]), DESCRIPTION, start)
