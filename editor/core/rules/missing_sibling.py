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

from editor.core.findings import Hint
from editor.core.phrasing import SIBLING_LINE, insert_line, opening_span, unfinished_hints
from editor.core.rule import catalog_rule
from editor.core.siblings.overlap import unmentioned_siblings
from editor.core.tool import DESCRIPTION, Tool, Toolset
from editor.core.wording import Wording, listed

HELP_RU = """
Не назван похожий инструмент, с которым этот легко спутать.

Когда запросу подходят два инструмента, модель выбирает один, и подсказать ей может только ваш текст. Строка о том,
когда лучше другой инструмент, — самая полезная в описании, и её чаще всего нет.

Toolbrief читает инструмент как действие над объектом: по имени, первому предложению и параметрам. Это эвристика, а не
выбор модели; отклоните подсказку, если спутать их нельзя.
"""

_NOT_POINTED_TO = Wording(
    "Nothing says when to prefer {siblings}, so the model may pick any of them for the same request. "
    "Add a line that gives the name and draws the boundary.",
    "Не сказано, когда лучше выбрать {siblings}, и на один и тот же запрос модель может выбрать любой. "
    "Добавьте строку, которая называет имя и проводит границу.",
)


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for hint in unfinished_hints(DESCRIPTION, tool.prose, "sibling"):
        yield hint._replace(details={"siblings": []})
    if names := unmentioned_siblings(tool, toolset):
        fix = insert_line(tool, SIBLING_LINE(sibling=names[0]))
        message = _NOT_POINTED_TO(siblings=listed(names))
        yield Hint(DESCRIPTION, message, (opening_span(tool),), (fix,), {"siblings": names})
