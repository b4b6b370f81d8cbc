"""What a parameter's description claims about its range, its default and whether it is required."""

import re
from functools import lru_cache
from typing import NamedTuple

from editor.core.text.prose import Prose

_NUMBER = r"-?\d{1,3}(?:[, \xa0]\d{3}){1,4}(?!\d|\.\d)|-?\d{1,15}(?:\.\d{1,9})?"
_DIGIT = re.compile("[0-9]")
_ENDS = r"(?![\w%:/]|[.,-]\d)"
_RANGE = re.compile(
    rf"(?:\bbetween |\bмежду )(?P<a>{_NUMBER}) (?:and|и) (?P<b>{_NUMBER}){_ENDS}"
    rf"|(?<![\w.:/=-])(?P<low>{_NUMBER})(?: \([^()]{{1,20}}\))?(?: ?[–—-] ?| ?\.\.\.? ?| (?:up to|to|through|до) )"
    rf"(?P<high>{_NUMBER}){_ENDS}"
)
_ONE_SIDE = re.compile(
    r"\b(?:(?P<high>max(?:imum)?\.?(?: (?:value|allowed|length))?(?: of| is)?|up to|at most|no more than|capped at"
    r"|limited to"
    r"|(?:not|cannot|can't) exceed|не более|не больше|не длиннее|максимум|макс\.?|максимально|до)"
    r"|min(?:imum)?\.?(?: (?:value|length))?(?: of| is)?|at least|no less than|не менее|не меньше|не короче|минимум"
    r"|мин\.)"
    rf"(?: ?[:=—] ?| )(?P<number>{_NUMBER}){_ENDS}"
)
_NOT_A_LIMIT = re.compile(
    r"e\.g|example|such as|typical|usual|recommend|\bif\b|\bwhen\b|\bfor \w+ (?:plan|tier)|напр|обычно|рекоменд|если"
    r"|default\w*\W*$"
)
_ESCAPE = re.compile(
    r"(?<![\w.])(?:-1|0) ?(?:=|for|means|to disable|—|- |для|означает|снимает)|\bor (?:-1|0)\b|или (?:-1|0)\b"
)
_DEFAULT = re.compile(
    r"(?:\bdefaults? (?:value )?(?:to|is)\s+|\bdefault(?: value)?\s*[:=]\s*|\bdefault (?=[\d'\"`]|true|false)"
    r"|\bby default,? (?=[\d'\"`])"
    r"|по умолчанию\s*[:—–=-]?\s*)"
    rf"(?:[\"'`«](?P<quoted>[^\"'`»\n]{{1,60}})[\"'`»]|(?P<number>{_NUMBER})(?![\w/:]|[.-]\d)|(?P<word>[a-z][\w-]*+)"
    r"(?=\s*(?:[,;)]|\.(?!\w)|$| if\b)))"
)
_VALUE_THEN_DEFAULT = re.compile(r"[\"'`]?(?P<word>\w[\w.-]{0,40}+)[\"'`]? \((?:the )?(?:default|по умолчанию)\)")
_OPTIONAL = re.compile(
    r"^\W*optional\b|[(\[]optional[)\],]|[.;,] optional(?:[.;]|$)|(?:can|may) be (?:omitted|left out)(?:\.|$)"
    r"|^\W*(?:необязательн|опциональн)\w+|[.;,(] ?(?:необязательн|опциональн)\w+(?: параметр| поле)?(?:[.;)]|$)"
    r"|можно не указывать(?:\.|$)"
)
_REQUIRED = re.compile(
    r"(?:^|[.;,] |[(\[])(?:required|mandatory|обязательн\w{1,2}|обязателен)(?: parameter| field| параметр| поле)?"
    r"(?:[.:!)\]]|$)"
)
_CONDITION = re.compile(r"\b(?:if|when|unless|for|either|only|or|если|при|для|или|либо)\b")


class Claim(NamedTuple):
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
    """The one range that the text gives. Several ranges are cases of something, and claim nothing."""
    text = prose.lower[:2000]
    if not _DIGIT.search(text):
        return None
    ranges = [match for match in _RANGE.finditer(text) if _is_a_limit(prose, match)]
    if len(ranges) == 1:
        low, high = (_claim(ranges[0], name) for name in (("a", "b") if ranges[0]["a"] else ("low", "high")))
        low = low._replace(unit=high.unit)
        return Range(None if _ESCAPE.search(text) else low, high) if float(low.value) < float(high.value) else None
    sides = [] if ranges else [match for match in _ONE_SIDE.finditer(text) if _is_a_limit(prose, match)]
    lows = [_claim(match, "number") for match in sides if not match["high"] and not _ESCAPE.search(text)]
    highs = [_claim(match, "number") for match in sides if match["high"]]
    found = Range(lows[0] if len(lows) == 1 else None, highs[0] if len(highs) == 1 else None)
    return found if any(found) else None


def mentions_default(prose: Prose) -> bool:
    return not prose.keys.isdisjoint(("defa", "умол", "дефо"))


def stated_default(prose: Prose) -> Claim | None:
    """The default, where the text gives exactly one, as a literal."""
    if not mentions_default(prose):
        return None
    found = [*_DEFAULT.finditer(prose.lower)] or [*_VALUE_THEN_DEFAULT.finditer(prose.lower)]
    if len(found) != 1 or not (group := found[0].lastgroup):
        return None
    if group == "number":
        return _claim(found[0], group)
    start, end = found[0].span(group)
    return Claim({"true": True, "false": False}.get(found[0][group], prose.text[start:end]), start, end)


def stated_necessity(prose: Prose) -> Claim | None:
    """True for "required", False for "optional"; nothing where either depends on a condition."""
    if prose.keys.isdisjoint(("opti", "requ", "mand", "omit", "left", "необ", "опци", "обяз", "указ")):
        return None
    optional, required = _OPTIONAL.search(prose.lower), _REQUIRED.search(prose.lower)
    if optional and not required:
        conditional = re.search(r"\b(?:if|when|unless|если)\b", prose.lower[optional.end() : optional.end() + 12])
        return None if conditional else Claim(False, *optional.span())
    return Claim(True, *required.span()) if required and not optional and not _CONDITION.search(prose.lower) else None


def _is_a_limit(prose: Prose, match: re.Match[str]) -> bool:
    start = max(prose.sentence_at(match.start()).start, match.start() - 40)
    glossed = re.match(r" ?(?:=|for\b|is\b|means\b|— [^\W\d])", prose.lower[match.end() : match.end() + 8])
    return not glossed and not _NOT_A_LIMIT.search(prose.lower[start : match.start()])


def _claim(match: re.Match[str], group: str) -> Claim:
    digits = re.sub(r"[, \xa0]", "", match[group])
    unit = re.match(r" ?([^\W\d]+)", match.string[match.end(group) : match.end(group) + 20])
    return Claim(float(digits) if "." in digits else int(digits), *match.span(group), unit[1] if unit else "")
