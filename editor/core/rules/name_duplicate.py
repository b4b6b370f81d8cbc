"""Two tools share a name.

A call names its tool and nothing else. With two of one name, a provider refuses the request, or the client keeps
one and the other can never be called.

## Bad

```yaml
- name: get_report
  description: Get the daily sales report.
- name: get_report
  description: Get the monthly stock report.
```

## Good

```yaml
- name: get_sales_report
  description: Get the daily sales report.
- name: get_stock_report
  description: Get the monthly stock report.
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint, Span
from editor.core.i18n import Message
from editor.core.lint.registry import catalog_rule
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_DUPLICATE = Message(
    "Another tool is also named `{name}`, so only one of them can be called. Give each a name of its own."
)


@catalog_rule("error")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    if tool.name and toolset.names[tool.name] > 1:
        yield Hint("/name", _DUPLICATE.format(name=shortened(tool.name, 128)), (Span("/name", 0, len(tool.name)),))
