"""An error message is a bare code, a system error or a stack trace.

The model cannot act on it, and it may expose your internals to everyone who reads the trace. Say what is wrong, what
exists and what to try.

## Bad

```yaml
name: get_order
toolbrief/errors:
  - "Error: 404"
```

```yaml
name: get_order
toolbrief/errors:
  - "KeyError: 'order_id'"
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
from editor.core.edits import SetValue
from editor.core.findings import Fix, Hint, Span
from editor.core.rule import catalog_rule
from editor.core.text.failures import fault_in
from editor.core.tool import Tool, Toolset
from editor.core.wording import Wording

HELP_RU = """
Сообщение об ошибке — голый код, системная ошибка или трассировка стека.

Модель ничего не сможет с ним сделать, а устройство вашего сервера увидит каждый, кто читает трассировку. Напишите,
что не так, что есть и что попробовать.
"""

_RAW = Wording(
    "This is a raw error, which the model can only repeat or retry blindly. "
    "Say what is wrong, what exists and what to try.",
    "Это сырая ошибка: модель сможет лишь пересказать её или повторить вызов вслепую. "
    "Напишите, что не так, что есть и что попробовать.",
)
_REPLACE = Wording("Replace it with the frame", "Заменить заготовкой")
_FRAME = Wording(
    "{word}: ⟨what is wrong⟩. ⟨What exists⟩. ⟨What to try⟩.", "{word}: ⟨что не так⟩. ⟨Что есть⟩. ⟨Что попробовать⟩."
)


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for at, message in tool.error_messages.items():
        if fault_in(message) == "raw":
            frame = _FRAME(word=ERROR_WORD()).text(catalog_language(toolset))
            yield Hint(at, _RAW(), (Span(at, 0, len(message)),), (Fix(_REPLACE(), (SetValue(at, frame),)),))
