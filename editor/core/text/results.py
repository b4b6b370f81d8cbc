"""Whether a description says concretely what comes back."""

import re
from collections.abc import Iterator
from itertools import islice

from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.text.stems import stem

# Each is read to the end of its sentence, so without a bound a long text would take quadratic time.
_MAX_STATEMENTS = 40
# A heading over a description of the result: `Returns:`, `## Output format`.
_HEADING = re.compile(
    r"(?:^|[.\n<:@])[\s#*\W]{0,8}?(?:returns?|yields?|outputs?|response|results?|columns|возвращает|результат|ответ"
    r"|вывод)"
    r"(?: (?:value|format|fields|structure|schema))?\**(?::|>| [—–]|[ \t]*\r?\n)"
)
_HEADING_PREFIXES = frozenset({"retu", "yiel", "outp", "resp", "resu", "colu", "возв", "резу", "отве", "выво"})
# The next heading, two blank lines or a closing tag.
_SECTION_END = re.compile(
    r"\n[^\S\n]*+(?:raises|examples?|args|notes?|usage|пример\w*|аргументы)\s*:|\n(?:[^\S\n]*+\n){2}|</"
)
# Words after "returns" that do not describe the result: `immediately`, `an error`.
_NOT_ABOUT_CONTENT = re.compile(
    r"\s*(?:as soon|immediately(?! with)|early|too |(?:an? |http )?(?:[45]\d\d|error)\b|ошибк|are |against |for "
    r"|policy)"
)
# `the result of the call`.
_EMPTY_PHRASE = re.compile(r"\s*(?:\w+: )?(?:the |a )?(?:results? of|response from) [\w ]+")
_CONDITIONS = frozenset({"если", "когда", "ошибке"})
_ON_SUCCESS = re.compile(r" on success\b")
# A result shown as JSON: `-> {`, or a block of JSON under status 200.
_SHAPE = re.compile(r"(?:->|→|=>) ?\[?\{|\b20[01]\b[^\n]{0,40}\n\s*```json\s*\[?\{")
# At least two things in a row: `name, price`, `name and price`.
_SERIES = re.compile(r"[^,;.()]{1,60}(?:,|;| and | и )[^,;.()]{0,60}\w")
_SERIES_OPENS = re.compile(r"[:(→—]|\s-\s|'s ")
# The start of the section on arguments: `Args:`, `:param `.
_ARGUMENTS = re.compile(r"\n[^\S\n]*+(?:args|arguments|parameters|params|аргументы|параметры)\s*[:\n]|[:@]param ")
# A preposition or a mark that ends what is read: the `of` in `Get the text of a page`.
_SUBJECT_ENDS = re.compile(
    r"\b(?:of|for|from|in|by|on|at|about|that|with|to|using|across|against|по|для|из|в|на|о|об|за|с)\b|[,.:(]"
)


_AS_TEXT = re.compile(r"\bas (?:an? )?(?:plain )?(?:string|text)\b")
# Words or a bullet that announce a list of fields: `their`, `the following`.
_ANNOUNCES_FIELDS = re.compile(r"\s*(?:their|its|the following)\b|:?\s*\n\s*[-*•]")

# How many characters are read for each of these.
_SECTION_LENGTH = 300
_FIELDS_LENGTH = 200
_INPUT_CUE_BEFORE = 30
_INPUT_CUE_AFTER = 25


def states_result(prose: Prose, only_reads: bool) -> bool:
    nothings = islice(phrases("returns_nothing").all_in(prose), _MAX_STATEMENTS)
    if any(_is_unconditional(prose, match) for match in nothings):
        return True
    statements = islice(_result_statements(prose), _MAX_STATEMENTS)
    if any(_is_concrete(prose, start, end) for start, end in statements) or _SHAPE.search(prose.lower):
        return True
    return only_reads and _names_fields_or_form(prose)


def _is_unconditional(prose: Prose, match: re.Match[str]) -> bool:
    """An empty answer "if there is no match" says nothing of the usual one."""
    return _CONDITIONS.isdisjoint(prose.words_in(*prose.sentence_at(match.start())))


def _result_statements(prose: Prose) -> Iterator[tuple[int, int]]:
    """The stretches of text that are about the result."""
    for match in phrases("returns").all_in(prose):
        yield match.end(), prose.sentence_at(match.start()).end
    for match in phrases("returned").all_in(prose):
        yield prose.sentence_at(match.start())
    if not _HEADING_PREFIXES.isdisjoint(prose.prefixes):
        for match in _HEADING.finditer(prose.lower):
            section_end = _SECTION_END.search(prose.lower, match.end(), match.end() + _SECTION_LENGTH)
            yield match.end(), section_end.start() if section_end else match.end() + _SECTION_LENGTH


def _is_concrete(prose: Prose, start: int, end: int) -> bool:
    if _NOT_ABOUT_CONTENT.match(prose.lower, start):
        return False
    if len(prose.words_in(prose.opening.start, start)) <= 1:
        return False  # An opening "Returns the order" only names the action, as "Get the order" does.
    if _AS_TEXT.search(prose.lower[start:end]):
        return True
    if empty_phrase := _EMPTY_PHRASE.match(prose.lower, start, end):
        start = empty_phrase.end()
    if success := _ON_SUCCESS.search(prose.lower, start, end):
        end = success.start()  # What follows is about failure.
    empty, function = words("empty_result"), words("function")
    return any(not (word in empty or word in function or word.isdigit()) for word in prose.words_in(start, end))


def _names_fields_or_form(prose: Prose) -> bool:
    """A tool that only reads says what comes back by saying exactly what it reads."""
    arguments = _ARGUMENTS.search(prose.lower)
    end = arguments.start() if arguments else len(prose.text)
    start, opening_end = prose.opening.start, min(end, prose.opening.end)
    subject_ends = _SUBJECT_ENDS.search(prose.lower, start, opening_end)
    subject_end = subject_ends.start() if subject_ends else opening_end
    if words("result_form").any_in(prose.words_in(start, subject_end)) and "directory" not in prose.words[:3]:
        return True
    if phrases("result_format").first_in(prose, start, opening_end):
        return True
    if subject_ends and subject_ends[0] == "," and _SERIES.match(prose.lower, subject_ends.end(), opening_end):
        return True
    openers = [match.span() for match in phrases("fields_follow").all_in(prose, 0, end)]
    openers += [match.span() for match in _SERIES_OPENS.finditer(prose.lower, 0, opening_end + 1)]
    return any(_fields_follow(prose, *opener) for opener in openers[:_MAX_STATEMENTS])


def _fields_follow(prose: Prose, start: int, end: int) -> bool:
    sentence = prose.sentence_at(start)
    cue_start, cue_end = max(sentence.start, start - _INPUT_CUE_BEFORE), min(sentence.end, end + _INPUT_CUE_AFTER)
    if phrases("inputs_follow").first_in(prose, cue_start, cue_end):
        return False
    rest = prose.lower[end : end + _FIELDS_LENGTH]
    if rest.lstrip().startswith("по умолчанию"):
        return False
    if _ANNOUNCES_FIELDS.match(rest):
        return True
    return _SERIES.match(prose.lower, end, sentence.end) is not None and stem(rest[:3]) != "e.g"
