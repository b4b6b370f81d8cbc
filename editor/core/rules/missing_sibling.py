"""A confusable sibling is not pointed to.

When two tools fit a request, the model picks one, and nothing but your text can tell it which. One line that says when
the other tool fits better is the most useful line of a description, and the one most often missing.

Toolbrief reads each tool as an action on an object, from its name, first sentence and parameters. This is a
heuristic, not a model's choice: dismiss the hint where the two cannot be confused.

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
from editor.core.hints.text_edits import SIBLING_LINE, insert_line, opening_span, placeholder_hints
from editor.core.i18n import Message
from editor.core.lint.registry import catalog_rule
from editor.core.siblings.overlap import unmentioned_siblings
from editor.core.text.quoting import listed
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

_NOT_POINTED_TO = Message(
    "Nothing says when to prefer {siblings}, so the model may pick any of them for the same request. "
    "Add a line that gives the name and draws the boundary."
)


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for hint in placeholder_hints(DESCRIPTION, tool.prose, "sibling"):
        yield hint._replace(details={"siblings": []})
    if names := unmentioned_siblings(tool, toolset):
        fix = insert_line(tool, SIBLING_LINE.format(sibling=names[0]))
        message = _NOT_POINTED_TO.format(siblings=listed(names))
        yield Hint(DESCRIPTION, message, (opening_span(tool),), (fix,), {"siblings": names})
