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
from editor.core.hints.text_edits import matched_text
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import SetValue
from editor.core.lint.registry import tool_rule
from editor.core.siblings.purpose import opening_verb, purpose_of
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import WORD, Prose
from editor.core.text.verbs import READING
from editor.core.tool import DESCRIPTION, Tool

_NEGATION = re.compile(r"\b(?:not|never|no|nothing|without|would|nor|не|ничего|без)\b|n't")
# Straight before "read-only", these turn it round.
_NOT = ("non-", "not ", "n't ", "не ")

# How many characters are searched for each of these.
_NEGATION_WITHIN = 25
_OPENING_VERB_WITHIN = 80

_CONTRADICTS = Message(
    "`{key}` is `{value}`, but the text says “{words}”. Clients decide on confirmation and retries by the annotation; "
    "correct it or the text."
)
_SET = Message("Set {key} to {value}")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    annotations = tool.annotations
    if annotations.get("readOnlyHint") is True:
        if evidence := _evidence_of_writing(tool):
            yield _hint(tool, "readOnlyHint", evidence)
    elif annotations.get("destructiveHint") is False and (evidence := _evidence_of_destroying(tool)):
        yield _hint(tool, "destructiveHint", evidence)
    elif annotations.get("idempotentHint") is True and (evidence := _asserted_phrase(tool.prose, "not_idempotent")):
        yield _hint(tool, "idempotentHint", evidence)
    elif _claims_to_write(tool) and (claim := _claim_to_change_nothing(tool.prose)):
        key = "destructiveHint" if annotations.get("destructiveHint") is True else "readOnlyHint"
        yield _hint(tool, key, claim)
    if annotations.get("openWorldHint") is False and (evidence := _asserted_phrase(tool.prose, "open_world")):
        yield _hint(tool, "openWorldHint", evidence)


def _hint(tool: Tool, key: str, evidence: re.Match[str]) -> Hint:
    at, value = f"/annotations/{key}", tool.annotations[key]
    message = _CONTRADICTS.format(key=key, value=inline(value), words=matched_text(tool.prose, evidence))
    # A few words of the text are too little ground to take away a confirmation in bulk.
    drops_confirmation = (key, value) in (("readOnlyHint", False), ("destructiveHint", True))
    fix = Fix(_SET.format(key=key, value=inline(not value)), (SetValue(at, not value),), is_guess=drops_confirmation)
    return Hint(at, message, (Span(DESCRIPTION, *evidence.span()),), (fix,))


def _claims_to_write(tool: Tool) -> bool:
    """Whether the annotations say that it writes, though its verb is one of reading."""
    marked = tool.annotations.get("destructiveHint") is True or tool.annotations.get("readOnlyHint") is False
    return marked and purpose_of(tool).action in READING


def _claim_to_change_nothing(prose: Prose) -> re.Match[str] | None:
    claims = phrases("changes_nothing").all_in(prose)
    return next((claim for claim in claims if not prose.lower.endswith(_NOT, 0, claim.start())), None)


def _opens_with_a_noun(prose: Prose) -> bool:
    """As "Change history of an order" and "Store hours" may. In "Change the order" and "Stores hours" it is a verb."""
    return words("noun_like_verb").any_in(prose.words[:1]) and not words("function").any_in(prose.words[1:2])


def _evidence_of_writing(tool: Tool) -> re.Match[str] | None:
    if _claim_to_change_nothing(tool.prose):
        return None
    verb, purpose = opening_verb(tool), purpose_of(tool)
    is_a_verb = purpose.named or not _opens_with_a_noun(tool.prose)
    if verb and is_a_verb and verb in words("writing_verb") and purpose.action not in READING:
        return _opening_word(tool.prose, verb)
    return _asserted_phrase(tool.prose, "side_effect") or _asserted_phrase(tool.prose, "irreversible")


def _evidence_of_destroying(tool: Tool) -> re.Match[str] | None:
    if evidence := _asserted_phrase(tool.prose, "irreversible"):
        return evidence
    verb = opening_verb(tool)
    if verb and verb in words("erasing_verb") and not words("reversible").any_in(tool.prose.words):
        return _opening_word(tool.prose, verb)
    return None


def _opening_word(prose: Prose, verb: str) -> re.Match[str] | None:
    """The verb as the text writes it. Its last letter may differ, as in `modify` and `modifies`."""
    opening_words = WORD.finditer(prose.lower, 0, _OPENING_VERB_WITHIN)
    return next((word for word in opening_words if word[0].startswith(verb[:-1])), None)


def _asserted_phrase(prose: Prose, name: str) -> re.Match[str] | None:
    """The first phrase of the named list that is neither negated nor about another tool."""
    for match in phrases(name).all_in(prose):
        start, end = prose.sentence_at(match.start())
        is_about_a_sibling = "_" in prose.text[start:end]
        is_negated = _NEGATION.search(prose.lower, max(start, match.start() - _NEGATION_WITHIN), match.start())
        if not is_about_a_sibling and not is_negated:
            return match
    return None
