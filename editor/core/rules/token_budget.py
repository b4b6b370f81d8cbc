"""The catalog has passed its token budget.

Every definition is sent on every turn, before the conversation itself. Set a budget on the catalog's Tokens tab, or
with `token-budget` in the config file. The hint stands on the largest tool, where cutting saves most. Counts are
exact for the o200k vocabulary, and an estimate for other models.

## Bad

```yaml
token-budget: 10
tools:
  - name: find_parcel
    description: Find one parcel by its tracking code.
```

## Good

```yaml
token-budget: 100
tools:
  - name: find_parcel
    description: Find one parcel by its tracking code.
```
"""

from collections.abc import Iterator

from editor.core.findings import Hint
from editor.core.rule import catalog_rule
from editor.core.tool import DESCRIPTION, Tool, Toolset, remembered
from editor.core.wording import Wording

HELP_RU = """
Каталог превысил бюджет токенов.

Каждое определение отправляется на каждом шаге, раньше самого разговора. Бюджет задаётся на вкладке «Токены» или
ключом `token-budget` в файле настроек. Подсказка стоит на самом большом инструменте, где сокращение даст больше
всего. Счёт точен для словаря o200k, для других моделей это оценка.
"""

_OVER = Wording(
    "The catalog takes {total:,} tokens on every turn, and its budget is {budget:,}. "
    "This is its largest tool, at {own:,}; shorten it or raise the budget.",
    "Каталог занимает токенов на каждом шаге: {total} при бюджете {budget}. "
    "Этот инструмент самый большой ({own}); сократите его или увеличьте бюджет.",
)


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    if budget := toolset.targets.token_budget:
        total, own, largest = _costs(toolset)
        if total > budget and tool is largest:
            yield Hint(DESCRIPTION, _OVER(total=total, budget=budget, own=own))


@remembered
def _costs(toolset: Toolset) -> tuple[int, int, Tool]:
    from editor.core.tokens import tool_tokens

    largest = max(toolset.tools, key=tool_tokens)
    return sum(map(tool_tokens, toolset.tools)), tool_tokens(largest), largest
