"""The reader of Python files."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from editor.core.caching import cached_property
from editor.core.i18n import Message
from editor.core.jsondoc.values import Json
from editor.core.source.python.candidates import Candidates
from editor.core.source.python.declarations import Spot, replacements_in
from editor.core.source.python.module import Module
from editor.core.source.python.project import Project
from editor.core.source.python.schemas import SchemaWalk
from editor.core.source.python.syntax import parse
from editor.core.source.python.tools import read_tool
from editor.core.source.python.uses import Uses
from editor.core.source.reader import (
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

_TWO_DECLARATIONS = Message("The tool is declared at both {one} and {other}.")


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
            one, other = ("{}:{}".format(*reading.places[""]) for reading in readings[:2])
            raise CannotWrite(_TWO_DECLARATIONS.format(one=one, other=other))
        return readings[0].fields.get(field.pointer) if readings else None

    def replacements(self, values: Mapping[Declaration, Json]) -> list[Replacement]:
        by_module: dict[Module, dict[Spot, Json]] = defaultdict(dict)
        for spot, value in values.items():
            assert isinstance(spot, Spot)
            by_module[spot.module][spot] = value
        return [each for module, inside in by_module.items() for each in replacements_in(module, inside)]

    def parses(self, file: SourceFile) -> bool:
        return parse(file.text) is not None
