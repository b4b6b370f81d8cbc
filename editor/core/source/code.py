"""A server's code as a whole: asks the reader of each language in turn."""

from collections.abc import Sequence

from editor.core.i18n import Message
from editor.core.jsondoc.values import Json
from editor.core.source.data_files import DataFileReader
from editor.core.source.javascript.reader import JavaScriptReader
from editor.core.source.literals import LiteralReader
from editor.core.source.python.reader import PythonReader
from editor.core.source.reader import CannotWrite, Field, FieldInCode, Place, Reader, SourceFile
from editor.core.tool import Tool

# A reader of a further language goes here. These are asked first, and then the reader of data files, because a data
# file beside the code is usually a copy. LiteralReader goes by a field's text alone, and is the last resort.
CODE_READERS: list[type[Reader]] = [JavaScriptReader, PythonReader]

_ALL_READERS: list[type[Reader]] = [*CODE_READERS, DataFileReader, LiteralReader]
SUFFIXES = tuple(suffix for reader in _ALL_READERS for suffix in reader.suffixes)

_TWO_LANGUAGES = Message("The tool is declared in both {one} and {other}. Name a narrower source folder.")
_TOOL_NOT_FOUND = Message("No declaration of this tool was found in the source folder.")
FIELD_NOT_FOUND = Message("The code does not give this field in a way that can be edited with certainty.")


class Code:
    def __init__(self, files: Sequence[SourceFile], tools: Sequence[Tool]) -> None:
        self.files = files
        self.tools = tools
        self._readers: dict[type[Reader], Reader] = {}
        self._declaring: dict[str, list[tuple[Reader, Place]]] = {}

    def place_of(self, tool: str, pointer: str) -> Place | None:
        """The nearest line to change for a pointer into the tool."""
        readers = [reader for reader, _ in self._readers_declaring(tool)] or [self._reader(LiteralReader)]
        return next((place for reader in readers if (place := reader.place_of(tool, pointer))), None)

    def find(self, field: Field) -> tuple[Reader, FieldInCode]:
        """Raises `CannotWrite` if the field is not found."""
        declaring = self._readers_declaring(field.tool)
        if len(declaring) > 1:
            (_, one), (_, other) = declaring[:2]
            raise CannotWrite(_TWO_LANGUAGES.format(one=one.path, other=other.path))
        for reader, _ in declaring:
            if found := reader.find(field):
                return reader, found
        reader = self._reader(LiteralReader)
        if found := reader.find(field):
            return reader, found
        raise CannotWrite(FIELD_NOT_FOUND if declaring else _TOOL_NOT_FOUND)

    def find_written(self, field: Field, value: Json) -> FieldInCode | None:
        """A field that is known only by its text is not found once that is edited. This looks for the new text."""
        return self._reader(LiteralReader).find_written(field, value)

    def _readers_declaring(self, tool: str) -> list[tuple[Reader, Place]]:
        if tool not in self._declaring:
            self._declaring[tool] = self._among(CODE_READERS, tool) or self._among([DataFileReader], tool)
        return self._declaring[tool]

    def _among(self, kinds: list[type[Reader]], tool: str) -> list[tuple[Reader, Place]]:
        return [(reader, place) for reader in map(self._reader, kinds) if (place := reader.place_of(tool, ""))]

    def _reader(self, kind: type[Reader]) -> Reader:
        """A reader is made when it is first asked, since that parses files."""
        if kind not in self._readers:
            self._readers[kind] = kind([file for file in self.files if file.path.endswith(kind.suffixes)], self.tools)
        return self._readers[kind]
