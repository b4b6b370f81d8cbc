"""The text of string literals, with the place in the file that each character comes from."""

import ast
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from editor.core.source.python.module import Module
from editor.core.source.python.syntax import interpolations

STRING = r"""(?P<prefix>[a-zA-Z]{0,2})(?P<quote>\"\"\"|'''|"|')(?P<body>(?:\\[\s\S]|[^\\])*?)(?P=quote)"""
_LITERAL_OR_COMMENT = re.compile(rf"\#.*|{STRING}")
_ESCAPE = r"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x\w\w|u\w{4}|U\w{8}|N\{[^}]*\})"""
_PLACEHOLDER = re.compile(r"\{\{|\}\}|(\{[^{}]*\})")


class Character(NamedTuple):
    text: str
    start: int
    end: int


class Segment(NamedTuple):
    """One literal, or the stretch of an f-string between two of its `{…}`."""

    prefix: str
    quote: str
    doubles_braces: bool
    literal_start: int
    literal_end: int
    start: int
    end: int
    characters: list[Character]

    @property
    def is_whole_literal(self) -> bool:
        opening = len(self.prefix) + len(self.quote)
        return self.start == self.literal_start + opening and self.end == self.literal_end - len(self.quote)


@dataclass(frozen=True)
class Text:
    """A declaration: the text of literals that stand side by side, or a stretch of it."""

    module: Module
    start: int
    node: ast.expr = field(compare=False)
    segments: list[Segment] = field(compare=False)
    margin: str = field(default="", compare=False)
    """The indentation that is taken off each line before anyone reads the text."""
    wraps: bool = field(default=False, compare=False)
    """Whether a long line may be broken, as in a docstring."""

    @property
    def characters(self) -> list[Character]:
        return [each for segment in self.segments for each in segment.characters]

    @property
    def text(self) -> str:
        return "".join([each.text for segment in self.segments for each in segment.characters])

    def sliced(self, start: int, end: int) -> "Text":
        segments = []
        for segment in self.segments:
            segments.append(segment._replace(characters=segment.characters[max(start, 0) : max(end, 0)]))
            start, end = start - len(segment.characters), end - len(segment.characters)
        return replace(self, segments=segments)

    def stripped(self, left: bool = True, right: bool = True) -> "Text":
        text = self.text
        return self.sliced(len(text) - len(text.lstrip()) if left else 0, len(text.rstrip() if right else text))

    def without_margin(self, margin: str) -> "Text":
        """The margin counts as a part of the line break before it."""
        segments = []
        for segment in self.segments:
            characters: list[Character] = []
            left = margin if segment.start == self.start and self.module.text[segment.start] == "\\" else ""
            for character in segment.characters:
                if left.startswith(character.text):
                    left = left[1:]
                    if characters:
                        characters[-1] = characters[-1]._replace(end=character.end)
                else:
                    left = margin if character.text == "\n" else ""
                    characters.append(character)
            segments.append(segment._replace(characters=characters))
        return replace(self, segments=segments, margin=self.margin + margin)


def texts_of(module: Module, node: ast.expr, is_template: bool = False) -> list[Text]:
    """The texts of a string expression. A computed value stands between each two. A template is for `str.format`."""
    groups: list[list[Segment]] = [[]]
    for literal in _LITERAL_OR_COMMENT.finditer(module.parsed_text, module.start(node), module.end(node)):
        if literal["quote"]:
            first, *others = _segments(module, literal, is_template)
            groups[-1].append(first)
            groups += [[each] for each in others]
    return [Text(module, group[0].start, node, group) for group in groups if group]


def _segments(module: Module, literal: re.Match[str], is_template: bool) -> Iterator[Segment]:
    prefix = literal["prefix"]
    is_formatted = "f" in prefix.lower()
    gaps = []
    if is_formatted:
        gaps = [(literal.start() + start, literal.start() + end) for start, end in interpolations(literal[0])]
    elif is_template:
        gaps = [each.span() for each in _PLACEHOLDER.finditer(literal.string, *literal.span("body")) if each[1]]
    doubles_braces = is_formatted or is_template
    special = [*([] if "r" in prefix.lower() else [_ESCAPE]), *([r"\{\{|\}\}"] if doubles_braces else [])]
    pattern = re.compile("|".join([*special, r"[\s\S]"]))
    edges = [literal.start("body"), *(edge for gap in gaps for edge in gap), literal.end("body")]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        found = pattern.finditer(module.text, start, end)
        characters = [Character(text, *each.span()) for each in found if (text := _decoded(each[0]))]
        yield Segment(prefix, literal["quote"], doubles_braces, *literal.span(), start, end, characters)


def _decoded(source: str) -> str:
    if len(source) == 1 or source[0] != "\\":
        return source[0]
    return codecs.decode(source, "unicode_escape")
