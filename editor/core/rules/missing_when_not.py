"""A tool with limits or side effects never says when to use it, or when not to.

A wrong read wastes a turn; a wrong write changes something. The model can learn where the tool stops only from its
description. This hint stays away while `missing-sibling` is asking for the same line.

## Bad

```yaml
name: delete_draft
description: Delete a draft for good. Returns its id.
```

```yaml
name: delete_draft
description: Удаляет черновик навсегда. Возвращает его номер.
```

## Good

```yaml
name: delete_draft
description: Delete a draft for good. Use it only when the user asks to discard one. Returns its id.
```

```yaml
name: delete_draft
description: Удаляет черновик навсегда. Вызывайте, только если пользователь об этом просит.
```
"""

from collections.abc import Iterator

from editor.core.findings import Hint
from editor.core.phrasing import insert_line, opening_span, unfinished_hints
from editor.core.rule import catalog_rule
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.overlap import unmentioned_siblings
from editor.core.siblings.purpose import changes_things
from editor.core.text.lexicon import phrases
from editor.core.tool import DESCRIPTION, Tool, Toolset, remembered
from editor.core.wording import Wording

HELP_RU = """
Инструмент с ограничениями или побочными эффектами не говорит, когда его вызывать, а когда нет.

Лишнее чтение тратит шаг, лишняя запись что-то меняет. Где кончается применение инструмента, модель узнаёт только из
описания. Подсказки нет, пока о той же строке просит `missing-sibling`.
"""

_CHANGES = Wording(
    "This tool changes something, and nothing says when to call it or hold back, so the model may call it too readily. "
    "Add a line on when it is the wrong choice.",
    "Инструмент что-то меняет, но не сказано, когда его вызывать, а когда нет, и модель может поспешить. "
    "Добавьте строку о том, когда он не подходит.",
)
_LIMITED = Wording(
    "This tool has limits, and nothing says when they rule it out, so the model will find out by failing. "
    "Add a line on when it is the wrong choice.",
    "У инструмента есть ограничения, но не сказано, когда из-за них он не подходит, и модель узнает это по ошибке. "
    "Добавьте строку об этом.",
)
_LINE = Wording(
    "Do not call it when ⟨the case that it does not fit⟩.", "Не подходит, когда ⟨случай, для которого он не годится⟩."
)


@catalog_rule("info", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for hint in unfinished_hints(DESCRIPTION, tool.prose, "boundary"):
        yield hint._replace(severity="warning")
    if (wording := _needs_boundary(tool)) and not pointed_to(tool, toolset) and not unmentioned_siblings(tool, toolset):
        yield Hint(DESCRIPTION, wording(), (opening_span(tool),), (insert_line(tool, _LINE()),))


@remembered
def _needs_boundary(tool: Tool) -> Wording | None:
    prose = tool.prose
    if not prose.words:
        return None
    wording = _CHANGES if changes_things(tool) else _LIMITED if phrases("limited").first_in(prose) else None
    said = wording and any(phrases(name).first_in(prose) for name in ("when_to_use", "boundary", "redirect"))
    return None if said else wording
