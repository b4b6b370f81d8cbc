"""Lists in a parameter's text that are not its values. An enum made from one would refuse good calls."""

import re

from editor.core.hints.choice_names import NameKind
from editor.core.hints.parameter_text import Passage
from editor.core.jsondoc.values import Json, list_or_empty
from editor.core.schema.parameters import Parameter
from editor.core.text.choices.list_context import is_about_something_else, is_for_some_uses
from editor.core.text.choices.value_lists import ValueList
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.stems import name_words
from editor.core.tool import Tool

# These choose among fields or forms, so `name` and `url` may well be their values.
_NAMES_OF_FIELD_CHOICES = frozenset({"by", "sort", "order", "ordering", "type", "kind", "format", "mode", "field"})
# A value that is put together from parts: `<width>x<height>`.
_TEMPLATE = re.compile(r"<\w+>\S{1,3}<\w+>")
_OPENING_SENTENCES = 2


def is_an_unrelated_list(
    tool: Tool, parameter: Parameter, kind: NameKind, passage: Passage, value_list: ValueList
) -> bool:
    name = name_words(parameter.name) or ("",)
    default = parameter.keywords.get("default")
    if kind == "open" and is_for_some_uses(passage.prose, value_list.values):
        return True
    return (
        _is_a_sample(name, value_list, default)
        or _is_not_its_own(tool, parameter, passage, value_list)
        or _is_ordinary_prose(name, value_list, default)
        or _is_an_aside(name, kind, passage, value_list)
    )


def _is_a_sample(name: tuple[str, ...], value_list: ValueList, default: Json) -> bool:
    """Whether a few proper names stand for many: "Filter by brand (Acme, Globex)"."""
    if value_list.announced or value_list.explained or any(value.text == default for value in value_list.values):
        return False
    names_many_things = name[-1] not in words("choice_name") or name[-1] in words("broad_name")
    return names_many_things and are_proper_names(value_list)


def _is_ordinary_prose(name: tuple[str, ...], value_list: ValueList, default: Json) -> bool:
    """Whether the words say how to write a value ("its name or id"), or only happen to stand in a row."""
    values = value_list.values
    if any(value.text == default for value in values):
        return False
    if name[-1] in words("broad_name") and (value_list.in_passing or value_list.scattered):
        return not value_list.announced and not (value_list.scattered and values[0].text.isupper())
    if values[0].quoted or value_list.explained or name[-1] in _NAMES_OF_FIELD_CHOICES:
        return False
    forms = sum(words("value_form").any_in(value.text.lower().split()) for value in values)
    return forms * 2 >= len(values)


def _is_an_aside(name: tuple[str, ...], kind: NameKind, passage: Passage, value_list: ValueList) -> bool:
    """Far into a long text, a list may be about some detail. The less the name says, the more the text must."""
    sentences = passage.prose.sentences
    is_late = len(sentences) > _OPENING_SENTENCES and value_list.values[0].start >= sentences[_OPENING_SENTENCES].start
    if not is_late or kind == "choice":
        return False
    return name[-1] in words("document_name") or not (value_list.announced or value_list.explained)


def are_proper_names(value_list: ValueList) -> bool:
    capitalized = sum(value.text[0].isupper() and not value.text.isupper() for value in value_list.values)
    return len(value_list.values) > 2 and capitalized * 2 > len(value_list.values)


def _is_not_its_own(tool: Tool, parameter: Parameter, passage: Passage, value_list: ValueList) -> bool:
    """Whether the values belong to another parameter, or to one part of this one's value."""
    first = value_list.values[0]
    default = parameter.keywords.get("default")
    if any(value.text == default for value in value_list.values):
        return False
    if parameter.name in (value.text for value in value_list.values) and "_" in parameter.name:
        return True  # "Give one of order_id or order_number."
    if parameter.type == "string" and isinstance(default, list | dict):
        return True
    if _examples_show_other_values(parameter, value_list):
        return True
    if _are_values_of_another_parameter(tool, parameter, value_list):
        return True
    if _TEMPLATE.search(passage.prose.text, 0, first.start):
        return True
    if phrases("has_parts").first_in(passage.prose, 0, first.start):
        return True
    return is_about_something_else(passage.prose, first, tool.arguments.keys() - {parameter.name})


def _are_values_of_another_parameter(tool: Tool, parameter: Parameter, value_list: ValueList) -> bool:
    """As when a `due` is said to be "for create and update", and those are values of `action`."""
    if value_list.announced or (name_words(parameter.name) or ("",))[-1] in words("choice_name"):
        return False
    enums = (list_or_empty(other.keywords.get("enum")) for other in tool.arguments.values())
    return any(all(value.text in enum for value in value_list.values) for enum in enums)


def _examples_show_other_values(parameter: Parameter, value_list: ValueList) -> bool:
    """If the examples are `7d` and `4w`, a list of `d` and `w` gives parts of a value."""
    examples = [parameter.keywords.get("example"), *list_or_empty(parameter.keywords.get("examples"))]
    texts = {example.lower() for example in examples if isinstance(example, str)}
    values = {value.text.lower() for value in value_list.values}
    return bool(texts) and texts.isdisjoint(values) and any(text.endswith(tuple(values)) for text in texts)
