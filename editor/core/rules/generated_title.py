"""The schema has titles that only repeat a name.

Pydantic and similar libraries give each parameter a `title` made from its name, and the schema one made from the
function's. Most clients send them to the model, which pays for them on every turn and learns nothing. A title that
says more than the name is left alone.

## Bad

```yaml
name: get_order
inputSchema:
  type: object
  title: get_orderArguments
  properties:
    order_id: {type: string, title: Order Id}
```

## Good

```yaml
name: get_order
inputSchema:
  type: object
  properties:
    order_id: {type: string, title: Number on the receipt}
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.edits import Remove
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import INPUT
from editor.core.schema.walk import DEFINITIONS, subschemas
from editor.core.text.quoting import shortened
from editor.core.tool import Tool

# The keywords under which a schema has a name.
_NAMING = tuple(f"/{keyword}" for keyword in ("properties", *DEFINITIONS))
# What generators add to a function's name to name its arguments.
_CLASS_SUFFIX = re.compile(r"(?:arguments|args|input|params|parameters|request)?(?:schema|model)?$")

_REPEATS = Message(
    "Titles such as “{title}” only repeat a name, and the model pays for them on every turn. The schema has {count}."
)
_DROP = Message("Drop the generated titles")


@tool_rule("info")
def check(tool: Tool) -> Iterator[Hint]:
    if '"title"' not in tool.json:
        return
    titles = {}
    for at, node in subschemas(tool.schema, INPUT):
        title = node.get("title")
        if isinstance(title, str) and repeats_a_name(title, at, tool):
            titles[f"{at}/title"] = title
    if titles:
        at, title = next(iter(titles.items()))
        fix = Fix(_DROP, tuple(map(Remove, titles)), is_tidying=True)
        message = _REPEATS.format(title=shortened(title), count=len(titles))
        yield Hint(INPUT, message, (Span(at, 0, len(title)),), (fix,))


def repeats_a_name(title: str, at: str, tool: Tool) -> bool:
    if at == INPUT:
        return _names_the_function(title, tool)
    holder, name = pointer.parent_and_key(at)
    return holder.endswith(_NAMING) and name != "title" and _squeezed(title) == _squeezed(name)


def _names_the_function(title: str, tool: Tool) -> bool:
    """FastMCP writes `<function>Arguments`, and the function need not be named as the tool is."""
    if title.isidentifier() and title.endswith("Arguments"):
        return True
    name = _squeezed(tool.name)
    stem = _CLASS_SUFFIX.sub("", _squeezed(title))
    return name.endswith(stem) or name == _squeezed(title)


def _squeezed(name: str) -> str:
    """Other marks are kept, since they say something: `Price ($)`."""
    return name.lower().replace(" ", "").replace("_", "").replace("-", "")
