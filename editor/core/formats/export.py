"""What a format is, what it returns, and the notices that several of them give."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from editor.core.errors import InputError
from editor.core.hints.findings import Hint
from editor.core.i18n import Message, counted, gettext
from editor.core.text.placeholders import PLACEHOLDER
from editor.core.text.quoting import listed, shortened
from editor.core.tool import ERRORS
from editor.core.toolset import Toolset

_NO_NAME = Message("The tool has no name. Give it one.")
_TAKEN = Message("Another tool is also named `{name}`. Rename one.")


class Refusal(NamedTuple):
    tool: int | None
    """The tool's place in the catalog, from 0; None where the catalog as a whole is refused."""
    hint: Hint


class Export(NamedTuple):
    text: str
    """Empty if anything was refused."""
    notices: list[str]
    refusals: list[Refusal]


class Format(NamedTuple):
    id: str
    title: str
    destination: str
    write: Callable[[Toolset], Export]
    write_strictly: Callable[[Toolset], Export] | None = None
    suffix: str = "json"
    media_type: str = "application/json"
    rank: int = 100
    """Where it stands in lists of formats, lowest first."""

    @property
    def has_strict_mode(self) -> bool:
        return self.write_strictly is not None

    def export(self, toolset: Toolset, strict: bool = False) -> Export:
        if not strict:
            return self.write(toolset)
        if self.write_strictly is None:
            raise InputError(
                gettext("{id} has no strict mode; openai, openai-responses and anthropic do.").format(id=self.id)
            )
        return self.write_strictly(toolset)


def name_refusals(toolset: Toolset, *, unique: bool = True) -> list[Refusal]:
    refusals = []
    for index, tool in enumerate(toolset.tools):
        if not tool.name:
            refusals.append(Refusal(index, Hint("/name", _NO_NAME)))
        elif unique and toolset.names[tool.name] > 1:
            refusals.append(Refusal(index, Hint("/name", _TAKEN.format(name=shortened(tool.name)))))
    return refusals


def duplicate_notices(toolset: Toolset) -> list[str]:
    """For the formats that can hold two tools of one name."""
    if not (shared := [shortened(name) for name, count in toolset.names.items() if name and count > 1]):
        return []
    message = gettext("More than one tool is named {names}. A client will use only one, or refuse the list.")
    return [message.format(names=listed(shared))]


def not_carried(toolset: Toolset, carried: Collection[str]) -> list[str]:
    """A notice of the fields that the toolset has and a format leaves out, if there are any."""
    keys = Counter(
        key
        for tool in toolset.tools
        for key, value in tool.raw.items()
        if key not in (*carried, ERRORS) and value is not None
    )
    lost = [f"`{shortened(key)}` ({counted(count, 'tool')})" for key, count in keys.most_common(20)]
    if toolset.instructions and "instructions" not in carried:
        lost.append(gettext("the server's instructions"))
    return [gettext("This format has no place for {names}.").format(names=", ".join(lost))] if lost else []


def placeholder_notices(toolset: Toolset) -> list[str]:
    unfinished = [tool.name for tool in toolset.tools if PLACEHOLDER.search(tool.description)]
    if not unfinished:
        return []
    return [gettext("A ⟨placeholder⟩ is still in the description of {names}.").format(names=listed(unfinished))]
