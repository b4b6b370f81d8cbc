"""A free string takes a closed set of values.

A free string invites invention: told "new or old", a model may send `newest`. An `enum` shows the exact values, lets
a provider hold the model to them, and lets a wrong call be refused before it reaches your code.

The hint also appears for a parameter such as `status` that shows no values at all. It stays quiet where the values
are examples of an open set ("such as", "etc.").

## Bad

```yaml
name: list_orders
inputSchema:
  type: object
  properties:
    sort: {type: string, description: "Sort order: new or old."}
```

```yaml
name: list_orders
inputSchema:
  type: object
  properties:
    view: {type: string, description: "Вид списка: compact, detailed или map."}
```

## Good

```yaml
name: list_orders
inputSchema:
  type: object
  properties:
    sort: {type: string, enum: [new, old], description: Which orders come first.}
    city: {type: string, description: "City, such as Oslo, Lyon or Porto."}
```

```yaml
name: list_orders
inputSchema:
  type: object
  properties:
    view: {type: string, enum: [compact, detailed, map], description: Вид списка.}
```
"""

import re
from collections.abc import Iterator

from editor.core.edits import SetValue
from editor.core.findings import Fix, Hint
from editor.core.jsontext import Json
from editor.core.parameter_text import Passage, passage_for
from editor.core.rule import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.closed_sets import Listing, is_open_ended, listing_in
from editor.core.text.lexicon import words
from editor.core.text.prose import prose_of
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool
from editor.core.wording import Wording, listed, shortened

_CONSTRAINED = frozenset({"enum", "const", "pattern", "format", "anyOf", "oneOf"})
_MAY_LIST = re.compile(r"[,|/;\n\"'`«“<→(]|\b(?:or|and|vs|или|либо|и)\b")
_SORT_DIRECTION = re.compile(r"\b(?:sort\w* (?:order|direction)|ascending|направлени\w+ сортировки)")
_MOST_CHARACTERS = 5000

_VALUES_IN_PROSE = Wording(
    "`{name}` takes only {values}, but its schema allows any string, so the model may invent a value. Make it an enum.",
    "`{name}` принимает только {values}, но схема допускает любую строку, и модель может выдумать значение. "
    "Задайте enum.",
)
_NO_VALUES = Wording(
    "`{name}` looks like a choice, but no full list of values is given, so the model will guess one. "
    "List them in an enum.",
    "`{name}` похож на выбор из списка, но полного списка значений нет, и модель будет угадывать. "
    "Перечислите их в enum.",
)
_MAKE_ENUM = Wording("Make enum: {values}", "Сделать enum: {values}")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    for parameter in tool.properties:
        if (target := _free_string(parameter)) and (hint := _judge(tool, parameter, target)):
            yield hint


def _free_string(parameter: Parameter) -> Parameter | None:
    """The schema that would hold the enum: the parameter's own, or its items'."""
    target = parameter.item if parameter.type == "array" and "enum" not in parameter.keywords else parameter
    if target is None or target.type != "string" or target.children or not target.owns("enum"):
        return None
    return target if _CONSTRAINED.isdisjoint(target.layers[-1][1]) and "enum" not in target.keywords else None


def _judge(tool: Tool, parameter: Parameter, target: Parameter) -> Hint | None:
    name = name_words(parameter.name) or ("",)
    own = passage_for(tool, parameter) or passage_for(tool, target)
    if own and own.prose.language == "other":
        return None
    for passage in (own, _sentence_about(tool, parameter) if name[-1] in words("choice_name") else None):
        if passage and len(passage.prose.text) < _MOST_CHARACTERS and _MAY_LIST.search(passage.prose.text):
            listing = listing_in(passage.prose)
            if listing and _is_closed(listing, name[-1], parameter.keywords.get("default")):
                return _offer(parameter, target, passage, listing)
    if _is_plainly_a_choice(name, own):
        return Hint(parameter.pointer, _NO_VALUES(name=parameter.path))
    return None


def _sentence_about(tool: Tool, parameter: Parameter) -> Passage | None:
    """The rest of the first sentence of the tool's description that names the parameter."""
    if parameter.depth or (start := tool.description.find(parameter.name)) < 0:
        return None
    end = tool.prose.sentence_at(start).end
    start += len(parameter.name)
    rest = tool.description[start:end]
    introduces = re.match(r"[`'\"s]?\s*(?:[:(=]|[—–-] |(?:is|to|can|must|may)\b)", rest)
    return Passage(prose_of(rest), DESCRIPTION, start) if introduces else None


def _is_closed(listing: Listing, head: str, default: Json) -> bool:
    texts = [value.text for value in listing.values]
    if listing.is_open or (isinstance(default, str) and default and default not in texts and not listing.announced):
        return False
    if head in words("open_name"):
        return listing.announced and listing.literal and not any(c in text for text in texts for c in ":=*")
    return listing.announced or listing.literal or default in texts or head in words("choice_name")


def _is_plainly_a_choice(name: tuple[str, ...], passage: Passage | None) -> bool:
    if name[-2:] in (("sort", "order"), ("sort", "dir"), ("order", "dir")):
        return True
    if passage is None:
        return name[-1] in words("status_name")
    prose = passage.prose
    if is_open_ended(prose) or not {"text", "message", "emoji", "текст"}.isdisjoint(prose.words):
        return False
    sorts = name[-1] in ("order", "dir") and _SORT_DIRECTION.search(prose.lower)
    return name[-1] in words("status_name") or bool(sorts)


def _offer(parameter: Parameter, target: Parameter, passage: Passage, listing: Listing) -> Hint:
    values = [value.text for value in listing.values]
    default = target.keywords.get("default")
    if isinstance(default, str) and default and default not in values:
        values.append(default)
    # Beside a list of types, the enum must itself allow null.
    allowed: list[str | None] = [*values, None] if target.nullable and not target.null_branch else [*values]
    label = _MAKE_ENUM(values=shortened(", ".join(values), 48))
    return Hint(
        parameter.pointer,
        _VALUES_IN_PROSE(name=parameter.path, values=listed(values)),
        tuple(passage.span(value.start, value.end) for value in listing.values),
        (Fix(label, (SetValue(target.pointer_of("enum"), allowed, after="type"),)),),
        {"values": values},
    )
