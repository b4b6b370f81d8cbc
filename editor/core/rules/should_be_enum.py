"""A free string takes a closed set of values.

A free string invites invention: told "new or old", a model may send `newest`. An `enum` shows the exact values, lets
a provider hold the model to them, and lets a wrong call be refused before it reaches your code.

The hint also appears for a parameter such as `status` that shows no values at all, and as info for one such as
`detail` that shows only its default or a few examples. No enum is offered where the values are examples ("such as",
"etc."), hold in one case only, belong to another parameter, or can be joined in one string. An enum always includes
the default and the values that your examples use.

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

from editor.core.hints.choice_names import (
    NameKind,
    is_an_undescribed_choice,
    is_plainly_a_choice,
    shows_only_its_default,
    shows_only_some_values,
)
from editor.core.hints.findings import Fix, Hint
from editor.core.hints.mentioned_lists import MAY_LIST, passages_about
from editor.core.hints.parameter_text import Passage, passage_for
from editor.core.hints.unrelated_lists import are_proper_names, is_an_unrelated_list
from editor.core.hints.used_values import values_left_out
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import Json
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.choices.closed_sets import value_list_in
from editor.core.text.choices.inline_lists import OR_WORD
from editor.core.text.choices.list_context import are_joined, holds_in_one_case
from editor.core.text.choices.value_lists import ValueList
from editor.core.text.claims import stated_default
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.quoting import listed, shortened
from editor.core.text.stems import name_words
from editor.core.tool import Tool

_CONSTRAINED = frozenset({"enum", "const", "pattern", "format", "anyOf", "oneOf"})
# "Values include" may leave some out, and "case-insensitive" allows other spellings.
_LOOSE_WORDS = frozenset({"include", "insensitive", "aliases", "регистра", "регистр"})
_KEYWORD = re.compile(r"[a-z][a-z\d_-]*")
_QUANTITY = re.compile(r"\d+[a-z]{1,3}")
# How many of a text's first words say what it is about.
_SUBJECT_WORDS = 3
_MAX_CHARACTERS = 5000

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
    if (own and own.prose.language == "other") or _is_never_a_choice(name):
        return None
    kind = _kind_of(name, own)
    default = parameter.keywords.get("default")
    passages = [own] if own else []
    if own and kind == "open" and not _may_be_closed(name, own):
        passages = []
    if kind == "choice" or (kind == "unknown" and not own):
        passages += passages_about(tool, parameter)
    no_values = Hint(parameter.pointer, _NO_VALUES.format(name=parameter.path))
    for passage in passages:
        value_list = _values_in(passage, is_own=passage is own)
        if not value_list or not _is_closed(tool, value_list, _kind_given(name, kind, passage, value_list), default):
            continue
        if is_an_unrelated_list(tool, parameter, kind, passage, value_list):
            continue
        if parameter.type == "string" and _takes_several(name, passage, value_list):
            return None
        if holds_in_one_case(passage.prose, value_list.values, explained=value_list.explained):
            return no_values if kind == "choice" else None
        return _enum_hint(tool, parameter, target, passage, value_list)
    if is_plainly_a_choice(name, own, default):
        return no_values
    return no_values._replace(severity="info") if _is_likely_a_choice(tool, name, own, default) else None


def _is_never_a_choice(name: tuple[str, ...]) -> bool:
    """What the text of a path or a query lists is formats or syntax. In `query_string`, the last word says nothing."""
    is_padded = len(name) > 1 and name[-1] in ("string", "str", "text", "mark")
    if is_padded:
        return name[-2] in words("never_a_choice") or name[-2] == "query"
    return name[-1] in words("never_a_choice")


def _is_likely_a_choice(tool: Tool, name: tuple[str, ...], own: Passage | None, default: Json) -> bool:
    if shows_only_its_default(name, own, default):
        return True
    if own is None:
        return is_an_undescribed_choice(name, tool.prose.first_sentence)
    if not any(name[-1] in words(names) for names in ("choice_name", "status_name", "verb_name")):
        return False
    some_values = _values_in(own, is_own=True)
    return some_values is not None and shows_only_some_values(name, some_values)


def _values_in(passage: Passage, *, is_own: bool) -> ValueList | None:
    """Outside the parameter's own text, only a clear list counts."""
    if len(passage.prose.text) >= _MAX_CHARACTERS or not MAY_LIST.search(passage.prose.text):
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


def _may_be_closed(name: tuple[str, ...], own: Passage) -> bool:
    """A cheap test that spares most ids, paths and queries the search for a list."""
    if name[-1] in words("half_open_name") or phrases("closed_set").possible_in(own.prose.prefixes):
        return True
    return ": " in own.prose.text and OR_WORD.search(own.prose.lower) is not None


def _kind_given(name: tuple[str, ...], kind: NameKind, passage: Passage, value_list: ValueList) -> NameKind:
    """The list itself may show that a `filter` or a `network` is a choice."""
    if kind == "choice" or value_list.scattered or value_list.in_passing:
        return kind
    texts = [value.text for value in value_list.values]
    if kind == "unknown":
        stated = stated_default(passage.prose)
        return "choice" if stated and stated.value in texts else kind
    if name[-1] not in words("half_open_name") or not all(map(_KEYWORD.fullmatch, texts)):
        return kind
    has_or = OR_WORD.search(passage.prose.lower, value_list.values[-2].end, value_list.values[-1].start)
    is_explained = value_list.explained and len(texts) > 2
    return "unknown" if "all" in texts or has_or or is_explained else kind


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
        return value_list.announced or (value_list.explained and all(len(text) == 1 for text in texts))
    if value_list.scattered:
        return value_list.announced or len(texts) > 2
    return value_list.announced or value_list.literal


def _takes_several(name: tuple[str, ...], passage: Passage, value_list: ValueList) -> bool:
    return name[-1] in words("command_line_name") or are_joined(passage.prose, value_list.values)


def _lists_parameters(tool: Tool, value_list: ValueList, kind: NameKind) -> bool:
    """Whether the list names the tool's parameters rather than values."""
    count = sum(value.text in tool.arguments for value in value_list.values)
    return count == len(value_list.values) or (count > 0 and value_list.scattered) or (count > 1 and kind != "choice")


def _is_number_or_foreign_word(text: str) -> bool:
    return text[0].isdigit() or not (text.isascii() or text.istitle())


def _enum_hint(tool: Tool, parameter: Parameter, target: Parameter, passage: Passage, value_list: ValueList) -> Hint:
    values = [value.text for value in value_list.values]
    also_used = values_left_out(tool, parameter, passage, values)
    allowed: list[str | None] = [*values, *also_used]
    values += filter(None, also_used)
    if target.nullable and not target.null_branch:
        allowed.append(None)  # Beside a list of types, the enum must itself allow null.
    label = _MAKE_ENUM.format(values=shortened(", ".join(values), 48))
    # A list that has missed one value, or that shows proper names, may well miss others.
    is_guess = not value_list.announced and (any(also_used) or are_proper_names(value_list))
    if not _LOOSE_WORDS.isdisjoint(passage.prose.words):
        is_guess = True
    # Plain words under a name that promises no choice may describe the value rather than spell it.
    if not value_list.literal and _kind_of(name_words(parameter.name) or ("",), passage) != "choice":
        is_guess = True
    fix = Fix(label, (SetValue(target.pointer_of("enum"), allowed, after="type"),), is_guess=is_guess)
    # "1h for a day's chart, 1d for a year's" picks points on a scale, and the server may take others.
    is_a_scale = value_list.explained and not value_list.announced and all(map(_QUANTITY.fullmatch, values))
    return Hint(
        parameter.pointer,
        _VALUES_IN_PROSE.format(name=parameter.path, values=listed(values)),
        tuple(passage.span(value.start, value.end) for value in value_list.values),
        () if is_a_scale else (fix,),
        {"values": values},
    )
