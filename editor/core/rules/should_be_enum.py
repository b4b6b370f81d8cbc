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
from editor.core.text.closed_sets import ValueList, is_open_ended, value_list_in
from editor.core.text.lexicon import words
from editor.core.text.prose import Prose, prose_of
from editor.core.text.quoting import listed, shortened
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

_CONSTRAINED = frozenset({"enum", "const", "pattern", "format", "anyOf", "oneOf"})
# A text without any of these separators, quotes or conjunctions holds no list.
_MAY_LIST = re.compile(r"[,|/;\n\"'`«“<→(]|\b(?:or|and|vs|или|либо|и)\b")
_SORT_DIRECTION = re.compile(r"\b(?:sort\w* (?:order|direction)|ascending|направлени\w+ сортировки)")
# What follows a parameter's name when its values come next: `: `, ` can`, ` is`.
_INTRODUCES = re.compile(
    r"s?[`'\"*]*\s*(?:[:(=|]|[—–-] |(?:is|to|can|must|may|are|supported|available|allowed|принимает|может)\b)"
)
# The rest of a line, and the bullets or table rows under it.
_LIST_BELOW = re.compile(r"[^\n]{0,40}(?:\n\s*+(?:[-*•|]|\d+[.)])[^\n]*+)++")
_MAX_MENTIONS = 3
_MIN_NAME_LENGTH = 3
# How many of a text's first words say what it is about.
_SUBJECT_WORDS = 3
_MAX_CHARACTERS = 5000

# What a parameter's name suggests: a choice (`status`), any text (`query`), or neither.
NameKind = Literal["choice", "open", "unknown"]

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
        if (target := _free_string(parameter)) and (hint := _hint_for(tool, parameter, target)):
            yield hint


def _free_string(parameter: Parameter) -> Parameter | None:
    """The schema that would hold the enum: the parameter's own, or its items'."""
    target = parameter.item if parameter.type == "array" and "enum" not in parameter.keywords else parameter
    if target is None or target.type != "string" or target.children or not target.owns("enum"):
        return None
    return target if _CONSTRAINED.isdisjoint(target.layers[-1][1]) and "enum" not in target.keywords else None


def _hint_for(tool: Tool, parameter: Parameter, target: Parameter) -> Hint | None:
    name = name_words(parameter.name) or ("",)
    own = passage_for(tool, parameter) or passage_for(tool, target)
    if own and own.prose.language == "other":
        return None
    kind = _kind_of(name, own)
    passages = [own] if own else []
    if kind == "choice" or (kind == "unknown" and not own):
        passages += _passages_about(tool, parameter)
    for passage in passages:
        value_list = _values_in(passage, is_own=passage is own)
        if value_list and _is_closed(tool, value_list, kind, parameter.keywords.get("default")):
            return _enum_hint(parameter, target, passage, value_list)
    if _is_plainly_a_choice(name, own):
        return Hint(parameter.pointer, _NO_VALUES.format(name=parameter.path))
    return None


def _values_in(passage: Passage, *, is_own: bool) -> ValueList | None:
    """Outside the parameter's own text, only a clear list counts."""
    if len(passage.prose.text) >= _MAX_CHARACTERS or not _MAY_LIST.search(passage.prose.text):
        return None
    found = value_list_in(passage.prose)
    if found and (is_own or found.announced or (found.literal and not found.scattered)):
        return found
    return None


def _kind_of(name: tuple[str, ...], passage: Passage | None) -> NameKind:
    if name[-1] in words("choice_name"):
        return "choice"
    opening = passage.prose.words[:_SUBJECT_WORDS] if passage else []
    return "open" if name[-1] in words("open_name") or words("open_subject").any_in(opening) else "unknown"


def _passages_about(tool: Tool, parameter: Parameter) -> Iterator[Passage]:
    """Where the tool's description names the parameter: the rest of that sentence, and any list under it."""
    as_words = " ".join(name_words(parameter.name)).removesuffix("s")
    if parameter.depth > 0 or len(as_words) < _MIN_NAME_LENGTH or not _MAY_LIST.search(tool.description):
        return
    prose = tool.prose
    for spelling in dict.fromkeys((parameter.name.lower(), as_words)):
        end = 0
        for _ in range(_MAX_MENTIONS):
            start = prose.lower.find(spelling, end)
            if start < 0:
                break
            end = start + len(spelling)
            if prose.starts_word(start) and _INTRODUCES.match(prose.lower, end):
                yield _passage_after(prose, start, end)


def _passage_after(prose: Prose, name_start: int, name_end: int) -> Passage:
    if prose.lower.endswith("| ", 0, name_start):
        start = prose.lower.rfind("\n", 0, name_start) + 1  # The name is in a table, so take its whole row.
    elif prose.lower.startswith("s", name_end):
        start = name_end + 1
    else:
        start = name_end
    list_below = _LIST_BELOW.match(prose.lower, name_end)
    end = list_below.end() if list_below else prose.sentence_at(name_start).end
    return Passage(prose_of(prose.text[start:end]), DESCRIPTION, start)


def _is_closed(tool: Tool, value_list: ValueList, kind: NameKind, default: Json) -> bool:
    """Whether these are all the values that the parameter takes. The less its name says, the more the text must."""
    texts = [value.text for value in value_list.values]
    omits_default = isinstance(default, str) and default and default not in texts
    if value_list.is_open or (omits_default and not value_list.announced):
        return False
    if _lists_parameters(tool, value_list, kind):
        return False
    if kind == "open":
        has_syntax = any(mark in "".join(texts) for mark in ":=*")
        return value_list.announced and value_list.literal and not has_syntax and not value_list.scattered
    if kind == "choice" or default in texts:
        return True
    if value_list.in_passing:
        return False
    if not value_list.values[0].quoted and all(map(_is_number_or_foreign_word, texts)):
        return value_list.announced
    if value_list.scattered:
        return value_list.announced or len(texts) > 2
    return value_list.announced or value_list.literal


def _lists_parameters(tool: Tool, value_list: ValueList, kind: NameKind) -> bool:
    """Whether the list names the tool's parameters rather than values."""
    count = sum(value.text in tool.arguments for value in value_list.values)
    return count == len(value_list.values) or (count > 0 and value_list.scattered) or (count > 1 and kind != "choice")


def _is_number_or_foreign_word(text: str) -> bool:
    return text[0].isdigit() or not (text.isascii() or text.istitle())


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


def _enum_hint(parameter: Parameter, target: Parameter, passage: Passage, value_list: ValueList) -> Hint:
    values = [value.text for value in value_list.values]
    default = target.keywords.get("default")
    if isinstance(default, str) and default and default not in values:
        values.append(default)
    allowed: list[str | None] = list(values)
    if target.nullable and not target.null_branch:
        allowed.append(None)  # Beside a list of types, the enum must itself allow null.
    label = _MAKE_ENUM.format(values=shortened(", ".join(values), 48))
    return Hint(
        parameter.pointer,
        _VALUES_IN_PROSE.format(name=parameter.path, values=listed(values)),
        tuple(passage.span(value.start, value.end) for value in value_list.values),
        (Fix(label, (SetValue(target.pointer_of("enum"), allowed, after="type"),)),),
        {"values": values},
    )
