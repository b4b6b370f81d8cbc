"""The parts that an expression joins a text from."""

import ast
from typing import NamedTuple

from editor.core.source.lines import indent_of
from editor.core.source.python.literals import Text, texts_of
from editor.core.source.python.module import last_name
from editor.core.source.python.values import MAX_STEPS, Step, Value


class Piece(NamedTuple):
    text: Text | None
    """None if the code computes it."""
    steps: tuple[Step, ...] = ()
    separator: str | None = None
    """What `join` puts between two items. It has no place of its own to be changed in."""


def pieces_of(value: Value, is_template: bool = False, depth: int = 0) -> list[Piece]:
    value = value.resolved()
    node = value.node
    if depth > MAX_STEPS:
        return [Piece(None)]
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        texts = texts_of(value.module, node, is_template)
        return [piece for text in texts for piece in (Piece(None), Piece(text, value.steps))][1:]
    if isinstance(node, ast.JoinedStr):
        return _formatted(value, node, depth)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [
            piece for side in (node.left, node.right) for piece in pieces_of(value.at(side), is_template, depth + 1)
        ]
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
        # `description or "…"` in a helper.
        first = value.at(node.values[0]).resolved()
        if isinstance(first.node, ast.Constant) and len(node.values) == 2:
            return pieces_of(first if first.node.value else value.at(node.values[1]), is_template, depth + 1)
    if isinstance(node, ast.Call):
        return _called(value, node, is_template, depth + 1)
    return [Piece(None)]


def _formatted(value: Value, node: ast.JoinedStr, depth: int) -> list[Piece]:
    first, *texts = texts_of(value.module, node)
    holes = [each for each in node.values if isinstance(each, ast.FormattedValue)]
    if len(holes) != len(texts):
        return [Piece(None)]
    pieces = [Piece(first, value.steps)]
    for hole, text in zip(holes, texts, strict=True):
        is_plain = isinstance(hole.value, ast.Name | ast.Attribute) and hole.conversion < 0 and not hole.format_spec
        pieces += pieces_of(value.at(hole.value), depth=depth + 1) if is_plain else [Piece(None)]
        pieces.append(Piece(text, value.steps))
    return pieces


def _called(value: Value, call: ast.Call, is_template: bool, depth: int) -> list[Piece]:
    name = last_name(call.func)
    if name in ("dedent", "cleandoc") and len(call.args) == 1:
        pieces = _dedented(pieces_of(value.at(call.args[0]), is_template, depth), skips_first_line=name == "cleandoc")
        return _stripped(pieces, "strip") if name == "cleandoc" else pieces
    if not isinstance(call.func, ast.Attribute):
        return [Piece(None)]
    owner = value.at(call.func.value)
    if name in ("strip", "lstrip", "rstrip") and all(value.at(each).constant() == "\n" for each in call.args):
        return _stripped(pieces_of(owner, is_template, depth), name)
    if name == "format":
        return pieces_of(owner, True, depth)
    if name == "join" and len(call.args) == 1 and isinstance(separator := owner.constant(), str):
        items = value.at(call.args[0]).resolved()
        if isinstance(items.node, ast.List | ast.Tuple) and items.node.elts:
            between = Piece(None, separator=separator)
            joined = ([between, *pieces_of(items.at(each), is_template, depth)] for each in items.node.elts)
            return [piece for group in joined for piece in group][1:]
    return [Piece(None)]


def _dedented(pieces: list[Piece], skips_first_line: bool) -> list[Piece]:
    lines = "".join(piece.text.text if piece.text else "x" for piece in pieces).split("\n")[skips_first_line:]
    margin = min([indent_of(line) for line in lines if line.strip()], key=len, default="")
    return [piece._replace(text=piece.text.without_margin(margin)) if piece.text else piece for piece in pieces]


def _stripped(pieces: list[Piece], method: str) -> list[Piece]:
    pieces = list(pieces)
    if (first := pieces[0].text) and method != "rstrip":
        pieces[0] = pieces[0]._replace(text=first.stripped(right=False))
    if (last := pieces[-1].text) and method != "lstrip":
        pieces[-1] = pieces[-1]._replace(text=last.stripped(left=False))
    return pieces
