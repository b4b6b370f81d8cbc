"""A vague caution makes the model avoid the tool.

"Slow, be careful" acts on the model on every turn, and it then avoids the tool even when the tool is right. Give the
fact instead: "takes about 30 seconds", "at most 10 calls a minute" and "cannot be undone" are all fine.

## Bad

```yaml
name: export_orders
description: Export orders as CSV. This is an expensive operation, use sparingly.
```

```yaml
name: export_orders
description: Выгружает заказы в CSV. Используйте с осторожностью.
```

## Good

```yaml
name: export_orders
description: Export orders as CSV. Slow on a large shop, about 40 seconds for 10,000 orders.
```

```yaml
name: delete_order
description: Удаляет заказ. Осторожно, это необратимо.
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.hints.text_edits import matched_text, remove_sentence, spans_of
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.tool import Tool

_MAX_MATCHES = 20
# The opening sentence is mostly about the tool, so only this many characters before the caution count.
_CONTEXT_IN_OPENING = 20
_FIGURE_OR_IDENTIFIER = re.compile(r"\d|\w_\w")

_VAGUE = Message(
    "“{words}” gives the model nothing to weigh, so it will avoid this even when it is right. "
    "State the cost or the limit, or cut the warning."
)


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    for at, prose, found in tool.phrases_found("discouraging"):
        if vague := [match for match in found[:_MAX_MATCHES] if not _is_concrete(prose, match)]:
            fixes = remove_sentence(at, prose, vague[0].start())
            yield Hint(at, _VAGUE.format(words=matched_text(prose, vague[0])), spans_of(at, vague), fixes)


def _is_concrete(prose: Prose, match: re.Match[str]) -> bool:
    """Its sentence gives a figure, a consequence, a condition or another way; or it leads into one that does."""
    start, end = prose.sentence_at(match.start())
    stands_alone = len(prose.words_in(start, end)) <= len(match[0].split()) + 1
    if stands_alone and prose.text[end - 1] in "!:":
        end = prose.sentence_at(end).end
    if start == prose.opening.start:
        start = max(start, match.start() - _CONTEXT_IN_OPENING)
    if _FIGURE_OR_IDENTIFIER.search(prose.lower[start:end]):
        return True
    return phrases("concrete_caution").first_in(prose, start, end) is not None
