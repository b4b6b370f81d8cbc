"""A parsed file, and small questions about its syntax tree."""

import re
from collections import defaultdict
from collections.abc import Callable

from ast_grep_py import Rule, SgNode, SgRoot

from editor.core.caching import cached_property
from editor.core.source.reader import Place, Replacement, SourceFile

TYPESCRIPT = (".ts", ".mts", ".cts", ".tsx")
JAVASCRIPT = (".js", ".mjs", ".cjs", ".jsx")
FUNCTIONS = {"arrow_function", "function_expression", "function_declaration", "method_definition"}
CLASSES = {"class", "class_declaration", "abstract_class_declaration"}
# These give the value of the expression inside them.
_TRANSPARENT = {"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"}
_TRANSPARENT_AT_END = {"type_assertion", "await_expression", "sequence_expression"}
_NAMES = ("identifier", "property_identifier", "shorthand_property_identifier")
_INDENT = re.compile(r"[ \t]*")
_MADE_UP: Rule = {"regex": "^$", "not": {"kind": "string_fragment"}}


class Module:
    """One file, which is parsed when it is first looked into."""

    def __init__(self, file: SourceFile) -> None:
        self.path = file.path
        self.text = file.text
        self.is_typescript = file.path.endswith(TYPESCRIPT)
        self._names: dict[SgNode, dict[str, list[SgNode]]] = {}
        self._assignments: dict[SgNode, dict[str, list[SgNode]]] = {}

    @cached_property
    def root(self) -> SgNode:
        language = "tsx" if self.path.endswith(".tsx") else "typescript" if self.is_typescript else "javascript"
        return SgRoot(self.text, language).root()

    def all(self, *kinds: str) -> list[SgNode]:
        return _all_in(self.root, *kinds)

    @cached_property
    def has_errors(self) -> bool:
        # A token that the parser made up, to get past an error, has no text.
        return bool(self.text.strip()) and self.root.find(any=[{"kind": "ERROR"}, _MADE_UP]) is not None

    @cached_property
    def calls(self) -> dict[str, list[SgNode]]:
        """By the name of what is called."""
        return _grouped(self.all("call_expression", "new_expression"), callee_name)

    def names_in(self, scope: SgNode) -> dict[str, list[SgNode]]:
        """Every place where a variable or a property is named."""
        if scope not in self._names:
            self._names[scope] = _grouped(_all_in(scope, *_NAMES), SgNode.text)
        return self._names[scope]

    def assignments_in(self, scope: SgNode) -> dict[str, list[SgNode]]:
        """By what is assigned to. `a.b = c` is listed under both "a.b" and "a."."""
        if scope not in self._assignments:
            nodes = _all_in(scope, "assignment_expression", "augmented_assignment_expression")
            to_members = [node for node in nodes if part(node, "left").field("object")]
            by_owner = _grouped(to_members, lambda node: part(part(node, "left"), "object").text() + ".")
            self._assignments[scope] = _grouped(nodes, lambda node: part(node, "left").text()) | by_owner
        return self._assignments[scope]

    @cached_property
    def quote(self) -> str:
        """The quote that most of the file's strings have."""
        quotes = [node.text()[0] for node in self.all("string")]
        return "'" if quotes.count("'") > quotes.count('"') else '"'

    @cached_property
    def escapes_unicode(self) -> bool:
        """Some bundlers write nothing but ASCII."""
        return self.text.isascii() and re.search(r"\\u[1-9A-F][0-9A-F]{3}", self.text) is not None

    def place(self, node: SgNode) -> Place:
        return Place(self.path, node.range().start.line + 1)

    def indent_at(self, offset: int) -> str:
        """The indentation of the line that holds this offset."""
        line_start = self.text.rfind("\n", 0, offset) + 1
        found = _INDENT.match(self.text, line_start)
        return found.group() if found else ""

    def starts_line(self, offset: int) -> bool:
        return self.text.rfind("\n", 0, offset) + 1 + len(self.indent_at(offset)) == offset

    def replace(self, start: int, end: int, text: str) -> Replacement:
        return Replacement(self.path, start, end, text)

    def insert(self, offset: int, text: str) -> Replacement:
        return Replacement(self.path, offset, offset, text)


def _all_in(node: SgNode, *kinds: str) -> list[SgNode]:
    return node.find_all(any=[{"kind": kind} for kind in kinds])


def _grouped(nodes: list[SgNode], key: Callable[[SgNode], str]) -> dict[str, list[SgNode]]:
    groups = defaultdict(list)
    for node in nodes:
        groups[key(node)].append(node)
    return dict(groups)


def start(node: SgNode) -> int:
    return node.range().start.index


def end(node: SgNode) -> int:
    return node.range().end.index


def contains(outer: SgNode, inner: SgNode) -> bool:
    # Asking for a position takes time in proportion to the column, which is slow in a minified file.
    return outer == inner or outer in inner.ancestors()


def part(node: SgNode, name: str) -> SgNode:
    """A child that the grammar demands. In a file with errors it may be missing, and the first child stands in."""
    return node.field(name) or node.child(0) or node


def parent(node: SgNode) -> SgNode:
    """The root is its own parent."""
    return node.parent() or node


def elements(node: SgNode) -> list[SgNode]:
    """The children that are neither punctuation nor comments."""
    return [child for child in node.named_children() if child.kind() != "comment"]


def enclosing(node: SgNode, kinds: set[str]) -> SgNode | None:
    return next((ancestor for ancestor in node.ancestors() if ancestor.kind() in kinds), None)


def unwrapped(node: SgNode) -> SgNode:
    """The expression without brackets, `await` and type assertions."""
    while (node.kind() in _TRANSPARENT or node.kind() in _TRANSPARENT_AT_END) and (inner := elements(node)):
        node = inner[0] if node.kind() in _TRANSPARENT else inner[-1]
    return node


def callee(call: SgNode) -> SgNode:
    return unwrapped(call.field("function") or part(call, "constructor"))


def callee_name(call: SgNode) -> str:
    """`c`, for both `a.b.c()` and `c()`."""
    function = callee(call)
    if function.kind() == "member_expression":
        return part(function, "property").text()
    return function.text() if function.kind() in ("identifier", "super") else ""


def arguments(call: SgNode) -> list[SgNode]:
    found = call.field("arguments")
    return elements(found) if found and found.kind() == "arguments" else []
