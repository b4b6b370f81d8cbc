"""What a tool is about, in terms that can be compared with another tool's.

A profile is made from the name, the first sentence and the parameters alone. So the lines that hints ask for, such as
what comes back, never change which tools look alike.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, pairwise
from sys import intern
from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.jsondoc.values import JsonObject, object_or_empty, text_or_empty
from editor.core.siblings.purpose import Purpose, purpose_of
from editor.core.text.lexicon import synonym_groups, words
from editor.core.text.prose import WORD
from editor.core.text.stems import name_words, stem
from editor.core.text.verbs import action_of, base_form
from editor.core.tool import Tool

# In a name, these end the object and begin its qualifier: `get_order_by_number`.
_LINKS = frozenset({"by", "with", "from", "for", "in", "via", "using", "as", "to"})
# A parameter of one of these names chooses what the tool does.
_SELECTORS = ("method", "action", "operation", "op", "command", "type", "kind", "domain", "resource", "entity")
# Where an opening stops saying what the tool does: a docstring section, a route, or a clause on the result.
_END_OF_OPENING = re.compile(
    r"\n[^\S\n]*+(?:args|arguments|returns|parameters|\*\*|#)|:param|\b(?:get|post|put|patch|delete) /|метод:"
    r"|(?:,|;| and| и) (?:returns?|returning|возвращает|возвращая)\b"
)
_MAX_CHARACTERS = 400
_MAX_OPENING_WORDS = 30
_MAX_PARAMETERS = 40
_MAX_WORDS_A_PARAMETER = 12
_GRAM_LENGTH = 4

Terms = frozenset[str]
# Distinct terms in a fifth of a set's memory. It suits the larger sets, of which only the overlap is counted.
PackedTerms = tuple[str, ...]


class Outline(NamedTuple):
    """All that a profile reads of a tool. An edit that leaves it equal changes no ranking."""

    name: str
    purpose: Purpose
    opening: tuple[str, ...]
    inputs: tuple[str, ...]
    required: tuple[str, ...]
    choices: tuple[str, ...]
    """The words of the values that choose what the tool does."""
    input_terms: PackedTerms
    """The terms that the parameters' descriptions begin with."""


@dataclass(eq=False, slots=True)
class Profile:
    name: str
    verb: str
    action: str
    name_words: Terms
    name_terms: Terms
    objects: Terms
    """What the name acts on."""
    head: str
    """The last of the objects: `order` in `get_draft_order`."""
    opening_head: str
    """The noun that the first sentence acts on: `teams` in "Get a list of the teams of a user"."""
    qualifiers: Terms
    terms: Terms
    """Of the name and the opening together."""
    phrases: PackedTerms
    """The opening's pairs of neighbouring words."""
    inputs: Terms
    required: Terms
    offers: Terms
    """The terms of its parameters' names and of its choices."""
    is_plural: bool
    is_batch: bool
    chooses_action: bool
    compared: tuple[PackedTerms, ...]
    """The sets whose overlap is measured, in the order of `features.LIKENESSES`."""


@memoized
def outline_of(tool: Tool) -> Outline:
    prose = tool.prose
    end = min(prose.opening.end, _MAX_CHARACTERS)
    if cut := _END_OF_OPENING.search(prose.lower, prose.opening.start + 1, end):
        end = cut.start()
    properties = object_or_empty(tool.schema.get("properties"))
    inputs = {name: object_or_empty(schema) for name, schema in islice(properties.items(), _MAX_PARAMETERS)}
    required = tool.schema.get("required")
    descriptions = [text_or_empty(schema.get("description")) for schema in inputs.values()]
    return Outline(
        name=tool.name,
        purpose=purpose_of(tool),
        opening=tuple(map(intern, prose.words_in(0, end)[:_MAX_OPENING_WORDS])),
        inputs=tuple(inputs),
        required=tuple(name for name in inputs if isinstance(required, list) and name in required),
        choices=_choices(inputs),
        input_terms=tuple(sorted(frozenset().union(*map(_first_terms, descriptions)))),
    )


def make_profile(outline: Outline, prefix: Terms) -> Profile:
    """`prefix` holds the words that nearly all of the catalog's names have, which tell no tool from another."""
    purpose = outline.purpose
    name = [word for word in name_words(outline.name) if word not in prefix or action_of(word)]
    nouns, qualifiers = _name_parts(name, purpose)
    head = next((word for word in reversed(nouns) if word not in words("view")), "")
    is_plural = "all" in name or (head.endswith("s") and not head.endswith(("ss", "us", "is", "contents")))
    telling = {*name, *outline.opening} - words("function").exact
    inputs = _joined_names(outline.inputs)
    input_words = [word for each in outline.inputs for word in name_words(each)]
    objects = _terms_of(tuple(nouns))
    qualifier_terms = _terms_of(tuple(qualifiers))
    verbs_to_choose = sum(action_of(word) is not None for word in outline.choices)
    return Profile(
        name=outline.name,
        verb=purpose.verb,
        action=_action(purpose, is_plural, name),
        name_words=frozenset(name),
        name_terms=frozenset(map(term, name)),
        objects=objects,
        head=term(nouns[-1]) if nouns else "",
        opening_head=_opening_head(outline.opening),
        qualifiers=qualifier_terms,
        terms=frozenset(map(term, telling)),
        phrases=tuple({intern(" ".join(pair)) for pair in pairwise(outline.opening)}),
        inputs=inputs,
        required=_joined_names(outline.required),
        offers=_terms_of((*outline.choices, *input_words)),
        is_plural=is_plural,
        is_batch=words("batch").any_in(name),
        chooses_action=purpose.verb in ("write", "manage") or verbs_to_choose > 1,
        compared=(
            tuple(frozenset().union(*map(_grams, name))),
            tuple(frozenset().union(*map(_grams, telling))),
            tuple(objects | qualifier_terms),
            tuple(inputs),
            outline.input_terms,
        ),
    )


@lru_cache(maxsize=50_000)
def term(word: str) -> str:
    """The stem, or that of the first of its synonyms: `folders` and `directory` give one term."""
    root = stem(word)
    return _synonyms().get(root, root)


@lru_cache(maxsize=1024)
def _terms_of(some_words: tuple[str, ...]) -> Terms:
    """Cached, so that tools with the same words share one set."""
    return frozenset(map(term, some_words))


@lru_cache(maxsize=1024)
def _joined_names(names: tuple[str, ...]) -> Terms:
    """`order_id` and `orderId` both give `orderid`. Cached, so that tools with the same parameters share one set."""
    return frozenset(intern("".join(name_words(name))) for name in names)


def _name_parts(name: list[str], purpose: Purpose) -> tuple[list[str], list[str]]:
    """The nouns that the verb acts on, and the words that follow `by`, `with` and the like."""
    rest = [word for word in name if word not in words("name_noise") and word not in words("batch")]
    if purpose.named:
        verb = next((word for word in rest if word.startswith(purpose.verb[:-1])), None)
        if verb:
            rest.remove(verb)
    rest = [part for word in rest for part in _split_sub(word)]
    link = next((place for place, word in enumerate(rest) if word in _LINKS), len(rest))
    fillers = words("function").exact - {"about", "me", "my"}
    return [word for word in rest[:link] if word not in fillers], [word for word in rest[link:] if word not in fillers]


def _opening_head(opening: tuple[str, ...]) -> str:
    """The last noun of the verb's object. It is empty for Russian, whose word order does not tell."""
    verb_place = next((place for place, word in enumerate(opening[:3]) if base_form(word)), None)
    if verb_place is None or not opening[verb_place].isascii():
        return ""
    head = ""
    for word in opening[verb_place + 1 :]:
        if head and (word in words("function") or word.endswith(("ing", "ed"))):
            break
        if not (word in words("function") or word in words("view") or word in words("name_noise")):
            head = word
    return term(head)


def _split_sub(word: str) -> tuple[str, ...]:
    """A subtask is a kind of task."""
    whole = word.removeprefix("sub")
    return ("sub", whole) if whole != word and whole in words("divisible") else (word,)


def _action(purpose: Purpose, is_plural: bool, name: list[str]) -> str:
    if purpose.action == "read" and is_plural:
        return "list"
    # Adding a thing to another is not making one.
    if purpose.verb in words("narrow_verb") or (purpose.action == "create" and "to" in name):
        return purpose.verb
    return purpose.action


def _choices(inputs: dict[str, JsonObject]) -> tuple[str, ...]:
    found: list[str] = []
    for selector in _SELECTORS:
        values = inputs.get(selector, {}).get("enum")
        if isinstance(values, list):
            for value in values[:_MAX_PARAMETERS]:
                found += name_words(str(value))
    return tuple(found)


@lru_cache(maxsize=4096)
def _first_terms(description: str) -> Terms:
    first_words = WORD.findall(description[:_MAX_CHARACTERS].lower())[:_MAX_WORDS_A_PARAMETER]
    return frozenset(map(term, set(first_words) - words("function").exact))


@lru_cache(maxsize=50_000)
def _grams(word: str) -> Terms:
    """Runs of letters, which let `subtask` resemble `task`."""
    padded = f" {word} "
    starts = range(len(padded) - _GRAM_LENGTH + 1)
    # Sets of interned strings are quicker to intersect.
    return frozenset(intern(padded[start : start + _GRAM_LENGTH]) for start in starts)


@cache
def _synonyms() -> dict[str, str]:
    return {stem(word): stem(group[0]) for group in synonym_groups() for word in group}
