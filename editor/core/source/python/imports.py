"""Finds what a file calls a name such as `Annotated`, and imports it where isort would if the file lacks it."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator

from editor.core.source.python.layout import Span
from editor.core.source.python.module import Module
from editor.core.source.reader import Replacement

Import = ast.Import | ast.ImportFrom
_SAME_NAMES = {"typing": ("typing", "typing_extensions"), "pydantic": ("pydantic", "pydantic.fields")}
# Without the project's settings, these are the packages that are known not to be its own.
_THIRD_PARTY = frozenset(["mcp", "fastmcp", "httpx", "requests", "anyio", "loguru", "starlette", "dotenv", "click"])


class Imports:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.missing: dict[str, set[str]] = defaultdict(set)
        self.needed: set[str] = set()
        """The packages that a name was asked from."""
        # An import below the first function or class may come too late.
        self.statements: list[Import] = []
        for statement in module.tree.body:
            if isinstance(statement, Import):
                self.statements.append(statement)
            elif isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                break

    def name(self, package: str, name: str) -> str:
        self.needed.update(_SAME_NAMES[package])
        for statement in self.statements:
            for alias in statement.names:
                if isinstance(statement, ast.Import):
                    if alias.name == package and not self._from_import(package):
                        return f"{alias.asname or package}.{name}"
                elif statement.module in _SAME_NAMES[package] and not statement.level and alias.name == name:
                    return alias.asname or name
        if any(
            bound == name and not self._is_from(package, nodes) for (_, bound), nodes in self.module.bindings.items()
        ):
            own_name = package.capitalize() + name
            self.missing[package].add(f"{name} as {own_name}")
            return own_name
        self.missing[package].add(name)
        return name

    def _is_from(self, package: str, bindings: list[ast.AST]) -> bool:
        return all(getattr(self.module.parents[each], "module", "") in _SAME_NAMES[package] for each in bindings)

    def _from_import(self, package: str) -> ast.ImportFrom | None:
        found = (each for each in self.statements if isinstance(each, ast.ImportFrom) and not each.level)
        return next((each for each in found if each.module == package and each.names[0].name != "*"), None)

    def replacements(self) -> Iterator[Replacement]:
        for package in sorted(self.missing, key=lambda each: (_section(each), each)):
            names = sorted(self.missing[package], key=_name_order)
            if statement := self._from_import(package):
                yield from (self._added_name(statement, name) for name in names)
            else:
                yield self._added_line(package, f"from {package} import {', '.join(names)}\n")

    def _added_name(self, statement: ast.ImportFrom, name: str) -> Replacement:
        module = self.module
        following = next((each for each in statement.names if _name_order(each.name) > _name_order(name)), None)
        start = module.start(following or statement.names[-1])
        indent = module.before(start)
        is_one_a_line = not indent.strip() and len({each.lineno for each in statement.names}) == len(statement.names)
        separator = f",\n{indent}" if is_one_a_line and "(" in module.source(statement) else ", "
        if following:
            return Replacement(module.path, start, start, name + separator)
        end = module.end(statement.names[-1])
        return Replacement(module.path, end, end, separator + name)

    def _added_line(self, package: str, line: str) -> Replacement:
        block = self._first_block()
        if self._has_no_sections(block):
            peers = [each for each in block if _package(each) != "__future__"]
        else:
            peers = self._peers(block, package)
        peers = [each for each in peers if not _package(each).startswith(".")]
        earlier = [each for each in peers if isinstance(each, ast.Import) or _package(each).lower() < package]
        lower = [each for each in block if _section(_package(each)) < _section(package)]
        if earlier:
            offset = self._lines_of(earlier[-1])[1]
        elif peers:
            offset = self._lines_of(peers[0])[0]
        elif lower:
            offset, line = self._lines_of(lower[-1])[1], "\n" + line
        else:
            offset, line = self._lines_of(block[0] if block else self._first_statement())[0], line + "\n"
        return Replacement(self.module.path, offset, offset, line)

    def _first_block(self) -> list[Import]:
        """The imports before any other code, which may already need the name."""
        body = self.module.tree.body
        first = body.index(self._first_statement())
        return [each for index, each in enumerate(self.statements) if body[first + index] is each]

    def _first_statement(self) -> ast.stmt:
        tree = self.module.tree
        return tree.body[0 if ast.get_docstring(tree, clean=False) is None else 1]

    def _groups(self, block: list[Import]) -> list[list[Import]]:
        """The imports, divided at blank lines."""
        groups: list[list[Import]] = []
        for each in block:
            if not groups or "\n\n" in self.module.text[self.module.end(groups[-1][-1]) : self.module.start(each)]:
                groups.append([])
            groups[-1].append(each)
        return groups

    def _has_no_sections(self, block: list[Import]) -> bool:
        groups = self._groups([each for each in block if _package(each) != "__future__"])
        return len(groups) == 1 and len({_section(_package(each)) for each in groups[0]}) > 1

    def _peers(self, block: list[Import], package: str) -> list[Import]:
        """The imports of the section that the package belongs to."""
        groups = [
            [each for each in group if _section(_package(each)) == _section(package)] for group in self._groups(block)
        ]
        if package in sys.stdlib_module_names:
            return next(filter(None, groups), [])
        known = (group for group in groups if any(_package(each).partition(".")[0] in _THIRD_PARTY for each in group))
        filled = list(filter(None, groups))
        return next(known, filled[0] if len(filled) > 1 else [])

    def _lines_of(self, statement: ast.stmt) -> Span:
        module = self.module
        first = min([statement, *getattr(statement, "decorator_list", [])], key=module.start)
        start, end = module.start(first), module.end(statement)
        return start - len(module.before(start)), end + len(module.after(end)) + 1


def _package(statement: Import) -> str:
    if isinstance(statement, ast.Import):
        return statement.names[0].name
    return "." * statement.level + (statement.module or "")


def _section(package: str) -> int:
    if package == "__future__":
        return 0
    if package.startswith("."):
        return 3
    return 1 if package.partition(".")[0] in sys.stdlib_module_names else 2


def _name_order(name: str) -> tuple[bool, bool, str]:
    """Constants, then classes, then functions."""
    return not (name.isupper() and len(name) > 1), not name[0].isupper(), name.lower()
