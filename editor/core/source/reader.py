"""What a reader of one language offers, and the values that pass to and from it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from editor.core.i18n import Message
from editor.core.jsondoc.values import Json
from editor.core.tool import Tool

# One spot in the code that holds one value, or would hold it: a string, a docstring's entry, a parameter's type.
# Each reader has classes of its own for these. Two fields share a spot when their declarations are equal.
Declaration = Hashable


# Reasons that the readers of several languages give.
COMPUTED = Message("The code computes this value.")
COMMENTS_IN_LIST = Message("The list of values has comments in it, which rewriting it would lose.")
DECLARED_TWICE = Message("The tool is declared both at {one} and at {other}.")


class Place(NamedTuple):
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class SourceFile(NamedTuple):
    path: str
    """Relative to the source folder, with forward slashes."""
    text: str
    """Lines end with "\\n" whatever the file has, and there is no byte order mark."""

    def place(self, offset: int) -> Place:
        return Place(self.path, self.text.count("\n", 0, offset) + 1)


class Field(NamedTuple):
    """A description, a title or an enum, which the tool may not have yet."""

    tool: str
    pointer: str


class Replacement(NamedTuple):
    """Offsets count the characters of `SourceFile.text`. Where they are equal, the text is inserted."""

    path: str
    start: int
    end: int
    text: str


class CannotWrite(Exception):
    """The edit cannot be placed with certainty, so it is left to the author."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class FieldInCode(ABC):
    """How the code gives one field. A field that is absent has the value `pointer.MISSING`."""

    place: Place
    declarations: Collection[Declaration]
    """Every spot that the field's value comes from, or would be written to."""

    @abstractmethod
    def gives(self, value: Json) -> bool:
        """Whether the code, as it stands, can give this value. Indentation is not compared."""

    @abstractmethod
    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        """What each declaration that must change has to hold. Raises `CannotWrite`."""


class Reader(ABC):
    """Reads all the files of one language. `tools` are what the server gives now."""

    suffixes: ClassVar[tuple[str, ...]]

    def __init__(self, files: Sequence[SourceFile], tools: Sequence[Tool]) -> None:
        self.files = files
        self.tools = tools

    @abstractmethod
    def place_of(self, tool: str, pointer: str) -> Place | None:
        """The nearest line to change for any pointer into the tool. None if the tool is not declared in these files."""

    @abstractmethod
    def find(self, field: Field) -> FieldInCode | None:
        """None if the field is not found. Raises `CannotWrite` where there is a better reason to give."""

    def find_written(self, field: Field, value: Json) -> FieldInCode | None:
        """For a reader that goes by a field's text: the field, if the code has this new text in place of the old."""
        return None

    @abstractmethod
    def replacements(self, values: Mapping[Declaration, Json]) -> list[Replacement]:
        """Writes all the values at once, with the imports that they need. Replacements must not overlap."""

    @abstractmethod
    def parses(self, file: SourceFile) -> bool:
        """Whether the file is free of syntax errors."""


def same_words(one: str, other: str) -> bool:
    """SDKs indent and wrap a docstring in their own ways, so white space says nothing about an edit."""
    return one.split() == other.split()
