"""The catalog has passed its token budget.

Every definition is sent on every turn, before the conversation itself. Set a budget on the catalog's Tools tab, or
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

from editor.core.caching import memoized
from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.lint.registry import catalog_rule
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

_OVER = Message(
    "The catalog takes {total:,} tokens on every turn, and its budget is {budget:,}. "
    "This is its largest tool, at {own:,}; shorten it or raise the budget."
)


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    if budget := toolset.targets.token_budget:
        total, own, largest = _costs(toolset)
        if total > budget and tool is largest:
            yield Hint(DESCRIPTION, _OVER.format(total=total, budget=budget, own=own))


@memoized
def _costs(toolset: Toolset) -> tuple[int, int, Tool]:
    """The catalog's tokens, its largest tool's tokens, and that tool."""
    from editor.core.tokens import tool_tokens

    largest = max(toolset.tools, key=tool_tokens)
    return sum(map(tool_tokens, toolset.tools)), tool_tokens(largest), largest
