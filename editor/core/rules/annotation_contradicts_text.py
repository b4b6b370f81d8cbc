"""An annotation says the opposite of the text.

Clients act on annotations: `readOnlyHint` can skip the user's confirmation, `destructiveHint: false` softens it, and
`idempotentHint` allows a retry. A wrong one lets a change through unasked.

## Bad

```yaml
name: delete_draft
description: Delete a draft.
annotations: {readOnlyHint: true}
```

```yaml
name: clear_basket
description: Очищает корзину безвозвратно.
annotations: {destructiveHint: false}
```

## Good

```yaml
name: delete_draft
description: Delete a draft.
annotations: {readOnlyHint: false, destructiveHint: true}
```

```yaml
name: generate_chart
description: Generate a chart from the given numbers.
annotations: {readOnlyHint: true}
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import SetValue
from editor.core.lint.registry import tool_rule
from editor.core.siblings.purpose import opening_verb, purpose_of
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import WORD, Prose
from editor.core.text.quoting import shortened
from editor.core.text.verbs import READING
from editor.core.tool import DESCRIPTION, Tool

_NEGATION = re.compile(r"\b(?:not|never|no|nothing|without|would|nor|не|ничего|без)\b|n't")

_CONTRADICTS = Message(
    "`{key}` is `{value}`, but the text says “{words}”. Clients decide on confirmation and retries by the annotation; "
    "correct it or the text."
)
_SET = Message("Set {key} to {value}")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    annotations = tool.annotations
    if annotations.get("readOnlyHint") is True:
        if evidence := _writes(tool):
            yield _hint(tool, "readOnlyHint", evidence)
    elif annotations.get("destructiveHint") is False and (evidence := _destroys(tool)):
        yield _hint(tool, "destructiveHint", evidence)
    elif annotations.get("idempotentHint") is True and (evidence := _affirmed(tool.prose, "not_idempotent")):
        yield _hint(tool, "idempotentHint", evidence)
    elif _claims_to_write(tool) and (claim := phrases("changes_nothing").first_in(tool.prose)):
        yield _hint(tool, "destructiveHint" if annotations.get("destructiveHint") is True else "readOnlyHint", claim)
    if annotations.get("openWorldHint") is False and (evidence := _affirmed(tool.prose, "open_world")):
        yield _hint(tool, "openWorldHint", evidence)


def _hint(tool: Tool, key: str, evidence: re.Match[str]) -> Hint:
    at, value = f"/annotations/{key}", tool.annotations[key]
    message = _CONTRADICTS.format(
        key=key, value=inline(value), words=shortened(tool.description[slice(*evidence.span())])
    )
    fix = Fix(_SET.format(key=key, value=inline(not value)), (SetValue(at, not value),))
    return Hint(at, message, (Span(DESCRIPTION, *evidence.span()),), (fix,))


def _claims_to_write(tool: Tool) -> bool:
    """By its annotations, though its verb is one of reading."""
    marked = tool.annotations.get("destructiveHint") is True or tool.annotations.get("readOnlyHint") is False
    return marked and purpose_of(tool).action in READING


def _writes(tool: Tool) -> re.Match[str] | None:
    if phrases("changes_nothing").first_in(tool.prose):
        return None
    if (verb := opening_verb(tool)) and verb in words("writing_verb") and purpose_of(tool).action not in READING:
        return _opening_word(tool.prose, verb)
    return _affirmed(tool.prose, "side_effect") or _affirmed(tool.prose, "irreversible")


def _destroys(tool: Tool) -> re.Match[str] | None:
    if evidence := _affirmed(tool.prose, "irreversible"):
        return evidence
    verb = opening_verb(tool)
    erases = verb is not None and verb in words("erasing_verb")
    return (
        _opening_word(tool.prose, verb or "") if erases and not words("reversible").any_in(tool.prose.words) else None
    )


def _opening_word(prose: Prose, verb: str) -> re.Match[str] | None:
    return next((word for word in WORD.finditer(prose.lower, 0, 80) if word[0].startswith(verb[:-1])), None)


def _affirmed(prose: Prose, name: str) -> re.Match[str] | None:
    for match in phrases(name).all_in(prose):
        sentence = prose.sentence_at(match.start())
        about_a_sibling = "_" in prose.text[slice(*sentence)]
        if not about_a_sibling and not _NEGATION.search(
            prose.lower, max(sentence.start, match.start() - 25), match.start()
        ):
            return match
    return None
