"""The examples that a description gives, as values."""

import json
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from editor.core.errors import InputError
from editor.core.jsondoc.codec import leading_json, parse_json
from editor.core.jsondoc.values import Json
from editor.core.text.prose import Prose

# Words that introduce an example: `e.g.`, `for instance`, `Usage:`.
EXAMPLE_CUE = re.compile(
    r"\be\.\s?g\b|\bexamples?\b|\bfor instance\b|\bскажем\b|\bsample (?:call|input|request)|\busage:|\bнапр(?:имер|\.)"
    r"|\bпример"
)
# Words that make it an example of a result: `response`, `->`.
ABOUT_RESULT = re.compile(r"respon|output|result|return|reply|ответ|результат|возвращ|верн[еу]т|вывод|→|->|=>")
# Words that make it an example of what not to send: `wrong`, `never`.
COUNTER_EXAMPLE = re.compile(r"wrong|incorrect|invalid|\bbad\b|don't|\bnot\b|never|avoid|❌|невер|неправ|нельзя|\bне\b")
_JSON_START = re.compile(r"[{\[]")
# Text that ends inside a larger value, so that what follows is only a part: `tags=`, `"tags": `.
_INSIDE_A_VALUE = re.compile(r"(?:=|\w|[\"']\s?:\s?|[\"'])\Z")
# The rest of the cue, and a quoted string: the `., "AB-12"` in `e.g., "AB-12"`.
_QUOTED_AFTER_CUE = re.compile(r"\w*[.,:]* ?[\"'`«]([^\"'`»\n=]{1,80})[\"'`»]")
# A call's brackets, with one level of brackets inside: `(a=1, b=(2, 3))`.
_CALL_ARGUMENTS = r"(\((?:[^()]|\([^()]*+\)){1,600}+\))"
_JSON_CONSTANTS = {"true": True, "false": False, "null": None}

# Lengths, in characters, of the text that leads up to an example.
_CONTEXT_LENGTH = 40
_MIN_INTRODUCTION = 20
_MAX_INTRODUCTION = 119

_MAX_EXAMPLES = 12
_MAX_CHARACTERS = 4000


class Example(NamedTuple):
    value: Json
    start: int
    end: int


def json_examples(prose: Prose) -> Iterator[Example]:
    """Objects and arrays that follow "for example", other than results and examples of what not to send."""
    if "{" not in prose.text and "[" not in prose.text:
        return
    cue = EXAMPLE_CUE.search(prose.lower)
    if not cue:
        return
    introduction_start = max(prose.sentence_at(cue.start()).start, cue.start() - _CONTEXT_LENGTH)
    position = cue.end()
    for _ in range(_MAX_EXAMPLES):
        bracket = _JSON_START.search(prose.text, position)
        if not bracket:
            return
        start = bracket.start()
        introduction = prose.lower[introduction_start:start]
        if ABOUT_RESULT.search(introduction) and not EXAMPLE_CUE.search(prose.lower, position, start):
            return
        found = leading_json(prose.text[start : start + _MAX_CHARACTERS])
        if not found:
            return  # Later brackets may be inside this broken value.
        value, length = found
        introduction_start = position = start + length
        if _introduces_input(introduction):
            yield Example(value, start, position)


def _introduces_input(text: str) -> bool:
    if len(text) > _MAX_INTRODUCTION or _INSIDE_A_VALUE.search(text) or COUNTER_EXAMPLE.search(text):
        return False
    last_sentence = text[text.rfind(". ", 0, -_MIN_INTRODUCTION) + 1 :]
    return not ABOUT_RESULT.search(last_sentence)


def call_examples(prose: Prose, name: str) -> Iterator[Example]:
    """The arguments of calls written as `name(a=1, b="x")`. They are parsed, never evaluated."""
    if not name or f"{name}(" not in prose.text:
        return
    calls = re.finditer(rf"(?<![\w.]){re.escape(name)}{_CALL_ARGUMENTS}", prose.text)
    for call in islice(calls, _MAX_EXAMPLES):
        line_start = prose.lower.rfind("\n", 0, call.start()) + 1
        if COUNTER_EXAMPLE.search(prose.lower[line_start : call.start()][-_CONTEXT_LENGTH:]):
            continue
        try:
            arguments = _keyword_arguments(call[1])
        except (InputError, SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError):
            continue
        if arguments is not None:
            yield Example(arguments, *call.span())


def _keyword_arguments(brackets: str) -> Json:
    """`(a=1, b=true)` as a JSON object, or None if an argument is positional."""
    import ast  # It is imported here because few descriptions need it.

    with warnings.catch_warnings(action="ignore"):
        call = ast.parse(f"call{brackets}", mode="eval").body
    if not isinstance(call, ast.Call) or call.args:
        return None
    arguments: dict[str, Json] = {}
    for keyword in call.keywords:
        if isinstance(keyword.value, ast.Name):
            arguments[str(keyword.arg)] = _JSON_CONSTANTS[keyword.value.id]
        else:
            arguments[str(keyword.arg)] = ast.literal_eval(keyword.value)
    return parse_json(json.dumps(arguments))


def quoted_example(prose: Prose) -> Example | None:
    """The string in `e.g. "AB-12"`."""
    cue = EXAMPLE_CUE.search(prose.lower)
    found = cue and _QUOTED_AFTER_CUE.match(prose.text, cue.end())
    return Example(found[1], *found.span(1)) if found else None
