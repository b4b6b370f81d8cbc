"""The description does not say concretely what comes back.

A model that is unsure of the answer tends not to call the tool, or calls a second one for a field that the first
already gave. Name the fields or the format. "Returns the result" says nothing, and an output schema is not enough,
because most clients never pass it to the model.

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

from editor.core.hints.findings import Hint
from editor.core.hints.text_edits import insert_line, opening_span, placeholder_hints
from editor.core.i18n import Message
from editor.core.jsondoc.values import object_or_empty
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter, root_of
from editor.core.siblings.purpose import only_reads
from editor.core.text.results import states_result
from editor.core.tool import DESCRIPTION, Tool

_MAX_FIELDS = 12

_MISSING = Message(
    "Nothing says what comes back, so the model cannot tell whether this call answers its question. "
    "Name the fields or the format of the result."
)
_BLANK_LINE = Message("Returns ⟨the fields or format of the result⟩.")
_FIELDS_LINE = Message("Returns the fields {fields}.")
_FIELD_LINE = Message("Returns the field {fields}.")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    if unfinished := placeholder_hints(DESCRIPTION, tool.prose, "return"):
        yield from unfinished
    elif tool.prose.words and not states_result(tool.prose, only_reads(tool)):
        yield Hint(DESCRIPTION, _MISSING, (opening_span(tool),), (insert_line(tool, _line_for(tool)),))


def _line_for(tool: Tool) -> Message:
    """A line that names the output schema's fields, or has a placeholder if there are none."""
    fields = _fields(root_of(object_or_empty(tool.raw.get("outputSchema"))))
    if len(fields) == 1 and fields[0].name == "result":  # how SDKs wrap a value that is not an object
        fields = _fields(fields[0])
    if not fields:
        return _BLANK_LINE
    names = [field.name + _inner_names(field) for field in fields[:_MAX_FIELDS]]
    line = _FIELDS_LINE if len(names) > 1 else _FIELD_LINE
    return line.format(fields=", ".join(names))


def _fields(parent: Parameter) -> list[Parameter]:
    return [child for child in (parent.item or parent).children if child.kind == "property"]


def _inner_names(field: Parameter) -> str:
    inner = [child.name for child in _fields(field)[:_MAX_FIELDS]]
    return f" ({', '.join(inner)})" if inner else ""
