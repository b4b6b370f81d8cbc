"""Parameters that plainly take a choice, although no full list of values is given."""

import re
from typing import Literal

from editor.core.hints.parameter_text import Passage
from editor.core.jsondoc.values import Json
from editor.core.text.choices.list_context import is_open_ended
from editor.core.text.choices.value_lists import ValueList
from editor.core.text.lexicon import words

_SORT_DIRECTION = re.compile(r"\b(?:sort\w* (?:order|direction)|ascending|(?:направлени\w+|порядок) сортировки)")
_HTTP_METHOD = re.compile(r"\b(?:http|request)[ -](?:method|verb|метод)|\bметод (?:http|запроса)")
_CHOICE_ENDINGS = frozenset(
    {"sort order", "sort dir", "order dir", "http method", "request method", "api method", "of week", "ip protocol"}
)
_FREE_TEXT_WORDS = frozenset({"text", "message", "emoji", "encoded", "serialized", "base64", "json", "url", "текст"})
# A default that reads as one of several keywords: `standard`, `title_only`.
_KEYWORD = re.compile(r"[A-Za-z][A-Za-z_-]{1,30}")
_ALTERNATIVES = re.compile(r", \w++,? (?:or|или) \w")
_CONSTANT = re.compile(r"[A-Z]++(?:_[A-Z]++)++")

# What a parameter's name suggests: a choice (`status`), any text (`query`), or neither.
NameKind = Literal["choice", "open", "unknown"]


def is_plainly_a_choice(name: tuple[str, ...], passage: Passage | None, default: Json) -> bool:
    if " ".join(name[-2:]) in _CHOICE_ENDINGS or name[-1] in ("weekday", "weekdays"):
        return True
    if isinstance(default, str) and default in words("well_known_choice") and name[-1] not in words("open_name"):
        return True
    if passage is None:
        return name[-1] in words("status_name")
    prose = passage.prose
    if name[-1] == "method" and _HTTP_METHOD.search(prose.lower):
        return True
    if name[-1] in ("order", "dir", "direction", "sort") and _SORT_DIRECTION.search(prose.lower):
        return name[-1] != "sort" or not is_open_ended(prose)
    return name[-1] in words("status_name") and _FREE_TEXT_WORDS.isdisjoint(prose.words) and not is_open_ended(prose)


def shows_only_some_values(name: tuple[str, ...], value_list: ValueList) -> bool:
    """Whether an incomplete list is still drawn from a closed set: a few statuses, or constants such as `IN_REVIEW`."""
    texts = [value.text for value in value_list.values]
    if value_list.scattered or value_list.in_passing or any(" " in text for text in texts):
        return False
    if name[-1] in words("status_name") or name[-1] in words("verb_name"):
        return True
    return name[-1] in words("choice_name") and any(map(_CONSTANT.fullmatch, texts))


def is_an_undescribed_choice(name: tuple[str, ...], tool_text: str) -> bool:
    """For a parameter without text: an `action`, or a `type` where the tool speaks of "a song, album or artist"."""
    if name[-1] in words("verb_name") or name == ("protocol",):
        return True
    return name[-1] in ("type", "kind") and _ALTERNATIVES.search(tool_text) is not None


def shows_only_its_default(name: tuple[str, ...], passage: Passage | None, default: Json) -> bool:
    """Whether it is named as a choice, and its default is the one value that the model gets to see."""
    if name[-1] not in words("setting_name"):
        return False
    is_keyword = isinstance(default, str) and _KEYWORD.fullmatch(default)
    return bool(is_keyword) and not (passage and is_open_ended(passage.prose))
