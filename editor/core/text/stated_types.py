"""The type that a parameter's description gives its value."""

import re

from editor.core.text.claims import Claim
from editor.core.text.prose import Prose

# A type as a remark of its own: `Boolean: `, `(integer)`, `, целое.`
_TYPE_REMARK = re.compile(
    r"(?:^|[,.] |\()(?:an? )?(?:(?P<integer>integer|whole number|целое(?: число)?)"
    r"|(?P<boolean>boolean(?: flag| value)?|(?:логическое|булево) значение))(?=[.:)]|$)"
)
# A text that opens by naming something that only a string can hold: `The absolute path to`.
_TEXT_SUBJECT = re.compile(r"^(?:\w++ ){0,2}?(?P<string>path (?:to|of)|url (?:to|of)|путь к|ссылка на)\b")
# With one of these, the type is only one of several, or is sent as a string on purpose.
_OTHER_TYPE_WORDS = frozenset({"or", "string", "str", "hex", "или", "строка", "строкой", "строки", "строке"})
_TYPE_PREFIXES = ("inte", "whol", "цело", "bool", "логи", "буле")
_NUMERIC_WORDS = frozenset({"index", "number", "length", "id", "count", "depth", "max", "maximum", "номер", "длина"})


def stated_type(prose: Prose, declared: str) -> Claim | None:
    """The type that the text plainly gives, where it is not the declared one."""
    match = None
    if declared == "string" and not prose.prefixes.isdisjoint(_TYPE_PREFIXES):
        match = _TYPE_REMARK.search(prose.lower) if _OTHER_TYPE_WORDS.isdisjoint(prose.words) else None
    elif declared in ("integer", "number") and _NUMERIC_WORDS.isdisjoint(prose.words):
        match = _TEXT_SUBJECT.match(prose.lower)
    if match and match.lastgroup:
        return Claim(match.lastgroup, *match.span(match.lastgroup))
    return None
