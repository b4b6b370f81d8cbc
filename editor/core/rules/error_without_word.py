"""An error message does not start with the catalog's error word.

When every failure starts with the same word, "Error" or «Ошибка», the model never takes one for a result. The word
follows the language of the catalog's descriptions.

## Bad

```yaml
name: get_order
toolbrief/errors:
  - "There is no order 7. Find one with search_orders."
```

## Good

```yaml
name: get_order
toolbrief/errors:
  - "Error: there is no order 7. Numbers have six digits. Find one with search_orders."
```
"""

from collections.abc import Iterator

from editor.core.calls.error_word import ERROR_WORD, catalog_language
from editor.core.hints.findings import Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import ReplaceText
from editor.core.lint.registry import catalog_rule
from editor.core.text.failures import ERROR_WORDS, fault_in
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_UNMARKED = Message(
    "This message does not start with “{word}”, so the model may take it for a result. Start it as the others do."
)
_START = Message("Start with “{word}”")


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for at, message in tool.error_messages.items():
        word = ERROR_WORD.text(catalog_language(toolset))
        any_error_word = ERROR_WORDS.match(message)
        if any_error_word and message.startswith(word):
            continue
        if fault_in(message) in ("raw", "empty"):
            continue  # Other rules report these.
        edit = ReplaceText(at, 0, any_error_word.end() if any_error_word else 0, f"{word}: ")
        fix = Fix(_START.format(word=word), (edit,), safe=True)
        first_word = Span(at, 0, len(message.partition(" ")[0]))
        yield Hint(at, _UNMARKED.format(word=word), (first_word,), (fix,))
