"""The unit that a number is given in, or the number that it counts from."""

import re
from functools import lru_cache
from typing import NamedTuple

from editor.core.text.lexicon import names_in, words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose, prose_of

# The word that may be a unit: `in seconds`, `в секундах`, `number of days`, `(ms)`.
_UNIT_PLACE = re.compile(r"\b(?:in|в|number of) (?P<after>\w{1,20})\b(?!/| per | в )|\((?P<inside>\w{1,20})\)")


class Convention(NamedTuple):
    measure: str
    """`time`, `data`, `length` or `base`. Only conventions of one measure can be confused."""
    name: str
    wording: str


@lru_cache(maxsize=4096)
def convention_in(text: str) -> Convention | None:
    """The convention that a parameter's text states, unless it states several."""
    prose = prose_of(text)
    found = {convention.name: convention for convention in (*_bases(prose), *_units(prose))}
    return found.popitem()[1] if len(found) == 1 else None


def _bases(prose: Prose) -> list[Convention]:
    matches = ((name, phrases(name).first_in(prose)) for name in ("counts_from_zero", "counts_from_one"))
    return [Convention("base", name, prose.text[slice(*match.span())]) for name, match in matches if match]


def _units(prose: Prose) -> list[Convention]:
    found = []
    for match in _UNIT_PLACE.finditer(prose.lower):
        if unit := _unit_named(match["after"] or match["inside"]):
            found.append(Convention(unit.partition("_")[0], unit, prose.text[slice(*match.span())].strip("()")))
    return found


@lru_cache(maxsize=1024)
def _unit_named(word: str) -> str | None:
    return next((unit for unit in names_in("units") if word in words(unit, "units")), None)
