"""A required parameter has a default.

The two contradict each other: the default can never apply, so the model must send a value that it had no need to
choose. Make the parameter optional, or drop the default.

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

from editor.core.edits import Remove
from editor.core.findings import Fix, Hint
from editor.core.rule import tool_rule
from editor.core.schema.repairs import required_fix
from editor.core.tool import Tool
from editor.core.wording import Wording, shortened

HELP_RU = """
У обязательного параметра есть значение по умолчанию.

Одно противоречит другому: значение по умолчанию никогда не сработает, и модели приходится передавать то, что выбирать
было незачем. Сделайте параметр необязательным или уберите значение.
"""

_BOTH = Wording(
    "`{name}` is required, so its default never applies and the model must make up a value. "
    "Make it optional, or drop the default.",
    "`{name}` обязателен, поэтому значение по умолчанию не сработает и модели придётся его выбирать. "
    "Сделайте параметр необязательным или уберите default.",
)
_DROP_DEFAULT = Wording("Drop the default", "Убрать default")


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    for parameter in tool.properties:
        keywords = parameter.keywords
        # A discriminator is required and fixed on purpose.
        fixed = "const" in keywords or keywords.get("enum") == [keywords.get("default")]
        if parameter.required and keywords.get("default") is not None and not fixed:
            drop = Fix(_DROP_DEFAULT(), (Remove(parameter.pointer_of("default")),))
            fixes = (required_fix(tool, parameter, False), drop)
            yield Hint(parameter.pointer, _BOTH(name=shortened(parameter.path)), fixes=fixes)
