"""What is amiss in a tool's own failure message. One message has one main fault."""

import re
from typing import Literal

from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose, prose_of
from editor.core.text.verbs import action_of

Fault = Literal["raw", "empty", "no advice"]

ERROR_WORDS = re.compile(r"\s*(?:error|ошибка)\b[:.! ]*", re.I)
# A stack trace, an exception, a system error or a bare code: `KeyError`, `ENOENT`, `HTTP 404`.
_RAW = re.compile(
    r"Traceback \(most recent|\n\s+at \S+|File \"[^\"]+\", line \d|\b\w+(?:Error|Exception)\b|\bE(?:NOENT|ACCES"
    r"|CONN\w+|TIMEDOUT|PERM|EXIST|PIPE)\b"
    r"|\[Errno|SQLSTATE|\bORA-\d|\bpanic:|[Ss]egmentation fault|\[object Object\]|Cannot read propert|violates \w+ "
    r"(?:key )?constraint"
    r"|\A\W*(?:(?i:http|code|status|код) ?)*:? ?(?:-?\d+|[A-Z][A-Z0-9]*[_-][A-Z0-9_-]+|[A-Z]\d+)\b"
    r"(?::? [A-Z][A-Za-z ]{0,30})?\W*\Z"
)
_NOTHING = re.compile(r"\W*|null|none|undefined|0|n/a|(?:empty|nothing|пусто|ничего)\W*", re.I)
# A list of values, a tool's name or a question: `: new, old`, `search_orders`, `?`.
_ADVICE = re.compile(r"[:—] ?\S+, \S|\b[a-z]+_[a-z]+\b|\?")
# The first two words of a clause: `Find its`, `. Reopen it`, `; please top up`.
_CLAUSE = re.compile(r"(?:\A|[.!;:,—–]|\s-|\n) ?(?:(?:please|then|first|so|or|and|just) ){0,2}([a-z]+)(?: ([a-z]+))?")
# After a clause's first word, these show that word to be an order.
_OBJECT_WORDS = frozenset({"it", "its", "them", "their", "the", "a", "an", "your", "one", "another", "again", "up"})
# Verbs of recovery, which no tool's name need have. They give an order without an object too: `log in`.
_RECOVERY_VERBS = frozenset(
    {"repeat", "resubmit", "resend", "reopen", "reconnect", "reauthenticate", "log", "sign", "look", "see", "reduce"}
)
_PARTICLES = frozenset({"in", "for", "with", "at", "later"})
# These show it to be the subject: `upload failed`.
_PREDICATE = re.compile(r"\w+ed|is|are|was|were|has|have|not|does|did|cannot|error|failure")
# These open a reason, not an order.
_CONJUNCTIONS = frozenset({"because", "since", "while", "after", "before", "although", "maybe", "perhaps", "probably"})
# A polite order, `найдите`, but no noun after a preposition, `на сайте`.
_RUSSIAN_ORDER = re.compile(r"(?<!\bв )(?<!\bо )(?<!\bна )(?<!\bпо )(?<!\bпри )\b[а-я]{2,30}[йиь]те(?:сь)?\b")
# What an exception's name comes before: `ValueError: `.
_EXCEPTION_NAME = re.compile(r"[\w.]{1,80}(?:Error|Exception): ")
_PLAIN_STATEMENT = re.compile(r"[^\W\d_]+(?: [\w,'-]+){2,}")


def fault_in(message: str) -> Fault | None:
    error_word = ERROR_WORDS.match(message)
    body = message[error_word.end() :] if error_word else message
    prose = prose_of(body)
    advice_phrase = phrases("advice").first_in(prose)
    if _RAW.search(body) and ("\n" in body or not advice_phrase):
        return "raw"
    if not error_word and _reads_as_empty(prose):
        return "empty"
    has_advice = (advice_phrase or _ADVICE.search(body) or _gives_an_order(prose)) and "⟨" not in body
    if has_advice or prose.language == "other":
        return None
    return "no advice"


def readable_part(message: str) -> str | None:
    """What a raw message says in plain words after an exception's name, if anything."""
    name = _EXCEPTION_NAME.search(message)
    statement = message[name.end() :].strip().removesuffix(".") if name else ""
    return statement if _PLAIN_STATEMENT.fullmatch(statement) and not _RAW.search(statement) else None


def _reads_as_empty(prose: Prose) -> bool:
    """Whether it opens as a search without matches would, and never says that something failed."""
    if _NOTHING.fullmatch(prose.text.strip()):
        return True
    return bool(phrases("nothing_found").first_in(prose, *prose.opening)) and not phrases("failed").first_in(prose)


def _gives_an_order(prose: Prose) -> bool:
    if _RUSSIAN_ORDER.search(prose.lower):
        return True
    for clause in _CLAUSE.finditer(prose.lower):
        first, second = clause[1], clause[2] or ""
        if (
            first in words("function")
            or first in _CONJUNCTIONS
            or _PREDICATE.fullmatch(first)
            or _PREDICATE.fullmatch(second)
        ):
            continue
        if prose.lower.startswith(" failed", clause.end()):  # `Sign in failed`
            continue
        if first in _RECOVERY_VERBS and (second in _OBJECT_WORDS or second in _PARTICLES):
            return True
        if clause.start() == 0:
            # The opening is usually the complaint, so it needs both signs: `Find its number`, but not `Hit the limit`.
            if second in _OBJECT_WORDS and action_of(first) and not first.endswith(("s", "ing")):
                return True
            continue
        is_known_verb = action_of(first) is not None and first not in words("noun_like_verb")
        if second in _OBJECT_WORDS or (second and is_known_verb):
            return True
    return False
