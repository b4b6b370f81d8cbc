"""An error message reads like an empty result.

Told "No results", the model reports that there is nothing, when in truth the call failed. Say that it is an error,
and what went wrong.

## Bad

```yaml
name: get_order
toolbrief/errors:
  - "No results found."
```

```yaml
name: get_order
toolbrief/errors:
  - "Ничего не найдено"
```

## Good

```yaml
name: get_order
toolbrief/errors:
  - "Error: there is no order 7. Numbers have six digits. Find one with search_orders."
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint, Span
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.text.failures import fault_in
from editor.core.tool import Tool

_EMPTY = Message(
    "This reads like an empty result, so the model will tell the user that there is nothing. "
    "Say that the call failed, and why."
)


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    for at, message in tool.error_messages.items():
        if fault_in(message) == "empty":
            yield Hint(at, _EMPTY, (Span(at, 0, len(message)),))
