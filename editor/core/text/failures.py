"""What is amiss in a tool's own failure message. One message has one main fault."""

import re
from typing import Literal

from editor.core.text.phrases import phrases
from editor.core.text.prose import prose_of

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
_NOTHING = re.compile(r"\W*|null|none|undefined|0|n/a", re.I)
# A list of values, a tool's name or a question: `: new, old`, `search_orders`, `?`.
_ADVICE = re.compile(r"[:—] ?\S+, \S|\b[a-z]+_[a-z]+\b|\?")


def fault_in(message: str) -> Fault | None:
    error_word = ERROR_WORDS.match(message)
    body = message[error_word.end() :] if error_word else message
    prose = prose_of(body)
    advice_phrase = phrases("advice").first_in(prose)
    if _RAW.search(body) and ("\n" in body or not advice_phrase):
        return "raw"
    if not error_word and (_NOTHING.fullmatch(body.strip()) or phrases("nothing_found").first_in(prose)):
        return "empty"
    has_advice = (advice_phrase or _ADVICE.search(body)) and "⟨" not in body
    if has_advice or prose.language == "other":
        return None
    return "no advice"
