"""A required parameter has a default.

The two contradict each other: the default can never apply, so the model must send a value that it had no need to
choose. Make the parameter optional, or drop the default. Dropping it is not offered while the text speaks of it.

## Bad

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, default: 20}
  required: [limit]
```

## Good

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, default: 20}
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint
from editor.core.hints.parameter_text import passage_for
from editor.core.hints.schema_repairs import required_fix
from editor.core.i18n import Message
from editor.core.jsondoc.edits import Remove
from editor.core.lint.registry import tool_rule
from editor.core.text.claims import mentions_default
from editor.core.text.quoting import shortened
from editor.core.tool import Tool

_BOTH = Message(
    "`{name}` is required, so its default never applies and the model must make up a value. "
    "Make it optional, or drop the default."
)
_DROP_DEFAULT = Message("Drop the default")


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    for parameter in tool.properties:
        keywords = parameter.keywords
        # A discriminator is required and fixed on purpose.
        if parameter.required and keywords.get("default") is not None and not parameter.has_one_value:
            drop = Fix(_DROP_DEFAULT, (Remove(parameter.pointer_of("default")),))
            fixes: tuple[Fix, ...] = (required_fix(tool, parameter, required=False), drop)
            if keywords["default"] in ("", [], {}):
                fixes = (drop, fixes[0])  # An empty default is more often a placeholder than a value that works.
            elif (passage := passage_for(tool, parameter)) and mentions_default(passage.prose):
                fixes = fixes[:1]  # The text would go on promising a default that is gone.
            yield Hint(parameter.pointer, _BOTH.format(name=shortened(parameter.path)), fixes=fixes)
