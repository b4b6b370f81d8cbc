"""An example fails the schema, or wraps the arguments in an envelope.

A model trusts an example over the schema, and copies it. If the example is wrong, so is every call. An example that
shows `{"name": …, "arguments": …}` gets that envelope copied into the arguments themselves.

Checked are JSON and `tool(a=1)` examples in descriptions, and the schema's own `examples`.

## Bad

```yaml
name: book_table
description: 'Book a table. Example: {"guests": "four"}'
inputSchema:
  type: object
  properties:
    guests: {type: integer}
```

```yaml
name: book_table
description: 'Бронирует стол. Пример: {"name": "book_table", "arguments": {"guests": 4}}'
inputSchema:
  type: object
  properties:
    guests: {type: integer}
```

## Good

```yaml
name: book_table
description: 'Book a table. Example: {"guests": 4}'
inputSchema:
  type: object
  properties:
    guests: {type: integer}
```
"""

from collections.abc import Iterator

from editor.core.calls.patterns import UndecidedError
from editor.core.calls.quick import surely_passes
from editor.core.hints.findings import Fix, Hint, Span
from editor.core.hints.mcp_refusals import mcp_refusals
from editor.core.hints.parameter_text import Passage, described_parameters
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import ReplaceText
from editor.core.jsondoc.values import Json, list_or_empty
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import INPUT, Parameter
from editor.core.text.examples import Example, call_examples, json_examples, quoted_example
from editor.core.tool import DESCRIPTION, Tool

_ENVELOPE_KEYS = ("arguments", "args", "params", "parameters", "input", "tool_input")
_MAX_STEPS = 5000
_MAX_EXAMPLES = 20
# An example that cannot be decided may have taken long, so a tool is allowed only so many.
_MAX_UNDECIDED = 6

_FAILS = Message(
    "This example fails the schema, and the model will copy it: {fault} Correct the example or the schema."
)
_ENVELOPE = Message(
    "The example wraps the arguments in `{key}`, and the model will copy that wrapper into its call. "
    "Show the arguments alone."
)
_UNWRAP = Message("Keep only the arguments")


class _Validator:
    """Checks one tool's examples, and passes over those that it cannot decide."""

    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self._undecided = 0

    def fault(self, value: Json, parameter: Parameter | None, partial: bool = False) -> Message | None:
        """Why the value fails the parameter's schema, or the whole input schema if there is no parameter."""
        tool = self._tool
        unknown = []
        if parameter is None and isinstance(value, dict) and not tool.schema.get("additionalProperties"):
            unknown = [key for key in value if tool.arguments and key not in tool.arguments]
        part = parameter.node if parameter else tool.schema
        if partial:
            part = {key: rule for key, rule in part.items() if key != "required"}
        if not unknown and (self._undecided >= _MAX_UNDECIDED or surely_passes(value, part)):
            return None
        # Imported here because jsonschema is slow to load, and right examples do not need it.
        from editor.core.calls.messages import explain_errors, unknown_parameter
        from editor.core.calls.validation import errors_in

        if unknown:
            return unknown_parameter(unknown[0], unknown[0], list(tool.arguments))
        try:
            errors = errors_in(value, tool.schema, part, _MAX_STEPS)
            return next(iter(explain_errors(errors, parameter.path if parameter else "")), None)
        except UndecidedError:
            self._undecided += 1
            return None


@tool_rule("warning")
def check(tool: Tool) -> Iterator[Hint]:
    if any(hint.pointer.startswith(INPUT) for hint in mcp_refusals(tool)):
        return
    validator = _Validator(tool)
    for example in json_examples(tool.prose):
        if isinstance(example.value, dict):
            yield from _check_arguments(tool, example, validator)
    for example in call_examples(tool.prose, tool.name):
        # A call in running text shows the arguments that it is about, and may leave out the rest.
        yield from _hint_for_fault(tool, DESCRIPTION, example, validator.fault(example.value, None, partial=True))
    for parameter, passage in described_parameters(tool):
        yield from _check_parameter_text(tool, parameter, passage, validator)
    if '"examples":' in tool.json:
        yield from _check_examples_keywords(tool, validator)


def _check_arguments(tool: Tool, example: Example, validator: _Validator) -> Iterator[Hint]:
    keys = example.value.keys()
    if wrapped := _unwrapped(tool, example.value):
        key, inner = wrapped
        fix = Fix(_UNWRAP, (ReplaceText(DESCRIPTION, example.start, example.end, inline(inner)),))
        yield Hint(DESCRIPTION, _ENVELOPE.format(key=key), (Span(DESCRIPTION, example.start, example.end),), (fix,))
        return
    # If some parameter takes an object, an example with unknown keys may be that parameter's value.
    holds_structure = any(parameter.type in ("object", "") for parameter in tool.parameters)
    known = sum(key in tool.arguments for key in keys)
    if known * 2 > len(keys) or (known and not holds_structure):
        yield from _hint_for_fault(tool, DESCRIPTION, example, validator.fault(example.value, None))


def _unwrapped(tool: Tool, value: Json) -> tuple[str, Json] | None:
    """If the value is an envelope, its key and the arguments inside it."""
    for key in (*_ENVELOPE_KEYS, tool.name):
        if isinstance(inner := value.get(key), dict) and key not in tool.arguments:
            if deeper := _unwrapped(tool, inner):
                return key, deeper[1]
            if tool.name in value.values() or not tool.arguments.keys().isdisjoint(inner):
                return key, inner
    return None


def _check_parameter_text(tool: Tool, parameter: Parameter, passage: Passage, validator: _Validator) -> Iterator[Hint]:
    for value, start, end in _examples_of(parameter, passage):
        example = Example(value, passage.offset + start, passage.offset + end)
        yield from _hint_for_fault(tool, passage.pointer, example, validator.fault(value, parameter))


def _examples_of(parameter: Parameter, passage: Passage) -> list[Example]:
    """The examples in a parameter's text that are meant as its value."""
    if parameter.type == "array":
        return [example for example in json_examples(passage.prose) if isinstance(example.value, list)]
    if parameter.type == "object":
        objects = (example for example in json_examples(passage.prose) if isinstance(example.value, dict))
        # An object that holds the parameter's name shows the whole call.
        return [example for example in objects if parameter.name not in example.value]
    if parameter.type == "string" and not parameter.keywords.keys().isdisjoint(("pattern", "maxLength", "enum")):
        example = quoted_example(passage.prose)
        return [example] if example else []
    return []


def _check_examples_keywords(tool: Tool, validator: _Validator) -> Iterator[Hint]:
    for parameter in (None, *tool.parameters):
        values = (parameter.keywords if parameter else tool.schema).get("examples")
        at = parameter.pointer_of("examples") if parameter else f"{INPUT}/examples"
        for index, value in enumerate(list_or_empty(values)[:_MAX_EXAMPLES]):
            if fault := validator.fault(value, parameter):
                yield Hint(f"{at}/{index}", _FAILS.format(fault=fault))
                break


def _hint_for_fault(tool: Tool, at: str, example: Example, fault: Message | None) -> Iterator[Hint]:
    """An example with an ellipsis is incomplete on purpose, and gets no hint."""
    if fault and "..." not in tool.at(at)[example.start : example.end]:
        yield Hint(at, _FAILS.format(fault=fault), (Span(at, example.start, example.end),))
