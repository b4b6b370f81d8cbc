"""The first sentence names no action, or only repeats the name.

The first sentence is what a model weighs when it skims a catalog. A category ("helper for orders") fits every request
about the subject, and an echo of the name adds nothing to it. Say what the tool does, and to what.

## Bad

```yaml
name: get_parcel
description: A helper for various parcel operations.
```

```yaml
name: get_parcel
description: Get parcel
```

```yaml
name: get_parcel
description: Утилита для работы с посылками.
```

## Good

```yaml
name: get_parcel
description: Find one parcel by its tracking code.
```

```yaml
name: get_parcel
description: Находит посылку по трек-номеру.
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.hints.text_edits import matched_text, opening_span
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.siblings.purpose import purpose_of
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.quoting import shortened
from editor.core.text.stems import name_words, stem
from editor.core.text.verbs import base_form, verb_behind_noun
from editor.core.tool import DESCRIPTION, Tool

# A Russian word with the ending of a verb or of a verbal noun: `находит`, `создание`.
_RUSSIAN_VERB = re.compile(r"[а-я]{2,}(?:[еи]т|[ауюя]т|[аеиуыя]ть|ти|чь|ние|ция|ка)(?:ся)?")
# An echo of the name may add this many words, such as articles.
_MAX_EXTRA_WORDS = 3
_MAX_WORDS_IN_A_LABEL = 3

_CATEGORY = Message(
    "“{words}” names a category, not an action, so the model cannot tell which requests fit. "
    "Open with what the tool does, and to what."
)
_ECHO = Message(
    "The first sentence only repeats the name, so the model learns nothing from it. "
    "Say which things the tool acts on, and how it picks them."
)


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    prose = tool.prose
    if not (opening := prose.words_in(*prose.opening)):
        return
    category = phrases("category").first_in(prose, *prose.opening)
    if category and not any(map(_names_action, opening)):
        yield Hint(DESCRIPTION, _CATEGORY.format(words=matched_text(prose, category)), (opening_span(tool),))
    elif _echoes_name(tool, opening):
        yield Hint(DESCRIPTION, _ECHO, (opening_span(tool),))
    elif _is_a_label(tool, opening):
        yield Hint(DESCRIPTION, _CATEGORY.format(words=shortened(prose.first_sentence)), (opening_span(tool),))


def _names_action(word: str) -> bool:
    if word in words("vague_verb"):
        return False
    verb = base_form(word) or (verb_behind_noun(word) if word.endswith("ing") else None)
    return verb is not None and verb not in words("noun_like_verb") and verb not in words("vague_verb")


def _echoes_name(tool: Tool, opening: list[str]) -> bool:
    """An opening such as "Cancel an order." is fair when more follows. The name without its underscores never is."""
    name = name_words(tool.name)
    if len(opening) > len(name) + _MAX_EXTRA_WORDS:
        return False
    name_stems = [stem(word) for word in name]
    sentence_words = name_words(tool.prose.first_sentence)
    if [stem(word) for word in sentence_words] == name_stems:
        return True
    content_stems = {stem(word) for word in sentence_words if word not in words("function") and word != "tool"}
    return len(tool.prose.sentences) == 1 and bool(content_stems) and content_stems.issubset(name_stems)


def _is_a_label(tool: Tool, opening: list[str]) -> bool:
    """A few words with no verb, such as "Order data", that are not a heading over the real opening."""
    if len(opening) > _MAX_WORDS_IN_A_LABEL or not tool.prose.text[tool.prose.opening.start].isalpha():
        return False
    if any(_names_action(word) or _RUSSIAN_VERB.fullmatch(word) or word in words("function") for word in opening):
        return False
    opens_with_verb = base_form(opening[0]) == purpose_of(tool).verb and len(opening) > 1
    is_one_word = len(opening) == 1 and len(tool.prose.sentences) == 1
    return not opens_with_verb and (is_one_word or words("no_object").any_in(opening[-1:]))
