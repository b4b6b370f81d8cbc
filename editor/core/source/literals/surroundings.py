"""What the code around a text says about it: whose declaration it is in, and which field it is for."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ast_grep_py import SgNode

from editor.core.source.lines import span_of
from editor.core.source.literals.texts import Text

# The walk up the syntax tree stops at a list of statements or members, whose other items are unrelated.
_LISTS = re.compile(
    r"(?:\w+_)?(?:block|body|statements|declaration_list|statement_list)|body_statement|compound_statement"
    r"|source_file|source|program|module|compilation_unit|translation_unit|chunk"
)
_FUNCTIONS = ("function_item", "function_declaration", "function_definition", "method_declaration", "method")
_BEFORE_AN_ITEM = ("attribute_item", "line_comment")
_QUOTED_NAME = re.compile(r"""["'`]([\w./-]+)[,"'`]""")
_WORD = re.compile(r"\w+")
_KEYWORD = re.compile(r"""(desc(?:ription|ribe)?|title)\w*["']?[\s:=>(]*(?:[\w.:]+\()?["']?\Z""", re.I)
# These are part of any schema, so they do not show that a parameter of that name is meant.
_SCHEMA_WORDS = frozenset({"description", "title", "type", "name", "value", "required", "default", "string", "object"})


class Surroundings(NamedTuple):
    tool: str | None
    """The one tool whose declaration holds the text."""
    parameter: str | None
    """The one parameter that is named beside it, as `plain` spells it."""
    keyword: str | None
    """Either description or title, if the code introduces it so."""


def plain(name: str) -> str:
    """`list_orders`, `list-orders` and `ListOrders` are one name."""
    return re.sub(r"[\W_]", "", name).lower()


def surroundings_of(text: Text, tools: Mapping[str, str], parameters: frozenset[str]) -> Surroundings:
    """`tools` has each name under itself and under its plain form."""
    found = _KEYWORD.search(text.lead_in)
    keyword = None if not found else "title" if found[1].lower() == "title" else "description"
    named: set[str] = set()
    for node in _ancestors(text):
        code = _without(text, node)
        owners = {name for name in _QUOTED_NAME.findall(code) if tools.get(name) == name}
        if node.kind() in _FUNCTIONS and (function := _name_of(node)):
            owners = {tools[function]} if function in tools else set()
        if owners:
            return Surroundings(_only(owners), _only(named), keyword)
        named = named or _parameters_in(code) & parameters
    return Surroundings(None, _only(named), keyword)


def _ancestors(text: Text) -> Iterator[SgNode]:
    node = text.node
    while node and not _LISTS.fullmatch(node.kind()):
        yield node
        # Rust's attributes and doc comments stand before the item that they belong to, not inside it.
        node = node.next() if node.kind() in _BEFORE_AN_ITEM else node.parent()


def _without(text: Text, node: SgNode) -> str:
    """The node's code without the text and without prose, whose words are not names."""
    start, end = span_of(node)
    code = text.file.text[start:end]
    if start <= text.start <= end:
        code = code[: text.start - start] + code[text.end - start :]
    if node.kind() == "line_comment":
        return ""
    return re.sub(r'"(?:[^"\\]|\\.)*"', lambda found: '""' if " " in found[0] else found[0], code)


def _name_of(function: SgNode) -> str | None:
    name = function.field("name") or next((c for c in function.children() if c.kind() == "simple_identifier"), None)
    return plain(name.text()) if name else None


def _parameters_in(code: str) -> set[str]:
    """A name in quotes is what the server sends, so it outranks the names of variables."""
    keys = set(re.findall(r"""["'](\w+)["']\s*(?::|=>|to\b)""", code))
    quoted = {plain(name) for name in _QUOTED_NAME.findall(code) if name not in keys & _SCHEMA_WORDS}
    quoted -= {"string", "object"}
    return quoted or {plain(word) for word in _WORD.findall(code)} - _SCHEMA_WORDS


def _only(names: set[str]) -> str | None:
    return next(iter(names)) if len(names) == 1 else None
