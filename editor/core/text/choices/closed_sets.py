"""Finds the values of a closed set in the text that describes a parameter."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from editor.core.text.choices.inline_lists import NEXT_VALUE, inline_lists, lists_of_phrases
from editor.core.text.choices.list_context import is_open_ended
from editor.core.text.choices.value_lists import ValueList, are_latin_in_russian, list_of
from editor.core.text.choices.values import (
    BARE,
    MAX_VALUES,
    NOT_VALUES,
    QUOTED,
    TYPE_NOTES,
    Value,
    are_choices,
    looks_like_code,
    spelled_out,
    value_of,
)
from editor.core.text.lexicon import words
from editor.core.text.prose import Prose

# Not the value that is given to something else, as in `action:"update"`.
_QUOTATION = re.compile(rf"(?<!\w[:=]){QUOTED}")
# A line that starts with a value: `- new: the latest first`.
_LINE_ENTRY = re.compile(
    rf"^[ \t]*+(?P<bullet>[-*•]|\d{{1,2}}[.)])?[ \t]*+\**(?P<value>{QUOTED}|{BARE})\**"
    r"(?:[ \t]*+\([^)\n]{0,80}\))?(?=[ \t]*+(?:[:=]|[—–-]\s|\r?$))",
    re.M,
)
# A value and the link to its explanation: `new = latest`, `use new for the latest`.
_EXPLAINED_VALUE = re.compile(
    rf"(?:\A|(?<!\d):(?!['\"`])|[;,.(\n]|\s[—–-]\s|\s(?=or ))\s*+(?:(?:[Uu]se|[Ss]et to|or|and|или|либо)\s++)?"
    rf"(?P<value>{QUOTED}|{BARE})"
    rf"(?:(?: ?/ ?| or | или )(?P<synonym>{QUOTED}|{BARE}))?"
    r"(?: \([^)\n]{0,30}\))?\s*+"
    r"(?P<link>[—–=→]|->|- |(?:for|is for|to|if|means|indicates|returns|для|(?:, )?(?:если|чтобы))\b"
    r"|(?<=['\"`] )with\b|(?<=\d )is\b|(?<=['\"`\d]):(?!\d\d))"
)
# A value that heads its own sentence: `Which step. wash: removes the dirt. dry: removes the water.`
_SENTENCE_ENTRY = re.compile(r"(?<=\. )(?P<value>[a-z][\w-]*+): ")
_LAST_VALUE = re.compile(rf", (?:or|или) (?P<value>{QUOTED}|{BARE})[.)]*\Z")
# A Latin word in brackets, as Russian text gives a value: `новые (new)`.
_IN_BRACKETS = re.compile(r"\((?P<value>[A-Za-z][A-Za-z_]{1,30})\)")
# `<code>new</code>`, or the first cell of a table's row, other than its header.
_MARKED_UP = re.compile(
    r"<code>(?P<value>[\w.-]{1,40})</code>|^ *\| *`?(?P<cell>\w[\w.-]{0,40})`? *\|(?!.*\n *\|[ :]*-)", re.M
)
_CONSTANT = re.compile(r"\b[A-Z][A-Z_]{3,30}\b")
_SENTENCE_START = re.compile(r"\A|[.;]\s+")


@lru_cache(maxsize=4096)
def value_list_in(prose: Prose) -> ValueList | None:
    """The most convincing list of values in the text."""
    candidates = [
        *_bulleted_values(prose),
        *_explained_values(prose),
        *inline_lists(prose),
        *lists_of_phrases(prose),
        *_scattered_values(prose),
        *_marked_up_values(prose),
    ]
    usable = [each for each in candidates if are_choices(each.values) and not _is_in_an_address(each, prose)]
    explained = [candidate for candidate in usable if candidate.explained and not candidate.scattered]
    usable = [candidate for candidate in usable if not _explains_a_value(candidate, explained, prose)]
    return max(usable, key=lambda candidate: _rank(candidate, prose), default=None)


def _is_in_an_address(value_list: ValueList, prose: Prose) -> bool:
    """The steps of a link's path are separated by slashes, as values may be."""
    start = value_list.values[0].start
    return "://" in prose.text[prose.text.rfind(" ", 0, start) + 1 : start]


def _explains_a_value(inner: ValueList, explained: list[ValueList], prose: Prose) -> bool:
    """Plain words after a quoted and explained value belong to its explanation, unless they are announced anew."""
    if inner.values[0].quoted:
        return False
    end = inner.values[0].start
    start = prose.sentence_at(end).start if inner.announced else 0
    return any(value.quoted and start <= value.start < end for other in explained for value in other.values)


def _rank(value_list: ValueList, prose: Prose) -> tuple[int, ...]:
    return (
        are_latin_in_russian(value_list.values, prose),
        not value_list.scattered,
        not value_list.in_passing,
        value_list.announced,
        len(value_list.values),
        value_list.literal,
    )


def _bulleted_values(prose: Prose) -> Iterator[ValueList]:
    """Values that each start a line, after a bullet or in quotes."""
    if "\n" in prose.text:
        entries = [match for match in _LINE_ENTRY.finditer(prose.text) if match["bullet"] or value_of(match).quoted]
        if len(entries) > 1:
            yield list_of(prose, [value_of(entry) for entry in entries], literal=True, explained=True)


def _explained_values(prose: Prose) -> Iterator[ValueList]:
    """Values that are each explained in the same way: `a for this, b for that`."""
    by_link: dict[str, list[Value]] = defaultdict(list)
    entries = _LINE_ENTRY.finditer(prose.text) if "\n" in prose.text else ()
    bullets = [entry for entry in entries if entry["bullet"]]
    for match in _EXPLAINED_VALUE.finditer(prose.text):
        value = value_of(match)
        if len(bullets) > 1 and any(_is_in_explanation(value, entry) for entry in bullets[:MAX_VALUES]):
            continue
        if _is_set_apart(value, match["link"]):
            same_link = by_link["quoted" if value.quoted else match["link"].replace("to", "for")]
            same_link += [value, spelled_out(value_of(match, "synonym"), value)] if match["synonym"] else [value]
    headings = map(value_of, _SENTENCE_ENTRY.finditer(prose.text))
    by_link["heading"] = [value for value in headings if _is_set_apart(value, ":")]
    if prose.language == "ru":
        by_link["()"] = [value_of(match) for match in _IN_BRACKETS.finditer(prose.text)]
    for link, values in by_link.items():
        # One explanation is no list, even if it is shared: "name or id to look up".
        if len(values) < 2 or NEXT_VALUE.fullmatch(prose.text, values[0].end, values[-1].end):
            continue
        start = values[0].start
        opens_text = len(prose.words_in(0, start)) <= 1 or prose.text.endswith(("(", ": "), 0, start)
        # "for" is common in ordinary prose, so it needs more evidence.
        if link != "for" or opens_text or all(map(looks_like_code, values)):
            yield list_of(prose, values + _unexplained_last(prose, values[-1]), literal=True, explained=True)


def _unexplained_last(prose: Prose, last: Value) -> list[Value]:
    """The value that needs no explanation: the `c` of `a for this, b for that, or c`."""
    match = _LAST_VALUE.search(prose.text, last.end, prose.sentence_at(last.start).end)
    if not match:
        return []
    value = value_of(match)
    is_written_alike = value.quoted == last.quoted and value.text.isupper() == last.text.isupper()
    return [value] if is_written_alike else []


def _is_set_apart(value: Value, link: str) -> bool:
    text = value.text
    if not value.quoted and text.lower() in NOT_VALUES | TYPE_NOTES:
        return False
    is_digit = text.isdigit() and len(text) == 1 and link != "to"
    return looks_like_code(value) or is_digit or (text.isascii() and (text.islower() or link == "="))


def _is_in_explanation(value: Value, entry: re.Match[str]) -> bool:
    """What a bullet's explanation quotes, such as another parameter, is no entry of the list."""
    return entry.end() < value.start and entry.string.find("\n", entry.end(), value.start) < 0


def _scattered_values(prose: Prose) -> Iterator[ValueList]:
    """Quoted values, or constants in Russian text, spread through sentences that explain them."""
    values = [value_of(match, 0) for match in _QUOTATION.finditer(prose.text)]
    if len(values) < 2 and prose.language == "ru":
        constants = _CONSTANT.finditer(prose.text)
        values = [value_of(match, 0) for match in constants if match[0].lower() not in words("acronym")]
    if len(values) < 2:
        return
    after_opening_quote = {match.end() + 1 for match in _SENTENCE_START.finditer(prose.text)}
    leading = [value for value in values if value.start in after_opening_quote]
    if len(leading) > 1:
        # Values that each open a sentence are a list, and the other quotations belong to their explanations.
        yield list_of(prose, leading, literal=True, explained=True)
    elif not any(" " in value.text for value in values):
        value_list = list_of(prose, values, literal=True, explained=True)
        yield value_list._replace(is_open=value_list.is_open or is_open_ended(prose), scattered=True)


def _marked_up_values(prose: Prose) -> Iterator[ValueList]:
    """HTML code spans, or the first column of a table."""
    if "<code>" in prose.text or "|" in prose.text:
        values = [value_of(match, match.lastgroup or 0) for match in _MARKED_UP.finditer(prose.text)]
        if len(values) > 1:
            yield list_of(prose, values, literal=True, explained=True)
