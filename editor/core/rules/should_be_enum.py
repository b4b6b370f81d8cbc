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
from typing import Literal

from editor.core.hints.findings import Fix, Hint
from editor.core.hints.parameter_text import Passage, passage_for
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import Json
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.closed_sets import Listing, is_open_ended, listing_in
from editor.core.text.lexicon import words
from editor.core.text.prose import prose_of
from editor.core.text.quoting import listed, shortened
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

_CONSTRAINED = frozenset({"enum", "const", "pattern", "format", "anyOf", "oneOf"})
_MAY_LIST = re.compile(r"[,|/;\n\"'`«“<→(]|\b(?:or|and|vs|или|либо|и)\b")
_SORT_DIRECTION = re.compile(r"\b(?:sort\w* (?:order|direction)|ascending|направлени\w+ сортировки)")
_INTRODUCES = re.compile(
    r"s?[`'\"*]*\s*(?:[:(=|]|[—–-] |(?:is|to|can|must|may|are|supported|available|allowed|принимает|может)\b)"
)
_LIST_BELOW = re.compile(r"[^\n]{0,40}(?:\n\s*+(?:[-*•|]|\d+[.)])[^\n]*+)++")
_MOST_CHARACTERS = 5000

Kind = Literal["choice", "open", "unknown"]

_VALUES_IN_PROSE = Message(
    "`{name}` takes only {values}, but its schema allows any string, so the model may invent a value. Make it an enum."
)
_NO_VALUES = Message(
    "`{name}` looks like a choice, but no full list of values is given, so the model will guess one. "
    "List them in an enum."
)
_MAKE_ENUM = Message("Make enum: {values}")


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
    kind = _kind_of(name, own)
    for passage in (
        own,
        *(_passages_about(tool, parameter) if kind == "choice" or (not own and kind != "open") else ()),
    ):
        if passage and len(passage.prose.text) < _MOST_CHARACTERS and _MAY_LIST.search(passage.prose.text):
            listing = listing_in(passage.prose)
            is_trusted = listing and (
                passage is own or (listing.literal and not listing.scattered) or listing.announced
            )
            if listing and is_trusted and _is_closed(tool, listing, kind, parameter.keywords.get("default")):
                return _offer(parameter, target, passage, listing)
    if _is_plainly_a_choice(name, own):
        return Hint(parameter.pointer, _NO_VALUES.format(name=parameter.path))
    return None


def _kind_of(name: tuple[str, ...], passage: Passage | None) -> Kind:
    if name[-1] in words("choice_name"):
        return "choice"
    opening = passage.prose.words[:3] if passage else []
    return "open" if name[-1] in words("open_name") or words("open_subject").any_in(opening) else "unknown"


def _passages_about(tool: Tool, parameter: Parameter) -> Iterator[Passage]:
    """Where the tool's description names the parameter: the rest of that sentence, and any list under it."""
    name = " ".join(name_words(parameter.name)).removesuffix("s")
    if parameter.depth or len(name) < 3 or not _MAY_LIST.search(tool.description):
        return
    lower = tool.prose.lower
    for spelling in dict.fromkeys((parameter.name.lower(), name)):
        start = lower.find(spelling)
        for _ in range(3):
            if start < 0:
                break
            end = start + len(spelling)
            if not (start and (lower[start - 1].isalnum() or lower[start - 1] == "_")) and _INTRODUCES.match(
                lower, end
            ):
                below = _LIST_BELOW.match(lower, end)
                stop = below.end() if below else tool.prose.sentence_at(start).end
                begin = (
                    lower.rfind("\n", 0, start) + 1
                    if lower[:start].endswith("| ")
                    else end + lower.startswith("s", end)
                )
                yield Passage(prose_of(tool.description[begin:stop]), DESCRIPTION, begin)
            start = lower.find(spelling, end)


def _is_closed(tool: Tool, listing: Listing, kind: Kind, default: Json) -> bool:
    texts = [value.text for value in listing.values]
    if listing.is_open or (isinstance(default, str) and default and default not in texts and not listing.announced):
        return False
    named = sum(text in tool.arguments for text in texts)
    if (named and listing.scattered) or named == len(texts) or (named > 1 and kind != "choice"):
        return False
    if kind == "open":
        plain = not any(c in text for text in texts for c in ":=*")
        return listing.announced and listing.literal and plain and not listing.scattered
    if kind == "choice" or default in texts:
        return True
    if listing.in_passing:
        return False
    if not listing.values[0].quoted and all(
        text[0].isdigit() or not (text.isascii() or text.istitle()) for text in texts
    ):
        return listing.announced
    if listing.scattered:
        return listing.announced or len(texts) > 2
    return listing.announced or listing.literal


def _is_plainly_a_choice(name: tuple[str, ...], passage: Passage | None) -> bool:
    if name[-2:] in (("sort", "order"), ("sort", "dir"), ("order", "dir")) or name[-1] in ("weekday", "weekdays"):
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
    label = _MAKE_ENUM.format(values=shortened(", ".join(values), 48))
    return Hint(
        parameter.pointer,
        _VALUES_IN_PROSE.format(name=parameter.path, values=listed(values)),
        tuple(passage.span(value.start, value.end) for value in listing.values),
        (Fix(label, (SetValue(target.pointer_of("enum"), allowed, after="type"),)),),
        {"values": values},
    )
