"""The values that a tool's own definition uses for a parameter, which no new constraint may refuse."""

from editor.core.hints.parameter_text import Passage
from editor.core.jsondoc.values import Json, as_list, list_or_empty
from editor.core.schema.parameters import Parameter
from editor.core.text.claims import stated_default
from editor.core.text.examples import call_examples, json_examples, quoted_example
from editor.core.text.lexicon import words
from editor.core.tool import Tool

# How many characters "For example, " takes at the start of a sentence.
_EXAMPLE_WITHIN = 16


def used_values(tool: Tool, parameter: Parameter) -> list[Json]:
    """Its default, and its value in each example of the schema and of the tool's description."""
    keywords = parameter.keywords
    values = [keywords.get("default"), keywords.get("example"), *list_or_empty(keywords.get("examples"))]
    calls = list(list_or_empty(tool.schema.get("examples")))
    calls += [example.value for example in (*json_examples(tool.prose), *call_examples(tool.prose, tool.name))]
    for call in calls:
        values += _values_at(call, parameter.path)
    return [value for value in values if value is not None]


def values_left_out(tool: Tool, parameter: Parameter, passage: Passage, values: list[str]) -> list[str]:
    """Defaults and examples that the list leaves out. An enum without them would refuse a good call."""
    used = used_values(tool, parameter)
    spellings = {value.lower() for value in values}
    stated = stated_default(passage.prose)
    if stated and isinstance(stated.value, str) and stated.value.lower() not in spellings:
        is_quoted = passage.prose.text[stated.start - 1] in "\"'`«"
        if is_quoted or stated.value.lower() not in words("no_value"):
            used.append(stated.value)
    example = quoted_example(passage.prose)
    # Deep in a sentence, it may be an example of something else.
    if example and example.start - passage.prose.sentence_at(example.start).start <= _EXAMPLE_WITHIN:
        used.append(example.value)
    members = [member for value in used for member in as_list(value)]
    return list(dict.fromkeys(member for member in members if isinstance(member, str) and member not in values))


def _values_at(call: Json, path: str) -> list[Json]:
    """What a call holds at a path such as `order.items[].price`."""
    found = [call]
    for step in path.split("."):
        name = step.removesuffix("[]")
        found = [holder[name] for holder in found if isinstance(holder, dict) and name in holder]
        if name != step:
            found = [item for items in found for item in list_or_empty(items)]
    return found
