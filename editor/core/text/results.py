"""Whether a description says concretely what comes back."""

import re
from collections.abc import Iterator
from itertools import islice

from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import WORD, Prose
from editor.core.text.result_in_action import action_shows_result

# Each is read to the end of its sentence, so without a bound a long text would take quadratic time.
_MAX_STATEMENTS = 40
# A heading over a description of the result: `Returns:`, `## Output format`.
_HEADING = re.compile(
    r"(?:^|[.\n<:@])[\s#*\W]{0,8}?(?:returns?|yields?|outputs?|response|results?|columns|возвращает|результат|ответ"
    r"|вывод)(?: (?:values?|format|fields|structure|schema|parameters|body|example))?\**(?::|>| [—–]|[ \t]*\r?\n)"
)
_HEADING_PREFIXES = frozenset({"retu", "yiel", "outp", "resp", "resu", "colu", "возв", "резу", "отве", "выво"})
# The next heading, two blank lines or a closing tag.
_SECTION_END = re.compile(
    r"\n[^\S\n]*+(?:raises|examples?|args|notes?|usage|пример\w*|аргументы)\s*:|\n(?:[^\S\n]*+\n){2}|</"
)
# The start of the section on arguments: `Args:`, `:param `.
_ARGUMENTS = re.compile(r"\n[^\S\n]*+(?:args|arguments|parameters|params|аргументы|параметры)\s*[:\n]|[:@]param ")
# A blank line, or a line on the result.
_AFTER_ARGUMENTS = re.compile(r"\n[^\S\n]*+(?:\n|[:@]?returns?\b|возвращает)")
# One of several commands: `Trim a clip, return the new path`.
_RETURN_AFTER_COMMA = re.compile(r", return(?= (?:the|an?|its) )")
# Words after "returns" that do not describe the result: `immediately`, `an error`, `very large`.
_NOT_ABOUT_CONTENT = re.compile(
    r"\s*(?:as soon|immediately(?! with)|early|too |(?:an? )?(?:http \W*)?(?:[45]\d\d|error)\b|ошибк|отказ"
    r"|are |against |for |(?:it|them) to\b|all (?:the )?fields\b|policy|you,"
    r"|(?:very |extremely )?(?:large|big|huge|long|truncated|cached)(?: \(|[.,;]| responses?\b))"
)
# What another tool gives, before this one is called: `after search_orders ` returns an id.
_EARLIER_CALL = re.compile(r"\b(?:after|once|when|if|that|which|который|которое) `?\w+_\w+`? \Z")
# "If set, only open orders are returned" and "if 10 orders are returned" do not say what those hold.
_FILTERS = re.compile(r", only \w|\bif\s+(?:\w+ ){1,3}\Z")
# Words that announce the names of fields, whatever those are: `the fields`, `each with its`.
_NAMES_FIELDS = re.compile(r"\bthe fields? [^\s⟨]|\bwith its [^\s⟨]|\bпол(?:е|я|ем|ями) [^\s⟨]|\(['\"`]\w+['\"`],")
# The form of the result: `as text`, `a SMILES string`, `a list of rows`, a command's `its output`.
_FORM = re.compile(
    r"\bas (?:an? )?(?:plain )?(?:string|text)\b|\w string\b(?! repr)|\b(?:list of|список) \w|^ its output"
)
# What follows is about failure.
_ON_SUCCESS = re.compile(r" on success\b|,? or (?:an? )?(?:error|failure)\b|,? (?:или|либо) (?:\w+ об )?ошибк")
# A noun that says nothing, with the words that lean on it: `team information`, `details of the order`.
_EMPTY_PHRASE = re.compile(
    r"\b(?:(?!(?:and|or|with|its|their)\b)[\w'-]{1,30} ){0,3}(?:information|info|details|results?|data|response)"
    r"(?: (?:of|from|for|about|on)(?: (?!and\b|with\b|including\b)[\w'-]{1,30}){1,6})?(?= *(?:[.\n]|$|or |and ))"
    r"|\b(?:информаци|сведени|данны|результат)\w{0,3}(?: (?!и\b|с\b)[\w-]{1,30}){1,4}(?= *(?:[.\n]|$))"
)
# `Success or error message`.
_OUTCOME = re.compile(r"\b(?:success(?: or |/)(?:error|failure)|error)(?: message| status)?|сообщение об ошибке")
_CONDITIONS = frozenset({"если", "когда", "ошибке"})
# A result shown as JSON: `-> {`, `On success: {`, or a block of JSON under status 200.
_SHAPE = re.compile(r"(?:->|→|=>|on success:) ?\[?\{|\b20[01]\b[^\n]{0,40}\n\s*```json\s*\[?\{")

# A line that sets out to name the result: `Returns the order`, or the line under `Returns:`.
_RETURNS = re.compile(r"(?:returns|возвращает)\b:?\s+(?=\w)")
_ABOUT_A_CASE = re.compile(r"\b(?:if|when|unless|если|когда)\b")

_SECTION_LENGTH = 300
_EARLIER_CALL_WITHIN = 80
_VERB_LENGTH = len("возвращает")
# Words that begin with the same letters count as one: `cancel` and `cancellation`.
_ROOT_LENGTH = 5


def states_result(prose: Prose, only_reads: bool) -> bool:
    for match in phrases("returns_nothing").all_in(prose)[:_MAX_STATEMENTS]:
        if _is_unconditional(prose, match):
            return True
    heading = _ARGUMENTS.search(prose.lower) if "\n" in prose.text or "param " in prose.text else None
    arguments_start = heading.start() if heading else len(prose.text)
    statements = islice(_result_statements(prose, arguments_start), _MAX_STATEMENTS)
    if any(_is_concrete(prose, start, end) for start, end in statements):
        return True
    if "{" in prose.text and _SHAPE.search(prose.lower):
        return True
    return action_shows_result(prose, arguments_start, only_reads)


def end_of_return_sentence(prose: Prose) -> int | None:
    """Where a sentence that opens with "Returns" has named the usual result, so that its fields can follow."""
    if "retu" not in prose.prefixes and "возв" not in prose.prefixes:
        return None
    for sentence in reversed(prose.sentences[:_MAX_STATEMENTS]):
        opening = _RETURNS.match(prose.lower, sentence.start)
        if not opening or _NOT_ABOUT_CONTENT.match(prose.lower, opening.end()):
            continue
        statement = prose.lower[opening.end() : prose.sentence_at(opening.end()).end]
        if failure := _ON_SUCCESS.search(statement):
            statement = statement[: failure.start()]
        statement = statement.rstrip(".! \r\n")
        goes_on_below = statement.endswith((":", ",", " with", " of", " and", " containing"))
        if not goes_on_below and not _ABOUT_A_CASE.search(statement):
            return opening.end() + len(statement)
    return None


def is_return_sentence(prose: Prose, start: int) -> bool:
    return _RETURNS.match(prose.lower, start) is not None


def _is_unconditional(prose: Prose, match: re.Match[str]) -> bool:
    """An empty answer "if there is no match" says nothing of the usual one."""
    return _CONDITIONS.isdisjoint(prose.words_in(*prose.sentence_at(match.start())))


def _result_statements(prose: Prose, arguments_start: int) -> Iterator[tuple[int, int]]:
    """The stretches of text that are about the result."""
    for match in phrases("returns").all_in(prose):
        sentence = prose.sentence_at(match.start())
        if _EARLIER_CALL.search(prose.lower, max(sentence.start, match.start() - _EARLIER_CALL_WITHIN), match.start()):
            continue
        if not _describes_an_argument(prose, sentence.start, arguments_start):
            yield match.end(), sentence.end
    if "retu" in prose.prefixes:
        for match in _RETURN_AFTER_COMMA.finditer(prose.lower, 0, arguments_start):
            yield match.end(), prose.sentence_at(match.start()).end
    for match in phrases("returned").all_in(prose):
        sentence = prose.sentence_at(match.start())
        if _FILTERS.search(prose.lower, sentence.start, match.start()):
            continue
        if not _describes_an_argument(prose, sentence.start, arguments_start):
            yield sentence
    if not _HEADING_PREFIXES.isdisjoint(prose.prefixes):
        for match in _HEADING.finditer(prose.lower):
            section_end = _SECTION_END.search(prose.lower, match.end(), match.end() + _SECTION_LENGTH)
            yield match.end(), section_end.start() if section_end else match.end() + _SECTION_LENGTH


def _describes_an_argument(prose: Prose, start: int, arguments_start: int) -> bool:
    """Whether a sentence is in the section on arguments, which ends at a blank line or at a line on the result."""
    return start > arguments_start and not _AFTER_ARGUMENTS.search(
        prose.lower, arguments_start + 1, start + _VERB_LENGTH
    )


def _is_concrete(prose: Prose, start: int, end: int) -> bool:
    if _NOT_ABOUT_CONTENT.match(prose.lower, start):
        return False
    before = prose.words_in(prose.opening.start, min(start, prose.opening.end))
    if len(before) <= 1 and start < prose.opening.end:
        return False  # An opening "Returns the order" only names the action, as "Get the order" does.
    statement = prose.lower[start : min(end, start + _SECTION_LENGTH)]
    if _FORM.search(statement) or _NAMES_FIELDS.search(statement):
        return True
    if success := _ON_SUCCESS.search(statement):
        statement = statement[: success.start()]
    found = WORD.findall(statement)
    if words("result_form").any_in(found) or words("value_type").any_in(found[1:]):
        return True
    if words("empty_result").any_in(found):
        statement = _EMPTY_PHRASE.sub("", _OUTCOME.sub("", statement))
    # A statement that only repeats the action adds nothing: "Get a team. Returns the team."
    said = {word[:_ROOT_LENGTH] for word in before}
    empty, function = words("empty_result"), words("function")
    for word in WORD.findall(statement):
        if not (word in empty or word in function or word.isdigit() or word[:_ROOT_LENGTH] in said):
            return True
    return False
