"""Whether the words for what a tool does also show what comes back, as in "Get the price of a coin, in euros"."""

import re

from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import WORD, Prose, Sentence
from editor.core.text.verbs import action_of, base_form

_MAX_OPENERS = 40
# "Returns the order" says no more than "Get the order".
_WORDS_IN_A_BARE_OPENING = 3
# A label before the verb: `[Billing] `.
_TAG = re.compile(r"\[[^\]\n]{1,40}\] *")
# A preposition or a mark that ends the verb's object: the `of` in `Get the text of a page`.
_OBJECT_ENDS = re.compile(
    r"\b(?:(?<!list )of|for|from|in|by|on|at|about|that|with|to|using|across|against|under|between|through|containing"
    r"|matching|based|via|where|which|по|для|из|в|на|о|об|за|с)\b|[,:(]|\.(?!\w)| [-—–] "
)
# At least two things in a row: `name, price`, `name and price`.
_SERIES = re.compile(r"[^,;.()]{1,60}(?:,|;| and | и )[^,;.()]{0,60}\w")
_SERIES_OPENS = re.compile(r"[:(→—]|\s-\s|'s ")
_SERIES_ENDS = re.compile(r"[.)\n]")
_SERIES_JOINT = re.compile(r",? (?:and|or|и|или) |[,;]")
# Words or a bullet that announce a list of fields: `their`, `the following`.
_ANNOUNCES_FIELDS = re.compile(r"\s*(?:their|its|the following)\b(?! (?:info|details|data))|:?\s*\n\s*[-*•]")
_EMPTY_AFTER_THEIR = re.compile(r" (?:info|details|data)")
# A series that opens with a figure, or with a phrase that goes on to a means or a place, holds no names of fields.
_NOT_A_FIELD = re.compile(r"\s*(?:\d+ |[^,;.()]{1,60}? (?:by|in an?|using) )")
# Brackets after `by code` or `по ИНН` explain the input.
_BY_INPUT = re.compile(r"\b(?:by|по) (?:[\w-]+ ){1,3}$")

# How many characters are read for each of these.
_FIELDS_LENGTH = 200
_INPUT_CUE_BEFORE = 30
_INPUT_CUE_AFTER = 25


def action_shows_result(prose: Prose, end: int, only_reads: bool) -> bool:
    """Reads the text up to `end`. A tool that only reads says what comes back by saying exactly what it reads."""
    opening = Sentence(after_tag(prose), min(end, prose.opening.end))
    first = WORD.search(prose.lower, *opening)
    first_word = first[0] if first else ""
    if not only_reads and first_word not in words("giving_verb"):
        return first_word in words("making_verb") and _makes_a_known_form(prose, opening)
    # What is searched or analysed is the tool's input.
    if (
        action_of(base_form(first_word) or "") != "search"
        and first_word not in words("examining_verb")
        and _object_is_a_value(prose, opening)
    ):
        return True
    if _names_a_format(prose, opening) or _names_a_field(prose, end):
        return True
    openers = [match.span() for match in phrases("fields_follow").all_in(prose, 0, end)]
    openers += [match.span() for match in _SERIES_OPENS.finditer(prose.lower, opening.start, opening.end + 1)]
    return any(_fields_follow(prose, *opener) for opener in openers[:_MAX_OPENERS])


def after_tag(prose: Prose) -> int:
    """Where the first sentence starts, once a label such as `[Billing]` is passed."""
    tag = _TAG.match(prose.lower, *prose.opening)
    return tag.end() if tag else prose.opening.start


def _object_of(prose: Prose, opening: Sentence) -> tuple[Sentence, str]:
    """The verb with its object, and the word or mark that ends them."""
    ending = _OBJECT_ENDS.search(prose.lower, *opening)
    if not ending:
        return opening, ""
    return Sentence(opening.start, ending.start()), ending[0]


def _makes_a_known_form(prose: Prose, opening: Sentence) -> bool:
    """As in "Generate a UUID" and "Export the plan as HTML"."""
    phrase, _ = _object_of(prose, opening)
    if words("result_form").any_in(prose.words_in(*phrase)[-1:]):
        return True
    return _names_a_format(prose, opening)


def _names_a_format(prose: Prose, opening: Sentence) -> bool:
    for match in phrases("result_format").all_in(prose, *opening):
        is_an_example = prose.lower.endswith("such ", 0, match.start())
        is_where_it_looks = match[0].startswith("in ") and prose.lower.startswith(" file", match.end())
        is_empty = match[0].startswith("and ") and _EMPTY_AFTER_THEIR.match(prose.lower, match.end())
        if not (is_an_example or is_where_it_looks or is_empty):
            return True
    return False


def _names_a_field(prose: Prose, end: int) -> bool:
    """As in "…, including a download URL" and "Use it to get the account codes"."""
    for match in phrases("one_field_follows").all_in(prose, 0, end)[:_MAX_OPENERS]:
        phrase, _ = _object_of(prose, Sentence(match.end(), prose.sentence_at(match.start()).end))
        nouns = [part[-1] for part in _joined_parts(prose.words_in(*phrase)) if part]
        if words("result_form").any_in(nouns):
            return True
    return False


def _object_is_a_value(prose: Prose, opening: Sentence) -> bool:
    phrase, ending = _object_of(prose, opening)
    found = prose.words_in(*phrase)
    if "directory" in prose.words[:5] or len(found) < 2:
        return False
    starts_a_series = ending == "," and found[-1] != "tool" and not prose.lower.startswith(", with ", phrase.end)
    if starts_a_series and _SERIES.match(prose.lower, phrase.end + 1, opening.end):
        return True
    has_owner = "'s " in prose.lower[phrase.start : phrase.end]
    if found[-1] in ("content", "contents", "value") and ending in ("from", "by") and not has_owner:
        return False  # Unless it is said whose they are, these are any data at all.
    # An English phrase ends with its main noun: "markdown files" are files. A Russian one begins with it.
    parts = _joined_parts(found)
    nouns = [_main_noun(part) for part in parts if part] if found[-1].isascii() else found
    if words("result_form").any_in(nouns) or words("single_value").any_in(nouns):
        return True
    # An author who opens with "Returns the last slot of a day" has set out to name the result.
    is_described = found[0] in ("return", "returns") and (
        len(found) > _WORDS_IN_A_BARE_OPENING or ending in ("of", "that")
    )
    if is_described and not words("empty_result").any_in(nouns):
        return True
    # "The height and weight of a parcel" names two fields; "Get and cache a parcel" names two actions.
    if len(parts) < 2 or len(parts[0]) < 2 or not parts[1] or words("empty_result").any_in(nouns):
        return False
    is_second_action = len(parts[1]) > 1 and (base_form(parts[1][0]) or words("function").any_in(parts[1][1:]))
    return ending in ("of", "for") and not is_second_action


def _main_noun(phrase: list[str]) -> str:
    """The last word, or the one before a participle: the `names` of "the server names configured"."""
    return phrase[-2] if len(phrase) > 2 and phrase[-1].endswith("ed") and phrase[-2].endswith("s") else phrase[-1]


def _joined_parts(phrase: list[str]) -> list[list[str]]:
    """The words before an "and" and those after it."""
    for joint in ("and", "и"):
        if joint in phrase:
            place = phrase.index(joint)
            return [phrase[:place], phrase[place + 1 :]]
    return [phrase]


def _fields_follow(prose: Prose, start: int, end: int) -> bool:
    sentence = prose.sentence_at(start)
    if not (_SERIES.match(prose.lower, end, sentence.end) or _ANNOUNCES_FIELDS.match(prose.lower, end)):
        return False
    cue_start, cue_end = max(sentence.start, start - _INPUT_CUE_BEFORE), min(sentence.end, end + _INPUT_CUE_AFTER)
    rest = prose.lower[end : end + _FIELDS_LENGTH]
    if prose.lower.startswith("including", start):
        cue_start = start  # "Get a token by its symbol, including ..." is about the result all the same.
    if phrases("inputs_follow").first_in(prose, cue_start, cue_end):
        return False
    if rest.lstrip().startswith(("по умолчанию", "e.g", "from ")):
        return False
    if _ANNOUNCES_FIELDS.match(rest):
        return True
    if _NOT_A_FIELD.match(rest) or (prose.lower[start] == "(" and _BY_INPUT.search(prose.lower, cue_start, start)):
        return False
    series = _SERIES_ENDS.split(rest.lstrip(), maxsplit=1)[0]
    parts = [part.split() for part in _SERIES_JOINT.split(series) if part.strip()]
    # After a plural, two words in brackets mostly name kinds of the thing: "positions (open and closed)".
    if prose.lower.endswith(("s (", "х (", "ы (", "и ("), 0, end) and "," not in series:
        return words("single_value").any_in([part[-1] for part in parts])
    return not any(part[-1] in words("feature") or part[0] in words("feature") for part in parts)
