"""The values of expressions that make text."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from editor.core.source.javascript.literals import Literal, literals_of
from editor.core.source.javascript.syntax import elements, end, part, start
from editor.core.source.javascript.values import Array, Expression, Piece, Text, Value, read_through, truth

if TYPE_CHECKING:
    from editor.core.source.javascript.evaluator import Evaluator

_COMPUTED = Piece(None)
# Constants that each repeat the one before would otherwise grow without bound.
_MAX_PIECES = 2000


def literal(code: "Evaluator", string: Expression) -> Value:
    literals = literals_of(string.module, string.node)
    substitutions = [each for each in elements(string.node) if each.kind() == "template_substitution"]
    pieces = [_piece(literals[0])]
    for substitution, following in zip(substitutions, literals[1:], strict=True):
        pieces += _pieces(code, string.at(next(iter(elements(substitution)), substitution)))
        pieces.append(_piece(following))
    return Text(tuple(pieces))


def concatenation(code: "Evaluator", chain: Expression) -> Value:
    node = chain.node
    operands = []
    while node.kind() == "binary_expression" and part(node, "operator").text() == "+":
        operands.append(chain.at(part(node, "right")))
        node = part(node, "left")
    operands = [chain.at(node), *reversed(operands)]
    if not any(isinstance(code.value(operand), Text) for operand in operands):
        return None
    pieces = [piece for operand in operands for piece in _pieces(code, operand)]
    # Text can be added at either end of the chain, though no literal is there yet.
    if not _is_own_literal(pieces[0]):
        pieces.insert(0, _piece(Literal(chain.module, start(chain.node), start(chain.node), "", chain.node)))
    if not _is_own_literal(pieces[-1]):
        pieces.append(_piece(Literal(chain.module, end(chain.node), end(chain.node), "", chain.node)))
    return Text(tuple(pieces))


def joined(code: "Evaluator", array: Array, separator: str) -> Value:
    if not array.is_complete or not array.items:
        return None
    pieces: list[Piece] = []
    for item in array.items:
        if pieces:
            pieces.append(Piece(separator, joins=item.node.parent()))
        pieces += _pieces(code, item)
    text: Value = Text(tuple(pieces))
    for name in array.trail:
        text = read_through(text, name)
    return text


def without_empty_items(code: "Evaluator", array: Array) -> Value:
    """`.filter(Boolean)`"""
    holds = [truth(code.value(item)) for item in array.items]
    items = tuple(item for item, kept in zip(array.items, holds, strict=True) if kept)
    return None if None in holds else Array(items, trail=array.trail, is_complete=array.is_complete)


def trimmed(text: Text, *, left: bool = True, right: bool = True) -> Text:
    pieces = list(text.pieces)
    if left and (first := pieces[0].literal):
        pieces[0] = _with(pieces[0], first.cut(len(first.text) - len(first.text.lstrip()), len(first.text)))
    if right and (last := pieces[-1].literal):
        pieces[-1] = _with(pieces[-1], last.cut(0, len(last.text.rstrip())))
    return Text(tuple(pieces))


def dedented(text: Text) -> Text:
    own = "x".join(piece.literal.text for piece in text.pieces if piece.literal and not piece.trail)
    margin = min(re.findall(r"\n([ \t]*)\S", own), key=len, default="")
    pieces = [
        _with(piece, piece.literal.dedented(margin)) if piece.literal and not piece.trail else piece
        for piece in text.pieces
    ]
    return trimmed(Text(tuple(pieces)))


def _pieces(code: "Evaluator", expression: Expression) -> Sequence[Piece]:
    value = code.value(expression)
    return value.pieces if isinstance(value, Text) and len(value.pieces) < _MAX_PIECES else [_COMPUTED]


def _piece(literal: Literal) -> Piece:
    return Piece(literal.text, literal)


def _with(piece: Piece, literal: Literal) -> Piece:
    return piece._replace(text=literal.text, literal=literal)


def _is_own_literal(piece: Piece) -> bool:
    return piece.literal is not None and not piece.trail
