"""String literals: what each character is written as, and how new characters are written in the same way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ast_grep_py import SgNode

from editor.core.source.javascript.syntax import Module, end, start

_CHARACTER = re.compile(
    r"(?:\\\n)*(\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\{[0-9a-fA-F]{1,5}\}|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\.|[^\\])"
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0"}
_WRITTEN = {"\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\"}


@dataclass(frozen=True)
class Literal:
    """What stands between two quotes, or between a template's substitutions."""

    module: Module
    start: int
    end: int
    quote: str
    """Empty for a spot beside a `+` chain, where there is no literal yet."""
    node: SgNode = field(compare=False)
    codes: tuple[str, ...] = field(compare=False, default=())
    """How each character of the text is written."""
    text: str = field(compare=False, default="")
    margin: str | None = field(compare=False, default=None)
    """The indentation that a dedent function takes off each line."""

    @property
    def is_whole(self) -> bool:
        return self.start == start(self.node) + 1 and self.end == end(self.node) - 1

    def cut(self, first: int, last: int) -> "Literal":
        """Only the characters from `first` up to `last`."""
        new_start = self.start + len("".join(self.codes[:first]))
        codes = self.codes[first:last]
        return replace(
            self, start=new_start, end=new_start + len("".join(codes)), codes=codes, text=self.text[first:last]
        )

    def dedented(self, margin: str) -> "Literal":
        """The margin becomes part of how the line break before it is written."""
        codes: list[str] = []
        text = ""
        to_skip = 0
        for character, code in zip(self.text, self.codes, strict=True):
            if to_skip and code in (" ", "\t"):
                codes[-1] += code
                to_skip -= 1
            else:
                codes.append(code)
                text += character
                to_skip = len(margin) if code == "\n" else 0
        return replace(self, codes=tuple(codes), text=text, margin=margin)


def literals_of(module: Module, node: SgNode) -> list[Literal]:
    """One for a string. For a template, one before each substitution and one at the end."""
    edges = [start(node) + 1]
    for child in node.named_children():
        if child.kind() == "template_substitution":
            edges += [start(child), end(child)]
    edges.append(max(edges[-1], end(node) - 1))
    return [_literal(module, node, first, last) for first, last in zip(edges[::2], edges[1::2], strict=True)]


def _literal(module: Module, node: SgNode, first: int, last: int) -> Literal:
    source, quote = module.text[first:last], module.text[start(node)]
    if "\\" not in source:
        return Literal(module, first, last, quote, node, tuple(source), source)
    found = list(_CHARACTER.finditer(source))
    text = "".join(_decoded(each.group(1)) for each in found)
    return Literal(module, first, last, quote, node, tuple(each.group() for each in found), text)


def _decoded(code: str) -> str:
    if len(code) == 1:
        return code
    if len(code) == 2:
        return _ESCAPES.get(code[1], code[1])
    numbers = [int(digits, 16) for digits in re.findall("[0-9a-fA-F]+", code)]
    if len(numbers) == 2:
        return chr(0x10000 + ((numbers[0] & 0x3FF) << 10) + (numbers[1] & 0x3FF))
    return chr(numbers[0])


def written(text: str, style: Literal, kept: Sequence[str | None] = ()) -> str:
    """The text as it stands between the quotes of `style`. `kept` has the code of each character that was there."""
    # A template literal gets real line breaks, unless it already writes them as `\n`.
    breaks_lines = style.quote == "`" and "\\n" not in style.codes
    codes = []
    for index, (character, following) in enumerate(pairwise([*text, ""])):
        old_code = kept[index] if kept else None
        if character == "$" and following == "{" and style.quote == "`":
            is_safe = old_code == "$" and kept[index + 1] == "\\{"
            codes.append("$" if is_safe else "\\$")
        elif character == "\n" and style.margin is not None:
            codes.append("\n" if following == "\n" else "\n" + style.margin)
        elif old_code:
            codes.append(old_code)
        elif character == "\n" and breaks_lines:
            codes.append("\n")
        else:
            codes.append(_code(character, style.quote, style.module))
    return "".join(codes)


def quoted(text: str, module: Module, quote: str = "") -> str:
    """A new literal."""
    quote = quote if quote in ("'", '"') else module.quote
    return quote + "".join(_code(character, quote, module) for character in text) + quote


def _code(character: str, quote: str, module: Module) -> str:
    if character == quote:
        return "\\" + quote
    if character in _WRITTEN:
        return _WRITTEN[character]
    if character.isprintable() and (character.isascii() or not module.escapes_unicode):
        return character
    digits = character.encode("utf-16-be", "surrogatepass").hex().upper()
    return "".join("\\u" + digits[index : index + 4] for index in range(0, len(digits), 4))
