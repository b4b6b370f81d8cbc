"""Verbs, grouped by the kind of action that they name."""

from functools import cache, lru_cache

from editor.core.text.lexicon import names_in, words

# The kinds of action that change nothing.
READING = frozenset({"read", "list", "search", "analyze", "check"})


_MIN_ROOT_LENGTH = 4


@lru_cache(maxsize=20_000)
def action_of(word: str) -> str | None:
    """The kind of action, for a verb as a name would have it: `fetch`, not `fetches`."""
    if word.isascii():
        return _english_actions().get(word)
    return next((action for action in names_in("actions") if word in words(action, "actions")), None)


@lru_cache(maxsize=20_000)
def base_form(word: str) -> str | None:
    """The known verb behind `fetch`, `fetches` or `queries`."""
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next((form for form in forms if action_of(form)), None)


@lru_cache(maxsize=20_000)
def verb_behind_noun(word: str) -> str | None:
    """The known verb behind `searcher`, `getter`, `predictor` or `crawling`."""
    for ending in ("er", "or", "ing"):
        if word.endswith(ending) and len(root := word.removesuffix(ending)) >= _MIN_ROOT_LENGTH:
            return next((form for form in (root, root + "e", root[:-1]) if action_of(form)), None)
    return None


@cache
def _english_actions() -> dict[str, str]:
    """The kind of action of each English verb. A verb that is listed twice gets the first kind."""
    return {verb: action for action in reversed(names_in("actions")) for verb in words(action, "actions").exact}
