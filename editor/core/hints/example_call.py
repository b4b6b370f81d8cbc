"""Makes a call the description's example: in place of the example call that is there, or else as a new line."""

import re
from collections.abc import Container, Iterator

from editor.core.errors import InputError
from editor.core.hints.findings import Fix
from editor.core.hints.text_edits import insert_line
from editor.core.i18n import Message, gettext
from editor.core.jsondoc.codec import inline, leading_json
from editor.core.jsondoc.edits import ReplaceText
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.text.examples import ABOUT_RESULT, COUNTER_EXAMPLE, EXAMPLE_CUE
from editor.core.text.prose import NAME
from editor.core.text.quoting import listed
from editor.core.tool import DESCRIPTION, Tool

_EXAMPLE_LINE = Message("Example: {arguments}")
_USE_AS_EXAMPLE = Message("Use as the example")
_BRACKET = re.compile(r"[{\[]")
_BRACKET_OR_STRING = re.compile(r"""[()]|"(?:[^"\\]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'""", re.DOTALL)
# Text that ends inside a larger value: `tags=`, `"tags": `.
_INSIDE_A_VALUE = re.compile(r"(?:=|[\"']\s?:)\s*\Z")
# The most characters between the word "example" and the example.
_MAX_LEAD = 300
_MAX_VALUES = 500


def use_as_example(tool: Tool, arguments: Json, tool_names: Container[str] = ()) -> Fix:
    """`tool_names` are the catalog's, so that an example of a call to another tool is left alone."""
    given = object_or_empty(arguments)
    if not _could_be_arguments(tool, given):
        unlisted = listed([name for name in given if name not in tool.arguments])
        problem = gettext("An example should use the tool’s own parameters, and the schema does not list {names}.")
        raise InputError(problem.format(names=unlisted))
    edits = [ReplaceText(DESCRIPTION, *span, inline(given)) for span in _json_calls(tool, tool_names)]
    edits += [ReplaceText(DESCRIPTION, *span, _as_keywords(given)) for span in _written_calls(tool)]
    if not edits:
        return insert_line(tool, _EXAMPLE_LINE.format(arguments=inline(given)))._replace(label=_USE_AS_EXAMPLE)
    return Fix(_USE_AS_EXAMPLE, (min(edits, key=lambda edit: edit.start),))


def _could_be_arguments(tool: Tool, value: JsonObject) -> bool:
    """Most of its keys are parameters; an older example may have one that has since been renamed."""
    known = sum(key in tool.arguments for key in value)
    if tool.schema.get("additionalProperties") or tool.schema.get("patternProperties"):
        return known > 0 or not value or not tool.arguments
    return known * 2 > len(value) or not value


def _json_calls(tool: Tool, tool_names: Container[str]) -> Iterator[tuple[int, int]]:
    """The places of example calls that are written as JSON."""
    text = tool.description
    position = 0
    for _ in range(_MAX_VALUES):
        bracket = _BRACKET.search(text, position)
        if not bracket:
            return
        start = bracket.start()
        value, length = leading_json(text[start:]) or (None, 1)
        position = start + length
        if not isinstance(value, dict) or not _could_be_arguments(tool, value):
            continue
        lead = _lead(tool, start)
        if lead and not _INSIDE_A_VALUE.search(lead) and not _is_about_something_else(tool, lead, value, tool_names):
            yield start, position


def _is_about_something_else(tool: Tool, lead: str, value: JsonObject, tool_names: Container[str]) -> bool:
    """Whether the words before the value name another tool, or a parameter whose value it may be."""
    for name in NAME.findall(lead):
        if name != tool.name and name in tool_names:
            return True
        if name in tool.arguments and name not in value and tool.arguments[name].type in ("object", "array"):
            return True
    return False


def _written_calls(tool: Tool) -> Iterator[tuple[int, int]]:
    """The insides of the brackets of example calls that are written as `name(a=1)`."""
    if not tool.name:
        return
    for call in re.finditer(rf"(?<![\w.]){re.escape(tool.name)}\(", tool.description):
        if _lead(tool, call.start(), is_surely_a_call=True) and (end := _closing_bracket(tool.description, call.end())):
            yield call.end(), end


def _closing_bracket(text: str, start: int) -> int | None:
    depth = 1
    for token in _BRACKET_OR_STRING.finditer(text, start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            return token.start()
    return None


def _lead(tool: Tool, start: int, is_surely_a_call: bool = False) -> str:
    """The words that present what stands at `start` as an example to follow, or "" if none do."""
    prose = tool.prose
    cues = list(EXAMPLE_CUE.finditer(prose.lower, max(0, start - _MAX_LEAD), start))
    if not cues:
        return ""
    cue = cues[-1]
    sentence = prose.sentence_at(cue.start())
    rest_of_line = prose.text[cue.end() : start].partition("\n")[0].strip(" *\r")
    is_a_heading = rest_of_line.endswith(":") or prose.text.startswith("#", sentence.start)
    if start > sentence.end and not is_a_heading:
        return ""
    begin = min(sentence.start, cue.start())
    if prose.text[cue.start()].isupper():
        # "Example:" opens a line of its own, even where the text before it lacks a full stop.
        begin = max(begin, prose.text.rfind("\n", 0, cue.start()) + 1)
    words = NAME.sub(lambda name: "" if "_" in name[0] else name[0], prose.lower[begin:start])
    if COUNTER_EXAMPLE.search(words) or (ABOUT_RESULT.search(words) and not is_surely_a_call):
        return ""
    return prose.text[begin:start]


def _as_keywords(arguments: JsonObject) -> str:
    if not all(name.isidentifier() for name in arguments):
        return inline(arguments)
    return ", ".join(f"{name}={inline(value)}" for name, value in arguments.items())
