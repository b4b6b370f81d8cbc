"""An error message is a bare code, a system error or a stack trace.

The model cannot act on it, and it may expose your internals to everyone who reads the trace. Say what is wrong, what
exists and what to try.

## Bad

```yaml
name: get_order
toolbrief/errors:
  - "Error: 404"
```

```yaml
name: get_order
toolbrief/errors:
  - "KeyError: 'order_id'"
```

## Good

```yaml
name: get_order
toolbrief/errors:
  - "Error: there is no order 7. Numbers have six digits. Find one with search_orders."
```
"""

from collections.abc import Iterator

from editor.core.calls.error_word import ERROR_WORD, catalog_language
from editor.core.hints.findings import Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.lint.registry import catalog_rule
from editor.core.text.failures import fault_in, readable_part
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_RAW = Message(
    "This is a raw error, which the model can only repeat or retry blindly. "
    "Say what is wrong, what exists and what to try."
)
_REPLACE = Message("Replace it with an outline to fill in")
_TEMPLATE = Message("{word}: ⟨what is wrong⟩. ⟨What exists⟩. ⟨What to try⟩.")
_TEMPLATE_WITH_FAULT = Message("{word}: {fault}. ⟨What to try⟩.")


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for at, message in tool.error_messages.items():
        if fault_in(message) == "raw":
            outline = _TEMPLATE.format(word=ERROR_WORD)
            if fault := readable_part(message):
                outline = _TEMPLATE_WITH_FAULT.format(word=ERROR_WORD, fault=fault)
            template = outline.text(catalog_language(toolset))
            yield Hint(at, _RAW, (Span(at, 0, len(message)),), (Fix(_REPLACE, (SetValue(at, template),)),))
