"""Parses Python, also where it is written for a newer version than the one that runs this."""

import ast
import re
import warnings

from ast_grep_py import SgRoot

from editor.core.source.lines import span_of


def parse(text: str) -> tuple[ast.Module, str] | None:
    """The tree, and the text that it was made from, in which every character has its place. None if it is broken."""
    if tree := _tree(text):
        return tree, text
    masked = _without_new_syntax(text)
    return (tree, masked) if (tree := _tree(masked)) else None


def interpolations(literal: str) -> list[tuple[int, int]]:
    """Where the `{…}` parts of one f-string start and end."""
    string = SgRoot(literal, "python").root().find(kind="string")
    return [span_of(child) for child in string.children() if child.kind() == "interpolation"] if string else []


def _tree(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # An unknown escape is the author's business.
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _without_new_syntax(text: str) -> str:
    """Overwrites what Python 3.12 to 3.14 added with older syntax of the same length."""
    root = SgRoot(text, "python").root()
    characters = list(text)

    def overwrite(start: int, end: int, new: str, filler: str = " ") -> None:
        characters[start:end] = new.ljust(end - start, filler)

    for node in root.find_all(kind="type_alias_statement"):
        _, left, *_ = node.children()
        overwrite(span_of(node)[0], span_of(left)[1], left.text().partition("[")[0])
    for node in root.find_all(any=[{"kind": "function_definition"}, {"kind": "class_definition"}]):
        if parameters := node.field("type_parameters"):
            overwrite(*span_of(parameters), "")
    for node in root.find_all(kind="interpolation"):
        if re.search(r"['\"\\\n#]", node.text()):
            overwrite(span_of(node)[0] + 1, span_of(node)[1] - 1, "", "_")
    masked = "".join(characters)
    # `except A, B:` needs no brackets since 3.14.
    return re.sub(r"(?m)^[ \t]*except [\w., ]+:", lambda line: line[0].replace(",", "|"), masked)
