"""The pieces of code that hold a whole text: literals, alone or joined, Go's struct tags and Rust's doc comments."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from ast_grep_py import SgNode

from editor.core.i18n import Message
from editor.core.source.lines import broken_like, indent_of, line_before, span_of, with_ends_of
from editor.core.source.literals.languages import Language
from editor.core.source.literals.quoting import Literal, read_literal
from editor.core.source.reader import CannotWrite, Place, SourceFile

_TEMPLATE = Message("The code passes this text to a formatting function, which could misread the new one.")
_NO_ROOM = Message("A Go struct tag cannot hold the new text in a way that is certain to be read back.")
_SIDE_BY_SIDE = ("concatenated_string", "chained_string")
_OPERATIONS = ("binary", "binary_expression", "binary_operator", "additive_expression", "infix_expression")
_FORMAT_CALL = re.compile(r"(?:[fF]ormat|printf|concat)!?\(\s*\Z")
_FORMAT_METHOD = re.compile(r"\s*(?:\.\s*(?:format|replace|gsub)|%)")
_TAG = re.compile(r'(?P<key>\w+):"(?P<body>(?:[^"\\]|\\.)*)"')
_TAG_OPTION = re.compile(r"(?:^|,)(?:description|title)=(?P<text>(?:\\\\,|[^,])*)")


class Text(ABC):
    """Two fields share a text when they have the same object."""

    def __init__(self, file: SourceFile, start: int, end: int, value: str, node: SgNode | None) -> None:
        self.file, self.start, self.end, self.value, self.node = file, start, end, value, node

    @property
    def place(self) -> Place:
        return self.file.place(self.start)

    @property
    def lead_in(self) -> str:
        """The code just before it, which often says what it is."""
        return self.file.text[max(0, self.start - 80) : self.start]

    @abstractmethod
    def rewritten(self, old: str, new: str) -> str:
        """The code that takes its place. `old` is what the server makes of it now. Raises `CannotWrite`."""


class WholeFile(Text):
    def rewritten(self, old: str, new: str) -> str:
        return with_ends_of(self.value, new)


class Literals(Text):
    """One literal, or several that are joined."""

    def __init__(self, file: SourceFile, whole: SgNode, parts: list[SgNode], literals: list[Literal]) -> None:
        spans = [span_of(part) for part in parts]
        super().__init__(file, spans[0][0], spans[-1][1], "".join(each.value for each in literals), whole)
        self.literals = literals
        self.gaps = [file.text[one[1] : other[0]] for one, other in pairwise(spans)]

    def rewritten(self, old: str, new: str) -> str:
        is_template = _FORMAT_CALL.search(self.lead_in) or _FORMAT_METHOD.match(self.file.text, self.end)
        if is_template and re.search(r"[%{}]", new):
            raise CannotWrite(_TEMPLATE)
        if len(self.literals) > 1:
            return self._joined(new)
        (literal,) = self.literals
        if "\\\n" in literal.body and literal.language.name == "rust" and literal.quoting.escapes == "all":
            return _continued(literal, new)
        laid_out = new if self.value == old else _laid_out_like(self.value, new, "\n" in literal.body)
        return (literal.holding(laid_out) or literal.ordinary(new)).source

    def _joined(self, new: str) -> str:
        as_written = {literal.value: literal for literal in self.literals}
        first = self.literals[0]
        pieces = broken_like([literal.value for literal in self.literals], new)
        literals = [
            as_written.get(piece) or (None if "\n" in piece else first.holding(piece)) or first.ordinary(piece)
            for piece in pieces
        ]
        gaps = [*self.gaps, *[self.gaps[-1]] * len(pieces)]
        return literals[0].source + "".join(gap + each.source for gap, each in zip(gaps, literals[1:], strict=False))


class StructTag(Text):
    """The body of `jsonschema:"…"`, or of one option in it."""

    is_option = False

    def rewritten(self, old: str, new: str) -> str:
        # Libraries disagree on a comma in an option, and one refuses a plain tag that opens like an option.
        is_unclear = "," in new and "\\\\," not in self.file.text if self.is_option else re.match(r"\S*=", new)
        if is_unclear:
            raise CannotWrite(_NO_ROOM)
        text = new.replace(",", "\\,") if self.is_option else new
        return json.dumps(text, ensure_ascii=False)[1:-1].replace("`", "\\u0060")


class DocComment(Text):
    def rewritten(self, old: str, new: str) -> str:
        margin = indent_of(line_before(self.file.text, self.start))
        return f"\n{margin}".join(f"/// {line}".rstrip() for line in new.strip().split("\n"))


def texts_in(file: SourceFile, language: Language, root: SgNode) -> Iterator[Text]:
    joined_up_to = 0
    for node in root.find_all(any=[{"kind": kind} for kind in language.kinds]):
        if span_of(node)[0] < joined_up_to or not node.is_named():
            continue
        whole = node
        while (parent := whole.parent()) and _is_join(parent, language):
            whole = parent
        joined_up_to = span_of(whole)[1]
        # A text that cannot be read with certainty is not offered.
        with suppress(ValueError):
            if (parent := node.parent()) and parent.kind() == "field_declaration" and language.name == "go":
                yield from _struct_tags(file, node)
            else:
                parts = _operands(whole, language)
                yield Literals(file, whole, parts, [_literal(part, language) for part in parts])
    if language.name == "rust":
        yield from _doc_comments(file, root)


def _is_join(node: SgNode, language: Language) -> bool:
    if node.kind() in _OPERATIONS:
        return any(child.text() == language.joiner for child in node.children())
    return node.kind() in _SIDE_BY_SIDE


def _operands(whole: SgNode, language: Language) -> list[SgNode]:
    operands, waiting = [], [whole]
    while waiting:
        node = waiting.pop()
        if _is_join(node, language):
            waiting += [child for child in node.children()[::-1] if child.text() not in (language.joiner, "\\")]
        else:
            operands.append(node)
    return operands


def _literal(node: SgNode, language: Language) -> Literal:
    literal = read_literal(node.text(), language) if node.kind() in language.kinds else None
    if literal is None:
        raise ValueError(node.kind())
    return literal


def _laid_out_like(written: str, new: str, is_indented: bool) -> str:
    """The language or the server removes the indentation and the ends of the old text, and will do so again."""
    further = [line for line in written.split("\n")[1:] if line.strip()] or written.split("\n")[1:][-1:]
    margin = min(map(indent_of, further), key=len, default="") if is_indented else ""
    indented = re.sub(r"\n(?=.)", f"\n{margin}", new.strip())
    opening = indent_of(written)
    if "\n" in opening:
        opening = opening[: opening.rfind("\n") + 1] + margin
    return opening + indented + written[len(written.rstrip()) :]


def _continued(literal: Literal, new: str) -> str:
    """In Rust, a backslash at the end of a line skips the line break and the indentation after it."""
    gaps = re.findall(r"\\\n\s*", literal.body)
    lines = [literal._replace(body=line).value for line in re.split(r"\\\n\s*", literal.body)]
    first, *further = (literal.ordinary(piece).body for piece in broken_like(lines, new))
    return '"' + first + "".join(line if line.startswith(" ") else gaps[-1] + line for line in further) + '"'


def _struct_tags(file: SourceFile, node: SgNode) -> Iterator[Text]:
    if not node.text().startswith("`"):
        return
    for tag in _TAG.finditer(file.text, *span_of(node)):
        start = tag.start("body")
        options = list(_TAG_OPTION.finditer(tag["body"])) if tag["key"] == "jsonschema" else []
        for option in options:
            value = json.loads(f'"{option["text"]}"').replace("\\,", ",")
            text = StructTag(file, start + option.start("text"), start + option.end("text"), value, node)
            text.is_option = True
            yield text
        if not options and ("desc" in tag["key"] or tag["key"] in ("jsonschema", "doc", "mcp", "title")):
            yield StructTag(file, start, tag.end("body"), json.loads(f'"{tag["body"]}"'), node)


def _doc_comments(file: SourceFile, root: SgNode) -> Iterator[Text]:
    runs: list[list[SgNode]] = []
    for node in root.find_all(kind="line_comment", regex="^///([^/]|$)"):
        if runs and not file.text[span_of(runs[-1][-1])[1] : span_of(node)[0]].strip(" \t"):
            runs[-1].append(node)
        else:
            runs.append([node])
    for run in runs:
        value = "\n".join(node.text()[3:].strip() for node in run)
        end = span_of(run[-1])[0] + len(run[-1].text().rstrip())
        yield DocComment(file, span_of(run[0])[0], end, value, run[-1])
