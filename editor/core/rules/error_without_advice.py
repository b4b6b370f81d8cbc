"""An error message says nothing of what exists or what to try.

A model that learns only that it failed tries the same call again, or gives up. Name the valid values, the tool that
finds them, or the next step.

## Bad

```yaml
name: get_order
toolbrief/errors:
  - "Error: wrong order."
```

```yaml
name: get_order
toolbrief/errors:
  - "Ошибка: заказ закрыт."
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

_DEAD_END = Message(
    "Nothing here says what exists or what to try, so the model will repeat the call or give up. Add the next step."
)
_UNFINISHED = Message("A ⟨placeholder⟩ is still in this message. Replace it.")


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    for at, message in tool.error_messages.items():
        if fault_in(message) == "no advice":
            yield Hint(at, _UNFINISHED if "⟨" in message else _DEAD_END, (Span(at, 0, len(message)),))
