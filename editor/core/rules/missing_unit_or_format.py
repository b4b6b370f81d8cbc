"""A duration, size, amount, date, time or path leaves its unit, format or root open.

A timeout of 30 may be seconds or milliseconds, and a price of 500 may be euros or cents. The model picks one, the
call passes the schema, and the result is silently wrong. A unit in the name (`timeout_ms`), a `format` or an example
all settle it. Durations, dates and the amount of a payment get a warning. Sizes, other amounts and paths get info,
since the subject often implies the unit, and an absolute path usually works.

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
from functools import lru_cache

from editor.core.hints.findings import Hint
from editor.core.hints.parameter_text import described_parameters
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.siblings.purpose import purpose_of
from editor.core.text.examples import EXAMPLE_CUE
from editor.core.text.lexicon import Words, words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.text.stems import name_words, stem
from editor.core.tool import Tool

# Any of these shows the model how to write the value.
_FORMAT_KEYWORDS = frozenset({"enum", "const", "pattern", "examples", "example"})
# `ISO 8601`, `YYYY-MM-DD`, `2024-05`, `12:30`.
_DATE_FORMAT = re.compile(r"\biso|rfc|yy|гг|hh:|чч:|unix|epoch|\d{4}-\d\d|\d\d[:./]\d\d|natural language|%[ymd]")
# Words or an example that say where a path starts: `absolute`, `within the`, `src/main`.
_PATH_ROOT = re.compile(
    r"absolute|relative|(?:full|complete) path|\broot\b|\b(?:within|inside|under|in) the\b|\w/\w|[\s'\"`(~]/|\\"
    r"|абсолютн|относительн|корн[яеи]|полный путь|внутри"
)
# Beside one of these parameters, a path plainly starts there.
_ROOT_PARAMETERS = frozenset({"repo", "repository", "bucket", "owner", "project", "vault", "workspace"})
_SHOWS_A_DURATION = re.compile(r"\d|\b(?:hourly|daily|weekly|monthly|yearly|annual|quarterly)\b")
# A unit of the tool's own subject: `40 bricks wide`, `width in bricks`.
_OWN_UNIT = re.compile(r"[a-z]{3}s (?:wide|tall|high)\b|(?:width|height) in [a-z]+s\b|[а-я] в (?:ширину|высоту)")
_UNIT_SIGNS = re.compile(r"[$€£₽¥%°]")

_UNIT_PARAMETERS = frozenset({"unit", "units", "currency"})
# What is traded on a market is priced in that market's currency.
_MARKET_PARAMETERS = frozenset({"symbol", "tradingsymbol", "ticker", "pair", "instrument", "market"})
# Words that give the unit of a moment, as opposed to that of a length of time.
_EPOCH_WORDS = frozenset({"unix", "epoch", "timestamp", "timestamps", "times", "time", "время"})
# How many of a text's first words say what it is about.
_SUBJECT_WORDS = 3
_DATE_SUBJECT_WORDS = 6

_DURATION = Message("`{name}` has no unit, so the model may send seconds where milliseconds are meant. Name the unit.")
_SIZE = Message("`{name}` has no unit, so the model may pick the wrong one. Name the unit.")
_TRADED = Message(
    "`{name}` does not say which side of the pair it counts, so the model may trade the wrong quantity. "
    "Say whether it is in the base or the quote currency."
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
            hint = Hint(parameter.pointer, message.format(name=shortened(parameter.path)), (span,))
            yield hint if _is_a_warning(tool, message) else hint._replace(severity="info")


def _is_a_warning(tool: Tool, message: Message) -> bool:
    if message is _AMOUNT:
        return purpose_of(tool).verb in words("paying_verb")
    return message is _DURATION or message is _DATE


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
    if _needs_no_unit(tool, noun, prose) or _description_gives_unit(tool.prose, noun, units):
        return None
    if noun == "amount" and (words("size_unit").any_in(own_words) or words("duration_unit").any_in(prose.words[:1])):
        return None  # It is an amount of something other than money.
    if noun == "amount" and "side" in tool.arguments and not _MARKET_PARAMETERS.isdisjoint(tool.arguments):
        return _TRADED
    return message


def _needs_no_unit(tool: Tool, noun: str, prose: Prose) -> bool:
    context = [*prose.words, *name_words(tool.name)]
    if noun in ("width", "height") and (words("on_screen").any_in(context) or _has_one_length_unit(tool)):
        return True  # Pixels go without saying.
    if noun == "amount" and "scroll" in context:
        return True
    if noun == "weight" and not words("weighed_thing").any_in(context + tool.prose.words):
        return True  # The weight of a server, an edge or a font is a plain number.
    if noun in words("range_end") and not words("date_word").any_in(prose.words):
        return True
    in_names = {word for other in tool.properties for word in name_words(other.name)}
    if noun == "price" and not _MARKET_PARAMETERS.isdisjoint(in_names):
        return True
    return not _UNIT_PARAMETERS.isdisjoint(in_names)


def _has_one_length_unit(tool: Tool) -> bool:
    """Whether the tool draws on a canvas, or its description counts lengths in something of its own."""
    if "x" in tool.arguments and "y" in tool.arguments:
        return True
    return words("drawing").any_in(tool.prose.words) or _OWN_UNIT.search(tool.prose.lower) is not None


@lru_cache(maxsize=32)
def _description_gives_unit(prose: Prose, noun: str, units: Words) -> bool:
    """A unit of something in the result says nothing about a parameter, unless that is the same quantity."""
    if not units.any_in(prose.words):
        return False
    if noun in words("date_name"):
        return any(
            units.any_in(sentence) and (noun in sentence or not _EPOCH_WORDS.isdisjoint(sentence))
            for sentence in (prose.words_in(start, end) for start, end in prose.sentences)
        )
    result = phrases("returns").first_in(prose)
    if result is None or units.any_in(prose.words_in(0, result.start())):
        return True
    end = prose.sentence_at(result.start()).end
    is_same_quantity = stem(noun) in map(stem, prose.words_in(result.end(), end))
    return is_same_quantity or units is words("money_unit") or units.any_in(prose.words_in(end, len(prose.text)))


def _missing_format(tool: Tool, parameter: Parameter, name: list[str], prose: Prose) -> Message | None:
    noun = _main_word(name)
    is_path = noun in words("path_name")
    is_date = noun in words("date_name") or (
        name[-1] in words("range_end") and words("date_word").any_in(prose.words[:_DATE_SUBJECT_WORDS])
    )
    if not (is_path or is_date or noun in words("duration_name")):
        return None
    if noun in words("range_end") and not words("date_word").any_in(prose.words):
        return None  # `until` may take an id or a cursor.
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
    if words("duration_unit").any_in(prose.words) or _SHOWS_A_DURATION.search(prose.lower):
        return None
    return _DURATION


def _lacks_root(tool: Tool, name: list[str], prose: Prose) -> bool:
    if _PATH_ROOT.search(prose.lower) or _PATH_ROOT.search(tool.prose.lower):
        return False
    # `repo_path` is the root of a `file_path` beside it.
    others = (parts for parts in map(name_words, tool.arguments) if parts and list(parts) != name)
    has_root = any(parts[0] in _ROOT_PARAMETERS for parts in others)
    return words("file_word").any_in(name + prose.words) and not has_root
