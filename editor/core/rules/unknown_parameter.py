"""The text points to a parameter that does not exist.

The model will send it, and the call will be refused or the argument silently ignored. It usually means that a
parameter was renamed or removed, and its mentions were not.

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

from editor.core.caching import memoized
from editor.core.hints.findings import Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import ReplaceText
from editor.core.lint.registry import catalog_rule
from editor.core.schema.parameters import Parameter
from editor.core.siblings.mentions import schema_words
from editor.core.text.docstrings import argument_section
from editor.core.text.prose import Prose
from editor.core.text.spelling import nearest
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

_CODE = re.compile(
    r"[`'\"«]([A-Za-z]\w{1,63}+)(?:[`'\"»]|(?= ?[=:]))|(?<![\w./$-])([a-z][a-z0-9]*+(?:_[a-z0-9]++|[A-Z][a-z]++)++)"
    r"(?![\w/(-]|\.\w)|(?<=параметр )([a-z]{2,})\b"
)
_CALLED_ONE_BEFORE = re.compile(r"\b(?:parameter|param|argument|параметр\w*|аргумент\w*|флаг\w*) $")
_CALLED_ONE_AFTER = re.compile(r" (?:parameter|param|argument|flag)\b")
_PASSED = re.compile(
    r"\b(?:pass|set|provide|specify|supply|omit|переда(?:й|йте|ть)|укаж\w+|указать|зада(?:й|йте|ть)|установи\w*)"
    r"(?: the| an?| в)? $"
)
_PAIRED = re.compile(r"\b(?:(?:together|along|combined?|exclusive) with|ignored (?:if|when)|вместе с) $")
_USED = re.compile(r"\b(?:use|increase|raise|используй\w*|через) $")
_ASSIGNED = re.compile(r" ?= ?(?:true|false|\d|[\"'])| is (?:set|given|provided|omitted)\b")
_CUES = frozenset(
    {
        "para",
        "argu",
        "flag",
        "pass",
        "set",
        "prov",
        "spec",
        "supp",
        "omit",
        "true",
        "fals",
        "use",
        "give",
        "incr",
        "with",
        "igno",
        "вмес",
    }
)
_CUES |= {"пара", "аргу", "флаг", "пере", "укаж", "указ", "зада", "уста", "испо"}
_ABOUT_SOMETHING_ELSE = re.compile(
    r"respon|return|function|accept|tool's|tools'|environment|header|config|\burl\b|\bapi\b|e\.g|example|ответ|возвращ"
    r"|окружени"
    r"|например"
)
_REACH = 400
_INJECTED = frozenset({"ctx", "context", "self", "cls", "kwargs", "none", "true", "false", "null"})

_UNKNOWN = Message(
    "This tool has no parameter `{name}`, so a model that sends it will be refused or ignored. "
    "Name a real one, or add it to the schema."
)
_REPLACE = Message("Replace with {name}")


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for name, spans in _unknown_names(tool).items():
        spans = [span for span in spans if name not in toolset.names and not _about_a_sibling(tool, span, toolset)]
        if spans:
            meant = nearest(name, (parameter.name for parameter in tool.properties), 0.7)
            fixes = (
                (Fix(_REPLACE.format(name=meant), tuple(ReplaceText(*span, meant) for span in spans)),) if meant else ()
            )
            yield Hint(spans[0].pointer, _UNKNOWN.format(name=name), tuple(spans), fixes)


@memoized
def _unknown_names(tool: Tool) -> dict[str, list[Span]]:
    if tool.schema.get("additionalProperties") and not tool.arguments:
        return {}
    # A free-form value has keys of its own, which its description may well name.
    free_form = {p.pointer_of("description") for p in tool.properties if _is_free_form(p.type, p.children)}
    spans = [Span(DESCRIPTION, *entry) for entry in argument_section(tool.description)]
    for at, prose in tool.texts.items():
        if (
            at not in free_form
            and not _CUES.isdisjoint(prose.keys)
            and (prose.identifiers or prose.has_quotes or "пара" in prose.keys)
        ):
            spans += (
                Span(at, *place) for place in _passed_names(prose, tool.arguments, plain_quotes=at == DESCRIPTION)
            )
    found: dict[str, list[Span]] = {}
    for span in dict.fromkeys(spans):
        name = tool.texts[span.pointer].text[span.start : span.end]
        if name not in schema_words(tool) and name.lower() not in _INJECTED and not name.isupper():
            found.setdefault(name, []).append(span)
    return dict(list(found.items())[:10])


def _is_free_form(kind: str, children: list[Parameter]) -> bool:
    if kind == "array":
        return all(_is_free_form(child.type, child.children) for child in children)
    return kind in ("object", "") and not children


def _passed_names(prose: Prose, known: Container[str], plain_quotes: bool) -> Iterator[tuple[int, int]]:
    for match in _CODE.finditer(prose.text):
        if match[match.lastindex or 0] in known:
            continue
        before, end = prose.lower[max(0, match.start() - 24) : match.start()], match.end()
        # In quotes, and in a parameter's own text, a word after "pass" is more likely a value.
        is_code = match[0][0] not in "'\"«" and plain_quotes
        assigned = _ASSIGNED.match(prose.lower, end)
        if (
            _CALLED_ONE_BEFORE.search(before)
            or (match[0][0] == "`" and _PAIRED.search(before))
            or _CALLED_ONE_AFTER.match(prose.lower, end)
            or ((is_code or assigned) and _PASSED.search(before))
            or (
                (assigned or (is_code and match[1] and before.endswith("use ") and prose.lower.startswith(" to ", end)))
                and _USED.search(before)
            )
        ) and not _ABOUT_SOMETHING_ELSE.search(
            prose.lower, max(prose.sentence_at(end - 1).start, end - 70), match.start()
        ):
            yield match.span(match.lastindex or 0)


def _about_a_sibling(tool: Tool, span: Span, toolset: Toolset) -> bool:
    prose = tool.texts[span.pointer]
    start, end = prose.sentence_at(span.start)
    sentence = prose.text[max(start, span.start - _REACH) : min(end, span.end + _REACH)]
    return any(
        word != tool.name and word in toolset.names
        for word in re.findall(r"[\w-]+", sentence)
        if not word.isalpha() or not word.islower()
    )
