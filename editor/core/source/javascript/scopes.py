"""Which declaration a name stands for, within a file and across imports."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ast_grep_py import SgNode

from editor.core.source.javascript.syntax import CLASSES, FUNCTIONS, JAVASCRIPT, TYPESCRIPT, Module, elements, part

_BLOCKS = {"program", "statement_block", "switch_case", "for_statement"}
_SCOPES = _BLOCKS | FUNCTIONS | {"for_in_statement", "catch_clause"}
_NAMED = CLASSES | {"function_declaration", "enum_declaration"}
_SUFFIX = re.compile(r"\.[cm]?[jt]sx?$")
# How projects usually name their own root in `paths` of tsconfig.json, or in `imports` of package.json.
_ALIAS = re.compile(r"(?:[@~#]/|#|src/)(.+)")


class Binding(NamedTuple):
    """Where a name gets its value."""

    scope: SgNode
    source: SgNode
    """A variable's declarator, a function or loop that has it as a parameter, an import, or a named declaration."""
    position: int | None = None
    """Which parameter it is."""
    path: tuple[str | int, ...] = ()
    """The keys that lead to it, if it is destructured or imported."""
    default: SgNode | None = None


class Scopes:
    def __init__(self, modules: Sequence[Module]) -> None:
        self.modules = modules
        self._by_path = {module.path: module for module in modules}
        self._bindings: dict[SgNode, dict[str, Binding]] = {}

    def binding(self, name: str, node: SgNode) -> Binding | None:
        """What the name means at this node."""
        for scope in (node, *node.ancestors()):
            if scope.kind() in _SCOPES:
                if scope not in self._bindings:
                    self._bindings[scope] = dict(_declared_in(scope))
                if found := self._bindings[scope].get(name):
                    return found
        return None

    def imported(self, specifier: str, importer: Module) -> Module | None:
        """None for a package, or for a file outside the source folder."""
        if specifier.startswith("."):
            return self._file(posixpath.join(posixpath.dirname(importer.path), specifier), importer)
        if alias := _ALIAS.fullmatch(specifier):
            folders = importer.path.split("/")[:-1]
            for depth in range(len(folders), -1, -1):
                if found := self._file(posixpath.join(*folders[:depth], alias.group(1)), importer):
                    return found
        return None

    def _file(self, path: str, importer: Module) -> Module | None:
        path = posixpath.normpath(path)
        # TypeScript imports a file by the name that it will have when compiled.
        stem = _SUFFIX.sub("", path)
        suffixes = (*TYPESCRIPT, *JAVASCRIPT) if importer.is_typescript else (*JAVASCRIPT, *TYPESCRIPT)
        paths = [] if importer.is_typescript else [path]
        paths += [posixpath.normpath(stem + tail + suffix) for tail in ("", "/index") for suffix in suffixes]
        return next((self._by_path[each] for each in paths if each in self._by_path), None)


def _declared_in(scope: SgNode) -> Iterator[tuple[str, Binding]]:
    if scope.kind() in _BLOCKS:
        for statement in elements(scope):
            yield from _declared_by(statement.field("declaration") or statement, scope)
        return
    single = scope.field("parameter") or scope.field("left")
    several = scope.field("parameters")
    for position, parameter in enumerate([single] if single else elements(several) if several else []):
        if parameter.kind() == "rest_pattern" or part(parameter, "pattern").kind() == "rest_pattern":
            # Its position is one that no call fills, and it has no known value.
            yield parameter.text().partition(":")[0].lstrip("."), Binding(scope, parameter)
        else:
            yield from _names_in(parameter, Binding(scope, scope, position))


def _declared_by(statement: SgNode, scope: SgNode) -> Iterator[tuple[str, Binding]]:
    kind = statement.kind()
    if kind in ("lexical_declaration", "variable_declaration"):
        for declarator in elements(statement):
            yield from _names_in(part(declarator, "name"), Binding(scope, declarator))
    elif kind in _NAMED and (name := statement.field("name")):
        yield name.text(), Binding(scope, statement)
    elif kind == "import_statement":
        for clause in (each for child in elements(statement) for each in elements(child)):
            if clause.kind() == "identifier":
                yield clause.text(), Binding(scope, statement, path=("default",))
            elif clause.kind() == "namespace_import":
                yield elements(clause)[0].text(), Binding(scope, statement)
            elif clause.kind() == "named_imports":
                for specifier in elements(clause):
                    name = part(specifier, "name")
                    yield (specifier.field("alias") or name).text(), Binding(scope, statement, path=(name.text(),))


def _names_in(pattern: SgNode, binding: Binding) -> Iterator[tuple[str, Binding]]:
    kind = pattern.kind()
    if kind == "identifier":
        yield pattern.text(), binding
    elif kind == "shorthand_property_identifier_pattern":
        yield pattern.text(), binding._replace(path=(*binding.path, pattern.text()))
    elif kind in ("required_parameter", "optional_parameter"):
        yield from _names_in(part(pattern, "pattern"), binding._replace(default=pattern.field("value")))
    elif kind in ("assignment_pattern", "object_assignment_pattern"):
        yield from _names_in(part(pattern, "left"), binding._replace(default=pattern.field("right")))
    elif kind == "pair_pattern":
        key = part(pattern, "key").text().strip("\"'")
        yield from _names_in(part(pattern, "value"), binding._replace(path=(*binding.path, key)))
    elif kind == "object_pattern":
        for member in elements(pattern):
            # The rest of an object is taken for the whole, since only the keys that the tool has are looked up.
            inner = elements(member)[0] if member.kind() == "rest_pattern" else member
            yield from _names_in(inner, binding._replace(default=None))
    elif kind == "array_pattern":
        for index, item in enumerate(elements(pattern)):
            yield from _names_in(item, binding._replace(path=(*binding.path, index), default=None))
