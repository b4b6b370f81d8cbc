"""The title says something that the model needs.

The title is for people. Clients send the model the name, the description and the input schema, so a limit or a
condition written only in the title is lost.

## Bad

```yaml
name: refund_order
description: Refund an order.
title: Refund order (only for card payments)
```

```yaml
name: refund_order
description: Оформляет возврат.
title: Возврат — не использовать для подарочных карт
```

## Good

```yaml
name: refund_order
description: Refund an order. Only for card payments.
title: Refund order
```

```yaml
name: refund_order
description: Оформляет возврат. Не подходит для подарочных карт.
title: Возврат
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint, Span
from editor.core.hints.text_edits import append_sentence
from editor.core.i18n import Message
from editor.core.jsondoc.edits import Edit, SetValue
from editor.core.jsondoc.values import text_or_empty
from editor.core.lint.registry import tool_rule
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.text.stems import stem
from editor.core.tool import DESCRIPTION, Tool

_ASIDE = re.compile(r" ?[(\[]| [—–-] |[:;,.!] ")
_SENTENCE_WORDS = 12

_LOST = Message("The model never gets the title, so it will not know “{guidance}”. Say that in the description.")
_MOVE = Message("Move it to the description")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    titles = {"/title": tool.raw.get("title"), "/annotations/title": tool.annotations.get("title")}
    for at, value in titles.items():
        title = text_or_empty(value)
        if title.count(" ") < 2:
            continue
        aside = _ASIDE.search(title, 1)
        start = aside.end() if aside else 0
        prose = Prose(title)
        if _guides(prose, start) and not _said_in_description(tool, prose.words_in(start, len(title))):
            guidance = title[start:].strip().rstrip(".")
            guidance = guidance.removesuffix(")" if "(" not in guidance else "").removesuffix("]")
            edits: list[Edit] = [
                append_sentence(DESCRIPTION, tool.description, f"{guidance[:1].upper()}{guidance[1:]}.")
            ]
            edits += [SetValue(at, title[: aside.start()])] if aside else []
            message = _LOST.format(guidance=shortened(guidance, 80))
            yield Hint(at, message, (Span(at, start, len(title)),), (Fix(_MOVE, tuple(edits)),))
            return


def _guides(title: Prose, start: int) -> bool:
    if start and (
        phrases("guidance").first_in(title, start)
        or words("unit_or_limit").any_in(title.words_in(start, len(title.text)))
    ):
        return True
    return len(title.words) >= _SENTENCE_WORDS or (
        len(title.words) > 5 and phrases("guidance").first_in(title, 1) is not None
    )


def _said_in_description(tool: Tool, title_words: list[str]) -> bool:
    known = {stem(word) for prose in tool.texts.values() for word in prose.words}
    telling = [stem(word) for word in title_words if word not in words("function")]
    return sum(word in known for word in telling) >= 0.75 * len(telling)
