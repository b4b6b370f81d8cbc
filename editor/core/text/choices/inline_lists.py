"""Finds values that stand one after another in a sentence: `a, b or c`."""

import re
from collections.abc import Iterator

from editor.core.text.choices.value_lists import ValueList, are_latin_in_russian, list_of
from editor.core.text.choices.values import BARE, NOT_VALUES, QUOTED, REMARK, Value, looks_like_code, value_of
from editor.core.text.lexicon import words
from editor.core.text.prose import Prose

_VALUE = re.compile(f"{QUOTED}|{BARE}")
_CONJUNCTION = r"(?:or|and|vs\.?|and/or|или|либо|и|и/или)"
# "a, b; other kinds: c, d" is one list in groups.
_GROUP_LABEL = r"(?:(?<=; )[a-zа-я]++: )?"
# A separator and one more value: `, old`, ` or old`, ` | old`.
NEXT_VALUE = re.compile(
    rf"{REMARK}(?P<separator>\s*+,?\s*\b{_CONJUNCTION}\s++|\s*+(?:[,|/;<→]|->)\s*+){_GROUP_LABEL}"
    rf"(?:by |по (?!умолч)|an? (?=['\"`]))?(?P<value>{QUOTED}|{BARE})"
)
_ENDS_VALUE = re.compile(r"\s*(?:[,;.()]|\Z|(?:or|или)\b)")
# What may come just before a list: a colon, a bracket, `choose`, the start of a sentence.
_OPENS_LIST = re.compile(r"(?:\A|\b(?:[Pp]ick|[Cc]hoose|as)|[:(\[{=]|\s[—–-]|[.!?]\s|\n)\s*\Z")
# What may come just after a list: a full stop, a bracket, `only`, `default`.
_CLOSES_LIST = re.compile(rf"{REMARK}[ \t]*(?:\Z|[.;)\]}}\r\n?]|,? *(?:only|default|по умолч)|[—–-] )", re.I)
# Three or more values of one or two words, from a colon to the end of the sentence.
_PHRASE = r"\w[\w-]*+(?: (?!or |или )\w[\w-]*+)?"
_PHRASE_LIST = re.compile(rf": (?P<list>{_PHRASE}(?:(?:,? or |,? или |, ){_PHRASE}){{2,30}}+)(?=[.)\n]|\Z)")
_LISTED_PHRASE = re.compile(rf"(?:or |или )?(?P<value>{_PHRASE})")
OR_WORD = re.compile(r"\b(?:or|или|либо)\b")
# The `open/close ` of `open/close TAB, new_tab`: the list began earlier, and its first word here is no value.
_INSIDE_AN_ITEM = re.compile(r"\w/\w++ \Z")
# Words that lead straight into the allowed values: "one of", "must be".
_LEAD_IN_WORDS = frozenset({"of", "be", "are", "either", "accepts", "из", "быть", "строго"})
_WEAK_LEAD_IN_WORDS = frozenset({"by", "to", "in", "is", "use", "include", "supports", "per", "по", "в"})
# How many characters before a list are searched for each of these.
_OPENING_WITHIN = 30
_LEAD_IN_WITHIN = 12
# A rejected run of up to this many words is searched again from its second word.
_MAX_RETRIED_RUN = 3


def inline_lists(prose: Prose) -> Iterator[ValueList]:
    """Values one after another: `a, b or c`."""
    position = 0
    while first := _VALUE.search(prose.text, position):
        values = [value_of(first, 0)]
        separators = ""
        position = first.end()
        while (following := NEXT_VALUE.match(prose.text, position)) and _continues(values, following):
            values.append(value_of(following))
            separators += following["separator"]
            position = following.end()
        if len(values) < 2:
            continue
        if value_list := _inline_list(prose, values, position, separators):
            yield value_list
        elif len(values) <= _MAX_RETRIED_RUN:
            position = first.end()


def _continues(values: list[Value], following: re.Match[str]) -> bool:
    value = value_of(following)
    if ";" in following["separator"] and not _ENDS_VALUE.match(following.string, following.end()):
        return False  # A new clause, not one more value.
    if value.quoted != values[0].quoted:
        return False
    stands_alone = following["separator"] == ", " and following.string.startswith((",", ")"), following.end())
    return looks_like_code(value) or stands_alone or value.text.lower() not in NOT_VALUES


def _inline_list(prose: Prose, values: list[Value], end: int, separators: str) -> ValueList | None:
    """The run of values as a list, or None if it reads as ordinary prose."""
    if prose.text.endswith("{{", 0, values[0].start):
        return None  # A template's placeholder: `{{name|fallback}}`.
    if values[0].quoted:
        return list_of(prose, values, literal=True)
    is_long = len(values) > 2
    first = values[0]
    is_whole_text = first.start == 0 and not prose.words_in(end, len(prose.text))
    is_value_named_default = first.text == "default" and (is_long or is_whole_text)
    if first.text.lower() in NOT_VALUES and not looks_like_code(first) and not is_value_named_default:
        return None
    if all(value.text.lower() in words("well_known_value") for value in values):
        value_list = list_of(prose, values, literal=True)
        # "A long or short story" names no values.
        is_clear = value_list.announced or _starts_clearly(prose, first.start) or _CLOSES_LIST.match(prose.text, end)
        return value_list._replace(in_passing=not is_clear)
    literal = (
        are_latin_in_russian(values, prose)
        or "|" in separators
        or (is_long and any("_" in value.text for value in values))
        or all(map(looks_like_code, values))
    )
    if literal:
        return _list_of_code(prose, values, end, separators)
    return _list_of_words(prose, values, end, separators)


def _starts_clearly(prose: Prose, start: int) -> bool:
    return start == 0 or bool(_OPENS_LIST.search(prose.text, max(0, start - _OPENING_WITHIN), start))


def _list_of_code(prose: Prose, values: list[Value], end: int, separators: str) -> ValueList:
    value_list = list_of(prose, values, literal=True)
    start = values[0].start
    if _INSIDE_AN_ITEM.search(prose.text, max(0, start - _OPENING_WITHIN), start):
        return value_list._replace(is_open=True)
    if len(values) > 2:
        if prose.text.endswith(": ", 0, start) and OR_WORD.search(separators):
            return value_list._replace(announced=True)  # "Code: EUR, GBP or USD" leaves room for nothing else.
    elif not (value_list.announced or _starts_clearly(prose, start) or _CLOSES_LIST.match(prose.text, end)):
        return value_list._replace(in_passing=True)  # "The YAML or JSON text" names no values.
    return value_list


def _list_of_words(prose: Prose, values: list[Value], end: int, separators: str) -> ValueList | None:
    """Plain words are a list only where its edges are clear. In "the mood, colours and light" they are not."""
    start, is_long = values[0].start, len(values) > 2
    starts_clearly = _starts_clearly(prose, start)
    word_before = "".join(prose.words_in(max(0, start - _LEAD_IN_WITHIN), start)[-1:])
    is_asked = prose.lower.endswith("whether to ", 0, start)
    if not (starts_clearly or word_before in _LEAD_IN_WORDS or word_before in _WEAK_LEAD_IN_WORDS):
        return None
    if not _CLOSES_LIST.match(prose.text, end):
        # "calls or puts for the day" is a choice only if the parameter's name or default says so.
        if OR_WORD.search(separators) and (start == 0 or is_long or is_asked) and "/" not in separators:
            return list_of(prose, values, literal=False)._replace(announced=False, in_passing=True)
        return None
    value_list = list_of(prose, values, literal=starts_clearly and is_long)
    if value_list.announced and (starts_clearly or word_before in _LEAD_IN_WORDS):
        return value_list
    if starts_clearly:
        return None if separators.strip() in ("and", "и") else value_list
    if is_long:
        return value_list._replace(announced=False)
    # "Sort by name or size" is a choice only if the parameter's name or default says so.
    is_a_pair = word_before == "by" and separators == " or "
    return value_list._replace(announced=False, in_passing=True) if is_a_pair else None


def lists_of_phrases(prose: Prose) -> Iterator[ValueList]:
    """Announced values of more than one word: `one of: new, on hold, done`."""
    match = _PHRASE_LIST.search(prose.text) if ", " in prose.text else None
    if not match:
        return
    values = [value_of(phrase) for phrase in _LISTED_PHRASE.finditer(prose.text, *match.span("list"))]
    is_prose = any(word in NOT_VALUES for value in values for word in value.text.lower().split())
    if any(" " in value.text for value in values) and not is_prose:
        value_list = list_of(prose, values, literal=True)
        if value_list.announced:
            yield value_list
