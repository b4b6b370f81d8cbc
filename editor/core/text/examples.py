"""The examples that a description gives, as values."""

import json
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from editor.core.errors import InputError
from editor.core.jsondoc.codec import leading_json, parse_json
from editor.core.jsondoc.values import Json
from editor.core.text.prose import Prose

CUE = re.compile(
    r"\be\.\s?g\b|\bexamples?\b|\bfor instance\b|\bскажем\b|\bsample (?:call|input|request)|\busage:|\bнапр(?:имер|\.)"
    r"|\bпример"
)
_ABOUT_RESULT = re.compile(r"respon|output|result|return|reply|ответ|результат|возвращ|верн[еу]т|вывод|→|->|=>")
_COUNTER_EXAMPLE = re.compile(
    r"wrong|incorrect|invalid|\bbad\b|don't|\bnot\b|never|avoid|❌|невер|неправ|нельзя|\bне\b"
)
_MOST_EXAMPLES = 12
_MOST_CHARACTERS = 4000


class Example(NamedTuple):
    value: Json
    start: int
    end: int


def json_examples(prose: Prose) -> Iterator[Example]:
    """Objects and arrays that follow "for example", other than results and examples of what not to send."""
    cue = CUE.search(prose.lower) if "{" in prose.text or "[" in prose.text else None
    if not cue:
        return
    lead, position = max(prose.sentence_at(cue.start()).start, cue.start() - 40), cue.end()
    for _ in range(_MOST_EXAMPLES):
        opener = re.compile(r"[{\[]").search(prose.text, position)
        if not opener:
            return
        start, between = opener.start(), prose.lower[lead : opener.start()]
        if _ABOUT_RESULT.search(between) and not (cue := CUE.search(prose.lower, position, start)):
            return
        if not (found := leading_json(prose.text[start : start + _MOST_CHARACTERS])):
            return  # What follows may be the inside of this one.
        value, length = found
        lead = position = start + length
        introduced = between[between.rfind(". ", 0, -20) + 1 :] if ". " in between[:-20] else between
        is_a_part = re.search(r"(?:=|\w|[\"']\s?:\s?|[\"'])\Z", between)
        if len(between) < 120 and not (
            is_a_part or _ABOUT_RESULT.search(introduced) or _COUNTER_EXAMPLE.search(between)
        ):
            yield Example(value, start, position)


def call_examples(prose: Prose, name: str) -> Iterator[Example]:
    """The arguments of calls written as `name(a=1, b="x")`. Parsed, never evaluated."""
    if not name or f"{name}(" not in prose.text:
        return
    import ast

    for call in list(re.finditer(rf"(?<![\w.]){re.escape(name)}(\((?:[^()]|\([^()]*+\)){{1,600}}+\))", prose.text))[
        :_MOST_EXAMPLES
    ]:
        line = prose.lower[prose.lower.rfind("\n", 0, call.start()) + 1 : call.start()]
        try:
            with warnings.catch_warnings(action="ignore"):
                node = ast.parse(f"call{call[1]}", mode="eval").body
            if isinstance(node, ast.Call) and not node.args and not _COUNTER_EXAMPLE.search(line[-40:]):
                spelt = {"true": True, "false": False, "null": None}
                arguments = {
                    str(pair.arg): spelt[pair.value.id]
                    if isinstance(pair.value, ast.Name)
                    else ast.literal_eval(pair.value)
                    for pair in node.keywords
                }
                yield Example(parse_json(json.dumps(arguments)), *call.span())
        except (InputError, SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError):
            continue


def quoted_example(prose: Prose) -> Example | None:
    """The string in `e.g. "AB-12"`."""
    cue = CUE.search(prose.lower)
    found = cue and re.compile(r"\w*[.,:]* ?[\"'`«]([^\"'`»\n=]{1,80})[\"'`»]").match(prose.text, cue.end())
    return Example(found[1], *found.span(1)) if found else None
