"""All the Python files, each parsed when it is first needed, and the imports between them."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from weakref import WeakValueDictionary

from editor.core.caching import cached_property
from editor.core.source.python.module import Module
from editor.core.source.python.syntax import parse
from editor.core.source.reader import SourceFile

# Tests declare look-alikes of the real tools.
_TEST_FILE = re.compile(r"(?:^|/)(?:(?<!tools/)tests?/|conftest\.py$)")
# Edited code is read again while the first reading is still held, and most of its files are the same.
_MODULES: WeakValueDictionary[SourceFile, Module] = WeakValueDictionary()


def module_of(file: SourceFile) -> Module | None:
    module = _MODULES.get(file)
    if not module and (parsed := parse(file.text)):
        module = _MODULES[file] = Module(file, *parsed)
    return module


class Project:
    def __init__(self, files: Sequence[SourceFile]) -> None:
        self.files = [file for file in files if not _TEST_FILE.search(file.path)]
        self._modules: dict[str, Module | None] = {}
        self._imported: dict[tuple[str, str, int], Module | None] = {}
        self._by_last_name: dict[str, list[tuple[tuple[str, ...], SourceFile]]] = defaultdict(list)
        for file in self.files:
            path = PurePosixPath(file.path)
            names = (path.parent if path.stem == "__init__" else path.with_suffix("")).parts
            self._by_last_name["".join(names[-1:])].append((names, file))

    def module(self, file: SourceFile) -> Module | None:
        """None if the file does not parse."""
        if file.path not in self._modules:
            self._modules[file.path] = module_of(file)
        return self._modules[file.path]

    def modules_with(self, word: str) -> Iterator[Module]:
        return (module for file in self.files if word in file.text and (module := self.module(file)))

    @cached_property
    def uses_fastmcp(self) -> bool:
        """The separate package, which reads docstrings in another way than the official SDK does."""
        return any(re.search(r"(?m)^\s*(?:from|import) fastmcp\b", file.text) for file in self.files)

    @cached_property
    def uses_pydantic(self) -> bool:
        """If not, the server reads signatures with code of its own, which may not know `Annotated`."""
        return any(re.search(r"pydantic|FastMCP|MCPServer|fastmcp|mcpserver", file.text) for file in self.files)

    def imported(self, importer: Module, dotted: str, level: int = 0) -> Module | None:
        """`level` counts the dots that a relative import starts with."""
        key = (importer.path, dotted, level)
        if key not in self._imported:
            self._imported[key] = self._find_imported(importer, dotted, level)
        return self._imported[key]

    def _find_imported(self, importer: Module, dotted: str, level: int) -> Module | None:
        wanted = tuple(filter(None, dotted.split(".")))
        folder = PurePosixPath(importer.path).parent.parts
        if level:
            return self._at((*folder[: max(0, len(folder) - level + 1)], *wanted))
        # The source folder may be above the package, as with `src/`, or inside it.
        others = self._by_last_name["".join(wanted[-1:])]
        below = [names for names, _ in others if names[-len(wanted) :] == wanted]
        nearby = [names for names in below if names[: -len(wanted)] == folder[: len(names) - len(wanted)]]
        above = [wanted[skip:] for skip in range(1, len(wanted) + 1)]
        paths = [*sorted(nearby, key=len, reverse=True), *(below if len(below) == 1 else []), *above]
        return next(filter(None, map(self._at, paths)), None)

    def _at(self, wanted: tuple[str, ...]) -> Module | None:
        files = [file for names, file in self._by_last_name["".join(wanted[-1:])] if names == wanted]
        return self.module(files[0]) if files else None

    def star_imports(self, importer: Module) -> Iterator[Module]:
        for alias in importer.bindings.get((importer.tree, "*"), []):
            statement = importer.parents[alias]
            assert isinstance(statement, ast.ImportFrom)
            if module := self.imported(importer, statement.module or "", statement.level):
                yield module
