"""Tools that a server loads from JSON or YAML files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple, cast

from editor.core.caching import cached_property
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.source.data_files import nodes
from editor.core.source.data_files.tools import DeclaredTool, declared_tools
from editor.core.source.data_files.writing import mapping_splices, value_splices
from editor.core.source.lines import with_ends_of
from editor.core.source.literals.languages import SUFFIXES as CODE_SUFFIXES
from editor.core.source.reader import (
    CannotWrite,
    Declaration,
    Field,
    FieldInCode,
    Place,
    Reader,
    Replacement,
    SourceFile,
    same_words,
)
from editor.core.tool import Tool

DATA_SUFFIXES = nodes.JSON_SUFFIXES + nodes.YAML_SUFFIXES
_TWICE = Message("The tool is declared in both {one} and {other}, and it is not certain which the server reads.")
_NOT_PASSED_ON = Message("This file has a format of its own, so the server may not read a key that is added to it.")
_ALSO_UNLISTED = Message("The file shares this value with `{tool}`, which the server does not list now.")
# A shorter description could stand in the code by chance.
_MIN_COPIED_CHARACTERS = 20
_PLAIN_RUN = re.compile(r"[\w ,.-]+")


class _Value(NamedTuple):
    """A value as it is written. Aliases of it have the same node."""

    path: str
    node: Node


class _Key(NamedTuple):
    """A key that would be added to a mapping, or removed from it."""

    path: str
    mapping: Node
    key: str


class _DataField(FieldInCode):
    def __init__(self, reader: "DataFileReader", tool: DeclaredTool, field: Field, mapping: Node) -> None:
        self.reader, self.tool, self.field, self.mapping = reader, tool, field, mapping
        self.at = tool.pointer_to(field.pointer)
        self.value = pointer.resolve(tool.value, self.at)
        self.key = pointer.parent_and_key(self.at)[1]
        self.holder = nodes.holder_of(mapping, self.key)
        path = tool.file.path
        # A key that is added to a merged mapping, or removed from it, may show here too.
        self.declarations = [_Key(path, each, self.key) for each in nodes.with_merged(mapping)]
        self.node = mapping
        if self.holder:
            self.node = nodes.followed(self.holder.members[self.key])
            self.declarations = [_Value(path, self.node), *self.declarations]

    @property
    def place(self) -> Place:  # type: ignore[override]
        return _place(self.tool.file, self.node)

    def gives(self, value: Json) -> bool:
        if isinstance(value, str) and isinstance(self.value, str):
            return same_words(value, self.value)
        return bool(value == self.value) or (value is MISSING and self.value is None)

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        path = self.tool.file.path
        if not self.holder and not self.reader.passes_on(self.tool, self.field):
            raise CannotWrite(_NOT_PASSED_ON)
        if not self.holder or new is MISSING:
            wanted: dict[Declaration, Json] = {_Key(path, self.holder or self.mapping, self.key): new}
        else:
            if isinstance(new, str) and isinstance(self.value, str) and self.value != old:
                new = with_ends_of(self.value, new)  # The server strips the text.
            self.reader.old_values[self.node] = self.value
            wanted = {_Value(path, self.node): new}
        if other := self.reader.unlisted_user_of(self.node if self.holder else self.mapping):
            raise CannotWrite(_ALSO_UNLISTED.format(tool=other))
        return wanted


class DataFileReader(Reader):
    """It is given the code as well, to tell a file that the server loads from a copy of what the code declares."""

    suffixes = DATA_SUFFIXES + CODE_SUFFIXES

    def __init__(self, files: Sequence[SourceFile], tools: Sequence[Tool]) -> None:
        super().__init__(files, tools)
        self.by_name = {tool.name: tool for tool in tools}
        self.code = [file.text for file in files if not file.path.endswith(DATA_SUFFIXES)]
        self.old_values: dict[Node, Json] = {}

    def place_of(self, tool: str, pointer: str) -> Place | None:
        if not (found := self._listed.get(tool)):
            return None
        return _place(found[0].file, nodes.nearest(found[0].node, found[0].pointer_to(pointer))[0])

    def find(self, field: Field) -> FieldInCode | None:
        found = self._listed.get(field.tool)
        if not found:
            return None
        if len(found) > 1:
            one, other = (_place(each.file, each.node) for each in found[:2])
            raise CannotWrite(_TWICE.format(one=one, other=other))
        parent = pointer.parent_and_key(found[0].pointer_to(field.pointer))[0]
        if not isinstance(pointer.resolve(found[0].value, parent), dict):
            return None
        return _DataField(self, found[0], field, nodes.nearest(found[0].node, parent)[0])

    def replacements(self, values: Mapping[Declaration, Json]) -> list[Replacement]:
        replacements = []
        by_mapping: dict[tuple[str, Node], JsonObject] = {}
        for declaration, value in values.items():
            if isinstance(declaration, _Value):
                splices = value_splices(declaration.node, self.old_values[declaration.node], value)
                replacements += [Replacement(declaration.path, *splice) for splice in splices]
            else:
                path, mapping, key = cast(_Key, declaration)
                by_mapping.setdefault((path, mapping), {})[key] = value
        for (path, mapping), changes in by_mapping.items():
            replacements += [Replacement(path, *splice) for splice in mapping_splices(mapping, changes)]
        return replacements

    def parses(self, file: SourceFile) -> bool:
        return not file.path.endswith(DATA_SUFFIXES) or nodes.documents_in(file) is not None

    def passes_on(self, tool: DeclaredTool, field: Field) -> bool:
        """Whether a key that is added for the field can be expected to reach the client."""
        parent, key = pointer.parent_and_key(field.pointer)
        if key == "description" and not parent:
            return True
        if not parent.startswith(("/inputSchema", "/outputSchema")):
            return "inputSchema" in tool.value
        own_parent = tool.pointer_to(parent)
        if own_parent.count("/") >= parent.count("/"):
            return True
        # Bare parameters are in the server's own format, which is known to have only the keys that it uses.
        others = pointer.resolve(tool.value, pointer.parent_and_key(own_parent)[0])
        return any(key in object_or_empty(each) for each in (others.values() if isinstance(others, dict) else others))

    def unlisted_user_of(self, node: Node) -> str | None:
        """A tool that is switched off cannot agree to a change, though an alias would carry it there."""
        return self._unlisted_nodes.get(node)

    @cached_property
    def _declared(self) -> list[DeclaredTool]:
        found: dict[tuple[str, Node], DeclaredTool] = {}
        for file in self.files:
            if file.path.endswith(DATA_SUFFIXES) and self._may_declare_tools(file):
                for document in nodes.documents_in(file) or []:
                    if not self._is_pulled_copy(file, document.value):
                        found |= {(tool.name, tool.node): tool for tool in declared_tools(file, document)}
        return list(found.values())

    @cached_property
    def _listed(self) -> dict[str, list[DeclaredTool]]:
        listed: dict[str, list[DeclaredTool]] = {}
        for declared in self._declared:
            tool = self.by_name.get(declared.name)
            if tool and declared.could_be(tool) and not self._is_a_copy(declared):
                listed.setdefault(tool.name, []).append(declared)
        return listed

    @cached_property
    def _unlisted_nodes(self) -> dict[Node, str]:
        users: dict[Node, str] = {}
        served = {tool.node for tools in self._listed.values() for tool in tools}
        for tool in self._declared:
            is_unlisted = tool.node not in served and tool.has_schema and "name" in tool.value
            if is_unlisted and isinstance(tool.node, nodes.YamlNode):
                users |= dict.fromkeys(_nodes_under(tool.node, set()), tool.name)
        return users

    def _may_declare_tools(self, file: SourceFile) -> bool:
        return PurePosixPath(file.path).stem in self.by_name or any(name in file.text for name in self.by_name)

    def _is_pulled_copy(self, file: SourceFile, document: Json) -> bool:
        """What `pull` and Export write is kept beside the code for `diff`, unless the code names the file."""
        is_manifest = object_or_empty(document).keys() >= {"tools", "resultType", "cacheScope"}
        name = PurePosixPath(file.path).name
        return is_manifest and not self._code_has(f'{name}"', f"{name}'")

    def _is_a_copy(self, declared: DeclaredTool) -> bool:
        """It is if the code has the tool's words, or has its name and shows no sign of loading the file."""
        words = max(_PLAIN_RUN.findall(self.by_name[declared.name].description), key=len, default="")
        if len(words) >= _MIN_COPIED_CHARACTERS and self._code_has(words[:60]):
            return True
        path = PurePosixPath(declared.file.path)
        signs = [path.name, f"*{path.suffix}"]
        for quote in "\"'":
            signs += [quote + path.suffix, f"{path.parent.name}{quote}" if path.parent.name else path.name]
        return self._code_has(f'"{declared.name}"', f"'{declared.name}'") and not self._code_has(*signs)

    def _code_has(self, *pieces: str) -> bool:
        return any(piece in text for piece in pieces for text in self.code)


def _nodes_under(node: Node, seen: set[Node]) -> Iterator[Node]:
    if node not in seen:
        seen.add(node)
        yield node
        for member in node.members.values():
            yield from _nodes_under(nodes.followed(member), seen)


def _place(file: SourceFile, node: Node) -> Place:
    return file.place(nodes.key_start(node))
