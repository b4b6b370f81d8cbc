"""A duration, size, amount, date, time or path leaves its unit, format or root open.

A timeout of 30 may be seconds or milliseconds, and a price of 500 may be euros or cents. The model picks one, the
call passes the schema, and the result is silently wrong. A unit in the name (`timeout_ms`), a `format` or an example
all settle it.

## Bad

```yaml
name: ping_host
inputSchema:
  type: object
  properties:
    timeout: {type: integer, description: How long to wait.}
```

```yaml
name: list_payments
inputSchema:
  type: object
  properties:
    date_from: {type: string, description: Начало периода.}
```

## Good

```yaml
name: ping_host
inputSchema:
  type: object
  properties:
    timeout: {type: integer, description: "How long to wait, in seconds."}
```

```yaml
name: list_payments
inputSchema:
  type: object
  properties:
    date_from: {type: string, description: "Начало периода, ГГГГ-ММ-ДД."}
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.hints.parameter_text import Passage, described
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.examples import CUE
from editor.core.text.lexicon import words
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.text.stems import name_words
from editor.core.tool import Tool

_SETTLED = frozenset({"enum", "const", "pattern", "examples", "example"})
_DATE_FORMAT = re.compile(r"\biso|rfc|yy|гг|hh:|чч:|unix|epoch|\d{4}-\d\d|\d\d[:./]\d\d|natural language|%[ymd]")
_PATH_ROOT = re.compile(
    r"absolute|relative|full path|\broot\b|\b(?:within|inside|under|in) the\b|\w/\w|[\s'\"`(~]/|\\|абсолютн"
    r"|относительн|корн[яеи]|полный путь|внутри"
)
_OWN_STORE = frozenset({"repo", "repository", "bucket", "owner", "project", "vault", "workspace"})
_SIGNS = re.compile(r"[$€£₽¥%°]")

_DURATION = Message("`{name}` has no unit, so the model may send seconds where milliseconds are meant. Name the unit.")
_SIZE = Message(
    "`{name}` has no unit, so the model will pick one and the result will be silently wrong. Name the unit."
)
_AMOUNT = Message(
    "`{name}` has no currency or unit, so the model may send whole units where cents are meant. Name both."
)
_DATE = Message(
    "`{name}` has no format, so the model will pick its own way to write it. Give the format or an example."
)
_PATH = Message(
    "`{name}` does not say where the path starts, so the model may reach the wrong file. "
    "Say whether it is absolute, or relative to what."
)


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    for parameter, passage in described(tool):
        if not _SETTLED.isdisjoint(parameter.keywords) or not (name := list(name_words(parameter.name))):
            continue
        if parameter.type in ("integer", "number"):
            message = _open_quantity(tool, name, passage.prose)
        else:
            message = _open_string(tool, parameter, name, passage) if parameter.type == "string" else None
        if message:
            span = passage.span(*passage.prose.opening)
            yield Hint(parameter.pointer, message.format(name=shortened(parameter.path)), (span,))


def _head(name: list[str]) -> str:
    """`price_min` and `date_from` are a price and a date."""
    return name[-2] if len(name) > 1 and name[-1] in words("range_end") else name[-1]


def _open_quantity(tool: Tool, name: list[str], prose: Prose) -> Message | None:
    head = _head(name)
    if (
        head in words("duration_name")
        or head in words("date_name")
        or prose.lower.startswith(("how long", "как долго"))
    ):
        message, units = _DURATION, "duration_unit"
    elif head in words("measure_name") or (head == "size" and words("sized_thing").any_in([*name, *prose.words])):
        message, units = _SIZE, "size_unit"
    elif head in words("money_name"):
        message, units = _AMOUNT, "money_unit"
    else:
        return None
    said = [*name, *prose.words]
    if words(units).any_in(said) or _SIGNS.search(prose.text) or words("counted").any_in(said):
        return None
    if head in ("width", "height") and words("on_screen").any_in([*prose.words, *name_words(tool.name)]):
        return None  # Pixels go without saying.
    if head in words("range_end") and not words("date_word").any_in(prose.words):
        return None
    beside = [word for other in tool.properties for word in name_words(other.name)]
    return (
        None
        if words(units).any_in(tool.prose.words) or not {"unit", "units", "currency"}.isdisjoint(beside)
        else message
    )


def _open_string(tool: Tool, parameter: Parameter, name: list[str], passage: Passage) -> Message | None:
    prose, head = passage.prose, _head(name)
    dated = head in words("date_name") or (
        name[-1] in words("range_end") and words("date_word").any_in(prose.words[:6])
    )
    if "condition" in prose.words or "event" in prose.words[:3]:
        return None
    if not (dated or head in words("duration_name") or head in words("path_name")):
        return None
    if CUE.search(prose.lower) or parameter.keywords.get("default") or prose.has_quotes:
        return None
    if head in words("path_name"):
        rooted = _PATH_ROOT.search(prose.lower) or _PATH_ROOT.search(tool.prose.lower)
        is_a_file = words("file_word").any_in([*name, *prose.words])
        return _PATH if is_a_file and not rooted and _OWN_STORE.isdisjoint(tool.arguments) else None
    if (
        "format" in parameter.keywords
        or "format" in prose.words
        or any(_DATE_FORMAT.search(p.lower) for p in tool.texts.values())
    ):
        return None
    return (
        _DATE
        if dated
        else None
        if words("duration_unit").any_in(prose.words) or re.search(r"\d", prose.text)
        else _DURATION
    )
