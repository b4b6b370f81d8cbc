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
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import text_or_empty
from editor.core.lint.registry import tool_rule
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.text.stems import stem
from editor.core.tool import DESCRIPTION, Tool

# What ends a title's label and starts a remark: ` (`, ` - `, `: `.
_REMARK_START = re.compile(r" ?[(\[]| [—–-] |[:;,.!] ")
# A title of this many words is a sentence, not a label.
_SENTENCE_WORDS = 12
# A title of this many words is searched for guidance even outside a remark.
_LONG_TITLE_WORDS = 6
# The descriptions already say it if they hold this share of its words.
_SHARED_WORDS = 0.75

_LOST = Message("The model never gets the title, so it will not know “{guidance}”. Say that in the description.")
_MOVE = Message("Move it to the description")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    titles = {"/title": tool.raw.get("title"), "/annotations/title": tool.annotations.get("title")}
    for at, value in titles.items():
        title = text_or_empty(value)
        if title.count(" ") < 2:
            continue
        remark = _REMARK_START.search(title, 1)
        start = remark.end() if remark else 0
        prose = Prose(title)
        if _holds_guidance(prose, start) and not _is_in_descriptions(tool, prose.words_in(start, len(title))):
            yield _hint(tool, at, title, remark)
            return


def _hint(tool: Tool, at: str, title: str, remark: re.Match[str] | None) -> Hint:
    start = remark.end() if remark else 0
    guidance = title[start:].strip().rstrip(".")
    if "(" not in guidance:
        guidance = guidance.removesuffix(")")
    guidance = guidance.removesuffix("]")
    edits = [append_sentence(DESCRIPTION, tool.description, f"{guidance[:1].upper()}{guidance[1:]}.")]
    if remark:
        edits.append(SetValue(at, title[: remark.start()]))
    message = _LOST.format(guidance=shortened(guidance, 80))
    # Where the title goes on after a bracket, the remark does not make a sentence.
    is_whole = guidance.count("(") == guidance.count(")") and guidance.count("[") == guidance.count("]")
    fixes = (Fix(_MOVE, tuple(edits)),) if is_whole else ()
    return Hint(at, message, (Span(at, start, len(title)),), fixes)


def _holds_guidance(title: Prose, remark_start: int) -> bool:
    if remark_start > 0:
        remark_words = title.words_in(remark_start, len(title.text))
        if phrases("guidance").first_in(title, remark_start) or words("unit_or_limit").any_in(remark_words):
            return True
    if len(title.words) >= _SENTENCE_WORDS:
        return True
    # The first word is skipped, since a label may well start with "Run" or "Call".
    return len(title.words) >= _LONG_TITLE_WORDS and phrases("guidance").first_in(title, 1) is not None


def _is_in_descriptions(tool: Tool, title_words: list[str]) -> bool:
    known = {stem(word) for prose in tool.texts.values() for word in prose.words}
    content_words = [stem(word) for word in title_words if word not in words("function")]
    return sum(word in known for word in content_words) >= _SHARED_WORDS * len(content_words)
