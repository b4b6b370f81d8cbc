"""A tool with limits or side effects never says when to use it, or when not to.

A wrong read wastes a turn; a wrong write changes something. The model can learn where the tool stops only from its
description. The hint is for changes that are hard to take back or that reach other people: deleting, sending, paying
and running arbitrary commands. It stays away from routine steps in a drawing, a browser or a device, and while
`missing-sibling` is asking for the same line.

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

import re
from collections.abc import Iterator

from editor.core.caching import memoized
from editor.core.hints.findings import Fix, Hint
from editor.core.hints.text_edits import insert_line, opening_span, placeholder_hints
from editor.core.i18n import Message
from editor.core.lint.registry import catalog_rule
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.purpose import changes_things, purpose_of
from editor.core.siblings.ranking import sibling_to_point_to
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

# `Runs a read-only query`.
_ONLY_READS = re.compile(r"\w+ (?:an? )?read-only |\w+ \w+ только для чтения")

_CHANGES = Message(
    "This tool changes something, and nothing says when to call it or hold back, so the model may call it too readily. "
    "Add a line on when it is the wrong choice."
)
_LIMITED = Message(
    "This tool has limits, and nothing says when they rule it out, so the model will find out by failing. "
    "Add a line on when it is the wrong choice."
)
_LINE = Message("Do not call it when ⟨the case that it does not fit⟩.")
_ON_REQUEST = Message("Call it only when the user has asked for this.")
_ADD_ON_REQUEST = Message("Say that the user must ask for it")


@catalog_rule("info", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for hint in placeholder_hints(DESCRIPTION, tool.prose, "boundary"):
        yield hint._replace(severity="warning")
    if (message := _needs_boundary(tool)) and not pointed_to(tool, toolset) and not sibling_to_point_to(tool, toolset):
        yield Hint(DESCRIPTION, message, (opening_span(tool),), _fixes(tool))


def _fixes(tool: Tool) -> tuple[Fix, ...]:
    blank = insert_line(tool, _LINE)
    verb = purpose_of(tool).verb
    if verb not in words("erasing_verb") and verb not in words("paying_verb"):
        return (blank,)
    if "http" in tool.prose.words:
        return (blank,)  # The verb is a request's method, and says nothing of whose data goes.
    # This is the usual boundary, but only the author knows whether an agent may act unasked.
    return (insert_line(tool, _ON_REQUEST)._replace(label=_ADD_ON_REQUEST, is_guess=True), blank)


def _is_hard_to_take_back(tool: Tool) -> bool:
    if not changes_things(tool):
        return False
    purpose = purpose_of(tool)
    name = list(name_words(tool.name))
    if words("slight_thing").any_in(name[-1:]) or _is_routine(tool, name):
        return False
    if purpose.action == "run":
        if _ONLY_READS.match(tool.prose.lower, tool.prose.opening.start):
            return False
        return words("free_command").any_in(name) or words("free_command").any_in(list(tool.arguments))
    if purpose.named and (purpose.verb in words("grave_verb") or purpose.verb in words("paying_verb")):
        return True
    # Some servers mark every tool as destructive, so the annotation counts only beside a verb of removing.
    if tool.annotations.get("destructiveHint") is True and purpose.action in ("delete", "stop"):
        return True
    return phrases("irreversible").first_in(tool.prose) is not None


def _is_routine(tool: Tool, name: list[str]) -> bool:
    """An edit to a drawing, a step in a browser, or closing an app on a device."""
    if words("drawn_part").any_in(name):
        return words("drawing").any_in(name + tool.prose.words)
    if "app" in name and purpose_of(tool).action == "stop":
        return not {"device", "simulator", "emulator", "устройстве"}.isdisjoint(tool.prose.words)
    return name[-2:] in (["browser", "command"], ["browser", "commands"])


@memoized
def _needs_boundary(tool: Tool) -> Message | None:
    """Why the tool should say when not to use it, or None if it need not or already does."""
    prose = tool.prose
    if not prose.words:
        return None
    if _is_hard_to_take_back(tool):
        message = _CHANGES
    elif phrases("limited").first_in(prose):
        message = _LIMITED
    else:
        return None
    if any(phrases(name).first_in(prose) for name in ("when_to_use", "boundary", "redirect")):
        return None
    return message
