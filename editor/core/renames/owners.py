"""Tells whose parameter a mention is, from the tools that its sentence names. This is a heuristic."""

import re
from collections.abc import Iterator, Mapping, Sequence

from editor.core.jsondoc.edits import ReplaceText
from editor.core.renames.former_names import TOOL, FormerName
from editor.core.renames.mentions import mentions, texts_of
from editor.core.text.prose import NAME, prose_of
from editor.core.tool import Tool

# What stands between a tool and its argument: `read(a=1, `, `read's `, `read with the same `, `read с `.
_TOOL_THEN_ARGUMENT = re.compile(
    r"[`'\"»*]*(?:\([^)]*|['’]s [^;,]{0,20}"
    r"|,? (?:[\w-]+ ){0,2}?\(?(?:with|using|passing|pass|takes|accepts|со?|переда\w+|указав|принимает) [^;]{0,60}"
    r"| \([^;)]*)"
)
# What stands between an argument and its tool: ` to `, ` parameter of `, ` в `.
_ARGUMENT_THEN_TOOL = re.compile(
    r"[`'\"»*]*(?: parameter| argument)? (?:to|of|in|into|for|on|в|у|для)(?: the| tool| инструмент\w*)? [`'\"«*]*"
)
# These make the name a field of the other tool's result: `id from search`, `search returns id`.
_FROM = re.compile(r"\b(?:from|returned by|из|от)\b")
_RETURNS = re.compile(r"\b(?:returns?|gives|возвращает|верн[её]т)\b")
# How far from a mention, in characters, a tool's name is looked for.
_REACH = 200


class Owners:
    """The tools that have, or once had, a parameter of one name."""

    def __init__(self, parameter: str, tools: Sequence[Tool], former: Mapping[Tool, list[FormerName]]) -> None:
        self.parameter = parameter
        self.tools = [tool for tool in tools if self._has_it(tool, former.get(tool, []))]
        # The text may still call a tool by a former name.
        self.by_name = {one.name: tool for tool in self.tools for one in former.get(tool, []) if one.path == TOOL}
        self.by_name |= {tool.name: tool for tool in self.tools}

    def _has_it(self, tool: Tool, former: list[FormerName]) -> bool:
        if any(one.path != TOOL and one.name == self.parameter for one in former):
            return True
        return self.parameter in tool.json and any(one.name == self.parameter for one in tool.properties)

    def edits(self, home: Tool, owner: Tool, new: str) -> list[ReplaceText]:
        """The edits to `home` that give `owner`'s parameter its new name."""
        if self.parameter not in home.json:
            return []
        texts = texts_of(home).items()
        return [ReplaceText(at, *span, new) for at, text in texts for span in self.spans(text, home, owner)]

    def spans(self, text: str, home: Tool | None, owner: Tool) -> Iterator[tuple[int, int]]:
        """The mentions that mean `owner`'s parameter. `home` is the tool whose text this is, if any."""
        if self.parameter not in text:
            return
        for match in mentions(text, self.parameter):
            if self._owner_at(text, *match.span(), home if home in self.tools else None) is owner:
                yield match.span()
        for match in NAME.finditer(text):
            tool_name, _, last = match[0].rpartition(".")
            if last == self.parameter and self.by_name.get(tool_name) is owner:
                yield match.end() - len(last), match.end()

    def _owner_at(self, text: str, start: int, end: int, home: Tool | None) -> Tool | None:
        """A tool that the words tie to the mention; else the text's own tool; else the nearest in the sentence."""
        sentence = prose_of(text).sentence_at(start)
        earlier = self._named(text, max(sentence.start, start - _REACH), start)
        later = self._named(text, end, min(sentence.end, end + _REACH))
        before = text[earlier[-1].end() : start] if earlier else ""
        after = text[end : later[0].start()] if later else ""
        if later and _ARGUMENT_THEN_TOOL.fullmatch(after):
            return self.by_name[later[0][0]]
        if earlier and _TOOL_THEN_ARGUMENT.fullmatch(before) and not _RETURNS.search(before):
            return self.by_name[earlier[-1][0]]
        if home:
            return home
        if earlier and ";" not in before and not _RETURNS.search(before):
            return self.by_name[earlier[-1][0]]
        if later and ";" not in after and not _FROM.search(after):
            return self.by_name[later[0][0]]
        return None

    def _named(self, text: str, start: int, end: int) -> list[re.Match[str]]:
        return [match for match in NAME.finditer(text, start, end) if match[0] in self.by_name]
