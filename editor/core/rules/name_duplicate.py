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

from editor.core.findings import Hint, Span
from editor.core.rule import catalog_rule
from editor.core.tool import Tool, Toolset
from editor.core.wording import Wording, shortened

HELP_RU = """
У двух инструментов одно имя.

Вызов называет только имя инструмента. Если таких два, провайдер отклонит запрос или клиент оставит один, а второй
вызвать будет нельзя.
"""

_DUPLICATE = Wording(
    "Another tool is also named `{name}`, so only one of them can be called. Give each a name of its own.",
    "Имя `{name}` есть и у другого инструмента, и вызвать получится только один. Дайте каждому своё имя.",
)


@catalog_rule("error")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    if tool.name and toolset.names[tool.name] > 1:
        yield Hint("/name", _DUPLICATE(name=shortened(tool.name, 128)), (Span("/name", 0, len(tool.name)),))
