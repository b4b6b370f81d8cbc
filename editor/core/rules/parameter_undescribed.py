"""A parameter has no description.

A name such as `ref` or `filter` leaves the model to guess what to send and where to get it. An entry in the
description's `Args:` section counts, and so does a field that its parent's description names.

## Bad

```yaml
name: get_parcel
inputSchema:
  type: object
  properties:
    code: {type: string}
```

## Good

```yaml
name: get_parcel
inputSchema:
  type: object
  properties:
    code: {type: string, description: The tracking code on the receipt.}
```
"""

from collections.abc import Iterator

from editor.core.findings import Hint
from editor.core.parameter_text import passage_for
from editor.core.rule import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.tool import Tool
from editor.core.wording import Wording, listed, shortened

_UNDESCRIBED = Wording(
    "No description for {names}, so the model must guess what to send. "
    "Say what each means and where its value comes from.",
    "Нет описания у {names}, и модели придётся угадывать, что передать. Напишите, что это и откуда взять значение.",
)


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    if bare := [parameter for parameter in tool.properties if not _is_explained(tool, parameter)]:
        names = dict.fromkeys(shortened(parameter.path) for parameter in bare)
        yield Hint(bare[0].pointer, _UNDESCRIBED(names=listed(names)), rows=tuple(p.pointer for p in bare))


def _is_explained(tool: Tool, parameter: Parameter) -> bool:
    if passage_for(tool, parameter) or "const" in parameter.keywords or not isinstance(parameter.node, dict):
        return True
    if parameter.children and all(child.description.strip() for child in parameter.children):
        return True
    above = parameter.parent
    while above and above.kind != "root":
        if parameter.name in above.description:
            return True
        above = above.parent
    return False
