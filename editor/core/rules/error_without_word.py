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
from editor.core.edits import ReplaceText
from editor.core.findings import Fix, Hint, Span
from editor.core.rule import catalog_rule
from editor.core.text.failures import ERROR_WORDS, fault_in
from editor.core.tool import Tool, Toolset
from editor.core.wording import Wording

HELP_RU = """
Сообщение об ошибке начинается не с принятого в каталоге слова.

Когда каждый сбой начинается с одного слова, «Ошибка» или Error, модель не примет его за результат. Слово выбирается
по языку описаний в каталоге.
"""

_UNMARKED = Wording(
    "This message does not start with “{word}”, so the model may take it for a result. Start it as the others do.",
    "Сообщение не начинается со слова «{word}», и модель может принять его за результат. "
    "Начните его так же, как остальные.",
)
_START = Wording("Start with “{word}”", "Начать со слова «{word}»")


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for at, message in tool.error_messages.items():
        word = ERROR_WORD().text(catalog_language(toolset))
        other = ERROR_WORDS.match(message)
        if not (other and message.startswith(word)) and fault_in(message) not in ("raw", "empty"):
            fix = Fix(_START(word=word), (ReplaceText(at, 0, other.end() if other else 0, f"{word}: "),), safe=True)
            yield Hint(at, _UNMARKED(word=word), (Span(at, 0, len(message.partition(" ")[0])),), (fix,))
