"""A parameter's bounds as its text gives them, beside those that its schema enforces."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from editor.core.hints.findings import Span
from editor.core.hints.parameter_text import Passage, described_parameters
from editor.core.jsondoc.values import Json, is_number
from editor.core.schema.parameters import Parameter
from editor.core.schema.walk import BOUNDS
from editor.core.text.claims import Claim, stated_range
from editor.core.text.lexicon import words
from editor.core.text.stems import name_words
from editor.core.tool import Tool

# Generators write the edge of the number type where the author gave no bound.
_NO_REAL_BOUND = 2**31 - 1


# How far after a number to look for a word such as "total", in characters.
_TOTAL_WITHIN = 20
_TOTAL_WORDS = frozenset({"total", "combined", "суммарно"})
# Units that start alike are the same unit: "sec" and "seconds".
_UNIT_PREFIX_LENGTH = 3
_EACH = frozenset({"each", "каждый", "каждая", "каждое", "каждого", "каждом"})
# Where the text of an array turns to the fields of an item.
_ITEM_ENTRY = re.compile(r"\{|\n\s*+[-*•] \w+:")


class Bound(NamedTuple):
    parameter: Parameter
    keyword: str
    stated: float
    enforced: float | None
    span: Span


@lru_cache(maxsize=8)
def stated_bounds(tool: Tool) -> list[Bound]:
    return [bound for parameter, passage in described_parameters(tool) for bound in _bounds(parameter, passage)]


def in_own_unit(claim: Claim, parameter: Parameter, passage: Passage) -> bool:
    """Whether the number is in the parameter's unit. In "In milliseconds, at most 5 minutes" it is not."""
    for unit_list, name_list in (("duration_unit", "duration_name"), ("size_unit", "measure_name")):
        if claim.unit not in words(unit_list):
            continue
        name = list(name_words(parameter.name))
        units = [word for word in passage.prose.words_in(0, claim.start) + name if word in words(unit_list)]
        if units:
            return all(unit[:_UNIT_PREFIX_LENGTH] == claim.unit[:_UNIT_PREFIX_LENGTH] for unit in units)
        # With no unit of its own, the parameter must be such a quantity: "Children (2-11 years)" is a count.
        return words(name_list).any_in(name)
    return claim.unit not in words("multiplier")


def _bounds(parameter: Parameter, passage: Passage) -> Iterator[Bound]:
    if parameter.type not in BOUNDS or "enum" in parameter.keywords:
        return
    stated = stated_range(passage.prose)
    if not stated:
        return
    for keyword, claim in zip(BOUNDS[parameter.type], stated, strict=True):
        if not (claim and isinstance(claim.value, int | float) and _measures(parameter, claim, passage)):
            continue
        if parameter.keywords.get(f"exclusive{keyword.title()}") is not None:
            continue  # Prose rarely says whether its edge is included.
        span = passage.span(claim.start, claim.end)
        yield Bound(parameter, keyword, claim.value, _enforced_bound(parameter, keyword), span)


def would_refuse(bound: Bound, value: Json) -> bool:
    """Whether the stated bound refuses the value."""
    size = len(value) if isinstance(value, str | list) else value
    if isinstance(size, bool) or not isinstance(size, int | float):
        return False
    return size < bound.stated if bound.keyword.startswith("min") else size > bound.stated


def _enforced_bound(parameter: Parameter, keyword: str) -> float | None:
    value: Json = parameter.keywords.get(keyword)
    return value if is_number(value) and abs(value) < _NO_REAL_BOUND else None


def _measures(parameter: Parameter, claim: Claim, passage: Passage) -> bool:
    """Whether the number is about the value itself, the string's length or the array's."""
    if parameter.type in ("integer", "number"):
        if not _TOTAL_WORDS.isdisjoint(passage.prose.words_in(claim.end, claim.end + _TOTAL_WITHIN)):
            return False
        if _is_about_digits(claim, passage):
            return False
        return in_own_unit(claim, parameter, passage)
    if not isinstance(claim.value, int) or claim.value < 0:
        return False
    if parameter.type == "string":
        return claim.unit in words("character_unit")
    if _ITEM_ENTRY.search(passage.prose.lower, 0, claim.start):
        return False
    holds_numbers = parameter.item is None or parameter.item.type not in ("string", "object")
    is_about_an_item = any(claim.unit in words(kind) for kind in ("character_unit", "size_unit", "duration_unit"))
    return not is_about_an_item and _EACH.isdisjoint(passage.prose.words) and (not holds_numbers or bool(claim.unit))


def _is_about_digits(claim: Claim, passage: Passage) -> bool:
    """As in "A price, with up to 2 decimals". In "How many decimals, up to 8 digits", they are the value itself."""
    if claim.unit not in words("precision_unit") and claim.unit not in words("character_unit"):
        return False
    before = passage.prose.words_in(0, claim.start)
    return not any(words(kind).any_in(before) for kind in ("precision_unit", "character_unit", "length_name"))
