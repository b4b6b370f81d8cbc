"""A vague caution makes the model avoid the tool.

"Slow, be careful" acts on the model on every turn, and it then avoids the tool even when the tool is right. Give the
fact instead: "takes about 30 seconds", "at most 10 calls a minute" and "cannot be undone" are all fine. So is a
caution that comes with its reason, its scope, its condition or a limit, in the same sentence or the one beside it.

## Bad

```yaml
name: export_orders
description: Export orders as CSV. This is an expensive operation, use sparingly.
```

```yaml
name: export_orders
description: Выгружает заказы в CSV. Используйте с осторожностью.
```

## Good

```yaml
name: export_orders
description: Export orders as CSV. Slow on a large shop, about 40 seconds for 10,000 orders.
```

```yaml
name: delete_order
description: Удаляет заказ. Осторожно, это необратимо.
```
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.hints.text_edits import matched_text, remove_sentence, spans_of
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import WORD, Prose, Sentence
from editor.core.tool import Tool

_MAX_MATCHES = 20
_FIGURE_OR_IDENTIFIER = re.compile(r"\d|\w_\w")
# A clause that says when or where the caution holds: `unless you know the code`, `for archives`.
_CONDITION = re.compile(
    r"\b(?:unless|if|when|whether|while|until|after|for|during|если|когда|пока|после|ли|для|при)\b[^,;:.()]*"
)
# A caution that heads a list of cases: `Not recommended for:`.
_CASES_FOLLOW = re.compile(r" (?:for|when|if|для|при|если):")
# What a caution is about, straight after it: ` with wildcards`.
_SCOPE = re.compile(r" (?:with|about|around|с|со) [^,;:.()]*")
_CLAUSE_BREAK = re.compile(r"[,;:(—–]| - ")
# It weighs one choice against another: `более `.
_COMPARISON_BEFORE = ("more ", "less ", "более ", "менее ")
# This many telling words after a caution are taken for its reason.
_MIN_REASON_WORDS = 3
# No more than this many characters on either side of a caution are read.
_CONTEXT_LENGTH = 300

_VAGUE = Message(
    "“{words}” gives the model nothing to weigh, so it will avoid this even when it is right. "
    "State the cost or the limit, or cut the warning."
)


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    for at, prose, found in tool.phrases_found("discouraging"):
        cautions = found[:_MAX_MATCHES]
        rest = _without(prose.lower, cautions)
        vague = [match for match in cautions if _is_a_caution(prose, match) and not _is_concrete(prose, match, rest)]
        if vague:
            fixes = remove_sentence(at, prose, vague[0].start())
            yield Hint(at, _VAGUE.format(words=matched_text(prose, vague[0])), spans_of(at, vague), fixes)


def _without(text: str, matches: list[re.Match[str]]) -> str:
    """The text with spaces in place of the matches, so that every offset is unchanged."""
    for match in matches:
        text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
    return text


def _telling_words(text: str) -> list[str]:
    return [
        word for word in WORD.findall(text) if word not in words("function") and word not in words("around_a_caution")
    ]


def _is_a_caution(prose: Prose, match: re.Match[str]) -> bool:
    """In a text's first clause the words are its subject, as in "List the queries that are very slow"."""
    if prose.lower.endswith(_COMPARISON_BEFORE, 0, match.start()):
        return False
    if match.start() >= prose.opening.end:
        return True
    before = prose.lower[: match.start()]
    return bool(_CLAUSE_BREAK.search(before)) or not _telling_words(before)


def _is_concrete(prose: Prose, match: re.Match[str], rest: str) -> bool:
    """Whether a figure, a consequence, a condition, a reason or another way comes with the caution.

    `rest` is the text without its cautions.
    """
    sentence = prose.sentence_at(match.start())
    start = max(sentence.start, match.start() - _CONTEXT_LENGTH)
    end = min(sentence.end, match.end() + _CONTEXT_LENGTH)
    if sentence == prose.opening and (first_break := _CLAUSE_BREAK.search(rest, start, match.start())):
        start = first_break.end()  # The first clause says what the tool does.
    if _FIGURE_OR_IDENTIFIER.search(rest, start, end) or phrases("concrete_caution").first_in(prose, start, end):
        return True
    if _CASES_FOLLOW.match(rest, match.end()):
        return True
    if any(_telling_words(condition[0]) for condition in _CONDITION.finditer(rest, start, end)):
        return True
    if (scope := _SCOPE.match(rest, match.end(), end)) and _telling_words(scope[0]):
        return True
    reason = _CLAUSE_BREAK.search(rest, match.end(), end)
    if reason and len(_telling_words(rest[reason.end() : end])) >= _MIN_REASON_WORDS:
        return True
    return any(_states_a_limit(prose, neighbour) for neighbour in _neighbours(prose, sentence))


def _neighbours(prose: Prose, sentence: Sentence) -> list[Sentence]:
    """The sentences before and after it, other than the opening."""
    place = bisect_left(prose.sentences, sentence)
    return prose.sentences[max(1, place - 1) : place] + prose.sentences[place + 1 : place + 2]


def _states_a_limit(prose: Prose, sentence: Sentence) -> bool:
    start, end = sentence.start, min(sentence.end, sentence.start + _CONTEXT_LENGTH)
    result = phrases("returns").first_in(prose, start, end)
    if result and result.start() == start:
        return False  # "Returns up to 50 rows" does not explain a caution.
    return any(phrases(name).first_in(prose, start, end) for name in ("concrete_caution", "stated_limit"))
