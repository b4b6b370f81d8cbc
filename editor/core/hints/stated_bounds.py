"""A parameter's bounds as its text gives them, beside those that its schema enforces."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from editor.core.hints.findings import Span
from editor.core.hints.parameter_text import Passage, described
from editor.core.schema.parameters import Parameter
from editor.core.schema.walk import BOUNDS
from editor.core.text.claims import Claim, stated_range
from editor.core.text.lexicon import words
from editor.core.text.stems import name_words
from editor.core.tool import Tool

# Generators write the edge of the number type where the author gave no bound.
_NO_REAL_BOUND = 2**31 - 1


class Bound(NamedTuple):
    parameter: Parameter
    keyword: str
    stated: float
    enforced: float | None
    span: Span


@lru_cache(maxsize=8)
def stated_bounds(tool: Tool) -> list[Bound]:
    return [bound for parameter, passage in described(tool) for bound in _bounds(parameter, passage)]


def in_own_unit(claim: Claim, parameter: Parameter, passage: Passage) -> bool:
    """ "In milliseconds, at most 5 minutes" gives a number that the schema would not hold."""
    for kind in ("duration_unit", "size_unit"):
        if claim.unit in words(kind):
            before = passage.prose.words_in(0, claim.start)
            units = [word for word in (*before, *name_words(parameter.name)) if word in words(kind)]
            # With no unit of its own, the parameter must be such a quantity: "Children (2-11 years)" is a count.
            quantity = words("duration_name" if kind == "duration_unit" else "measure_name")
            return (
                all(unit[:3] == claim.unit[:3] for unit in units)
                if units
                else quantity.any_in([*name_words(parameter.name)])
            )
    return claim.unit not in words("multiplier")


def _bounds(parameter: Parameter, passage: Passage) -> Iterator[Bound]:
    if parameter.type not in BOUNDS or "enum" in parameter.keywords or not (stated := stated_range(passage.prose)):
        return
    for keyword, claim in zip(BOUNDS[parameter.type], stated, strict=True):
        if claim and isinstance(claim.value, int | float) and _measures(parameter, claim, passage):
            enforced = parameter.keywords.get(keyword)
            exclusive = parameter.keywords.get(f"exclusive{keyword.title()}")
            if exclusive is not None:
                continue  # Prose rarely says whether its edge is included.
            real = type(enforced) in (int, float) and abs(enforced) < _NO_REAL_BOUND  # type: ignore[arg-type]
            yield Bound(
                parameter, keyword, claim.value, enforced if real else None, passage.span(claim.start, claim.end)
            )


def _measures(parameter: Parameter, claim: Claim, passage: Passage) -> bool:
    """Whether the number is about the value itself, the string's length or the array's."""
    if parameter.type in ("integer", "number"):
        if not {"total", "combined", "суммарно"}.isdisjoint(passage.prose.words_in(claim.end, claim.end + 20)):
            return False
        return in_own_unit(claim, parameter, passage)
    if not isinstance(claim.value, int) or claim.value < 0:
        return False
    if parameter.type == "string":
        return claim.unit in words("character_unit")
    numbers = parameter.item is not None and parameter.item.type in ("integer", "number")
    measured = any(claim.unit in words(kind) for kind in ("character_unit", "size_unit", "duration_unit"))
    return not measured and "each" not in passage.prose.words and (not numbers or bool(claim.unit))
