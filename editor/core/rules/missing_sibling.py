"""A confusable sibling is not pointed to.

When two tools fit a request, the model picks one, and nothing but your text can tell it which. One line that says when
the other tool fits better is the most useful line of a description, and the one most often missing.

Toolbrief ranks each tool's look-alikes from their names, first sentences and parameters, and warns only when it is
sure. This is a heuristic, not a model's choice, so you have the last word. "Point to it" writes the line from the
sibling's first sentence, and "Not confusable" ends the hint for both tools.

Some servers give each tool twice, with and without a prefix. No line can tell those apart, so the hint is only info.

## Bad

```yaml
- name: list_orders
  description: List a customer's orders.
- name: search_orders
  description: Search orders by the words in their items.
```

```yaml
- name: list_invoices
  description: Выводит счета клиента.
- name: search_invoices
  description: Ищет счета по назначению платежа.
```

## Good

```yaml
- name: list_orders
  description: List a customer's orders. To find an order by an item, use search_orders instead.
- name: search_orders
  description: Search orders by the words in their items. For all of a customer's orders, use list_orders.
```

```yaml
- name: list_invoices
  description: Выводит счета клиента. Чтобы найти счёт по назначению платежа, вызывайте search_invoices.
- name: search_invoices
  description: Ищет счета по назначению платежа. Все счета клиента выводит list_invoices.
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.hints.text_edits import opening_span, placeholder_hints
from editor.core.i18n import Message
from editor.core.lint.registry import catalog_rule
from editor.core.siblings.line import point_to
from editor.core.siblings.ranking import are_aliases, ranked_siblings, sibling_to_point_to
from editor.core.text.quoting import listed
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

_CHANCE_FOR_A_WARNING = 0.9

_NOT_POINTED_TO = Message(
    "Nothing says when to prefer {sibling}, so the model may pick either for the same request. "
    "Add a line that gives its name and draws the boundary."
)
_ALIAS = Message(
    "{sibling} looks like this tool under another name, so the model reads it twice on every turn. "
    "If no client needs both names, serve only one."
)
_SETTLED = Message("This tool and {sibling} were settled as confusable, but this text does not point to it.")


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for hint in placeholder_hints(DESCRIPTION, tool.prose, "sibling"):
        yield hint._replace(details={"siblings": []})
    name = sibling_to_point_to(tool, toolset)
    if not name or not tool.prose.words:
        return
    is_settled = name in toolset.settled.get(tool.name, {})
    if not is_settled and are_aliases(tool, toolset.tool_named(name)):
        yield Hint(DESCRIPTION, _ALIAS.format(sibling=listed([name])), details={"siblings": [name]}, severity="info")
        return
    message = (_SETTLED if is_settled else _NOT_POINTED_TO).format(sibling=listed([name]))
    fix = point_to(tool, toolset.tool_named(name))
    hint = Hint(DESCRIPTION, message, (opening_span(tool),), (fix,), {"siblings": [name]})
    if is_settled or dict(ranked_siblings(tool, toolset))[name] >= _CHANCE_FOR_A_WARNING:
        yield hint
    else:
        yield hint._replace(severity="info")
