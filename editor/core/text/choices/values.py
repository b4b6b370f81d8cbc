"""One value as prose spells it, and whether it could be a member of an enum."""

import re
from typing import NamedTuple

from editor.core.text.lexicon import words

MAX_VALUES = 30
# A value in quotes of any kind: `"new"`, `«new»`.
QUOTED = r"""(?<!\w)(?:"[^"\n]{1,40}"|'[^'\n]{1,40}'|`[^`\n]{1,40}`|«[^»\n]{1,40}»|“[^”\n]{1,40}”)(?!\w)"""
# A value without quotes: `in_stock`, `utf-8`, `NOT NULL`.
BARE = r"(?<![\w.+-])(?:[A-Z]{2,} [A-Z]{2,}\b|[A-Z][a-z]++ \d[A-Z]\b|-?\w++(?:[.+]\w++|-\w++)*+)"
# An optional remark in brackets after a value: ` (the default)`.
REMARK = r"(?:\s*+\((?:[^()]|\([^()]{0,80}\)){0,200}\))?"
# An address, a path, a template, a date or code: `https://`, `{id}`, `YYYY`, `rows[0]`, `meta.row_count`.
_NOT_A_CHOICE = re.compile(
    r"://|[@{}<>\\\[]|^[/~.#]\S{2}|\d{4}(?![a-zP]|\d*x\d)(?<!\dx\d{4})|YY|ГГ|^\W*$|[a-z]\.[a-z]++_|^(?:i\.e|e\.g)$|\w="
    r"|^[01]-(?:based|indexed)$"
)
# `newestFirst`, `h1`, `7d`.
_CODE_JOINT = re.compile(r"[a-z][A-Z\d]|\d[a-z]")
_SYMBOLS = re.compile(r"[=!<>~*+-]{1,3}")
TYPE_NOTES = frozenset({"optional", "required", "string", "Optional", "Required", "Note", "Default"})
NOT_VALUES = frozenset(
    {"when", "default", "defaults", "str", "example", "options", "values", "type"}
    | {"a", "an", "the", "of", "or", "and", "is", "it", "if", "for", "with", "use", "и", "или", "по", "для"}
    | {"если", "чтобы"}
)
_MAX_SPACES_IN_A_VALUE = 2


class Value(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool


def value_of(match: re.Match[str], group: str | int = "value") -> Value:
    start, end = match.span(group)
    text = match[group]
    if text[0] in "\"'`«“":
        return Value(text[1:-1].strip("\"'"), start + 1, end - 1, quoted=True)
    return Value(text, start, end, quoted=False)


def spelled_out(value: Value, previous: Value) -> Value:
    """The value with the beginning that it shares with the one before: `last_7d` for the end of `last_1d/7d`."""
    stem, joint, tail = previous.text.rpartition("_")
    if joint and tail[:1].isdigit() and value.text[:1].isdigit():
        return value._replace(text=f"{stem}_{value.text}")
    return value


def looks_like_code(value: Value) -> bool:
    text = value.text
    return value.quoted or "_" in text or (text.isupper() and len(text) > 1) or bool(_CODE_JOINT.search(text))


def _is_ordinary_word(value: Value) -> bool:
    return not looks_like_code(value) and (value.text.lower() in words("function") or value.text in TYPE_NOTES)


def are_choices(values: list[Value]) -> bool:
    if not 2 <= len(values) <= MAX_VALUES:
        return False
    if all(map(_is_ordinary_word, values)):
        return False
    return all(
        _SYMBOLS.fullmatch(value.text)
        or (value.text.count(" ") <= _MAX_SPACES_IN_A_VALUE and not _NOT_A_CHOICE.search(value.text))
        for value in values
    )
