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
from editor.core.hints.findings import REPLACE, Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import ReplaceText
from editor.core.lint.registry import catalog_rule
from editor.core.siblings.mentions import schema_words, tools_called
from editor.core.siblings.profile import term
from editor.core.siblings.ranking import ranker_of
from editor.core.text.lexicon import words
from editor.core.text.prose import Prose
from editor.core.text.spelling import is_respelt
from editor.core.text.stems import name_words
from editor.core.text.verbs import action_of, names_an_action
from editor.core.tool import Tool
from editor.core.toolset import Toolset

# Words before a name that make it a tool: `call `, `invoke the `.
_CALL_BEFORE = re.compile(
    r"\b(?:call(?:ing)?|invoke|tools?|выз[оыв]\w+|инструмент\w*)(?: the| first| сначала)?:? [`'\"«*]*$"
)
# Weaker words, which count only before a name that holds a verb: `use `, `see `, `from `.
_REFERENCE_BEFORE = re.compile(
    r"\b(?:use|using|see|see also|try|run|prefer|via|from|by|with|after|before|than|unlike|poll|check|then"
    r"|использу\w+|использовать|через|из|см\.|после|перед|вместо|есть|дает|вернет|возвращает|помощью)"
    r"(?: the)?:? [`'\"«*]*$"
)
_TOOL_WORD_AFTER = re.compile(r"[`'\"»*]*(?: tool\b| instead\b| first\b)")
# What follows the name of something other than a tool: `=`, ` field`, ` endpoint`.
_OTHER_WORD_AFTER = re.compile(
    r"[`'\"»*]*(?: ?[=:]|\*|_| (?:param|arg|field|flag|option|method|mode|action|operation|scope|permission|function"
    r"|command|event|api|endpoint))"
)
# The text says itself that the tool is gone: `no longer`, `formerly`.
_DENIED = re.compile(r"\bis no\b|\bno longer\b|\bformerly\b|\breplaces\b|\bнет\b|\bзаменяет\b")
# The tool belongs to something else: `server`, `SDK`.
_ELSEWHERE = re.compile(r"\b(?:server|another|other|mcp|sdk|library|python|javascript|cmdlet|сервер\w*|друго\w+)\b")

_MAX_COMPARED = 40
_MAX_GUESSES = 3
_MAX_NAMES = 10
_MAX_NAME_LENGTH = 128
# How many characters around a name are searched for each of these.
_CUE_WITHIN = 30
_DENIAL_WITHIN = 60
_ELSEWHERE_WITHIN = 40

_UNKNOWN = Message(
    "No tool is named `{name}`, so a model that follows this will fail. "
    "Name a tool of this catalog, or cut the pointer."
)


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for name, spans in _tool_mentions(tool).items():
        if tools_called(name, toolset) or not _is_styled_as_a_tool(name, toolset):
            continue
        if name in _all_schema_words(toolset):  # a sibling's parameter, field or value
            continue
        meant, is_guess = _meant(name, tool, spans[0], toolset)
        fixes = tuple(
            Fix(REPLACE.format(name=other), tuple(ReplaceText(*span, other) for span in spans), is_guess=is_guess)
            for other in meant
        )
        yield Hint(spans[0].pointer, _UNKNOWN.format(name=name), tuple(spans), fixes)


def _meant(name: str, tool: Tool, span: Span, toolset: Toolset) -> tuple[list[str], bool]:
    """The tools that the name may stand for, best first, and whether they are only guesses."""
    parts = name_words(name)
    candidates = [other for other in _candidate_names(name, toolset) if other != tool.name]
    respelt = [other for other in candidates if is_respelt(name, other)]
    if len(respelt) == 1:
        return respelt, False
    # Guess the tools that act on the same objects, and prefer those whose words are in the sentence.
    prose = tool.texts[span.pointer]
    in_sentence = set(map(term, prose.words_in(*prose.sentence_at(span.start))))
    objects = {term(word) for word in parts if not action_of(word)} or {term(parts[-1])}
    terms = {other: set(map(term, name_words(other))) for other in candidates}
    guesses = [other for other in terms if objects <= terms[other] or other in respelt]
    guesses.sort(key=lambda other: len(terms[other] - in_sentence) - len(terms[other] & in_sentence))
    return guesses[:_MAX_GUESSES], True


@memoized
def _tool_mentions(tool: Tool) -> dict[str, list[Span]]:
    """Identifiers that the text tells the model to call."""
    found: dict[str, list[Span]] = {}
    for at, prose in tool.texts.items():
        for match in prose.identifiers:
            name = match[0]
            if _could_name_a_tool(name) and name not in schema_words(tool) and _reads_as_tool(prose, match):
                found.setdefault(name, []).append(Span(at, *match.span()))
    first_few = islice(found.items(), _MAX_NAMES)
    return {name: spans for name, spans in first_few if not _is_explained_here(name, tool)}


def _is_explained_here(name: str, tool: Tool) -> bool:
    """A name with a heading of its own is something that this tool takes, such as a kind of step."""
    return re.search(rf"^ *#+ [`*]*{re.escape(name)}\b", tool.description, re.MULTILINE) is not None


def _reads_as_tool(prose: Prose, match: re.Match[str]) -> bool:
    start, end = match.span()
    if _OTHER_WORD_AFTER.match(prose.lower, end):
        return False
    sentence = prose.sentence_at(start)
    if _DENIED.search(prose.lower, max(sentence.start, start - _DENIAL_WITHIN), start):
        return False
    before = prose.lower[max(0, start - _CUE_WITHIN) : start]
    if before.endswith(('used by "', "used by '")):
        return False  # It is a value of some `action` parameter.
    has_cue = (
        _CALL_BEFORE.search(before)
        or _TOOL_WORD_AFTER.match(prose.lower, end)
        or (names_an_action(match[0]) and _REFERENCE_BEFORE.search(before))
    )
    return bool(has_cue) and not _ELSEWHERE.search(prose.lower, end, min(end + _ELSEWHERE_WITHIN, sentence.end))


def _could_name_a_tool(name: str) -> bool:
    return (
        len(name) <= _MAX_NAME_LENGTH
        and name[0].isalpha()
        and not name.isupper()
        and ("." not in name or names_an_action(name))
    )


def _style(name: str) -> str:
    """How the name joins its words: by a separator, or by capitals."""
    for separator in "_.-":
        if separator in name:
            return separator
    return "Pascal" if name[:1].isupper() else "camel"


def _is_styled_as_a_tool(name: str, toolset: Toolset) -> bool:
    """`read-only` and `JavaScript` are words, unless the catalog's names look like that."""
    return "_" in name or (
        _style(name) in _styles(toolset) and names_an_action(name) and name_words(name)[-1] not in words("function")
    )


@memoized
def _styles(toolset: Toolset) -> set[str]:
    return {_style(name) for name in toolset.names if len(name_words(name)) > 1}


_all_schema_words = inverted_index(lambda tool: ((word, None) for word in schema_words(tool)))


def _candidate_names(name: str, toolset: Toolset) -> list[str]:
    """The names worth comparing with it: in a large catalog, those that share its rarest words."""
    if len(toolset.names) <= _MAX_COMPARED:
        return list(toolset.names)
    index = ranker_of(toolset).index
    lists = sorted((index.tools_about(term(word)) for word in name_words(name)), key=len)
    return [profile.name for profile in islice(chain.from_iterable(lists), _MAX_COMPARED)]
