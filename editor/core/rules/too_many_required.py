"""More than five parameters are required.

The model must have every required value before it can call, so it questions the user or makes values up. Require only
what the tool cannot work without, and give the rest defaults.

Coordinates and sizes count as one value, and so do credentials and the parts of an address such as `owner` and `repo`.
A tool with at least as many optional parameters as required ones gets no hint: its author has already chosen.

## Bad

```yaml
name: add_address
inputSchema:
  type: object
  properties:
    name: {type: string}
    street: {type: string}
    city: {type: string}
    postcode: {type: string}
    phone: {type: string}
    note: {type: string}
  required: [name, street, city, postcode, phone, note]
```

## Good

```yaml
name: add_address
inputSchema:
  type: object
  properties:
    name: {type: string}
    street: {type: string}
    city: {type: string}
    postcode: {type: string}
    phone: {type: string}
    note: {type: string}
  required: [name, street, city]
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.text.lexicon import words
from editor.core.text.secrets import is_secret_name
from editor.core.text.stems import name_words
from editor.core.tool import Tool

_MAX_REQUIRED = 5

_TOO_MANY = Message(
    "{count} parameters are required, so the model will make up the values that it lacks. "
    "Require only what the tool cannot work without."
)


@tool_rule("info")
def check(tool: Tool) -> Iterator[Hint]:
    required = [parameter for parameter in tool.arguments.values() if parameter.required and parameter.depth == 0]
    if len(required) <= _MAX_REQUIRED:
        return
    optional = [parameter for parameter in tool.arguments.values() if not parameter.required and parameter.depth == 0]
    if len(optional) < len(required) and len({_value_of(parameter.name) for parameter in required}) > _MAX_REQUIRED:
        yield Hint(f"{required[0].holder}/required", _TOO_MANY.format(count=len(required)))


def _value_of(name: str) -> str:
    """The name, or the larger value that the parameter is one part of."""
    if is_secret_name(name):
        return "a credential"
    parts = name_words(name)
    if words("geometry_name").any_in([part.rstrip("0123456789") for part in parts]):
        return "a position"
    if parts and parts[0] in words("scope_name") and set(parts[1:]) <= {"id", "name", "slug"}:
        return "a scope"
    return name
