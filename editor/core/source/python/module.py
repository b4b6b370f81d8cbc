"""One Python file: its tree, the names that each scope binds, and the style that it is written in."""

import ast
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import TypeVar

from editor.core.caching import cached_property
from editor.core.source.lines import indent_of, line_after, line_before
from editor.core.source.reader import Place, SourceFile

Function = ast.FunctionDef | ast.AsyncFunctionDef
Located = ast.expr | ast.stmt | ast.arg | ast.keyword | ast.alias
_SCOPES = (
    ast.Module,
    ast.ClassDef,
    ast.FunctionDef,
    ast.AsyncFunctionDef,
    ast.Lambda,
    ast.ListComp,
    ast.SetComp,
    ast.DictComp,
    ast.GeneratorExp,
)
# The line lengths that formatters are usually set to.
_WIDTHS = (88, 100, 120)
_UNLIMITED = 10**6
_Node = TypeVar("_Node", bound=ast.AST)


class Module:
    def __init__(self, file: SourceFile, tree: ast.Module, parsed_text: str) -> None:
        self.path, self.text = file
        self.tree = tree
        self.parsed_text = parsed_text
        self.parents: dict[ast.AST, ast.AST] = {}
        self.bindings: dict[tuple[ast.AST, str], list[ast.AST]] = defaultdict(list)
        """By scope and name."""
        self.mentions: dict[str, list[ast.Name | ast.Attribute]] = defaultdict(list)
        self.nodes: dict[type[ast.AST], list[ast.AST]] = defaultdict(list)
        self._lines = parsed_text.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._index()

    def _index(self) -> None:
        pending: list[tuple[ast.AST, ast.AST]] = [(self.tree, self.tree)]
        while pending:
            node, scope = pending.pop()
            self.nodes[type(node)].append(node)
            if isinstance(node, ast.Constant):
                continue
            if isinstance(node, ast.Name):
                is_read = isinstance(node.ctx, ast.Load)
                (self.mentions[node.id] if is_read else self.bindings[scope, node.id]).append(node)
                continue
            if isinstance(node, ast.Attribute):
                self.mentions[node.attr].append(node)
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                self.bindings[scope, node.name].append(node)
            elif isinstance(node, ast.arg):
                self.bindings[scope, node.arg].append(node)
            elif isinstance(node, ast.alias):
                self.bindings[scope, (node.asname or node.name).partition(".")[0]].append(node)
            elif isinstance(node, ast.Global):
                for name in node.names:
                    self.bindings[self.tree, name].append(node)
            inner = node if isinstance(node, _SCOPES) else scope
            for child in ast.iter_child_nodes(node):
                self.parents[child] = node
                pending.append((child, inner))

    def all(self, kind: type[_Node]) -> list[_Node]:
        """The nodes of one kind, the first in the file first."""
        return [node for node in reversed(self.nodes[kind]) if isinstance(node, kind)]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scopes_of(self, node: ast.AST) -> Iterator[ast.AST]:
        """Where a name is looked up, in order. A signature belongs to the scope around its function."""
        in_function = False
        for ancestor in self.ancestors(node):
            if isinstance(ancestor, Function):
                if isinstance(node, ast.stmt):
                    in_function = True
                    yield ancestor
            elif isinstance(ancestor, _SCOPES) and not (in_function and isinstance(ancestor, ast.ClassDef)):
                yield ancestor
            node = ancestor

    def class_around(self, node: ast.AST) -> ast.ClassDef | None:
        return next((each for each in self.ancestors(node) if isinstance(each, ast.ClassDef)), None)

    def start(self, node: Located) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)

    def source(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def _offset(self, line: int, utf8_column: int) -> int:
        return self._line_starts[line - 1] + len(self._lines[line - 1].encode()[:utf8_column].decode(errors="ignore"))

    def place(self, offset: int) -> Place:
        return Place(self.path, bisect_right(self._line_starts, offset))

    def before(self, offset: int) -> str:
        """The text from the start of the line."""
        return line_before(self.text, offset)

    def after(self, offset: int) -> str:
        """The text up to the end of the line."""
        return line_after(self.text, offset)

    def indent_at(self, offset: int) -> str:
        return indent_of(self.before(offset) + self.after(offset))

    @cached_property
    def indent_step(self) -> str:
        found = re.search(r"(?m)^\S.*:\n+([ \t]+)\S", self.text)
        return found[1] if found else "    "

    @cached_property
    def quote(self) -> str:
        strings = [node for node in self.all(ast.Constant) if isinstance(node.value, str)]
        openings = [self.text[start : start + 3] for start in map(self.start, strings)]
        quotes = Counter(opening[:1] for opening in openings if opening not in ('"""', "'''"))
        return "'" if quotes["'"] > quotes['"'] else '"'

    @cached_property
    def width(self) -> int:
        """The length that the author keeps lines under, but for a few."""
        lengths = sorted(map(len, self._lines))
        usual = lengths[-1 - len(lengths) // 50]
        return next((width for width in _WIDTHS if usual <= width), _UNLIMITED)


def last_name(node: ast.AST | None) -> str:
    """`Field` for `Field`, `pydantic.Field`, `Field(…)` and `Field[…]`."""
    while isinstance(node, (ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def is_none(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def parameters_of(function: Function) -> dict[str, tuple[ast.arg, ast.expr | None]]:
    """Each named parameter with its default."""
    arguments = function.args
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults + arguments.kw_defaults
    return {arg.arg: (arg, default) for arg, default in zip(positional + arguments.kwonlyargs, defaults, strict=True)}
