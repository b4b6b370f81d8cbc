"""The text holds notes to self, implementation detail, or docstring or HTTP boilerplate.

The model reads every word as guidance, and pays for it on every turn. It cannot act on a TODO, an exception class or
a status code, and "temporary hack" makes it distrust the tool. A tool that works on code may well speak of such things.

A docstring's `Args:` belong in the parameters' descriptions, and its indentation only costs tokens. One fix mends
both, in Google, NumPy and Sphinx style. An entry stays if its parameter is unknown or is already described otherwise.

Text from an API's web pages has links and lists of media types. Their fixes keep a link's words, and cut the list and
any sentence that only refers to a page.

## Bad

```yaml
name: get_rate
description: "Get today's exchange rate. TODO: move to the new provider."
```

```yaml
name: get_rate
description: |
  Get today's exchange rate.

  Raises:
      KeyError: if the cache is cold
```

```yaml
name: get_rate
description: Возвращает курс валюты. Под капотом ходит в Redis.
```

```yaml
name: get_rate
description: |
  Get today's exchange rate.

  Args:
      currency: A code such as EUR.
inputSchema:
  type: object
  properties:
    currency: {type: string}
```

## Good

```yaml
name: get_rate
description: Get today's exchange rate. An unknown currency gives an error that lists the known ones.
```

```yaml
name: list_todos
description: List the TODO comments in a file.
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.docstring_edits import MOVE_ARGUMENTS, reword_raises, tidy_docstring
from editor.core.hints.findings import Fix, Hint, Span
from editor.core.hints.text_edits import cut_text, matched_text, placeholder_hints, remove_sentence, spans_of
from editor.core.hints.web_page_text import link_hints, media_type_hints
from editor.core.i18n import Message
from editor.core.jsondoc.edits import edited
from editor.core.lint.registry import tool_rule
from editor.core.text.lexicon import words
from editor.core.text.prose import WORD, Prose
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

# `TODO: `, `FIXME(`, `HACK - `.
_NOTE = re.compile(
    r"(?:^|(?<=[.!?(#] )|(?<=[\n(])|(?<=// ))[ \t]*+(?:TODO|FIXME|HACK|XXX)\b(?:[:(]| [—-] | [a-zа-я]+ \w)|\b(?:FIXME"
    r"|TODO)[:(]"
)
# A reference to source code: `See rates/client.py`.
_SOURCE = re.compile(
    r"\b(?:[Ss]ee|[Ii]mplemented in|[Dd]efined in|[Сс]м\.|[Рр]еализация в) `?[\w/.-]{1,80}\.(?:py|ts|js|go|java|rs|rb"
    r"|php|cs|bsl)\b"
)
# `Raises:`, `:param x:`, or an entry for an injected argument such as `ctx: `.
_DOCSTRING = re.compile(
    r"^[ \t]*+(?:Raises:|Throws:|:(?:param|type|rtype|raises?)\b[^:\n]{0,60}:|@(?:param|returns?|throws)\b"
    r"|(?:ctx|self|cls)(?: \([^)\n]{0,30}\))?: |context(?: \([^)\n]{0,30}\))?: [^\n]{0,30}(?:MCP|[Cc]ontext))",
    re.M,
)
# `Responses:`, `- 404: `, `Content-Type: `, `GET /rates`, `200 OK`.
_HTTP = re.compile(
    r"^[#* \t]*+(?:(?:Error )?Responses|HTTP [Ss]tatus(?: [Cc]odes)?|Status [Cc]odes|Коды ответов?):"
    r"|^[-#* \t]*+[2-5]\d\d\**(?::| [—-]| \(| OK)|^[ \t]*+Content-Type: \w+/|\b(?:GET|POST|PUT|PATCH"
    r"|DELETE) /[\w{][\w/{}-]*"
    r"|\b(?:200 OK|201 Created|400 Bad Request|401 Unauthorized|404 Not Found|500 Internal Server Error)",
    re.M,
)
# The beginnings of words that each pattern needs, to spare most texts the scan.
_NOTE_PREFIXES = frozenset({"todo", "fixm", "hack", "xxx"})
_SOURCE_PREFIXES = frozenset({"py", "ts", "js", "go", "java", "rs", "rb", "php", "cs", "bsl"})
_HTTP_PREFIXES = frozenset({"200", "201", "204", "400", "401", "403", "404", "422", "500"})
# A blank line, or a heading that is indented no deeper than this section's.
_SECTION_END = r"\n[ \t]*\r?\n|\n[ \t]{0,%d}(?:#|\*\*[^\W\d]|(?!\w*(?:Error|Exception))[^\W\d][\w ]{0,30}:)|\Z"

# The first line of a section of arguments, or else the first indentation.
_ARGUMENTS_START = re.compile(r"\b(?:Arg(?:ument)?s|Param(?:eter)?s|Аргументы|Параметры)\b(?=[:* \r]*\n)|:param", re.I)
_INDENTATION = re.compile(r"(?<=\n)[ \t]++(?=\S)")

_MAX_INDENT = 40
_HTTP_PARAMETERS = ("url", "endpoint", "headers", "http_method")
# A tool that has one of those parameters may mention HTTP this many times.
_MAX_HTTP_MENTIONS = 3

_NOTE_TO_SELF = Message(
    "“{words}” is meant for developers, but the model takes it as guidance and may distrust the tool. "
    "Move it into a code comment."
)
_LEAKED_DOCSTRING = Message(
    "“{words}” is docstring markup about the function, which the model cannot use and may try to. "
    "Keep what a caller needs, in plain words."
)
_HTTP_BOILERPLATE = Message(
    "“{words}” documents the HTTP call, which the model never sees, and costs tokens on every turn. "
    "Say what comes back instead."
)
_ARGUMENTS = Message(
    "The arguments are described in the docstring, away from their schemas. "
    "The model reads a parameter's own description as it fills that parameter in."
)
_INDENTED = Message("The text keeps the indentation of its source code, which costs tokens on every turn.")
_REMOVE_SECTION = Message("Remove the section")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    note_phrases = {at: found for at, _, found in tool.phrases_found("developer_note")}
    for at, prose in tool.texts.items():
        yield from placeholder_hints(at, prose, "other")
        notes = _scan(_NOTE, _NOTE_PREFIXES, prose) + _scan(_SOURCE, _SOURCE_PREFIXES, prose) + note_phrases.get(at, [])
        if notes := [note for note in notes if not _is_the_subject(tool, prose, note)]:
            message = _NOTE_TO_SELF.format(words=matched_text(prose, notes[0]))
            yield Hint(at, message, spans_of(at, notes), remove_sentence(at, prose, notes[0].end() - 1))
    yield from _docstring_hints(tool)
    yield from media_type_hints(tool) + link_hints(tool)
    if http := _http_boilerplate(tool):
        yield _boilerplate_hint(_HTTP_BOILERPLATE, tool, http, _remove_status_codes(tool.prose, http[0]))


def _is_the_subject(tool: Tool, prose: Prose, note: re.Match[str]) -> bool:
    """Whether the words tell what the tool works on, as in "Find code that needs refactoring"."""
    name = name_words(tool.name)
    if note.re is _SOURCE:
        return False
    if note.re is _NOTE:
        is_quoted = prose.text[: note.start()].endswith(("'", '"', "`", "«"))
        return is_quoted or (
            any(word.startswith(("todo", "fixme")) for word in name) and note.start() < prose.opening.end
        )
    if note[0].startswith(("implementation", "детали")):
        # As a heading it opens a note. Anywhere else it is something that the tool takes or gives.
        return not prose.text.startswith(":", note.end()) or prose.sentence_at(note.start()).start < note.start() - 3
    return words("about_code").any_in([*name, *tool.prose.words_in(*tool.prose.opening)])


def _docstring_hints(tool: Tool) -> Iterator[Hint]:
    """One hint for all that tidying mends, and one for markup that would be left."""
    markup = _docstring_markup(tool)
    if fix := tidy_docstring(tool):
        tidied = edited(tool.raw, fix.edits)["description"] if markup else ""
        if mended := [match for match in markup if match[0].strip() not in tidied]:
            yield _boilerplate_hint(_LEAKED_DOCSTRING, tool, mended, (fix,))
        else:
            is_move = fix.label == MOVE_ARGUMENTS
            start = (_ARGUMENTS_START if is_move else _INDENTATION).search(tool.description)
            spans = spans_of(DESCRIPTION, [start] if start else [])
            yield Hint(DESCRIPTION, _ARGUMENTS if is_move else _INDENTED, spans, (fix,), severity="info")
        markup = [match for match in markup if match not in mended]
    if not markup:
        return
    first = markup[0]
    if first[0].strip() in ("Raises:", "Throws:"):
        # The model can read the conditions as they stand, so this is only info.
        heading = first.end() - len(first[0].lstrip())
        fixes = reword_raises(tool, heading, first.end(), _section_end(tool.prose, first))
        yield _boilerplate_hint(_LEAKED_DOCSTRING, tool, markup, fixes)._replace(severity="info")
    else:
        yield _boilerplate_hint(_LEAKED_DOCSTRING, tool, markup, ())


def _boilerplate_hint(message: Message, tool: Tool, matches: list[re.Match[str]], fixes: tuple[Fix, ...]) -> Hint:
    message = message.format(words=matched_text(tool.prose, matches[0]))
    return Hint(DESCRIPTION, message, _spans_without_indent(matches), fixes)


def _scan(pattern: re.Pattern[str], prefixes: frozenset[str], prose: Prose) -> list[re.Match[str]]:
    return [] if prefixes.isdisjoint(prose.prefixes) else list(pattern.finditer(prose.text))


def _docstring_markup(tool: Tool) -> list[re.Match[str]]:
    """An entry such as `context: ...` is fine where the tool really has that parameter."""
    if "\n" not in tool.description and "@" not in tool.description:
        return []
    found = _DOCSTRING.finditer(tool.description)
    return [match for match in found if match[0].split(":")[0].split("(")[0].strip() not in tool.arguments]


def _http_boilerplate(tool: Tool) -> list[re.Match[str]]:
    """A tool that makes HTTP requests for the model has every reason to speak of them."""
    if " /" not in tool.description and _HTTP_PREFIXES.isdisjoint(tool.prose.prefixes):
        return []
    found = list(_HTTP.finditer(tool.description))
    makes_requests = any(name in tool.arguments for name in _HTTP_PARAMETERS)
    if makes_requests and len(found) <= _MAX_HTTP_MENTIONS and not any("/api" in match[0] for match in found):
        return []
    return found


def _spans_without_indent(matches: list[re.Match[str]]) -> tuple[Span, ...]:
    spans = zip(spans_of(DESCRIPTION, matches), matches, strict=False)
    return tuple(span._replace(start=span.end - len(match[0].lstrip())) for span, match in spans)


def _remove_status_codes(prose: Prose, match: re.Match[str]) -> tuple[Fix, ...]:
    """Offered only for a section of errors that gives nothing but codes and their usual names."""
    if match.start() == 0 or not match[0].strip("#* \t").startswith("Error Responses"):
        return ()
    end = _section_end(prose, match)
    said = WORD.findall(prose.lower, match.end(), end)
    if not said or not all(word.isdecimal() or word in words("http_status") for word in said):
        return ()
    return (Fix(_REMOVE_SECTION, (cut_text(DESCRIPTION, prose.text, match.start(), end),)),)


def _section_end(prose: Prose, heading: re.Match[str]) -> int:
    indent = min(len(heading[0]) - len(heading[0].lstrip()), _MAX_INDENT)
    section_end = re.compile(_SECTION_END % indent).search(prose.text, heading.end())
    return len(prose.text[: section_end.start()].rstrip()) if section_end else heading.end()
