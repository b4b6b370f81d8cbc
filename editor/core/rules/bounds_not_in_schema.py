"""The prose gives a range that the schema does not enforce.

A bound in the schema is checked before the call reaches your code, and the model gets a refusal that it can act on. A
bound only in the prose is a wish. Keep it in both: several clients drop the keywords.

Advice ("at least 2 recommended") is no bound. Nor is a number that the default or one of your examples goes beyond.

## Bad

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, description: "How many to return, 1-100."}
```

```yaml
name: add_note
inputSchema:
  type: object
  properties:
    text: {type: string, description: "Текст заметки, не более 500 символов."}
```

## Good

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, minimum: 1, maximum: 100, description: "How many to return, 1-100."}
```
"""

from collections.abc import Iterator
from itertools import groupby

from editor.core.hints.findings import Fix, Hint
from editor.core.hints.stated_bounds import stated_bounds, would_refuse
from editor.core.hints.used_values import used_values
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.lint.registry import tool_rule
from editor.core.text.quoting import shortened
from editor.core.tool import Tool

_UNENFORCED = Message(
    "The text gives `{name}` a range that the schema lacks, so a value outside it will reach your code. Add {bounds}."
)
_ADD = Message("Add {bounds}")


@tool_rule("info", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    unenforced = (bound for bound in stated_bounds(tool) if bound.enforced is None)
    for parameter, group in groupby(unenforced, key=lambda bound: bound.parameter):
        used = used_values(tool, parameter)
        bounds = [bound for bound in group if not any(would_refuse(bound, value) for value in used)]
        if not bounds:
            continue
        keywords = ", ".join(f"{bound.keyword}: {bound.stated}" for bound in bounds)
        edits = tuple(SetValue(parameter.pointer_of(bound.keyword), bound.stated) for bound in bounds)
        fixes = (Fix(_ADD.format(bounds=keywords), edits),) if parameter.owns(bounds[0].keyword) else ()
        message = _UNENFORCED.format(name=shortened(parameter.path), bounds=f"`{keywords}`")
        yield Hint(parameter.pointer, message, tuple(bound.span for bound in bounds), fixes)
