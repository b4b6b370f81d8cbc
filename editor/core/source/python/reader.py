"""The reader of Python files."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from editor.core.caching import cached_property
from editor.core.i18n import Message
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.pointer import MISSING, resolve
from editor.core.jsondoc.values import Json
from editor.core.source.python.candidates import Candidates
from editor.core.source.python.declarations import Spot, replacements_in
from editor.core.source.python.fields import Absent, Doubtful, Listed
from editor.core.source.python.module import Module
from editor.core.source.python.project import Project
from editor.core.source.python.schemas import SchemaWalk
from editor.core.source.python.syntax import parse
from editor.core.source.python.tools import read_tool
from editor.core.source.python.uses import Uses
from editor.core.source.reader import (
    DECLARED_TWICE,
    CannotWrite,
    Declaration,
    Field,
    FieldInCode,
    Place,
    Reader,
    Replacement,
    SourceFile,
)
from editor.core.tool import Tool

_MAYBE_SHARED = Message("`{tool}` has the same parameter, and may take it from the same declaration.")


class PythonReader(Reader):
    suffixes = (".py",)

    def __init__(self, files: Sequence[SourceFile], tools: Sequence[Tool]) -> None:
        super().__init__(files, tools)
        self._project = Project(files)
        self._uses = Uses(self._project)

    @cached_property
    def _readings(self) -> dict[str, list[SchemaWalk]]:
        """For each tool, one reading for each place that may declare it."""
        candidates = Candidates(self._project, self.tools)
        return {tool.name: [read_tool(each, tool, self._uses) for each in candidates.best(tool)] for tool in self.tools}

    def place_of(self, tool: str, pointer: str) -> Place | None:
        if not (readings := self._readings.get(tool)):
            return None
        reading = readings[0]
        if (found := reading.fields.get(pointer)) and pointer:
            return found.place
        while pointer not in reading.places:
            pointer = pointer.rpartition("/")[0]
        return reading.places[pointer]

    def find(self, field: Field) -> FieldInCode | None:
        readings = self._readings.get(field.tool, [])
        if len(readings) > 1:
            one, other = (reading.places[""] for reading in readings[:2])
            raise CannotWrite(DECLARED_TWICE.format(one=one, other=other))
        if not readings or not (found := readings[0].fields.get(field.pointer)):
            return None
        at = field.pointer.rpartition("/")[0]
        # An edited text is checked for look-alikes by the plan, which knows whether they get the same edit.
        if at in readings[0].named and isinstance(found, Absent | Listed):
            sharer = self._unread_schemas.get(_likeness(at, readings[0].schema_at(at)))
            return Doubtful(found, _MAYBE_SHARED.format(tool=sharer)) if sharer else found
        return found

    @cached_property
    def _unread_schemas(self) -> dict[tuple[str, str], str]:
        """The tool of each parameter whose declaration was not found."""
        unread = {}
        for tool in self.tools:
            readings = self._readings[tool.name]
            for parameter in tool.properties:
                at = parameter.pointer_of("description")
                if len(readings) != 1 or at not in readings[0].fields:
                    holder = at.rpartition("/")[0]
                    unread[_likeness(holder, resolve(tool.raw, holder))] = tool.name
        return unread

    def replacements(self, values: Mapping[Declaration, Json]) -> list[Replacement]:
        by_module: dict[Module, dict[Spot, Json]] = defaultdict(dict)
        for spot, value in values.items():
            assert isinstance(spot, Spot)
            by_module[spot.module][spot] = value
        return [each for module, inside in by_module.items() for each in replacements_in(module, inside)]

    def parses(self, file: SourceFile) -> bool:
        return parse(file.text) is not None


def _likeness(at: str, schema: Json) -> tuple[str, str]:
    return at.rpartition("/")[2], compact(None if schema is MISSING else schema)
