"""The description says that the tool acts on something given, but the tool takes no arguments.

The model cannot learn the arguments' names, so it calls the tool with nothing, or invents them. Often the server's
code has the parameters, and they were lost on the way to the schema.

A tool that acts on the current, selected or configured thing needs no arguments, and gets no hint.

## Bad

```yaml
name: get_parcel
description: Get a parcel by its id.
```

```yaml
name: cancel_delivery
description: Отменяет указанную доставку.
```

## Good

```yaml
name: get_parcel
description: Get a parcel by its id.
inputSchema:
  type: object
  properties:
    parcel_id: {type: string}
```

```yaml
name: cancel_delivery
description: Отменяет текущую доставку.
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Hint, Span
from editor.core.hints.nesting_faults import root_nesting_hint
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import INPUT
from editor.core.schema.walk import COMBINATORS
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.tool import DESCRIPTION, Tool

# With any of these, a schema takes arguments that it does not list.
_OPEN_ENDED = ("additionalProperties", "patternProperties", "required", "$ref", *COMBINATORS)

_MISSING = Message(
    "The description says “{words}”, but the tool takes no arguments, so the model has no way to say which. "
    "Add the parameters, or say what the tool acts on."
)


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    schema = tool.schema
    if schema.get("properties") or schema.get("type") != "object":
        return
    if misplaced := root_nesting_hint(INPUT, schema):
        if not schema.get("required"):  # Otherwise schema-invalid reports it.
            yield misplaced
    elif not any(map(schema.get, _OPEN_ENDED)) and (match := _given_thing(tool.prose)):
        # The match may stop before its noun, so the quotation runs to the end of the sentence.
        quoted = tool.description[match.start() : tool.prose.opening.end].rstrip(".")
        message = _MISSING.format(words=shortened(quoted))
        yield Hint(DESCRIPTION, message, (Span(DESCRIPTION, *match.span()),))


def _given_thing(prose: Prose) -> re.Match[str] | None:
    """The words of the first sentence that speak of something that the caller chooses."""
    start, end = prose.opening
    match = phrases("acts_on_one").first_in(prose, start, end)
    if not match or match.start() != start:
        match = phrases("given_thing").first_in(prose, start, end)
    if not match or words("needs_no_argument").any_in(prose.words_in(start, end)):
        return None
    return None if phrases("takes_nothing").first_in(prose) else match
