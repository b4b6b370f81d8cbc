"""The text points to a tool that does not exist.

The model will try to call it, or give up on a request that this tool could have served. It usually means that a tool
was renamed or removed, and its mentions were not.

## Bad

```yaml
- name: get_parcel
  description: Get one parcel. To find its code, call search_parcel first.
- name: search_parcels
  description: Search parcels by recipient.
```

```yaml
name: get_parcel
description: Находит посылку. Для списка посылок используйте list_parcels.
```

## Good

```yaml
- name: get_parcel
  description: Get one parcel. To find its code, call search_parcels first.
- name: search_parcels
  description: Search parcels by recipient.
```
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from editor.core.caching import memoized
from editor.core.hints.catalog_indexes import inverted_index
from editor.core.hints.findings import Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import ReplaceText
from editor.core.lint.registry import catalog_rule
from editor.core.siblings.index import index_of
from editor.core.siblings.mentions import schema_words, tools_called
from editor.core.siblings.profile import term
from editor.core.text.lexicon import words
from editor.core.text.spelling import nearest
from editor.core.text.stems import name_words, stem
from editor.core.text.verbs import action_of
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_CALLED = re.compile(
    r"\b(?:call(?:ing)?|invoke|tools?|выз[оыв]\w+|инструмент\w*)(?: the| first| сначала)?:? [`'\"«*]*$"
)
_POINTED = re.compile(
    r"\b(?:use|using|see|see also|try|run|prefer|via|from|by|with|after|before|than|unlike|poll|check|then"
    r"|использу\w+|использовать|через|из|см\.|после|перед|вместо|есть|дает|вернет|возвращает|помощью)"
    r"(?: the)?:? [`'\"«*]*$"
)
_NAMED_A_TOOL = re.compile(r"[`'\"»*]*(?: tool\b| instead\b| first\b)")
_NAMED_OTHERWISE = re.compile(
    r"[`'\"»*]*(?: ?[=:]|\*|_| (?:param|arg|field|flag|option|method|mode|action|operation|scope|permission|function"
    r"|command|event|api|endpoint))"
)
_DENIED = re.compile(r"\bis no\b|\bno longer\b|\bformerly\b|\breplaces\b|\bнет\b|\bзаменяет\b")
_ELSEWHERE = re.compile(r"\b(?:server|another|other|mcp|sdk|library|python|javascript|cmdlet|сервер\w*|друго\w+)\b")

_MOST_COMPARED = 40
_MOST_GUESSES = 3

_UNKNOWN = Message(
    "No tool is named `{name}`, so a model that follows this will fail. "
    "Name a tool of this catalog, or cut the pointer."
)
_REPLACE = Message("Replace with {name}")


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for name, spans in _pointers(tool).items():
        if tools_called(name, toolset) or not _styled_as_a_tool(name, toolset):
            continue
        if name in _all_schema_words(toolset):  # a sibling's parameter, field or value
            continue
        meant, is_guess = _meant(name, tool, spans[0], toolset)
        fixes = tuple(
            Fix(_REPLACE.format(name=other), tuple(ReplaceText(*span, other) for span in spans), is_guess=is_guess)
            for other in meant
        )
        yield Hint(spans[0].pointer, _UNKNOWN.format(name=name), tuple(spans), fixes)


def _meant(name: str, tool: Tool, span: Span, toolset: Toolset) -> tuple[list[str], bool]:
    """The one name that it misspells; or, as guesses, those with its objects, the best fit for its sentence first."""
    kin, parts = [other for other in _kin(name, toolset) if other != tool.name], name_words(name)
    alike = [other for other in kin if _is_respelt(parts, name_words(other))]
    if len(alike) == 1:
        return alike, False
    prose = tool.texts[span.pointer]
    said = set(map(term, prose.words_in(*prose.sentence_at(span.start))))
    objects = {term(word) for word in parts if not action_of(word)} or {term(parts[-1])}
    terms = {other: set(map(term, name_words(other))) for other in kin}
    fitting = [other for other in terms if objects <= terms[other] or other in alike]
    fitting.sort(key=lambda other: len(terms[other] - said) - len(terms[other] & said))
    return fitting[:_MOST_GUESSES], True


def _is_respelt(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    if sorted(map(stem, one)) == sorted(map(stem, other)):
        return True
    return len(one) == len(other) and all(nearest(a, [b], 0.8) for a, b in zip(one, other, strict=True))


@memoized
def _pointers(tool: Tool) -> dict[str, list[Span]]:
    """Identifiers that the text tells the model to call."""
    found: dict[str, list[Span]] = {}
    for at, prose in tool.texts.items():
        for match in prose.identifiers:
            name, (start, end) = match[0], match.span()
            if not _could_name_a_tool(name) or name in schema_words(tool) or _NAMED_OTHERWISE.match(prose.lower, end):
                continue
            before = prose.lower[max(0, start - 30) : start]
            if _DENIED.search(prose.lower, max(prose.sentence_at(start).start, start - 60), start):
                continue
            called = _CALLED.search(before) or _NAMED_A_TOOL.match(prose.lower, end)
            if (called or (_acts(name) and _POINTED.search(before))) and not _ELSEWHERE.search(
                prose.lower, end, min(end + 40, prose.sentence_at(start).end)
            ):
                found.setdefault(name, []).append(Span(at, start, end))
    return dict(list(found.items())[:10])


def _could_name_a_tool(name: str) -> bool:
    return len(name) <= 128 and name[0].isalpha() and not name.isupper() and ("." not in name or _acts(name))


def _acts(name: str) -> bool:
    parts = name_words(name)
    if not parts or parts[-1] in words("field_ending"):
        return False
    return any(action_of(word) not in (None, "other") and word not in words("noun_like_verb") for word in parts) or (
        action_of(parts[0]) is not None
        and (parts[0] not in words("noun_like_verb") or parts[0] in words("writing_verb"))
    )


def _style(name: str) -> str:
    return next((mark for mark in "_.-" if mark in name), "Pascal" if name[:1].isupper() else "camel")


def _styled_as_a_tool(name: str, toolset: Toolset) -> bool:
    """`read-only` and `JavaScript` are words, unless the catalog's names look like that."""
    return "_" in name or (
        _style(name) in _styles(toolset) and _acts(name) and name_words(name)[-1] not in words("function")
    )


@memoized
def _styles(toolset: Toolset) -> set[str]:
    return {_style(name) for name in toolset.names if len(name_words(name)) > 1}


_all_schema_words = inverted_index(lambda tool: ((word, None) for word in schema_words(tool)))


def _kin(name: str, toolset: Toolset) -> list[str]:
    """The names worth comparing with it: in a large catalog, those that share its rarest words."""
    if len(toolset.names) <= _MOST_COMPARED:
        return list(toolset.names)
    by_name = index_of(toolset).by_name
    lists = sorted((by_name.get(term(word), []) for word in name_words(name)), key=len)
    return [tool.name for tool in islice(chain.from_iterable(lists), _MOST_COMPARED)]
