"""What a tool is about, in terms that can be compared with another tool's."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.jsondoc.values import object_or_empty
from editor.core.siblings.purpose import purpose_of
from editor.core.text.lexicon import synonym_groups, words
from editor.core.text.stems import name_words, stem
from editor.core.text.verbs import action_of, base_form
from editor.core.tool import Tool

_LINKS = frozenset({"by", "with", "from", "for", "in", "via", "using", "as", "to"})
_SELECTORS = frozenset(
    {"method", "action", "operation", "op", "command", "type", "kind", "domain", "resource", "entity"}
)
_MOST_WORDS = 24
_BOILERPLATE = re.compile(
    r"\n[^\S\n]*+(?:args|arguments|returns|parameters|\*\*|#)|:param|\b(?:get|post|put|patch|delete) /|метод:"
)


class Profile(NamedTuple):
    action: str
    verb: str
    objects: tuple[str, ...]
    """What the name acts on. The last is the head."""
    qualifiers: frozenset[str]
    """What follows `by`, `with` and the like in the name."""
    plural: bool
    batch: bool
    topic: frozenset[str]
    """The terms that the description opens with."""
    body: frozenset[str]
    """The terms of its first few sentences."""
    inputs: frozenset[str]
    offers: frozenset[str]
    """The terms of its parameter names and of the choices that it takes."""
    chooses_action: bool


@memoized
def profile_of(tool: Tool) -> Profile:
    purpose = purpose_of(tool)
    name = [word for word in name_words(tool.name.replace("DEPRECATED", "")) if word not in words("name_noise")]
    verb_at = next(
        (i for i, word in enumerate(name) if purpose.named and word.startswith(purpose.verb[:-1] or "?")), -1
    )
    rest = [part for place, word in enumerate(name) if place != verb_at for part in _unprefixed(word)]
    link = next((place for place, word in enumerate(rest) if word in _LINKS), len(rest))
    nouns = [
        word
        for word in rest[:link]
        if (word not in words("function") or word in ("about", "me", "my")) and word not in words("batch")
    ]
    head = next((word for word in reversed(nouns) if word not in words("view")), "")
    plural = "all" in name or (head.endswith("s") and not head.endswith(("ss", "us", "is", "contents")))
    arguments = object_or_empty(tool.schema.get("properties"))
    choices = [
        word
        for selector in _SELECTORS.intersection(arguments)
        if isinstance(values := object_or_empty(arguments[selector]).get("enum"), list)
        for value in values[:40]
        for word in name_words(str(value))
    ]
    inputs = [name_words(argument) for argument in list(arguments)[:40]]
    action = purpose.action
    if action == "read" and plural:
        action = "list"
    elif purpose.verb in words("narrow_verb") or (action == "create" and "to" in rest):
        action = purpose.verb  # Adding a thing to another is not making one.
    return Profile(
        action=action,
        verb=purpose.verb,
        objects=tuple(dict.fromkeys(map(term, nouns))),
        qualifiers=frozenset(term(word) for word in rest[link + 1 :] if word not in words("function")),
        plural=plural,
        batch=words("batch").any_in(name),
        topic=_topic(tool),
        body=_body(tool),
        inputs=frozenset("".join(parts) for parts in inputs),
        offers=frozenset(map(term, (*choices, *(word for parts in inputs for word in parts)))),
        chooses_action=purpose.verb in ("write", "manage") or sum(action_of(word) is not None for word in choices) > 1,
    )


@lru_cache(maxsize=50_000)
def term(word: str) -> str:
    return _synonyms().get(root := stem(word), root)


def _unprefixed(word: str) -> tuple[str, ...]:
    """A subtask is a kind of task."""
    return ("sub", word[3:]) if word.startswith("sub") and word[3:] in words("divisible") else (word,)


def _body(tool: Tool) -> frozenset[str]:
    boilerplate = _BOILERPLATE.search(tool.prose.lower, 1, 400)
    said = tool.prose.words_in(0, boilerplate.start() if boilerplate else 400)
    return frozenset(map(term, set(said).union(name_words(tool.name)) - words("function").exact))


def _topic(tool: Tool) -> frozenset[str]:
    prose = tool.prose
    boilerplate = _BOILERPLATE.search(prose.lower, 1, 400)
    end = min(prose.opening.end, boilerplate.start() if boilerplate else 400)
    said = prose.words_in(0, end)[:_MOST_WORDS]
    verb_at = next((place for place, word in enumerate(said[:3]) if base_form(word)), -1)
    function = words("function").exact
    return frozenset(term(word) for place, word in enumerate(said) if place != verb_at and word not in function)


@cache
def _synonyms() -> dict[str, str]:
    return {stem(word): stem(group[0]) for group in synonym_groups() for word in group}
