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

from editor.core.caching import memoized
from editor.core.hints.findings import Hint
from editor.core.hints.text_edits import insert_line, opening_span, placeholder_hints
from editor.core.i18n import Message
from editor.core.lint.registry import catalog_rule
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.overlap import unmentioned_siblings
from editor.core.siblings.purpose import changes_things
from editor.core.text.phrases import phrases
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

_CHANGES = Message(
    "This tool changes something, and nothing says when to call it or hold back, so the model may call it too readily. "
    "Add a line on when it is the wrong choice."
)
_LIMITED = Message(
    "This tool has limits, and nothing says when they rule it out, so the model will find out by failing. "
    "Add a line on when it is the wrong choice."
)
_LINE = Message("Do not call it when ⟨the case that it does not fit⟩.")


@catalog_rule("info", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for hint in placeholder_hints(DESCRIPTION, tool.prose, "boundary"):
        yield hint._replace(severity="warning")
    if (message := _needs_boundary(tool)) and not pointed_to(tool, toolset) and not unmentioned_siblings(tool, toolset):
        yield Hint(DESCRIPTION, message, (opening_span(tool),), (insert_line(tool, _LINE),))


@memoized
def _needs_boundary(tool: Tool) -> Message | None:
    """Why the tool should say when not to use it, or None if it need not or already does."""
    prose = tool.prose
    if not prose.words:
        return None
    if changes_things(tool):
        message = _CHANGES
    elif phrases("limited").first_in(prose):
        message = _LIMITED
    else:
        return None
    if any(phrases(name).first_in(prose) for name in ("when_to_use", "boundary", "redirect")):
        return None
    return message
