"""What the words around a list of values say about it: whether it is complete, always holds, and whose it is."""

import re
from collections.abc import Container

from editor.core.text.choices.values import REMARK, Value
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose

# Signs that a list is incomplete: `...`, `e.g.`.
_TRAILS_OFF = re.compile(r"\.\.\.|…|\be\.\s?g\b|\bex[.:]|т\.\s?[дп]\b|\bнапр\b")
# Last members that only say that there are more.
_AND_SO_ON = frozenset(
    {"etc", "more", "others", "similar", "any", "so", "др", "другие", "прочие", "прочее", "т.д", "т.п", "т"}
)
# What ends a list and starts its explanation.
_STARTS_EXPLANATION = re.compile(r" [—–] |; ")
_AFTER_VALUE = re.compile(rf"[\"'`»”]?{REMARK}")
# One more alternative that is no literal: `'auto' or a path`. Leaving the value out is no such alternative.
_OR_SOMETHING_ELSE = re.compile(r",? (?:or|или|либо) (?!null|none|omit|leave|empty|unset|пуст|не )[^\W\d]")
# Words that make the values a mention of something else: `used for 'copy'/'move'`, `a number or 'last', 'first'`.
_MENTION = re.compile(
    r"\b(?:for(?: both)?|with|without|(?<!choose )(?<!select )(?<!pick )from|see|or|used (?:by|in)"
    r"|для|при|или) [\"'`«“]?\Z"
)
# Verbs that take such a word before the parameter's own values: `filter for 'new' or 'old'`.
_CHOOSES = re.compile(r"\b(?:(?:filter|search|look|ask) for|(?:reply|respond|answer|combine|join) with) \W?\Z")
# A sentence that is about one case: `When the field is a flag, `. "If given, " is about every case.
_ONE_CASE = re.compile(
    r"(?:\A|[;(] ?)(?:only )?(?:when|if|for|with|in case|если|когда|для|при) "
    r"(?!(?:it is |it's )?(?:provided|set|given|specified|present|used|not |omitted|example|instance"
    r"|указан|задан|передан))"
)
_CONDITION_FOLLOWS = re.compile(
    r",? \(?(?:only )?(?:when|if|если|когда|при) (?!provided|set|given|specified|not |omitted|не )"
)
# The subject of the list's clause: the `match` of "`match` can be".
_SUBJECT = re.compile(
    r"(\w++)[\"'`]?(?: field| parameter)? ?(?:=|(?:is|are|was|(?:can|must|may|should) be|равен|может быть)"
    r"(?: one of| either| set to)?:?) ?[\"'`«“]?\Z"
)
# How many characters before a list are searched for a mention or a subject.
_BEFORE_WITHIN = 60


def is_open_ended(prose: Prose, start: int = 0, end: int | None = None) -> bool:
    trails_off = _TRAILS_OFF.search(prose.lower, start, len(prose.lower) if end is None else end)
    if trails_off:
        return True
    # In "the kind of examples to fetch", the word names the subject and introduces nothing.
    signs = phrases("open_set").all_in(prose, start, end)
    return any(not prose.lower.endswith(("type of ", "kind of "), 0, sign.start()) for sign in signs)


def is_announced(prose: Prose, first: Value) -> bool:
    """Whether the text says that the allowed values come next."""
    return phrases("closed_set").first_in(prose, _introduction_start(prose, first), first.start) is not None


def is_open_list(prose: Prose, values: list[Value], *, explained: bool) -> bool:
    """Whether the values are examples, trail off, or leave a way to send something else."""
    first, last = values[0], values[-1]
    if is_open_ended(prose, _introduction_start(prose, first), first.start):
        return True
    if phrases("more_values").first_in(prose):
        return True
    if (
        not last.quoted
        and last.text.lower() in _AND_SO_ON
        and (last.text != "any" or prose.text.startswith(" ", last.end))
    ):
        return True
    if prose.lower.startswith(" through ", _after(prose, last)):
        return True
    if explained:
        return False  # An explanation may hold examples of its own, which say nothing about the list.
    start, end = _after(prose, last), prose.sentence_at(last.start).end
    if explanation := _STARTS_EXPLANATION.search(prose.text, start, end):
        end = explanation.start()
    return bool(_OR_SOMETHING_ELSE.match(prose.lower, start)) or is_open_ended(prose, start, end)


def holds_in_one_case(prose: Prose, values: list[Value], *, explained: bool) -> bool:
    """Whether a condition comes with the list, so that other cases may take other values."""
    start = prose.sentence_at(values[0].start).start
    if _ONE_CASE.search(prose.lower[start : values[0].start]):
        return True
    return not explained and bool(_CONDITION_FOLLOWS.match(prose.lower, _after(prose, values[-1])))


def is_for_some_uses(prose: Prose, values: list[Value]) -> bool:
    """As in "The text to type in. Send true or false for a checkbox"."""
    return prose.lower.startswith(" for ", _after(prose, values[-1])) and values[0].start > prose.opening.end


def are_joined(prose: Prose, values: list[Value]) -> bool:
    """Whether several values may be sent in one string. Between the values, the same words explain one of them."""
    matches = phrases("joined_values").all_in(prose)
    return bool(matches) and not any(values[0].start < match.start() < values[-1].start for match in matches)


def is_about_something_else(prose: Prose, first: Value, other_names: Container[str]) -> bool:
    """Whether the values are only mentioned, or are given for one of the other parameters."""
    start = max(0, first.start - _BEFORE_WITHIN)
    if _MENTION.search(prose.lower, start, first.start) and not _CHOOSES.search(prose.lower, start, first.start):
        return True
    subject = _SUBJECT.search(prose.text, start, first.start)
    return subject is not None and subject[1] in other_names


def _introduction_start(prose: Prose, first: Value) -> int:
    start = prose.sentence_at(first.start).start
    if prose.words_in(start, first.start):
        return start
    # The list opens its sentence, so the previous sentence introduces it.
    return prose.sentence_at(max(0, len(prose.text[:start].rstrip()) - 1)).start


def _after(prose: Prose, value: Value) -> int:
    """The offset behind the value's closing quote and its remark in brackets."""
    match = _AFTER_VALUE.match(prose.text, value.end)
    return match.end() if match else value.end
