"""Finds the values of a closed set in the text that describes a parameter."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose

_MAX_VALUES = 30
# A value in quotes of any kind: `"new"`, `«new»`.
_QUOTED = r"""(?<!\w)(?:"[^"\n]{1,40}"|'[^'\n]{1,40}'|`[^`\n]{1,40}`|«[^»\n]{1,40}»|“[^”\n]{1,40}”)(?!\w)"""
# A value without quotes: `in_stock`, `utf-8`, `NOT NULL`.
_BARE = r"(?<![\w.+-])(?:[A-Z]{2,} [A-Z]{2,}\b|[A-Z][a-z]++ \d[A-Z]\b|-?\w++(?:[.+]\w++|-\w++)*+)"
_VALUE = re.compile(f"{_QUOTED}|{_BARE}")
_QUOTATION = re.compile(_QUOTED)
# An optional remark in brackets after a value: ` (the default)`.
_REMARK = r"(?:\s*+\((?:[^()]|\([^()]{0,80}\)){0,200}\))?"
_CONJUNCTION = r"(?:or|and|vs\.?|and/or|или|либо|и|и/или)"
# "a, b; other kinds: c, d" is one list in groups.
_GROUP_LABEL = r"(?:(?<=; )[a-zа-я]++: )?"
# A separator and one more value: `, old`, ` or old`, ` | old`.
_NEXT_VALUE = re.compile(
    rf"{_REMARK}(?P<separator>\s*+,?\s*\b{_CONJUNCTION}\s++|\s*+(?:[,|/;<→]|->)\s*+){_GROUP_LABEL}(?:by |по (?!умолч))?"
    rf"(?P<value>{_QUOTED}"
    rf"|{_BARE})"
)
_ENDS_VALUE = re.compile(r"\s*(?:[,;.()]|\Z|(?:or|или)\b)")
# What may come just before a list: a colon, a bracket, `choose`, the start of a sentence.
_OPENS_LIST = re.compile(r"(?:\A|\b(?:[Pp]ick|[Cc]hoose|as)|[:(\[{=]|\s[—–-]|[.!?]\s|\n)\s*\Z")
# What may come just after a list: a full stop, a bracket, `only`, `default`.
_CLOSES_LIST = re.compile(rf"{_REMARK}[ \t]*(?:\Z|[.;)\]}}\r\n?]|,? *(?:only|default|по умолч)|[—–-] )", re.I)
# A line that starts with a value: `- new: the latest first`.
_LINE_ENTRY = re.compile(
    rf"^[ \t]*+(?P<bullet>[-*•]|\d{{1,2}}[.)])?[ \t]*+\**(?P<value>{_QUOTED}|{_BARE})\**"
    r"(?:[ \t]*+\([^)\n]{0,80}\))?(?=[ \t]*+(?:[:=]|[—–-]\s|\r?$))",
    re.M,
)
# A value and the link to its explanation: `new = latest`, `use new for the latest`.
_EXPLAINED_VALUE = re.compile(
    rf"(?:\A|[:;,.(\n]|\s[—–-]\s|\s(?=or ))\s*+(?:(?:[Uu]se|or|and|или|либо)\s++)?(?P<value>{_QUOTED}|{_BARE})"
    r"(?: \([^)\n]{0,30}\))?\s*+(?P<link>[—–=]|- |(?:for|to|if|means|indicates|returns|для|если)\b)"
)
# A Latin word in brackets, as Russian text gives a value: `новые (new)`.
_IN_BRACKETS = re.compile(r"\((?P<value>[A-Za-z][A-Za-z_]{1,30})\)")
# `<code>new</code>`, or the first cell of a table's row, other than its header.
_MARKED_UP = re.compile(
    r"<code>(?P<value>[\w.-]{1,40})</code>|^ *\| *`?(?P<cell>\w[\w.-]{0,40})`? *\|(?!.*\n *\|[ :]*-)", re.M
)
_CONSTANT = re.compile(r"\b[A-Z][A-Z_]{3,30}\b")
# Signs that a list is incomplete: `...`, `e.g.`.
_TRAILS_OFF = re.compile(r"\.\.\.|…|\be\.\s?g\b|\bex\.|т\.\s?[дп]\b|\bнапр\b")
# An address, a path, a template or a date: `https://`, `{id}`, `YYYY`.
_NOT_A_CHOICE = re.compile(r"://|[@{}<>\\]|^[/~.#]\S{2}|\d{4}|YY|ГГ|^\W*$")
_SYMBOLS = re.compile(r"[=!<>~*+-]{1,3}")
_TYPE_NOTES = frozenset({"optional", "required", "string", "Optional", "Required", "Note", "Default"})
_NOT_VALUES = frozenset(
    {"when", "default", "defaults", "str", "example", "options", "values", "type"}
    | {"a", "an", "the", "of", "or", "and", "is", "it", "if", "for", "with", "use", "и", "или", "по", "для"}
)


# What ends a list and starts its explanation.
_STARTS_EXPLANATION = re.compile(r" [—–] |; ")
_OR = re.compile(r"\b(?:or|или|либо)\b")
_SENTENCE_START = re.compile(r"\A|[.;]\s+")
# Words that lead straight into the allowed values: "one of", "must be".
_LEAD_IN_WORDS = frozenset({"of", "be", "are", "either", "accepts", "из", "быть", "строго"})
# How many characters before a list are searched for each of these.
_OPENING_WITHIN = 30
_LEAD_IN_WITHIN = 12
_MAX_SPACES_IN_A_VALUE = 2
# A rejected run of up to this many words is searched again from its second word.
_MAX_RETRIED_RUN = 3


class Value(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool


class ValueList(NamedTuple):
    values: list[Value]
    announced: bool
    """The text says that these are the allowed values."""
    literal: bool
    """The values are set apart from the prose around them: quoted, explained or plainly code."""
    is_open: bool
    """They are examples, or the list trails off."""
    in_passing: bool = False
    """The sentence goes on after them, so they may be ordinary words."""
    scattered: bool = False
    """They are not a list at all, but literals here and there, so some may name other things."""


@lru_cache(maxsize=4096)
def value_list_in(prose: Prose) -> ValueList | None:
    """The most convincing list of values in the text."""
    candidates = [
        *_bulleted_values(prose),
        *_explained_values(prose),
        *_inline_lists(prose),
        *_scattered_values(prose),
        *_marked_up_values(prose),
    ]
    usable = [candidate for candidate in candidates if _are_choices(candidate.values)]
    return max(usable, key=lambda candidate: _rank(candidate, prose), default=None)


def _rank(value_list: ValueList, prose: Prose) -> tuple[int, ...]:
    return (
        _are_latin_in_russian(value_list.values, prose),
        not value_list.scattered,
        not value_list.in_passing,
        value_list.announced,
        len(value_list.values),
        value_list.literal,
    )


def _are_latin_in_russian(values: list[Value], prose: Prose) -> bool:
    """In Russian text, Latin words are usually the values, and the Russian words beside them explain them."""
    return prose.language == "ru" and all(value.text.isascii() for value in values)


def is_open_ended(prose: Prose, start: int = 0, end: int | None = None) -> bool:
    trails_off = _TRAILS_OFF.search(prose.lower, start, len(prose.lower) if end is None else end)
    return bool(trails_off or phrases("open_set").first_in(prose, start, end))


def _value(match: re.Match[str], group: str | int = "value") -> Value:
    start, end = match.span(group)
    text = match[group]
    if text[0] in "\"'`«“":
        return Value(text[1:-1].strip("\"'"), start + 1, end - 1, quoted=True)
    return Value(text, start, end, quoted=False)


def _value_list(prose: Prose, values: list[Value], literal: bool, *, explained: bool = False) -> ValueList:
    """Reads the words around the values to tell whether the list is announced, and whether it is open."""
    first, last = values[0], values[-1]
    start = prose.sentence_at(first.start).start
    if not prose.words_in(start, first.start):
        # The list opens its sentence, so the previous sentence introduces it.
        start = prose.sentence_at(max(0, len(prose.text[:start].rstrip()) - 1)).start
    # An explanation may hold examples of its own, which say nothing about the list.
    end = last.end if explained else prose.sentence_at(last.start).end
    if explanation := _STARTS_EXPLANATION.search(prose.text, last.end, end):
        end = explanation.start()
    first_mentions = {value.text: value for value in reversed(values)}
    return ValueList(
        sorted(first_mentions.values(), key=lambda value: value.start),
        announced=phrases("closed_set").first_in(prose, start, first.start) is not None,
        literal=literal,
        is_open=is_open_ended(prose, start, first.start) or is_open_ended(prose, last.start, end),
    )


def _bulleted_values(prose: Prose) -> Iterator[ValueList]:
    """Values that each start a line, after a bullet or in quotes."""
    if "\n" in prose.text:
        entries = [match for match in _LINE_ENTRY.finditer(prose.text) if match["bullet"] or _value(match).quoted]
        if len(entries) > 1:
            yield _value_list(prose, [_value(entry) for entry in entries], literal=True, explained=True)


def _explained_values(prose: Prose) -> Iterator[ValueList]:
    """Values that are each explained in the same way: `a for this, b for that`."""
    by_link: dict[str, list[Value]] = defaultdict(list)
    bullets = [entry for entry in _LINE_ENTRY.finditer(prose.text) if entry["bullet"]]
    for match in _EXPLAINED_VALUE.finditer(prose.text):
        value = _value(match)
        if len(bullets) > 1 and any(_is_in_explanation(value, entry) for entry in bullets[:_MAX_VALUES]):
            continue
        set_apart = _looks_like_code(value) or (value.text.isascii() and (value.text.islower() or match["link"] == "="))
        if set_apart and (value.quoted or value.text.lower() not in _NOT_VALUES | _TYPE_NOTES):
            by_link["quoted" if value.quoted else match["link"].replace("to", "for")].append(value)
    if prose.language == "ru":
        by_link["()"] = [_value(match) for match in _IN_BRACKETS.finditer(prose.text)]
    for link, values in by_link.items():
        if len(values) < 2:
            continue
        opens_text = len(prose.words_in(0, values[0].start)) <= 1
        # "for" is common in ordinary prose, so it needs more evidence.
        if link != "for" or opens_text or all(map(_looks_like_code, values)):
            yield _value_list(prose, values, literal=True, explained=True)


def _is_in_explanation(value: Value, entry: re.Match[str]) -> bool:
    """What a bullet's explanation quotes, such as another parameter, is no entry of the list."""
    return entry.end() < value.start and entry.string.find("\n", entry.end(), value.start) < 0


def _inline_lists(prose: Prose) -> Iterator[ValueList]:
    """Values one after another: `a, b or c`."""
    position = 0
    while first := _VALUE.search(prose.text, position):
        values = [_value(first, 0)]
        separators = ""
        position = first.end()
        while (following := _NEXT_VALUE.match(prose.text, position)) and _continues(values, following):
            values.append(_value(following))
            separators += following["separator"]
            position = following.end()
        if len(values) < 2:
            continue
        if value_list := _inline_list(prose, values, first.start(), position, separators):
            yield value_list
        elif len(values) <= _MAX_RETRIED_RUN:
            position = first.end()


def _continues(values: list[Value], following: re.Match[str]) -> bool:
    value = _value(following)
    if ";" in following["separator"] and not _ENDS_VALUE.match(following.string, following.end()):
        return False  # A new clause, not one more value.
    return value.quoted == values[0].quoted and (value.quoted or value.text.lower() not in _NOT_VALUES)


def _inline_list(prose: Prose, values: list[Value], start: int, end: int, separators: str) -> ValueList | None:
    """The run of values as a list, or None if it reads as ordinary prose."""
    if values[0].quoted:
        return _value_list(prose, values, literal=True)
    if values[0].text.lower() in _NOT_VALUES:
        return None
    is_long = len(values) > 2
    literal = (
        _are_latin_in_russian(values, prose)
        or "|" in separators
        or (is_long and any("_" in value.text for value in values))
        or all(map(_looks_like_code, values))
    )
    ends_clearly = _CLOSES_LIST.match(prose.text, end)
    if not (ends_clearly or literal):
        # "calls or puts for the day" is a choice only if the parameter's name or default says so.
        if _OR.search(separators) and (start == 0 or is_long) and "/" not in separators:
            return _value_list(prose, values, literal=False)._replace(announced=False, in_passing=True)
        return None
    starts_clearly = start == 0 or bool(_OPENS_LIST.search(prose.text, max(0, start - _OPENING_WITHIN), start))
    value_list = _value_list(prose, values, literal=literal or (starts_clearly and is_long))
    if starts_clearly or literal:
        return value_list
    words_before = prose.words_in(max(0, start - _LEAD_IN_WITHIN), start)
    if value_list.announced and words_before and words_before[-1] in _LEAD_IN_WORDS:
        return value_list
    return value_list._replace(announced=False) if is_long else None


def _scattered_values(prose: Prose) -> Iterator[ValueList]:
    """Quoted values, or constants in Russian text, spread through sentences that explain them."""
    values = [_value(match, 0) for match in _QUOTATION.finditer(prose.text)]
    if len(values) < 2 and prose.language == "ru":
        constants = _CONSTANT.finditer(prose.text)
        values = [_value(match, 0) for match in constants if match[0].lower() not in words("acronym")]
    if len(values) < 2 or any(" " in value.text for value in values):
        return
    value_list = _value_list(prose, values, literal=True, explained=True)
    after_opening_quote = {match.end() + 1 for match in _SENTENCE_START.finditer(prose.text)}
    leading = [value for value in values if value.start in after_opening_quote]
    if len(leading) > 1:
        # Values that each open a sentence are a list, and the other quotations belong to their explanations.
        yield _value_list(prose, leading, literal=True, explained=True)._replace(is_open=value_list.is_open)
    else:
        yield value_list._replace(is_open=value_list.is_open or is_open_ended(prose), scattered=True)


def _marked_up_values(prose: Prose) -> Iterator[ValueList]:
    """HTML code spans, or the first column of a table."""
    if "<code>" in prose.text or "|" in prose.text:
        values = [_value(match, match.lastgroup or 0) for match in _MARKED_UP.finditer(prose.text)]
        if len(values) > 1:
            yield _value_list(prose, values, literal=True, explained=True)


def _looks_like_code(value: Value) -> bool:
    text = value.text
    return value.quoted or "_" in text or (text.isupper() and len(text) > 1) or bool(re.search("[a-z][A-Z\\d]", text))


def _is_ordinary_word(value: Value) -> bool:
    return not value.quoted and (value.text.lower() in words("function") or value.text in _TYPE_NOTES)


def _are_choices(values: list[Value]) -> bool:
    if not 2 <= len(values) <= _MAX_VALUES:
        return False
    if all(map(_is_ordinary_word, values)):
        return False
    return all(
        _SYMBOLS.fullmatch(value.text)
        or (value.text.count(" ") <= _MAX_SPACES_IN_A_VALUE and not _NOT_A_CHOICE.search(value.text))
        for value in values
    )
