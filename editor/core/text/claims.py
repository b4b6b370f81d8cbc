"""What a parameter's description claims about its range, its default and whether it is required."""

import re
from functools import lru_cache
from typing import NamedTuple

from editor.core.text.prose import Prose

# A number, with or without separators between thousands: `-5`, `0.25`, `10,000`.
_NUMBER = r"-?\d{1,3}(?:[, \xa0]\d{3}){1,4}(?!\d|\.\d)|-?\d{1,15}(?:\.\d{1,9})?"
_DIGIT = re.compile("[0-9]")
# The number is not the start of a time, a version or a percentage.
_NUMBER_END = r"(?![\w%:/]|[.,-]\d)"
# Both ends of a range: `between 1 and 5`, `1-100`, `1 to 5`.
_RANGE = re.compile(
    rf"(?:\bbetween |\bмежду )(?P<first>{_NUMBER}) (?:and|и) (?P<second>{_NUMBER}){_NUMBER_END}"
    rf"|(?<![\w.:/=-])(?P<low>{_NUMBER})(?: \([^()]{{1,20}}\))?(?: ?[–—-] ?| ?\.\.\.? ?| (?:up to|to|through|до) )"
    rf"(?P<high>{_NUMBER}){_NUMBER_END}"
)
# One end of a range: `at most 50`, `min: 1`. The group `high` is set for an upper bound.
_ONE_SIDE = re.compile(
    r"\b(?:(?P<high>max(?:imum)?\.?(?: (?:value|allowed|length))?(?: of| is)?|up to|at most|no more than|capped at"
    r"|limited to"
    r"|(?:not|cannot|can't) exceed|не более|не больше|не длиннее|максимум|макс\.?|максимально|до)"
    r"|min(?:imum)?\.?(?: (?:value|length))?(?: of| is)?|at least|no less than|не менее|не меньше|не короче|минимум"
    r"|мин\.)"
    rf"(?: ?[:=—] ?| )(?P<number>{_NUMBER}){_NUMBER_END}"
)
# Words before a number that make it an example or a special case: `typically`, `if`.
_NOT_A_LIMIT = re.compile(
    r"e\.g|example|such as|typical|usual|recommend|\bif\b|\bwhen\b|\bfor \w+ (?:plan|tier)|напр|обычно|рекоменд|если"
    r"|default\w*\W*$|ideal|prefer|suggest|optimal|\bbest\b|\baim\b|\btry\b|желательно|лучше|оптимальн"
    r"|(?:high|low|larg|small|bigg)(?:er)? (?:values?|numbers?)\W*$|(?:больш|мал|высок|низк)\w+ значения\W*$|\bfor $"
)
# The same, after the number and its unit: `2 tags recommended`, `50 if nested`.
_ADVICE_FOLLOWS = re.compile(
    r"(?: [^\W\d]++){0,3}?[ ,(]{1,3}(?:(?:recommended|suggested|preferred|advised|ideal|optimal|typical|usual"
    r"|best|works? (?:best|well)|рекоменд|желательн|оптимальн|обычно)\w*+(?![ :=]++(?:is |value |values )?\d)"
    r"|(?:if|when|unless|если|при)\b(?! (?:provided|given|set|specified|указан|задан)))"
)
# A value that is allowed below the range: `0 for no limit`, `or -1`.
_SPECIAL_VALUE = re.compile(
    r"(?<![\w.])(?:-1|0) ?(?:=|for|means|to disable|—|- |для|означает|снимает)|\bor (?:-1|0)\b|или (?:-1|0)\b"
)
# `defaults to 10`, `Default: "asc"`.
_DEFAULT = re.compile(
    r"(?:\bdefaults? (?:value )?(?:to|is)\s+|\bdefault(?: value)?\s*[:=]\s*|\bdefault (?=[\d'\"`]|true|false)"
    r"|\bby default,? (?=[\d'\"`])"
    r"|по умолчанию\s*[:—–=-]?\s*)"
    rf"(?:[\"'`«](?P<quoted>[^\"'`»\n]{{1,60}})[\"'`»]|(?P<number>{_NUMBER})(?![\w/:]|[.-]\d)|(?P<word>[a-z][\w-]*+)"
    r"(?=\s*(?:[,;)]|\.(?!\w)|$| if\b)))"
)
# `Ten rows are returned by default`.
_NUMBER_THEN_DEFAULT = re.compile(r"(?:^|[.;] )(?P<count>\w++) (?:\w++ )?(?:is|are) \w++ by default")
_SPELLED_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
# A default for one case: the ` for videos` in `defaults to 5 for videos, 20 otherwise`.
_OTHER_DEFAULT = re.compile(
    r"[\"'`»]? (?:for|when|if|для|если|при) [^.;\n]{1,60}?"
    r"(?:, |\band |\bи )(?:\d|[\"'`«]|otherwise|else|иначе)"
)
# What leads into the parts of a value, so that a remark after it is about one part: `keys: a (optional)`.
_PARTS_BEGIN = re.compile(
    r"\{|\n\s*+[-*•]|\w: |:\n"
    r"|\b(?:with|including|containing|keys|fields|поля|полями|ключи|ключами)\b"
)
# A default in JSON, which may hold full stops of its own: `Defaults to "Hi. Come in".`
_ONLY_A_QUOTED_DEFAULT = re.compile(r'(?:defaults to|по умолчанию —) (?:"(?:[^"\\]|\\.)*+"|\[.*\]|\{.*\})\.')
# `asc (default)`.
_VALUE_THEN_DEFAULT = re.compile(r"[\"'`]?(?P<word>\w[\w.-]{0,40}+)[\"'`]? \((?:the )?(?:default|по умолчанию)\)")
# `Optional city`, `(optional)`, `can be omitted.`
_OPTIONAL = re.compile(
    r"^\W*optional\b|[(\[]optional[)\],]|[.;,] optional(?:[.;]|$)|(?:can|may) be (?:omitted|left out)(?:\.|$)"
    r"|^\W*(?:необязательн|опциональн)\w+|[.;,(] ?(?:необязательн|опциональн)\w+(?: параметр| поле)?(?:[.;)]|$)"
    r"|можно не указывать(?:\.|$)"
)
# `Required.`, `(mandatory)`.
_REQUIRED = re.compile(
    r"(?:^|[.;,] |[(\[])(?:required|mandatory|обязательн\w{1,2}|обязателен)(?: parameter| field| параметр| поле)?"
    r"(?:[.:!)\]]|$)"
)
_CONDITION = re.compile(r"\b(?:if|when|unless|for|either|only|or|если|при|для|или|либо)\b")


_CONDITION_AFTER_OPTIONAL = re.compile(r"\b(?:if|when|unless|если)\b")
# Words after a number that explain one value: the ` = off` in `0 = off`.
_EXPLAINS_VALUE = re.compile(r" ?(?:=|for\b|is\b|means\b|— [^\W\d])")
_UNIT = re.compile(r" ?([^\W\d]+)")
_DEFAULT_PREFIXES = ("defa", "умол", "дефо")
_REQUIRED_PREFIXES = ("opti", "requ", "mand", "omit", "left", "необ", "опци", "обяз", "указ")

# How many characters are searched for each of these.
_RANGE_WITHIN = 2000
_NOT_A_LIMIT_WITHIN = 40
_UNIT_WITHIN = 20
_CONDITION_WITHIN = 12
_EXPLANATION_WITHIN = 8


class Claim(NamedTuple):
    """A value that the text states, and where it stands."""

    value: float | str | bool
    start: int
    end: int
    unit: str = ""
    """The word that follows a number."""


class Range(NamedTuple):
    low: Claim | None
    high: Claim | None


@lru_cache(maxsize=4096)
def stated_range(prose: Prose) -> Range | None:
    """The one range that the text gives. Several ranges describe separate cases, so they give None."""
    text = prose.lower[:_RANGE_WITHIN]
    if not _DIGIT.search(text):
        return None
    ranges = [match for match in _RANGE.finditer(text) if _is_a_limit(prose, match)]
    if len(ranges) > 1:
        return None
    found = _two_sided_range(ranges[0]) if ranges else _range_from_sides(prose, text)
    if found.low and _SPECIAL_VALUE.search(text):
        found = found._replace(low=None)
    return found if found.low or found.high else None


def _two_sided_range(match: re.Match[str]) -> Range:
    if match["first"]:
        low, high = _claim(match, "first"), _claim(match, "second")
    else:
        low, high = _claim(match, "low"), _claim(match, "high")
    if float(low.value) >= float(high.value):
        return Range(None, None)
    return Range(low._replace(unit=high.unit), high)


def _range_from_sides(prose: Prose, text: str) -> Range:
    sides = [match for match in _ONE_SIDE.finditer(text) if _is_a_limit(prose, match)]
    lows = [_claim(match, "number") for match in sides if not match["high"]]
    highs = [_claim(match, "number") for match in sides if match["high"]]
    return Range(lows[0] if len(lows) == 1 else None, highs[0] if len(highs) == 1 else None)


def mentions_default(prose: Prose) -> bool:
    return not prose.prefixes.isdisjoint(_DEFAULT_PREFIXES)


def says_only_a_default(prose: Prose) -> bool:
    """Whether the text is one sentence that gives the default, and so says nothing of what the value means."""
    if not prose.lower.startswith(("defaults to ", "по умолчанию")):
        return False
    return len(prose.sentences) == 1 or _ONLY_A_QUOTED_DEFAULT.fullmatch(prose.lower) is not None


@lru_cache(maxsize=4096)
def stated_default(prose: Prose) -> Claim | None:
    """The default, where the text gives exactly one, as a literal."""
    if not mentions_default(prose):
        return None
    found = [*_DEFAULT.finditer(prose.lower)] or [*_VALUE_THEN_DEFAULT.finditer(prose.lower)]
    if not found:
        return _default_as_a_subject(prose)
    if len(found) > 1 or not (group := found[0].lastgroup) or _OTHER_DEFAULT.match(prose.lower, found[0].end()):
        return None
    if group == "number":
        return _claim(found[0], group)
    start, end = found[0].span(group)
    return Claim({"true": True, "false": False}.get(found[0][group], prose.text[start:end]), start, end)


def _default_as_a_subject(prose: Prose) -> Claim | None:
    match = _NUMBER_THEN_DEFAULT.search(prose.lower)
    if not match:
        return None
    if match["count"] in _SPELLED_NUMBERS:
        return Claim(_SPELLED_NUMBERS.index(match["count"]), *match.span("count"))
    return _claim(match, "count") if re.fullmatch(_NUMBER, match["count"]) else None


def is_about_a_part(prose: Prose, claim: Claim) -> bool:
    """Whether the text has turned to the value's keys or items before the claim."""
    return bool(_PARTS_BEGIN.search(prose.lower, 0, claim.start))


@lru_cache(maxsize=4096)
def stated_required(prose: Prose) -> Claim | None:
    """A claim of True for "required" and of False for "optional". None where either depends on a condition."""
    if prose.prefixes.isdisjoint(_REQUIRED_PREFIXES):
        return None
    optional, required = _OPTIONAL.search(prose.lower), _REQUIRED.search(prose.lower)
    if optional and not required:
        after = prose.lower[optional.end() : optional.end() + _CONDITION_WITHIN]
        return None if _CONDITION_AFTER_OPTIONAL.search(after) else Claim(False, *optional.span())
    if required and not optional and not _CONDITION.search(prose.lower):
        return Claim(True, *required.span())
    return None


def _is_a_limit(prose: Prose, match: re.Match[str]) -> bool:
    if _EXPLAINS_VALUE.match(prose.lower[match.end() : match.end() + _EXPLANATION_WITHIN]):
        return False
    if _ADVICE_FOLLOWS.match(prose.lower, match.end()):
        return False
    start = max(prose.sentence_at(match.start()).start, match.start() - _NOT_A_LIMIT_WITHIN)
    return not _NOT_A_LIMIT.search(prose.lower[start : match.start()])


def _claim(match: re.Match[str], group: str) -> Claim:
    start, end = match.span(group)
    digits = re.sub(r"[, \xa0]", "", match[group])
    value = float(digits) if "." in digits else int(digits)
    unit = _UNIT.match(match.string[end : end + _UNIT_WITHIN])
    return Claim(value, start, end, unit[1] if unit else "")
