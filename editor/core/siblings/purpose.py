"""A tool read as an action."""

from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.text.lexicon import words
from editor.core.text.stems import name_words
from editor.core.text.verbs import READING, action_of, base_form, verb_behind_noun
from editor.core.tool import Tool


class Purpose(NamedTuple):
    verb: str
    action: str
    """The verb's kind from the lexicon, the verb itself if it has no synonyms, or empty if there is none."""
    named: bool
    """The verb came from the name rather than the description."""


@memoized
def purpose_of(tool: Tool) -> Purpose:
    name = name_words(tool.name)
    opening = opening_verb(tool)
    index, verb = _verb_in_name(name, opening)
    action = action_of(verb := verb or opening or "") or ""
    return Purpose(verb, verb if action == "other" else action, index >= 0)


def only_reads(tool: Tool) -> bool:
    purpose = purpose_of(tool)
    if purpose.action in READING or purpose.action in ("", "count"):
        return True
    return tool.annotations.get("readOnlyHint") is True and purpose.action not in ("create", "run")


def changes_things(tool: Tool) -> bool:
    if tool.annotations.get("readOnlyHint") is True:
        return False
    purpose = purpose_of(tool)
    return (
        tool.annotations.get("destructiveHint") is True
        or purpose.verb in words("writing_verb")
        or purpose.action == "run"
    )


@memoized
def opening_verb(tool: Tool) -> str | None:
    """The verb that the description opens with, allowing for "This tool" and the like."""
    after_tag = tool.description.find("]", 0, 30) + 1 if tool.description.startswith("[") else 0
    end = min(after_tag + 100, tool.prose.sentence_at(after_tag).end)
    previous = ""
    for word in tool.prose.words_in(after_tag, end)[:3]:
        # After an article it is a noun: "Rank a set of pages".
        if previous not in ("a", "an", "the") and (verb := base_form(word)):
            return verb
        previous = word
    return None


def _verb_in_name(name: tuple[str, ...], opening: str | None) -> tuple[int, str | None]:
    """Many nouns are verbs too (`issue_read`, `order_list`), so the common verbs and the description's win."""
    verbs = [(place, word) for place, word in enumerate(name) if action_of(word)]
    verbs = verbs or [(place, verb) for place, word in enumerate(name) if (verb := verb_behind_noun(word))]

    def rank(candidate: tuple[int, str]) -> tuple[bool, bool, bool]:
        action = action_of(candidate[1])
        ambiguous = action == "other" or candidate[1] in words("noun_like_verb")
        return candidate[1] != opening, ambiguous, action != action_of(opening or "")

    place, verb = min(verbs, key=rank, default=(-1, ""))
    doubtful = rank((place, verb))[1] if place else verb in words("noun_like_verb") and action_of(verb) not in READING
    if verb and doubtful and verb != opening and action_of(opening or "") in READING:
        return -1, None
    return place, verb
