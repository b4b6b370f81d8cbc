"""A default is in the schema but not in the prose, or an optional limit has none anywhere.

Several clients drop the `default` keyword, so the model learns a default only from the description. Without it, the
model sends a value needlessly, or takes a first page for the whole list.

The fix adds a sentence to the parameter's description, or to its entry under `Args:` if that is where it is described.
For a parameter with no text, it is applied only on request, since a default does not say what the value means. There
is no hint for a flag that is off by default, or for a default that the text warns against.

## Bad

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, default: 20, description: How many parcels to return.}
```

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, description: Сколько посылок вернуть.}
```

## Good

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, default: 20, description: "How many parcels to return. Defaults to 20."}
```

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, description: "Сколько посылок вернуть, по умолчанию все."}
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint
from editor.core.hints.parameter_text import Passage, passage_for
from editor.core.hints.text_edits import append_sentence, with_sentence
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import Edit, ReplaceText, SetValue
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.claims import mentions_default
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.text.secrets import is_secret_name, looks_secret
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

_MAX_VALUE_LENGTH = 80
# A shorter value is not tested for looking like a credential.
_MIN_SECRET_LENGTH = 21
_DATE = re.compile(r'"20[2-9]\d-\d\d-\d\d')
_LAST_BULLET = re.compile(r"\n(?P<indent>[ \t]*+)[-*•][^\n]*+\Z")
# `not "."`, `never use 0`.
_RULED_OUT = re.compile(
    r"\b(?:not|never|avoid|don't|cannot|не|нельзя)(?: (?:be|use|pass|send|\w+йте|\w+ть))? "
    r"(?P<value>[\"'`«][^\"'`»\n]{1,80}[\"'`»]|-?\w++(?:\.\d++)?)"
)

_ONLY_IN_SCHEMA = Message(
    "`{name}` defaults to `{value}` only in the schema, and several clients drop that keyword. "
    "Say it in the description."
)
_NOWHERE = Message(
    "Nothing says how many come back without `{name}`, so the model may take one page for everything. "
    "State the default."
)
_STATE = Message("Add “{line}”")
_LINE = Message("Defaults to {value}.")


@tool_rule("info", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    for parameter in tool.properties:
        has_default = parameter.keywords.get("default") not in (None, "", [], {})
        if parameter.required or not (has_default or _is_a_limit(parameter)):
            continue
        if parameter.keywords.get("default") is False:
            continue  # Any reader takes an optional flag to be off.
        if parameter.has_one_value:
            continue
        passage = passage_for(tool, parameter)
        if passage and (passage.prose.language == "other" or _speaks_of_a_default(passage.prose)):
            continue
        if _is_stated_by_the_tool(tool, parameter):
            continue
        if has_default:
            yield from _only_in_schema(tool, parameter, passage)
        elif passage:
            yield Hint(parameter.pointer, _NOWHERE.format(name=shortened(parameter.path)))


def _only_in_schema(tool: Tool, parameter: Parameter, passage: Passage | None) -> Iterator[Hint]:
    value = inline(parameter.keywords["default"])
    is_secret = is_secret_name(parameter.name) or (len(value) >= _MIN_SECRET_LENGTH and looks_secret(value))
    # A description that is not text is a fault of its own, and writing over it would lose it.
    if is_secret or len(value) > _MAX_VALUE_LENGTH or not isinstance(parameter.keywords.get("description") or "", str):
        return
    if _DATE.match(value):
        return  # The server may work it out from today's, and the sentence would be wrong tomorrow.
    if passage and _warns_against(passage.prose, value):
        return
    # A text such as "URL" shows no language of its own.
    is_acronym = passage and passage.prose.text.isupper() and passage.prose.text.isascii()
    language = passage.prose.language if passage and not is_acronym else tool.language
    line = _LINE.format(value=value).text(language)
    edits = (_add_line(tool, parameter, passage, line),)
    fix = Fix(_STATE.format(line=line), edits, safe=passage is not None, is_guess=passage is None)
    yield Hint(parameter.pointer, _ONLY_IN_SCHEMA.format(name=shortened(parameter.path), value=value), fixes=(fix,))


def _warns_against(prose: Prose, value: str) -> bool:
    """Whether the text rules the value out, so that stating it as the default would contradict the text."""
    spelling = value.strip('"').lower()
    if spelling not in prose.lower:
        return False
    return any(match["value"].strip("\"'`«»") == spelling for match in _RULED_OUT.finditer(prose.lower))


def _add_line(tool: Tool, parameter: Parameter, passage: Passage | None, line: str) -> Edit:
    """Puts the line at the end of the parameter's text, wherever that is."""
    own = f"{parameter.pointer}/description"
    if passage is None:
        return SetValue(own, line)
    if passage.pointer == DESCRIPTION:
        return _add_to_docstring(tool, passage, line)
    if pointer.is_within(passage.pointer, parameter.pointer):
        return append_sentence(passage.pointer, passage.prose.text, line)
    # Text that a `$ref` leads to is shared with parameters that have other defaults, so this one gets a copy.
    return SetValue(own, with_sentence(passage.prose.text, line))


def _add_to_docstring(tool: Tool, passage: Passage, line: str) -> Edit:
    entry = passage.prose.text.rstrip()
    end = passage.offset + len(entry)
    if bullet := _LAST_BULLET.search(entry):
        # On the bullet's own line, it would read as part of that bullet.
        separator = ("\r\n" if "\r\n" in tool.description else "\n") + bullet["indent"]
    else:
        separator = " " if entry.endswith((".", "!", "?")) else ". "
    return ReplaceText(DESCRIPTION, end, end, separator + line)


def _speaks_of_a_default(prose: Prose) -> bool:
    return mentions_default(prose) or phrases("when_omitted").first_in(prose) is not None


def _is_a_limit(parameter: Parameter) -> bool:
    numeric = parameter.type in ("integer", "number")
    return numeric and "_".join(name_words(parameter.name)) in words("limit_name")


def _is_stated_by_the_tool(tool: Tool, parameter: Parameter) -> bool:
    prose, value = tool.prose, str(parameter.keywords.get("default")).lower()
    if not mentions_default(prose) and "falls back" not in prose.lower:
        return False
    sentences = (prose.lower[start:end] for start, end in prose.sentences)
    about_defaults = (text for text in sentences if any(cue in text for cue in ("default", "умолчан", "falls back")))
    return any(parameter.name.lower() in text or value in text or _is_a_limit(parameter) for text in about_defaults)
