"""A paragraph recurs across tools.

The model pays for each copy on every turn, and shared text makes tools look alike. Say it once, in the server's
instructions. Text that only a creating tool and an updating one share is needed at both calls, and gets no hint.

## Bad

```yaml
- name: get_price
  description: >-
    Get the price of one item.
    Prices exclude tax and come from the ledger, which is refreshed overnight and may lag behind the tills.
- name: get_margin
  description: >-
    Get the margin on one item.
    Prices exclude tax and come from the ledger, which is refreshed overnight and may lag behind the tills.
- name: get_revenue
  description: >-
    Get one day's revenue.
    Prices exclude tax and come from the ledger, which is refreshed overnight and may lag behind the tills.
```

```yaml
- name: get_price
  description: >-
    Возвращает цену товара.
    Цены указаны без налога и берутся из учётной системы, которая обновляется ночью и может отставать от касс.
- name: get_margin
  description: >-
    Возвращает наценку.
    Цены указаны без налога и берутся из учётной системы, которая обновляется ночью и может отставать от касс.
- name: get_revenue
  description: >-
    Возвращает выручку за день.
    Цены указаны без налога и берутся из учётной системы, которая обновляется ночью и может отставать от касс.
```

## Good

```yaml
- name: get_price
  description: Get the price of one item, before tax.
- name: get_margin
  description: Get the margin on one item, before tax.
```
"""

import re
from collections.abc import Iterator

from editor.core.caching import memoized
from editor.core.hints.catalog_indexes import inverted_index
from editor.core.hints.findings import Hint, Span
from editor.core.i18n import Message
from editor.core.lint.registry import catalog_rule
from editor.core.siblings.purpose import opening_verb, purpose_of
from editor.core.text.docstrings import argument_entries
from editor.core.text.prose import Sentence
from editor.core.text.quoting import shortened
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

# Lengths in characters: of a sentence that counts, and of the text that three tools or only two must share.
_MIN_SENTENCE = 30
_MIN_CHARACTERS = 100
_MIN_IN_A_PAIR = 220
# How a sentence about this one tool begins.
_ABOUT_THE_TOOL = ("return", "this tool", "use this", "use it", "возвращ", "этот инструмент", "используйте этот")
# A list's item that names a field or a feature: `- price: In euros`, `- Retries and logging`.
_FIELD_OR_FEATURE = re.compile(r"[-*•] (?:[`*]*[\w.]+[`*]*(?: \([^)]*\))?:|.{0,70}$)")
# A block of code, or a docstring's `Returns:` with the lines below it.
_CODE_OR_RESULT = re.compile(r"```[^`]*+```|(?:Returns|Возвращает):(?:[ \t\r]*+\n[ \t]*+\S[^\n]*+)+")

_REPEATED = Message(
    "“{words}” stands in {count} tools, and the model pays for each copy on every turn. "
    "Say it once, in the server's instructions."
)


@catalog_rule("info")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    own = _sentences(tool)
    if sum(map(len, own)) < _MIN_CHARACTERS:
        return
    counts = {text: len(_occurrences(toolset)[text]) for text in own}
    # Two tools that share all their text are two forms of one tool, and each needs that text.
    for min_tools, min_length in ((3, _MIN_CHARACTERS), (2, _MIN_IN_A_PAIR)):
        shared = [text for text in own if counts[text] >= min_tools]
        if min_tools == 2:
            shared = [text for text in shared if sorted(_occurrences(toolset)[text]) != ["create", "update"]]
        if sum(map(len, shared)) >= min_length and not (min_tools == 2 and len(shared) == len(own)):
            message = _REPEATED.format(words=shortened(shared[0].lstrip("-• "), 80), count=counts[shared[0]])
            yield Hint(DESCRIPTION, message, tuple(Span(DESCRIPTION, *own[text]) for text in shared))
            return


@memoized
def _sentences(tool: Tool) -> dict[str, Sentence]:
    """The sentences that could move to the instructions.

    What a tool does, takes and returns belongs with it, even where a sibling says the same.
    """
    text = tool.description
    if len(text) < _MIN_CHARACTERS:
        return {}
    entries = [entry for name, entry in argument_entries(text).items() if name in tool.arguments]
    if "\n" in text:
        entries += [Sentence(*match.span()) for match in _CODE_OR_RESULT.finditer(text)]
    return {
        " ".join(text[start:end].split()): Sentence(start, end)
        for start, end in tool.prose.sentences
        if end - start >= _MIN_SENTENCE
        and (start > tool.prose.opening.start or not opening_verb(tool))
        and not tool.prose.lower.startswith(_ABOUT_THE_TOOL, start)
        and text[end - 1] != ":"
        and not _FIELD_OR_FEATURE.match(text, start, end)
        and not any(start < entry.end and entry.start < end for entry in entries)
    }


# For each sentence, the kind of action of each tool that has it.
_occurrences = inverted_index(lambda tool: ((text, purpose_of(tool).action) for text in _sentences(tool)))
