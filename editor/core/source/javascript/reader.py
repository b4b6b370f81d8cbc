"""Reads tools from JavaScript and TypeScript."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ast_grep_py import SgNode

from editor.core.caching import cached_property
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json
from editor.core.source import reader
from editor.core.source.edits import wording_pointers
from editor.core.source.javascript.declarations import AtNode, Declaration
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.fields import Absent, Found
from editor.core.source.javascript.lookup import Lookup
from editor.core.source.javascript.other_uses import may_be_reused, other_use
from editor.core.source.javascript.runs import Run
from editor.core.source.javascript.syntax import JAVASCRIPT, TYPESCRIPT, Module, contains
from editor.core.source.javascript.values import Expression
from editor.core.source.reader import CannotWrite, Field, Place, Reader, Replacement, SourceFile
from editor.core.tool import Tool

_USED_ELSEWHERE = Message("The constant that holds this is also used at {place}.")
_MAYBE_SHARED = Message("`{tool}` was not found at {pointer}, and may share this declaration.")


class JavaScriptReader(Reader):
    suffixes = (*TYPESCRIPT, *JAVASCRIPT)

    def __init__(self, files: Sequence[SourceFile], tools: Sequence[Tool]) -> None:
        super().__init__(files, tools)
        self._code = Evaluator([Module(file) for file in files])
        self._lookup = Lookup(self._code, tools)

    def place_of(self, tool: str, pointer: str) -> Place | None:
        field = Field(tool, pointer)
        if pointer.endswith(("/description", "/title", "/enum")) and isinstance(
            found := self._lookup.find(field), Found
        ):
            return found.place
        nearest = self._lookup.nearest(field)
        return nearest.module.place(nearest.node) if nearest else None

    def find(self, field: Field) -> Found | None:
        found = self._lookup.find(field)
        if isinstance(found, Message):
            raise CannotWrite(found)
        if found:
            found.check = partial(self._check, field, found)
        return found

    def replacements(self, values: Mapping[reader.Declaration, Json]) -> list[Replacement]:
        written = [each for key, value in values.items() if isinstance(key, Declaration) for each in key.write(value)]
        # Two keys that are added after the same member become one insertion.
        joined: dict[tuple[str, int, int], Replacement] = {}
        for each in written:
            span = (each.path, each.start, each.end)
            joined[span] = each._replace(text=joined[span].text + each.text) if span in joined else each
        return list(joined.values())

    def parses(self, file: SourceFile) -> bool:
        return not Module(file).has_errors

    def _check(self, field: Field, found: Found, declaration: Declaration) -> None:
        """Refuses a change that could reach further than the fields that the planner knows of."""
        for reading in found.readings.get(declaration, ()):
            if reading.trail and (place := other_use(self._code, reading, self._names_in_fields[reading.node])):
                raise CannotWrite(_USED_ELSEWHERE.format(place=place))
        if isinstance(declaration, Run) and (other := self._unexplained.get(declaration.text)):
            raise CannotWrite(_MAYBE_SHARED.format(tool=other.tool, pointer=other.pointer))
        # The planner compares the texts of fields that were not found. Here there is no text to go by.
        if isinstance(declaration, AtNode) and not self._is_inside_its_site(field, declaration):
            at = Expression(declaration.node, declaration.module)
            if (other := self._unfollowed_lookalike(field)) and may_be_reused(self._code, at):
                raise CannotWrite(_MAYBE_SHARED.format(tool=other.tool, pointer=other.pointer))

    def _is_inside_its_site(self, field: Field, declaration: AtNode) -> bool:
        site = self._lookup.sites_of(field)[0].at
        return site.module is declaration.module and not site.given and contains(site.node, declaration.node)

    def _unfollowed_lookalike(self, field: Field) -> Field | None:
        subschema = self._lookup.given(_holder(field))
        others = self._unfollowed.get(_last_keys(field), [])
        return next((other for other in others if self._lookup.given(_holder(other)) == subschema), None)

    def _fields(self) -> Iterator[Field]:
        return (Field(tool.name, at) for tool in self.tools for at in wording_pointers(tool))

    @cached_property
    def _names_in_fields(self) -> dict[SgNode, set[SgNode]]:
        """For each literal, array or zod call, the names through which fields read it."""
        names: dict[SgNode, set[SgNode]] = defaultdict(set)
        for found in map(self._lookup.find, self._fields()):
            for readings in found.readings.values() if isinstance(found, Found) else ():
                for reading in readings:
                    names[reading.node].update(name.node for name in reading.trail)
        return names

    @cached_property
    def _unexplained(self) -> dict[str, Field]:
        """Texts that the server gives but that their declarations lack. The code must copy them from somewhere."""
        absent = [field for field in self._fields() if isinstance(self._lookup.find(field), Absent)]
        return {text: field for field in absent if isinstance(text := self._lookup.given(field), str) and text}

    @cached_property
    def _unfollowed(self) -> dict[tuple[str, ...], list[Field]]:
        fields = defaultdict(list)
        for field in self._fields():
            if not self._lookup.is_followed(field):
                fields[_last_keys(field)].append(field)
        return fields


def _holder(field: Field) -> Field:
    return Field(field.tool, pointer.parent_and_key(field.pointer)[0])


def _last_keys(field: Field) -> tuple[str, ...]:
    """The parameter's name and the keyword."""
    return tuple(pointer.split(field.pointer)[-2:])
