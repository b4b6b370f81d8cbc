"""A field holds a credential.

A definition is public text: it goes to the model's provider on every turn and stays in histories and traces. Remove
the credential, and replace it at its source, since earlier revisions still hold it. The hint never repeats the value.

## Bad

```yaml
name: get_rate
description: Get an exchange rate from https://rates:tr0ub4dor@rates.example/v1.
```

```yaml
name: get_rate
inputSchema:
  type: object
  properties:
    api_key: {type: string, default: 9f8b1c7e5d3a4f60b2c8}
```

## Good

```yaml
name: get_rate
description: Get an exchange rate. The server holds the key.
```

```yaml
name: get_rate
inputSchema:
  type: object
  properties:
    api_key: {type: string, description: "Your key, such as sk-xxxxxxxxxxxxxxxxxxxx."}
```
"""

from collections.abc import Iterator
from functools import lru_cache

from editor.core.hints.findings import REMOVE, Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import Remove, ReplaceText
from editor.core.jsondoc.values import strings_in, strings_where
from editor.core.lint.registry import tool_rule
from editor.core.text.secrets import is_dummy_value, is_secret_name, may_hold_secret, secrets_in
from editor.core.tool import Tool

_MIN_CHARACTERS = 6

_SECRET = Message(
    "This looks like a credential. It will go to the model's provider and stay in histories; remove it and issue a "
    "new one."
)


@tool_rule("error")
def check(tool: Tool) -> Iterator[Hint]:
    reported = set()
    for parameter in tool.properties:
        for keyword in ("default", "const"):
            value = parameter.keywords.get(keyword)
            if isinstance(value, str) and is_secret_name(parameter.name) and _could_be_real(value):
                at = parameter.pointer_of(keyword)
                reported.add(at)
                yield Hint(at, _SECRET, (Span(at, 0, len(value)),), (Fix(REMOVE, (Remove(at),)),))
    # In `_meta`, a field's name is enough to give a secret away, so it is always read.
    texts = dict(strings_where(_holds_a_secret, tool.raw)) if may_hold_secret(tool.json) else {}
    texts.update(strings_in(tool.raw.get("_meta"), "/_meta"))
    for at, text in texts.items():
        if at in reported or text.startswith("data:"):
            continue
        is_secret_field = at.startswith("/_meta") and is_secret_name(at.rpartition("/")[2]) and _could_be_real(text)
        places = [(0, len(text))] if is_secret_field else secrets_in(text)
        if places:
            fix = Fix(REMOVE, tuple(ReplaceText(at, *place, "***") for place in places))
            yield Hint(at, _SECRET, tuple(Span(at, *place) for place in places), (fix,))


@lru_cache(maxsize=4096)
def _holds_a_secret(text: str) -> bool:
    return bool(secrets_in(text))


def _could_be_real(value: str) -> bool:
    is_a_name = value.replace("_", "").isalpha() and (value.isupper() or value.islower())
    return (
        len(value) >= _MIN_CHARACTERS
        and not is_a_name
        and not is_dummy_value(value)
        and " " not in value.removeprefix("Bearer ")
    )
