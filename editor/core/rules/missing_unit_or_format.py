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
from editor.core.hints.parameter_text import described_parameters
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.examples import EXAMPLE_CUE
from editor.core.text.lexicon import words
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.text.stems import name_words
from editor.core.tool import Tool

# Any of these shows the model how to write the value.
_FORMAT_KEYWORDS = frozenset({"enum", "const", "pattern", "examples", "example"})
# `ISO 8601`, `YYYY-MM-DD`, `2024-05`, `12:30`.
_DATE_FORMAT = re.compile(r"\biso|rfc|yy|гг|hh:|чч:|unix|epoch|\d{4}-\d\d|\d\d[:./]\d\d|natural language|%[ymd]")
# Words or an example that say where a path starts: `absolute`, `within the`, `src/main`.
_PATH_ROOT = re.compile(
    r"absolute|relative|full path|\broot\b|\b(?:within|inside|under|in) the\b|\w/\w|[\s'\"`(~]/|\\|абсолютн"
    r"|относительн|корн[яеи]|полный путь|внутри"
)
# Beside one of these parameters, a path plainly starts there.
_ROOT_PARAMETERS = frozenset({"repo", "repository", "bucket", "owner", "project", "vault", "workspace"})
_UNIT_SIGNS = re.compile(r"[$€£₽¥%°]")

_UNIT_PARAMETERS = frozenset({"unit", "units", "currency"})
# How many of a text's first words say what it is about.
_SUBJECT_WORDS = 3
_DATE_SUBJECT_WORDS = 6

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
    for parameter, passage in described_parameters(tool):
        name = list(name_words(parameter.name))
        if not name or not _FORMAT_KEYWORDS.isdisjoint(parameter.keywords):
            continue
        message = None
        if parameter.type in ("integer", "number"):
            message = _missing_unit(tool, name, passage.prose)
        elif parameter.type == "string":
            message = _missing_format(tool, parameter, name, passage.prose)
        if message:
            span = passage.span(*passage.prose.opening)
            yield Hint(parameter.pointer, message.format(name=shortened(parameter.path)), (span,))


def _main_word(name: list[str]) -> str:
    """`price_min` and `date_from` are a price and a date."""
    return name[-2] if len(name) > 1 and name[-1] in words("range_end") else name[-1]


def _missing_unit(tool: Tool, name: list[str], prose: Prose) -> Message | None:
    noun = _main_word(name)
    own_words = name + prose.words
    if (
        noun in words("duration_name")
        or noun in words("date_name")
        or prose.lower.startswith(("how long", "как долго"))
    ):
        message, units = _DURATION, words("duration_unit")
    elif noun in words("measure_name") or (noun == "size" and words("sized_thing").any_in(own_words)):
        message, units = _SIZE, words("size_unit")
    elif noun in words("money_name"):
        message, units = _AMOUNT, words("money_unit")
    else:
        return None
    if units.any_in(own_words) or _UNIT_SIGNS.search(prose.text) or words("counted").any_in(own_words):
        return None
    if noun in ("width", "height") and words("on_screen").any_in([*prose.words, *name_words(tool.name)]):
        return None  # Pixels go without saying.
    if noun in words("range_end") and not words("date_word").any_in(prose.words):
        return None
    has_unit_parameter = any(not _UNIT_PARAMETERS.isdisjoint(name_words(other.name)) for other in tool.properties)
    if has_unit_parameter or units.any_in(tool.prose.words):
        return None
    return message


def _missing_format(tool: Tool, parameter: Parameter, name: list[str], prose: Prose) -> Message | None:
    noun = _main_word(name)
    is_path = noun in words("path_name")
    is_date = noun in words("date_name") or (
        name[-1] in words("range_end") and words("date_word").any_in(prose.words[:_DATE_SUBJECT_WORDS])
    )
    if not (is_path or is_date or noun in words("duration_name")):
        return None
    if "condition" in prose.words or "event" in prose.words[:_SUBJECT_WORDS]:
        return None  # A name such as `wait_until` may take an event, not a time.
    if EXAMPLE_CUE.search(prose.lower) or parameter.keywords.get("default") or prose.has_quotes:
        return None
    if is_path:
        return _PATH if _lacks_root(tool, name, prose) else None
    if "format" in parameter.keywords or "format" in prose.words:
        return None
    if any(_DATE_FORMAT.search(text.lower) for text in tool.texts.values()):
        return None
    if is_date:
        return _DATE
    if words("duration_unit").any_in(prose.words) or re.search(r"\d", prose.text):
        return None
    return _DURATION


def _lacks_root(tool: Tool, name: list[str], prose: Prose) -> bool:
    if _PATH_ROOT.search(prose.lower) or _PATH_ROOT.search(tool.prose.lower):
        return False
    return words("file_word").any_in(name + prose.words) and _ROOT_PARAMETERS.isdisjoint(tool.arguments)
