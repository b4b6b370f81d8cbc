"""The description does not say concretely what comes back.

A model that is unsure of the answer tends not to call the tool, or calls a second one for a field that the first
already gave. Name the fields or the format. "Returns the result" says nothing, and an output schema is not enough,
because most clients never pass it to the model.

The fix writes the line from the output schema. Without one, "Write from a sample result" in the editor writes it from
the keys of a result that you paste. Where a sentence opens with "Returns" already, the fix completes that sentence.

For a plain action that is called for its effect, such as a click, a rename or a deletion, the hint is only info.

## Bad

```yaml
name: get_shipment
description: Get a shipment by its tracking code.
```

```yaml
name: get_shipment
description: Находит отправление по трек-номеру.
```

## Good

```yaml
name: get_shipment
description: Get a shipment by its tracking code. Returns its status, last depot and expected delivery day.
```

```yaml
name: get_shipment
description: Находит отправление по трек-номеру. Возвращает статус, последний склад и день доставки.
```
"""

from collections.abc import Iterator
from functools import cache

from editor.core.hints.findings import Hint
from editor.core.hints.return_line import BLANK_LINE, insert_return_line, return_line
from editor.core.hints.text_edits import opening_span, placeholder_hints
from editor.core.i18n import Message
from editor.core.jsondoc.values import object_or_empty
from editor.core.lint.registry import tool_rule
from editor.core.schema.shapes import shape_of_schema
from editor.core.siblings.purpose import only_reads, purpose_of
from editor.core.text.lexicon import words
from editor.core.text.results import end_of_return_sentence, states_result
from editor.core.tool import DESCRIPTION, Tool

_MISSING = Message(
    "Nothing says what comes back, so the model cannot tell whether this call answers its question. "
    "Name the fields or the format of the result."
)
_EMPTY = Message(
    "The text says that something comes back, but not what it holds, so the model cannot tell whether this call "
    "answers its question. Name the fields or the format of the result."
)
_NO_OUTCOME = Message("Nothing says how the model can tell that this action worked. Say what comes back.")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    if unfinished := placeholder_hints(DESCRIPTION, tool.prose, "return"):
        yield from unfinished
    elif tool.prose.words and not states_result(tool.prose, only_reads(tool)):
        is_info = _is_called_for_effect(tool)
        message = _NO_OUTCOME if is_info else _MISSING
        if end_of_return_sentence(tool.prose) is not None:
            message = _EMPTY
        fixes = (insert_return_line(tool, _line_for(tool)),)
        yield Hint(DESCRIPTION, message, (opening_span(tool),), fixes, severity="info" if is_info else None)


def _is_called_for_effect(tool: Tool) -> bool:
    if tool.annotations.get("readOnlyHint") is True:
        return False
    if verb := purpose_of(tool).verb:
        return verb in words("effect_verb")
    # The verb is not among the kinds of action, as `swipe` is not.
    first = "".join(tool.prose.words[:1])
    return words("effect_verb").any_in([first, first.removesuffix("s")])


def _line_for(tool: Tool) -> str:
    """The line that the output schema gives, or one with a placeholder if the schema says nothing."""
    schema = object_or_empty(tool.raw.get("outputSchema"))
    line = return_line(tool, shape_of_schema(schema)) if schema else None
    return line or _blank_line(tool.language)


@cache
def _blank_line(language: str) -> str:
    return BLANK_LINE.text(language)
