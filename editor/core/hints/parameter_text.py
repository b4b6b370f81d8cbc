"""The text that describes a parameter, wherever the author put it."""

from functools import lru_cache
from typing import NamedTuple

from editor.core.hints.findings import Span
from editor.core.schema.parameters import Parameter
from editor.core.text.docstrings import argument_entries
from editor.core.text.prose import Prose, prose_of
from editor.core.tool import DESCRIPTION, Tool


class Passage(NamedTuple):
    """A stretch of the string at a pointer."""

    prose: Prose
    pointer: str
    offset: int = 0

    def span(self, start: int, end: int) -> Span:
        return Span(self.pointer, self.offset + start, self.offset + end)


def passage_for(tool: Tool, parameter: Parameter) -> Passage | None:
    """The parameter's own description, or else its entry in the tool's docstring."""
    if parameter.description.strip():
        return Passage(prose_of(parameter.description), parameter.pointer_of("description"))
    entry = argument_entries(tool.description).get(parameter.name) if parameter.depth == 0 else None
    if entry and entry.end > entry.start:
        return Passage(prose_of(tool.description[entry.start : entry.end]), DESCRIPTION, entry.start)
    return None


@lru_cache(maxsize=8)
def described_parameters(tool: Tool) -> list[tuple[Parameter, Passage]]:
    """The parameters that have text in a language that the rules can read, each with that text."""
    pairs = ((parameter, passage_for(tool, parameter)) for parameter in tool.properties)
    return [(parameter, passage) for parameter, passage in pairs if passage and passage.prose.language != "other"]
