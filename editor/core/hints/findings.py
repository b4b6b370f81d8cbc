"""What rules report."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from editor.core.i18n import Message
from editor.core.jsondoc.edits import Edit
from editor.core.jsondoc.values import Json

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")

# Labels that several fixes share.
WRITE = Message("Write {value}")
REMOVE = Message("Remove it")
RENAME = Message("Rename to {name}")
REPLACE = Message("Replace with {name}")


class Span(NamedTuple):
    """Words in the string at a pointer. Offsets count code points."""

    pointer: str
    start: int
    end: int


class Fix(NamedTuple):
    label: Message
    edits: tuple[Edit, ...]
    safe: bool = False
    """The edit is certain, leaves nothing to complete, and refuses no call that the tool accepted."""
    is_guess: bool = False
    """Only a person can tell whether it is right, so it is never applied in bulk."""
    is_tidying: bool = False
    """It says the same in fewer tokens. Such fixes show their saving, and are applied in bulk apart from others."""


class Hint(NamedTuple):
    """One fault, as a rule sees it."""

    pointer: str
    message: Message
    spans: tuple[Span, ...] = ()
    fixes: tuple[Fix, ...] = ()
    details: Mapping[str, Json] = {}
    """Extra members for the finding's JSON form."""
    rows: tuple[str, ...] = ()
    """Pointers of the parameters to mark, where one hint covers several."""
    severity: Severity | None = None
    """Set where this hint is milder than its rule."""


class Finding(NamedTuple):
    """A hint, with the rule that gave it and the severity in force."""

    rule: str
    severity: Severity
    hint: Hint
