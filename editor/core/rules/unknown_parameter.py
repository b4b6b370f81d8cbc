"""The text points to a parameter that does not exist.

The model will send it, and the call will be refused or the argument silently ignored. It usually means that a
parameter was renamed or removed, and its mentions were not. A wildcard such as `page_*` and the keys of a free-form
object are left alone.

## Bad

```yaml
name: list_parcels
description: List parcels. Set `max_count` to get fewer.
inputSchema:
  type: object
  properties:
    limit: {type: integer}
```

```yaml
name: list_parcels
description: Выводит посылки. Город передайте в параметре city_nmae.
inputSchema:
  type: object
  properties:
    city_name: {type: string}
```

## Good

```yaml
name: list_parcels
description: List parcels. Set `limit` to get fewer. Returns `parcel_id` for each.
inputSchema:
  type: object
  properties:
    limit: {type: integer}
```
"""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import islice

from editor.core.caching import memoized
from editor.core.hints.findings import REPLACE, Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import ReplaceText
from editor.core.lint.registry import catalog_rule
from editor.core.schema.parameters import Parameter
from editor.core.siblings.mentions import schema_words
from editor.core.text.docstrings import argument_section
from editor.core.text.prose import Prose
from editor.core.text.spelling import is_respelt
from editor.core.text.stems import name_words
from editor.core.text.verbs import names_an_action
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

# What may be a parameter's name: a quoted word, `max_count`, `maxCount`. Each form has one group.
_NAME = re.compile(
    r"[`'\"«]([A-Za-z]\w{1,63}+)(?:[`'\"»]|(?= ?[=:]))|(?<![\w./$-])([a-z][a-z0-9]*+(?:_[a-z0-9]++|[A-Z][a-z]++)++)"
    r"(?![\w/(-]|\.\w)|(?<=параметр )([a-z]{2,})\b"
)
# The words around a name that show it to be a parameter: "the parameter x", "the x flag", "pass x", "together with x",
# "use x", "x=true".
_PARAMETER_WORD_BEFORE = re.compile(r"\b(?:parameter|param|argument|параметр\w*|аргумент\w*|флаг\w*) $")
_PARAMETER_WORD_AFTER = re.compile(r" (?:parameter|param|argument|flag)\b")
_PASS_BEFORE = re.compile(
    r"\b(?:pass|set|provide|specify|supply|omit|переда(?:й|йте|ть)|укаж\w+|указать|зада(?:й|йте|ть)|установи\w*)"
    r"(?: the| an?| в)? $"
)
_PAIRED_BEFORE = re.compile(r"\b(?:(?:together|along|combined?|exclusive) with|ignored (?:if|when)|вместе с) $")
_USE_BEFORE = re.compile(r"\b(?:use|increase|raise|используй\w*|через) $")
_ASSIGNED_AFTER = re.compile(r" ?= ?(?:true|false|\d|[\"'])| is (?:set|given|provided|omitted)\b")
# The beginnings of those words. A text without any is not searched.
_CUE_PREFIXES = frozenset(
    {"para", "argu", "flag", "pass", "set", "prov", "spec", "supp", "omit", "true", "fals", "use", "give", "incr"}
    | {"with", "igno", "вмес", "пара", "аргу", "флаг", "пере", "укаж", "указ", "зада", "уста", "испо"}
)
# The text says itself that there is no such parameter: `there is no `, `нет параметра `.
_DENIED_BEFORE = re.compile(r"\b(?:no|нет|не принимает) (?:parameter |argument |параметра? |аргумента? )?$")
# After a name without quotes, these make it a kind of value: `pass arXiv ids`.
_KIND_OF_VALUE_AFTER = re.compile(r" (?:ids?|identifiers?|urls?|links?|names?|codes?|keys?|tokens?|paths?)\b")
# Words that make it the name of something else: `returns`, `header`, or an earlier call's `was created`.
_ABOUT_SOMETHING_ELSE = re.compile(
    r"respon|return|function|accept|tool's|tools'|environment|header|config|\burl\b|\bapi\b|e\.g|example|ответ|возвращ"
    r"|окружени|например|\b(?:was|were|been) \w+ed (?:using|with|via|by)\b"
)
# Later in the sentence, these make it a name in some program: `within the function`, `in the code`.
_IN_A_PROGRAM = re.compile(
    r"\b(?:in|within|inside|of|to) (?:the|your) (?:function|code|script)\b|\bв (?:коде|функции)\b"
)
# How many characters around a name are searched for each of these.
_CUE_WITHIN = 24
_OTHER_SUBJECT_WITHIN = 70
_SIBLING_WITHIN = 400
_MAX_NAMES = 10
_MAX_MENTIONS = 50
_MAX_COMPARED = 100
# A string whose name ends so holds a program or an object, with names of its own.
_STRUCTURED_TEXT = ("_code", "script", "json", "params", "options")
# Names that a docstring may list although no caller sends them, and literals.
_INJECTED = frozenset({"ctx", "context", "self", "cls", "kwargs", "none", "true", "false", "null"})

_UNKNOWN = Message(
    "This tool has no parameter `{name}`, so a model that sends it will be refused or ignored. "
    "Name a real one, or add it to the schema."
)


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for name, mentions in _unknown_names(tool).items():
        if name in toolset.names:
            continue
        spans = tuple(span for span in mentions if not _about_a_sibling(tool, span, toolset))
        if not spans:
            continue
        yield Hint(spans[0].pointer, _UNKNOWN.format(name=name), spans, _replacement(tool, name, spans))


def _replacement(tool: Tool, name: str, spans: tuple[Span, ...]) -> tuple[Fix, ...]:
    """A name that merely looks alike is not offered: `min_price` is no correction of `max_price`."""
    names = _parameter_names(tool)
    respelt = [other for other in names if is_respelt(name, other)]
    parts = set(name_words(name))
    longer_or_shorter = [other for other in names if parts < set(name_words(other)) or parts > set(name_words(other))]
    # A parameter that the text also names is another one.
    also_named = set(re.findall(r"\w+", tool.texts[spans[0].pointer].text))
    meant = respelt or [other for other in longer_or_shorter if other not in also_named]
    if len(meant) != 1:
        return ()
    edits = tuple(ReplaceText(*span, meant[0]) for span in spans)
    return (Fix(REPLACE.format(name=meant[0]), edits, is_guess=not respelt),)


def _parameter_names(tool: Tool) -> list[str]:
    return list(dict.fromkeys(parameter.name for parameter in tool.properties[:_MAX_COMPARED]))


@memoized
def _unknown_names(tool: Tool) -> dict[str, list[Span]]:
    """The names that the text treats as parameters and the schema lacks, each with its mentions."""
    if tool.schema.get("additionalProperties") and not tool.arguments:
        return {}
    # A free-form value has keys of its own, which its description may well name.
    free_form = {parameter.pointer_of("description") for parameter in tool.properties if _is_free_form(parameter)}
    spans = [Span(DESCRIPTION, *entry) for entry in argument_section(tool.description)]
    for at, prose in tool.texts.items():
        if at not in free_form and _may_name_parameters(prose):
            mentions = islice(_parameter_mentions(at, prose, tool.arguments), _MAX_MENTIONS)
            spans += (span for span in mentions if not _may_be_a_key(tool, span))
    found: dict[str, list[Span]] = {}
    for span in dict.fromkeys(spans):
        text = tool.texts[span.pointer].text
        name = text[span.start : span.end]
        if _is_a_wildcard(text, span):
            continue
        if name not in schema_words(tool) and name.lower() not in _INJECTED and not name.isupper():
            found.setdefault(name, []).append(span)
    return dict(list(found.items())[:_MAX_NAMES])


def _is_free_form(parameter: Parameter) -> bool:
    if parameter.type == "string":
        return parameter.name.lower().endswith(_STRUCTURED_TEXT)
    if parameter.type == "array":
        return all(map(_is_free_form, parameter.children))
    if parameter.keywords.get("additionalProperties") or "patternProperties" in parameter.keywords:
        return True
    return parameter.type in ("object", "") and not parameter.children


def _is_a_wildcard(text: str, span: Span) -> bool:
    """`page_*` and `page*` stand for several names. In `**page**` the stars are emphasis."""
    has_star = text.startswith("*", span.end) and not text.endswith(("*", "*`"), 0, span.start)
    return has_star or text[span.end - 1] == "_"


def _may_be_a_key(tool: Tool, span: Span) -> bool:
    """Whether the name may belong inside one of the tool's free-form objects, and is not a mistyped parameter."""
    if span.pointer != DESCRIPTION or not _takes_free_keys(tool):
        return False
    name = tool.description[span.start : span.end]
    return not any(is_respelt(name, other) for other in _parameter_names(tool))


@memoized
def _takes_free_keys(tool: Tool) -> bool:
    return any("object" in parameter.types and _is_free_form(parameter) for parameter in tool.parameters)


@lru_cache(maxsize=4096)
def _may_name_parameters(prose: Prose) -> bool:
    """A cheap test that rules out most texts."""
    if _CUE_PREFIXES.isdisjoint(prose.prefixes):
        return False
    return bool(prose.identifiers) or prose.has_quotes or "пара" in prose.prefixes


def _parameter_mentions(at: str, prose: Prose, known: Container[str]) -> Iterator[Span]:
    for match in _NAME.finditer(prose.text):
        group = match.lastindex or 0
        if match[group] in known or not _reads_as_parameter(at, prose, match):
            continue
        sentence = prose.sentence_at(match.end() - 1)
        start = max(sentence.start, match.end() - _OTHER_SUBJECT_WITHIN)
        end = min(sentence.end, match.end() + _OTHER_SUBJECT_WITHIN)
        if _ABOUT_SOMETHING_ELSE.search(prose.lower, start, match.start()):
            continue
        if not _IN_A_PROGRAM.search(prose.lower, match.end(), end):
            yield Span(at, *match.span(group))


def _reads_as_parameter(at: str, prose: Prose, match: re.Match[str]) -> bool:
    before = prose.lower[max(0, match.start() - _CUE_WITHIN) : match.start()]
    end = match.end()
    if _DENIED_BEFORE.search(before) or (match[0].isalpha() and _KIND_OF_VALUE_AFTER.match(prose.lower, end)):
        return False
    if _PARAMETER_WORD_BEFORE.search(before) or _PARAMETER_WORD_AFTER.match(prose.lower, end):
        return True
    in_backticks = match[0].startswith("`")
    if in_backticks and _PAIRED_BEFORE.search(before):
        return True
    if _ASSIGNED_AFTER.match(prose.lower, end):
        return bool(_PASS_BEFORE.search(before) or _USE_BEFORE.search(before))
    # In plain quotes, and in a parameter's own text, a word after "pass" is more likely a value.
    if match[0].startswith(("'", '"', "«")) or at != DESCRIPTION:
        return False
    if _PASS_BEFORE.search(before):
        return True
    is_use_to = before.endswith("use ") and prose.lower.startswith(" to ", end)  # "Use `limit` to get fewer."
    # With a verb in the name, it is a tool that is to be used, and `unknown-tool` reports that.
    return in_backticks and is_use_to and not ("_" in match[0] and names_an_action(match[0].strip("`")))


def _about_a_sibling(tool: Tool, span: Span, toolset: Toolset) -> bool:
    """Whether the sentence names another tool, whose parameter this may be."""
    prose = tool.texts[span.pointer]
    start, end = prose.sentence_at(span.start)
    sentence = prose.text[max(start, span.start - _SIBLING_WITHIN) : min(end, span.end + _SIBLING_WITHIN)]
    return any(
        word != tool.name and word in toolset.names
        for word in re.findall(r"[\w-]+", sentence)
        if not word.isalpha() or not word.islower()
    )
