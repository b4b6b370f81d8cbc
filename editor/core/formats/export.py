"""What an exporter returns."""

from typing import NamedTuple

from editor.core.findings import Hint


class Refusal(NamedTuple):
    tool: int
    """The tool's place in the catalog, from 0."""
    hint: Hint


class Export(NamedTuple):
    text: str
    """Empty if anything was refused."""
    notices: list[str]
    refusals: list[Refusal]
