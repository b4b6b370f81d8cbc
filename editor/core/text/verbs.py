"""Verbs, grouped by the kind of action that they name."""

from functools import cache, lru_cache

from editor.core.text.lexicon import names_in, words
from editor.core.text.stems import name_words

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


def names_an_action(name: str) -> bool:
    """Whether a name reads as a tool's: `list_orders`, but not `list_id` or `order_total`."""
    parts = name_words(name)
    if not parts or parts[-1] in words("field_ending"):
        return False
    if any(action_of(word) not in (None, "other") and word not in words("noun_like_verb") for word in parts):
        return True
    # A less common verb counts only at the start of the name.
    first = parts[0]
    return action_of(first) is not None and (first not in words("noun_like_verb") or first in words("writing_verb"))


@cache
def _english_actions() -> dict[str, str]:
    """The kind of action of each English verb. A verb that is listed twice gets the first kind."""
    return {verb: action for action in reversed(names_in("actions")) for verb in words(action, "actions").exact}
