"""A parameter has no type.

The model then often sends an object or a number as a string, nothing checks it, and some clients drop the parameter's
description. Where any value really will do, say so in the description or list the types.

## Bad

```yaml
name: set_volume
inputSchema:
  type: object
  properties:
    level: {description: Loudness in percent., default: 50}
```

## Good

```yaml
name: set_volume
inputSchema:
  type: object
  properties:
    level: {type: integer, description: Loudness in percent., default: 50}
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import type_name
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.phrases import phrases
from editor.core.text.prose import prose_of
from editor.core.text.quoting import listed, shortened
from editor.core.tool import Tool

_TYPING = frozenset({"type", "enum", "const", "$ref", "$dynamicRef", "anyOf", "oneOf", "allOf", "not"})

_MAX_FIXES = 3

_UNTYPED = Message("No type for {names}, so the model may send a number or an object as a string. Give each a type.")
_SET_TYPE = Message("Make {name} {kind}")


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    untyped = [parameter for parameter in tool.properties if not parameter.types and _needs_type(parameter)]
    if not untyped:
        return
    fixes = []
    for parameter in untyped[:_MAX_FIXES]:
        if kind := _evident_type(parameter):
            edit = SetValue(f"{parameter.pointer}/type", kind, after="")
            fixes.append(Fix(_SET_TYPE.format(name=shortened(parameter.path), kind=kind), (edit,)))
    message = _UNTYPED.format(names=listed(shortened(parameter.path) for parameter in untyped))
    rows = tuple(parameter.pointer for parameter in untyped)
    yield Hint(rows[0], message, fixes=tuple(fixes), rows=rows)


def _needs_type(parameter: Parameter) -> bool:
    # A branch may refine a property that is typed beside it.
    refines = parameter.parent is not None and parameter.parent.kind == "option" and not parameter.parent.types
    if refines or not isinstance(parameter.node, dict) or not _TYPING.isdisjoint(parameter.keywords):
        return False
    return not phrases("any_value").first_in(prose_of(parameter.description))


def _evident_type(parameter: Parameter) -> str | None:
    keywords = parameter.keywords
    if "properties" in keywords:
        return "object"
    if "items" in keywords:
        return "array"
    return None if keywords.get("default") is None else type_name(keywords["default"])
