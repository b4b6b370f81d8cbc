"""Finds the values of a closed set in the text that describes a parameter."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose

_MOST_VALUES = 30
_QUOTED = r"""(?<!\w)(?:"[^"\n]{1,40}"|'[^'\n]{1,40}'|`[^`\n]{1,40}`|«[^»\n]{1,40}»|“[^”\n]{1,40}”)(?!\w)"""
_BARE = r"(?<![\w.+-])(?:[A-Z]{2,} [A-Z]{2,}\b|[A-Z][a-z]++ \d[A-Z]\b|-?\w++(?:[.+]\w++|-\w++)*+)"
_ATOM = re.compile(f"{_QUOTED}|{_BARE}")
_QUOTATION = re.compile(_QUOTED)
_ASIDE = r"(?:\s*+\((?:[^()]|\([^()]{0,80}\)){0,200}\))?"
_CONJUNCTION = r"(?:or|and|vs\.?|and/or|или|либо|и|и/или)"
# "a, b; other kinds: c, d" is one list in groups.
_GROUP_LABEL = r"(?:(?<=; )[a-zа-я]++: )?"
_NEXT = re.compile(
    rf"{_ASIDE}(?P<joint>\s*+,?\s*\b{_CONJUNCTION}\s++|\s*+(?:[,|/;<→]|->)\s*+){_GROUP_LABEL}(?:by |по (?!умолч))?"
    rf"(?P<atom>{_QUOTED}"
    rf"|{_BARE})"
)
_ENDS_VALUE = re.compile(r"\s*(?:[,;.()]|\Z|(?:or|или)\b)")
_OPENS_LIST = re.compile(r"(?:\A|\b(?:[Pp]ick|[Cc]hoose|as)|[:(\[{=]|\s[—–-]|[.!?]\s|\n)\s*\Z")
_CLOSES_LIST = re.compile(rf"{_ASIDE}[ \t]*(?:\Z|[.;)\]}}\r\n?]|,? *(?:only|default|по умолч)|[—–-] )", re.I)
_LINE_ENTRY = re.compile(
    rf"^[ \t]*+(?P<bullet>[-*•]|\d{{1,2}}[.)])?[ \t]*+\**(?P<atom>{_QUOTED}|{_BARE})\**"
    r"(?:[ \t]*+\([^)\n]{0,80}\))?(?=[ \t]*+(?:[:=]|[—–-]\s|\r?$))",
    re.M,
)
_GLOSSED = re.compile(
    rf"(?:\A|[:;,.(\n]|\s[—–-]\s|\s(?=or ))\s*+(?:(?:[Uu]se|or|and|или|либо)\s++)?(?P<atom>{_QUOTED}|{_BARE})"
    r"(?: \([^)\n]{0,30}\))?\s*+(?P<link>[—–=]|- |(?:for|to|if|means|indicates|returns|для|если)\b)"
)
_IN_BRACKETS = re.compile(r"\((?P<atom>[A-Za-z][A-Za-z_]{1,30})\)")
_MARKED_UP = re.compile(
    r"<code>(?P<atom>[\w.-]{1,40})</code>|^ *\| *`?(?P<cell>\w[\w.-]{0,40})`? *\|(?!.*\n *\|[ :]*-)", re.M
)
_CONSTANT = re.compile(r"\b[A-Z][A-Z_]{3,30}\b")
_TRAILS_OFF = re.compile(r"\.\.\.|…|\be\.\s?g\b|\bex\.|т\.\s?[дп]\b|\bнапр\b")
_NOT_A_CHOICE = re.compile(r"://|[@{}<>\\]|^[/~.#]\S{2}|\d{4}|YY|ГГ|^\W*$")
_SYMBOLS = re.compile(r"[=!<>~*+-]{1,3}")
_TYPE_NOTES = frozenset({"optional", "required", "string", "Optional", "Required", "Note", "Default"})
_NOT_VALUES = frozenset(
    {"when", "default", "defaults", "str", "example", "options", "values", "type"}
    | {"a", "an", "the", "of", "or", "and", "is", "it", "if", "for", "with", "use", "и", "или", "по", "для"}
)


class Value(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool


class Listing(NamedTuple):
    values: list[Value]
    announced: bool
    """The text says that these are the allowed values."""
    literal: bool
    """The values are set apart from the prose around them: quoted, glossed or plainly code."""
    is_open: bool
    """They are examples, or the list trails off."""
    in_passing: bool = False
    """The sentence goes on after them, so they may be ordinary words."""
    scattered: bool = False
    """They are not a list at all, but literals here and there, so some may name other things."""


@lru_cache(maxsize=4096)
def listing_in(prose: Prose) -> Listing | None:
    """The fullest list of values in the text."""
    candidates = [*_line_entries(prose), *_glossed(prose), *_runs(prose), *_scattered(prose), *_marked_up(prose)]
    usable = [listing for listing in candidates if _are_choices(listing.values)]
    return max(usable, key=lambda found: _rank(found, prose), default=None)


def _rank(listing: Listing, prose: Prose) -> tuple[int, ...]:
    # Values are Latin more often than not, and Russian words beside them are their glosses.
    latin = prose.language == "ru" and all(value.text.isascii() for value in listing.values)
    return latin, not listing.scattered, not listing.in_passing, listing.announced, len(listing.values), listing.literal


def is_open_ended(prose: Prose, start: int = 0, end: int | None = None) -> bool:
    trails_off = _TRAILS_OFF.search(prose.lower, start, len(prose.lower) if end is None else end)
    return bool(trails_off or phrases("open_set").first_in(prose, start, end))


def _value(match: re.Match[str], group: str | int = "atom") -> Value:
    start, end = match.span(group)
    quoted = match[group][0] in "\"'`«“"
    start, end = (start + 1, end - 1) if quoted else (start, end)
    text = match.string[start:end]
    return Value(text.strip("\"'") if quoted else text, start, end, quoted)


def _listing(prose: Prose, values: list[Value], literal: bool, *, glossed: bool = False) -> Listing:
    lead = prose.sentence_at(values[0].start).start
    if not prose.words_in(lead, values[0].start):
        lead = prose.sentence_at(max(0, len(prose.text[:lead].rstrip()) - 1)).start
    announced = phrases("closed_set").first_in(prose, lead, values[0].start)
    # A gloss may hold examples of its own, which say nothing about the list.
    tail = values[-1].end if glossed else prose.sentence_at(values[-1].start).end
    if gloss := re.compile(r" [—–] |; ").search(prose.text, values[-1].end, tail):
        tail = gloss.start()
    is_open = is_open_ended(prose, lead, values[0].start) or is_open_ended(prose, values[-1].start, tail)
    unique = list({value.text: value for value in reversed(values)}.values())
    return Listing(sorted(unique, key=lambda value: value.start), announced is not None, literal, is_open)


def _line_entries(prose: Prose) -> Iterator[Listing]:
    if "\n" in prose.text:
        entries = [m for m in _LINE_ENTRY.finditer(prose.text) if m["bullet"] or _value(m).quoted]
        if len(entries) > 1:
            yield _listing(prose, [_value(entry) for entry in entries], literal=True, glossed=True)


def _glossed(prose: Prose) -> Iterator[Listing]:
    """Values that are each explained in the same way: `a for this, b for that`."""
    by_link: dict[str, list[Value]] = defaultdict(list)
    bullets = [entry for entry in _LINE_ENTRY.finditer(prose.text) if entry["bullet"]]
    for match in _GLOSSED.finditer(prose.text):
        value = _value(match)
        if bullets[1:] and any(_is_in_its_gloss(value, entry) for entry in bullets[:_MOST_VALUES]):
            continue
        set_apart = _looks_like_code(value) or (value.text.isascii() and (value.text.islower() or match["link"] == "="))
        if set_apart and (value.quoted or value.text.lower() not in _NOT_VALUES | _TYPE_NOTES):
            by_link["quoted" if value.quoted else match["link"].replace("to", "for")].append(value)
    if prose.language == "ru":
        by_link["()"] = [_value(match) for match in _IN_BRACKETS.finditer(prose.text)]
    for link, values in by_link.items():
        opens = values and not prose.words_in(0, values[0].start)[1:]
        if len(values) > 1 and (link != "for" or opens or all(map(_looks_like_code, values))):
            yield _listing(prose, values, literal=True, glossed=True)


def _is_in_its_gloss(value: Value, entry: re.Match[str]) -> bool:
    """What a bullet's explanation quotes, such as another parameter, is no entry of the list."""
    return entry.end() < value.start and entry.string.find("\n", entry.end(), value.start) < 0


def _runs(prose: Prose) -> Iterator[Listing]:
    """Values one after another: `a, b or c`."""
    text, position = prose.text, 0
    while first := _ATOM.search(text, position):
        values, position, joints = [_value(first, 0)], first.end(), ""
        while (following := _NEXT.match(text, position)) and _continues(values, following):
            values.append(_value(following))
            position, joints = following.end(), joints + following["joint"]
        if len(values) > 1 and (listing := _run_listing(prose, values, first.start(), position, joints)):
            yield listing
        elif len(values) > 1:
            position = first.end() if len(values) < 4 else position


def _continues(values: list[Value], following: re.Match[str]) -> bool:
    value = _value(following)
    if ";" in following["joint"] and not _ENDS_VALUE.match(following.string, following.end()):
        return False  # A new clause, not one more value.
    return value.quoted == values[0].quoted and (value.quoted or value.text.lower() not in _NOT_VALUES)


def _run_listing(prose: Prose, values: list[Value], start: int, end: int, joints: str) -> Listing | None:
    if values[0].quoted:
        return _listing(prose, values, literal=True)
    if values[0].text.lower() in _NOT_VALUES:
        return None
    latin_in_russian = prose.language == "ru" and all(value.text.isascii() for value in values)
    coded = sum(map(_looks_like_code, values))
    snake = any("_" in value.text for value in values) and len(values) > 2
    literal = latin_in_russian or "|" in joints or snake or coded == len(values)
    closed = _CLOSES_LIST.match(prose.text, end)
    opened = _OPENS_LIST.search(prose.text, max(0, start - 30), start) or start == 0
    if not (closed or literal):
        # "calls or puts for the day": a choice, if the parameter's name or default says so.
        either = re.search(r"\b(?:or|или|либо)\b", joints) and (start == 0 or len(values) > 2) and "/" not in joints
        return _listing(prose, values, False)._replace(announced=False, in_passing=True) if either else None
    listing = _listing(prose, values, literal or (bool(opened) and len(values) > 2))
    before = prose.words_in(max(0, start - 12), start)[-1:]
    follows_cue = before in (["of"], ["be"], ["are"], ["either"], ["accepts"], ["из"], ["быть"], ["строго"])
    if opened or literal or (listing.announced and follows_cue) or (closed and len(values) > 2):
        return listing._replace(announced=listing.announced and bool(opened or follows_cue or literal))
    return None


def _scattered(prose: Prose) -> Iterator[Listing]:
    """Quoted values, or constants in Russian text, spread through sentences that explain them."""
    values = [_value(match, 0) for match in _QUOTATION.finditer(prose.text)]
    if len(values) < 2 and prose.language == "ru":
        values = [
            _value(match, 0) for match in _CONSTANT.finditer(prose.text) if match[0].lower() not in words("acronym")
        ]
    if len(values) > 1 and all(" " not in value.text for value in values):
        starts = {stop.end() + 1 for stop in re.finditer(r"\A|[.;]\s+", prose.text)}
        opens_sentences = sum(value.start in starts for value in values) > 1
        listing = _listing(prose, values, literal=True, glossed=True)
        is_open = listing.is_open or (not opens_sentences and is_open_ended(prose))
        if opens_sentences:
            listing = _listing(prose, [value for value in values if value.start in starts], literal=True, glossed=True)
        yield listing._replace(is_open=is_open, scattered=not opens_sentences)


def _marked_up(prose: Prose) -> Iterator[Listing]:
    """HTML code spans, or the first column of a table."""
    if "<code>" in prose.text or "|" in prose.text:
        values = [_value(match, match.lastgroup or 0) for match in _MARKED_UP.finditer(prose.text)]
        if len(values) > 1:
            yield _listing(prose, values, literal=True, glossed=True)


def _looks_like_code(value: Value) -> bool:
    text = value.text
    return value.quoted or "_" in text or (text.isupper() and len(text) > 1) or bool(re.search("[a-z][A-Z\\d]", text))


def _are_choices(values: list[Value]) -> bool:
    if not 2 <= len(values) <= _MOST_VALUES:
        return False
    if all(
        not value.quoted and (value.text.lower() in words("function") or value.text in _TYPE_NOTES) for value in values
    ):
        return False
    return all(
        _SYMBOLS.fullmatch(value.text) or (value.text.count(" ") < 3 and not _NOT_A_CHOICE.search(value.text))
        for value in values
    )
