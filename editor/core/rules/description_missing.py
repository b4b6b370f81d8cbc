"""The tool has no description.

The model is left to guess from the name alone. Say what the tool does, what comes back, and when another tool fits
better.

## Bad

```yaml
name: cancel_booking
```

## Good

```yaml
name: cancel_booking
description: Cancel one table booking. Returns the booking's id and the refund in euro cents.
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.tool import DESCRIPTION, Tool

_MISSING = Message(
    "There is no description, so the model must guess from the name. Say what the tool does and what comes back."
)


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    # A description of the wrong type is schema-invalid's to report.
    if not tool.prose.words and isinstance(tool.raw.get("description"), str | None):
        yield Hint(DESCRIPTION, _MISSING)
