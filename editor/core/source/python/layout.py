"""Writes new strings and list items in the style of the code around them."""

import ast
import re
from collections.abc import Collection, Sequence

from editor.core.jsondoc.values import Json
from editor.core.source.python.module import Module
from editor.core.source.reader import Replacement

Span = tuple[int, int]


def escaped(text: str, quote: str, keeps_line_breaks: bool = False) -> str:
    def escape(character: str) -> str:
        if character in ("\\", quote):
            return "\\" + character
        is_plain = character.isprintable() or (keeps_line_breaks and character == "\n")
        return character if is_plain else repr(character)[1:-1]

    return "".join(map(escape, text))


def source_of(value: Json, quote: str) -> str:
    if isinstance(value, list):
        return f"[{', '.join(source_of(each, quote) for each in value)}]"
    if not isinstance(value, str):
        return repr(value)
    other = "'" if quote == '"' else '"'
    if value.count(quote) > value.count(other):
        quote = other  # As formatters do.
    return quote + escaped(value, quote) + quote


def broken_at_spaces(text: str, first_width: int, width: int, whole_braces: bool = False) -> list[str]:
    """Pieces that give the text again when they are joined. In a literal, `{…}` may be code or a character's name."""
    words = re.findall(r"(?:\{[^{}]*\}|[^ ])+ *| +" if whole_braces else r"[^ ]+ *| +", text)
    pieces = [""]
    for word in words:
        if pieces[-1] and len(pieces[-1] + word) > (first_width if len(pieces) == 1 else width):
            pieces.append("")
        pieces[-1] += word
    return pieces


def item_spans(module: Module, node: ast.expr) -> list[Span]:
    """Where each item between the brackets starts and ends, with any parentheses around it."""
    ends: Sequence[ast.expr | ast.keyword]
    if isinstance(node, ast.Call):
        position, ends = module.text.index("(", module.end(node.func)), [*node.args, *node.keywords]
    elif isinstance(node, ast.Subscript):
        position, ends = module.text.index("[", module.end(node.value)), subscript_items(node)
    else:
        assert isinstance(node, ast.Dict | ast.List | ast.Tuple)
        position, ends = module.start(node), node.values if isinstance(node, ast.Dict) else node.elts
    position += 1
    spans = []
    gap = r"(?:\s|#.*)*+"
    for end in sorted(map(module.end, ends)):
        before = re.compile(f"{gap},?{gap}").match(module.text, position)
        parentheses = re.compile(rf"(?:{gap}\))*").match(module.text, end, module.end(node) - 1)
        assert before
        position = parentheses.end() if parentheses else end
        spans.append((before.end(), position))
    return spans


def subscript_items(node: ast.Subscript) -> list[ast.expr]:
    return node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def edit_items(
    module: Module, node: ast.expr, removed: Collection[int], added: Sequence[tuple[str, Json]]
) -> list[Replacement]:
    """Removes items by their index, and adds values at the end, each after its label such as `title=`."""
    spans = item_spans(module, node)
    kept = [span for index, span in enumerate(spans) if index not in removed]
    closing = module.end(node) - 1
    inline = [label + source_of(value, module.quote) for label, value in added]
    if not kept:
        return [Replacement(module.path, spans[0][0] if spans else closing, closing, ", ".join(inline))]
    edits = []
    for index in removed:
        # An item goes with the comma after it, or if it is the last one, with the comma before it.
        start, end = spans[index]
        if not module.before(start).strip() and re.fullmatch(r",?\s*(?:#.*)?", module.after(end)) and not added:
            start, end = start - len(module.before(start)), end + len(module.after(end)) + 1
        elif start < kept[-1][0]:
            end = spans[index + 1][0]
        else:
            start = spans[index - 1][1]
        edits.append(Replacement(module.path, start, end, ""))
    start, end = kept[-1]
    indent = module.before(start)
    if not added:
        return edits
    if indent.strip() or (len(kept) == 1 and module.place(closing) == module.place(end)):
        return [*edits, Replacement(module.path, end, end, "".join(f", {each}" for each in inline))]
    lines = [indent + each for each in inline]
    rest = module.after(end)
    if kept[-1] == spans[-1] and re.fullmatch(r",?\s*#.*", rest):
        # A comment stays with the item that it is about.
        comma = "," if rest.startswith(",") else ""
        text = rest.removeprefix(",") + "\n" + ",\n".join(lines) + comma
        return [*edits, Replacement(module.path, end, end + len(rest), "," + text)]
    return [*edits, Replacement(module.path, end, end, "".join(f",\n{line}" for line in lines))]
