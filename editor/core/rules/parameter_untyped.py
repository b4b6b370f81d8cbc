"""A parameter has no type.

The model then often sends an object or a number as a string, nothing checks it, and some clients drop the parameter's
description. Where any value really will do, say so in the description or list the types. A parameter that is
named as a holder of anything, such as `value` or `data`, gets only an info hint.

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
    level: {type: number, description: Loudness in percent., default: 50}
```
"""

from collections.abc import Iterator

from editor.core.hints.contradiction_fixes import SET_TYPE, type_edits
from editor.core.hints.findings import Fix, Hint
from editor.core.i18n import Message
from editor.core.jsondoc.values import type_name
from editor.core.lint.registry import tool_rule
from editor.core.schema.admission import kind_of
from editor.core.schema.nesting import is_whole_schema
from editor.core.schema.parameters import Parameter
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import prose_of
from editor.core.text.quoting import listed, shortened
from editor.core.text.stems import name_words
from editor.core.tool import Tool

_TYPING = frozenset({"type", "enum", "const", "$ref", "$dynamicRef", "anyOf", "oneOf", "allOf", "not"})

_UNTYPED = Message("No type for {names}, so the model may send a number or an object as a string. Give each a type.")
_SET_TYPES = Message("Set the types: {types}")


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    untyped = [parameter for parameter in tool.properties if not parameter.types and _needs_type(tool, parameter)]
    if not untyped:
        return
    message = _UNTYPED.format(names=listed(shortened(parameter.path) for parameter in untyped))
    rows = tuple(parameter.pointer for parameter in untyped)
    is_info = all(_may_hold_anything(parameter) and not _evident_type(parameter) for parameter in untyped)
    yield Hint(rows[0], message, fixes=_type_fix(untyped), rows=rows, severity="info" if is_info else None)


def _type_fix(parameters: list[Parameter]) -> tuple[Fix, ...]:
    """A guess, since the server may take more types than the one that the schema shows."""
    kinds = [(parameter, kind) for parameter in parameters if (kind := _evident_type(parameter))]
    if not kinds:
        return ()
    label = SET_TYPE.format(name=shortened(kinds[0][0].path), kind=kinds[0][1])
    if len(kinds) > 1:
        label = _SET_TYPES.format(types=shortened(", ".join(f"{parameter.path}: {kind}" for parameter, kind in kinds)))
    edits = tuple(edit for parameter, kind in kinds for edit in type_edits(parameter, kind))
    return (Fix(label, edits, is_guess=True),)


def _may_hold_anything(parameter: Parameter) -> bool:
    return words("holds_anything").any_in(list(name_words(parameter.name)[-1:]))


def _needs_type(tool: Tool, parameter: Parameter) -> bool:
    # A branch may refine a property that is typed beside it.
    refines = parameter.parent is not None and parameter.parent.kind == "option" and not parameter.parent.types
    if refines or not isinstance(parameter.node, dict) or not _TYPING.isdisjoint(parameter.keywords):
        return False
    if is_whole_schema(tool.at(f"{parameter.holder}/properties")):
        return False  # It is a keyword, and schema-invalid says so.
    return not phrases("any_value").first_in(prose_of(parameter.description))


def _evident_type(parameter: Parameter) -> str | None:
    keywords = parameter.keywords
    if "properties" in keywords:
        return "object"
    if "items" in keywords:
        return "array"
    if keywords.get("default") is None or _may_hold_anything(parameter):
        return None
    # A whole default does not show that fractions are wrong.
    return kind_of(type_name(keywords["default"]))
