"""What an expression is known to give, as far as reading can tell. `None` is a value that is not known."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ast_grep_py import SgNode

from editor.core.source.javascript.literals import Literal
from editor.core.source.javascript.syntax import Module


class Expression(NamedTuple):
    node: SgNode
    module: Module
    given: tuple[tuple[SgNode, tuple["Expression", ...]], ...] = ()
    """The functions and loops around the node whose arguments are known, each with those arguments."""

    def at(self, node: SgNode) -> "Expression":
        return Expression(node, self.module, self.given)

    def with_arguments(self, function: SgNode, arguments: tuple["Expression", ...]) -> "Expression":
        others = tuple(each for each in self.given if each[0] != function)
        return Expression(self.node, self.module, (*others, (function, arguments)))

    def arguments_of(self, function: SgNode) -> tuple["Expression", ...] | None:
        return next((arguments for node, arguments in self.given if node == function), None)


# The variables and properties through which a value was read, the nearest to its declaration first.
Trail = tuple[Expression, ...]


class Piece(NamedTuple):
    """A stretch of text. Without a literal it cannot be edited, and without a text it is computed."""

    text: str | None
    literal: Literal | None = None
    trail: Trail = ()
    distance: int = 0
    """How far it is from the field. Of two pieces, an edit goes to the nearer."""
    joins: SgNode | None = None
    """For a separator, the array whose items it joins."""


@dataclass(frozen=True)
class Text:
    pieces: tuple[Piece, ...]

    @property
    def known(self) -> str | None:
        texts = [piece.text for piece in self.pieces if piece.text is not None]
        return "".join(texts) if len(texts) == len(self.pieces) else None


@dataclass(frozen=True)
class Primitive:
    """`undefined`, `null`, a boolean or a number."""

    code: str

    @property
    def is_nullish(self) -> bool:
        return self.code in ("undefined", "null")


@dataclass(frozen=True)
class Array:
    items: tuple[Expression, ...]
    literal: Expression | None = None
    """Set if the items are exactly those that one pair of brackets holds."""
    trail: Trail = ()
    is_complete: bool = True


@dataclass(frozen=True)
class Zod:
    """One call in a chain such as `z.string().optional()`. `inner` is what it was called on."""

    method: str
    call: Expression
    arguments: tuple[Expression, ...] = ()
    inner: "Zod | None" = None
    trail: Trail = ()

    @property
    def chain(self) -> list["Zod"]:
        """From the last call to the first."""
        return [self, *self.inner.chain] if self.inner else [self]


@dataclass(frozen=True)
class Object:
    members: Mapping[str, Expression] = field(default_factory=dict)
    literals: tuple[Expression, ...] = ()
    """The braces that it is written in, followed by those of the objects that are spread into it."""
    converted: Zod | None = None
    """A zod schema whose JSON Schema is spread into it."""


@dataclass(frozen=True)
class Function:
    definition: Expression


@dataclass(frozen=True)
class Namespace:
    """All that a file of the server exports."""

    module: Module


@dataclass(frozen=True)
class Package:
    """Something that is imported from outside the server's own files."""

    name: str


Value = Text | Primitive | Array | Zod | Object | Function | Namespace | Package | None
UNDEFINED = Primitive("undefined")


def read_through(value: Value, name: Expression, distance: int = 1) -> Value:
    """The same value, which remembers that it was read through this name."""
    if isinstance(value, Text):
        return Text(
            tuple(each._replace(trail=(*each.trail, name), distance=each.distance + distance) for each in value.pieces)
        )
    if isinstance(value, Array | Zod):
        return replace(value, trail=(*value.trail, name))
    return value


def truth(value: Value) -> bool | None:
    if isinstance(value, Primitive):
        return value.code not in ("undefined", "null", "false", "0")
    if isinstance(value, Text):
        return True if any(piece.text for piece in value.pieces) else None if value.known is None else False
    return None if value is None or isinstance(value, Package) else True
