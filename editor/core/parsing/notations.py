"""Finds the values in a text that is not one JSON document.

What surrounds them is blanked, not cut, so that every offset still refers to the text as it was given.
"""

import re
import sys
from typing import NamedTuple

from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import leading_json
from editor.core.jsondoc.positions import Node
from editor.core.parsing.documents import Document, Repairs
from editor.core.parsing.lenient import Parser
from editor.core.parsing.strings import UnreadableError

LOG = gettext_noop("a log")

_FENCE = re.compile(r"^[ \t]{0,3}(?P<mark>`{3,}+|~{3,}+)[^\n`]*\n(?P<body>.*?)(?:^[ \t]{0,3}(?P=mark)|\Z)", re.M | re.S)
_EVENT_DATA = re.compile(r"^data:(?P<body>[^\n]*)", re.M)
_YAML_LINE = (
    r"[ \xa0-]*+(?:tools|functions|name|openapi|swagger|mcpServers|functionDeclarations|toolConfig|type|description)"
)
_YAML_KEY = re.compile(rf"(?:^|\r){_YAML_LINE}:(?:[ \t\r\xa0]|$)", re.M)
_YAML_OPENS = re.compile(r"(?:\s*+#[^\n]*+)*+\s*+(?:---|%YAML|-[ \xa0]|-\r?\n|[\"']?[\w$.-]++[\"']?:\s)")
_OPENER = re.compile(r"[{\[]|\b(?:\w+\.)?(?:ListToolsResult|Tool)\(")
_MENTIONS_TOOLS = re.compile(r"""(?:\btools|input_?[sS]chema|\bname|\bdescription|\bparameters)["'”’»]?\s?[:=]""")
_MEMBER = re.compile(r"""\s*+["'“«][\w$-]++["'”»]\s*+:""")
_NOT_BREAK = re.compile(r"[^\n]+")
# A bracket that opens no value costs one, and more if the attempt looked far ahead. This many take a few seconds.
_MAX_FALSE_STARTS = 200_000
_CHARACTERS_PER_FALSE_START = 50
# Where a broken value opens like real data, a mention of tools this far into it makes it an error and not noise.
_MENTION_DISTANCE = 400


class Found(NamedTuple):
    documents: list[Document]
    notation: str


def documents_in(text: str, repairs: Repairs) -> Found:
    if looks_like_yaml(text):
        from editor.core.parsing.yaml_text import repaired_yaml_documents

        return Found(repaired_yaml_documents(text, repairs), "YAML")
    if not text.lstrip().startswith(("{", "[")) and (fences := list(_FENCE.finditer(text))):
        about_tools = [fence for fence in fences if _MENTIONS_TOOLS.search(fence["body"])] or fences
        repairs.note(gettext_noop("Left out the text around the code block"), about_tools[0].start())
        kept = _blank_all_but(text, about_tools)
        if looks_like_yaml(kept):
            return Found(documents_in(kept, repairs).documents, gettext_noop("YAML in Markdown"))
        return Found(_Scanner(kept, repairs).run().documents, gettext_noop("a Markdown code block"))
    if events := list(_EVENT_DATA.finditer(text)):
        return Found(_Scanner(_blank_all_but(text, events), repairs).run().documents, gettext_noop("an event stream"))
    return _Scanner(text, repairs).run()


def looks_like_yaml(text: str) -> bool:
    opens, key = _YAML_OPENS.match(text), _YAML_KEY.search(text)
    fence = text.find("\n```")
    return bool(opens and key and (fence < 0 or key.start() < fence) and not _MEMBER.match(text))


def _blank_all_but(text: str, kept: list[re.Match[str]]) -> str:
    pieces, position = [], 0
    for match in kept:
        pieces += [_NOT_BREAK.sub(lambda run: " " * len(run[0]), text[position : match.start("body")]), match["body"]]
        position = match.end("body")
    return "".join(pieces)


class _Scanner:
    """Takes every value that stands in the text, and passes over the rest."""

    def __init__(self, text: str, repairs: Repairs) -> None:
        self.text, self.repairs = text, repairs
        self.parser = Parser(text, repairs)
        self.documents: list[Document] = []
        self.first_skipped: int | None = None
        self.line_end = -1
        self.mention = (-1, -1)
        self.false_starts = 0

    def run(self) -> Found:
        position = 0
        while opener := _OPENER.search(self.text, position := self._past_comments(position)):
            self._skip_text(position, opener.start())
            position = self._read_value(opener.start())
        self._skip_text(position, len(self.text))
        if self.first_skipped is not None:
            self.repairs.note(gettext_noop("Left out the text around the tools"), self.first_skipped)
        return Found(self.documents, self._notation())

    def _notation(self) -> str:
        if self.parser.saw_python:
            return gettext_noop("a Python literal")
        if self.first_skipped is not None:
            return LOG
        return "JSON Lines" if len(self.documents) > 1 else "JSON"

    def _past_comments(self, position: int) -> int:
        self.parser.at = position
        self.parser.skip()
        return self.parser.at

    def _skip_text(self, start: int, end: int) -> None:
        skipped = self.text[start:end]
        # Members outside any brackets mean that a bracket is missing, or one too many; the tool would be cut short.
        if (member := _MEMBER.match(skipped.lstrip(", \t\r\n}]"))) and "tools" not in member[0]:
            offset = start + len(skipped) - len(skipped.lstrip(", \t\r\n}]"))
            raise InputError(
                gettext("This key stands outside any object. Check the brackets before it."), self.text, offset
            )
        if self.first_skipped is None and skipped.strip(", \t\r\n;"):
            self.first_skipped = start

    def _read_value(self, start: int) -> int:
        """Reads the value here, if it is one, and gives the place to go on from."""
        if start > self.line_end:
            line_break = self.text.find("\n", start)
            self.line_end = line_break if line_break >= 0 else len(self.text)
            # The first value on a line is most often plain JSON, for which there is a faster way.
            if found := leading_json(self.text[start : self.line_end]):
                self.documents.append(Document(found[0], Node(self.text, start, start + found[1])))
                return start + found[1]
        made, saw_python = len(self.repairs.made), self.parser.saw_python
        try:
            self.documents.append(self.parser.document(start))
        except UnreadableError as error:
            end = error.offset
            if self._opens_like_data(start):
                end = max(end, start + _MENTION_DISTANCE)
            if self._mentions_tools(start, end):
                raise InputError(error.cause, self.text, error.offset) from None
            self.false_starts += 1 + error.looked_ahead // _CHARACTERS_PER_FALSE_START
            if self.false_starts > _MAX_FALSE_STARTS:
                cause = gettext("Too much of this text is not JSON. Keep only the part that holds the tools.")
                raise InputError(cause, self.text, start) from None
            del self.repairs.made[made:]
            self.parser.saw_python = saw_python
            if self.first_skipped is None:
                self.first_skipped = start
            return max(error.offset, start + 1)
        return self.parser.at

    def _opens_like_data(self, start: int) -> bool:
        """Tells `{"name"` and `Tool(` from a log's `[INFO]`."""
        if self.text[start] not in "{[":
            return True
        next_character = self.text[start + 1 : start + 200].lstrip()[:1]
        return next_character in ('"', "'", "{", "“", "«", "/", "")

    def _mentions_tools(self, start: int, end: int) -> bool:
        """The next mention is kept, so that the text is searched once however many attempts fail."""
        if self.mention[0] < start:
            found = _MENTIONS_TOOLS.search(self.text, start)
            self.mention = found.span() if found else (sys.maxsize, sys.maxsize)
        return self.mention[1] <= end
