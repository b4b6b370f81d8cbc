"""The first sentence names no action, or only repeats the name.

The first sentence is what a model weighs when it skims a catalog. A category ("helper for orders") fits every request
about the subject, and an echo of the name adds nothing to it. Say what the tool does, and to what.

An echo is only info, and is left out while `missing-return` asks for more words in the same place.

## Bad

```yaml
name: get_parcel
description: A helper for various parcel operations.
```

```yaml
name: get_parcel
description: Get parcel. Returns its weight and last depot.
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
from editor.core.siblings.purpose import only_reads, purpose_of
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose
from editor.core.text.quoting import shortened
from editor.core.text.result_in_action import after_tag
from editor.core.text.results import states_result
from editor.core.text.stems import name_words, stem
from editor.core.text.verbs import base_form, verb_behind_noun
from editor.core.tool import DESCRIPTION, Tool

# A Russian word with the ending of a verb or of a verbal noun: `находит`, `создание`.
_RUSSIAN_VERB = re.compile(r"[а-я]{2,}(?:[еи]т|[ауюя]т|[аеиуыя]ть|ти|чь|ние|ция|ка)(?:ся)?")
# The `cropping` of "A utility for cropping images".
_ACTIVITY = re.compile(r"\bfor (\w{3,30})ing\b")
# The word at which a verb's object ends.
_PREPOSITION = re.compile(r" (?:in|to|into|as|from|for|with|в|из|для) ")
_VAGUE_ACTIVITIES = ("manag", "handl", "work", "deal", "interact", "process", "perform")
# A label or a demand: `Approval tier: `, `Requires `.
_TERMS = re.compile(r"(?:\w+ ){0,2}\w+:|(?:requires|needs|backed|требу\w+) ")
_MAX_WORDS_IN_A_LABEL = 3
# Later than this, the word is a detail, and not what the sentence is about.
_MAX_WORDS_BEFORE_A_CATEGORY = 7

_CATEGORY = Message(
    "“{words}” names a category, not an action, so the model cannot tell which requests fit. "
    "Open with what the tool does, and to what."
)
_NO_ACTION = Message(
    "This says who may call the tool, but not what it does, so the model cannot tell which requests fit. "
    "Open with what the tool does, and to what."
)
_ECHO = Message(
    "The first sentence only repeats the name, so the model learns nothing from it. "
    "Say which things the tool acts on, and how it picks them."
)


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    prose = tool.prose
    start = after_tag(prose)
    if not (opening := prose.words_in(start, prose.opening.end)):
        return
    category = phrases("category").first_in(prose, start, prose.opening.end)
    if category and not _says_what_it_does(prose, start, opening, category):
        yield Hint(DESCRIPTION, _CATEGORY.format(words=matched_text(prose, category)), (opening_span(tool),))
    elif _echoes_name(tool, opening):
        if states_result(prose, only_reads(tool)):
            yield Hint(DESCRIPTION, _ECHO, (opening_span(tool),), severity="info")
    elif opening[0] in words("governance") and _is_only_governance(prose):
        yield Hint(DESCRIPTION, _NO_ACTION, (opening_span(tool),))
    elif _is_a_label(tool, opening):
        yield Hint(DESCRIPTION, _CATEGORY.format(words=shortened(prose.first_sentence)), (opening_span(tool),))


def _says_what_it_does(prose: Prose, start: int, opening: list[str], category: re.Match[str]) -> bool:
    """Whether a sentence that holds a word such as "utility" names an action as well."""
    if any(map(_names_action, opening)) or opening[0] == "only":
        return True
    if opening[0] in ("run", "runs", "execute", "executes") and "operations" not in opening:
        return True
    if _acts_on_something(prose, start, category.start()):
        return True
    if len(prose.words_in(start, category.start())) > _MAX_WORDS_BEFORE_A_CATEGORY:
        return True
    activities = _ACTIVITY.findall(prose.lower, start, prose.opening.end)
    return any(not activity.startswith(_VAGUE_ACTIVITIES) for activity in activities)


def _acts_on_something(prose: Prose, start: int, end: int) -> bool:
    """Whether a verb and its object come first, as in "Set the active board for later operations"."""
    preposition = _PREPOSITION.search(prose.lower, start, end)
    action = prose.words_in(start, preposition.start()) if preposition else []
    if len(action) < 2 or action[-1] in words("no_object"):
        return False
    verb = base_form(action[0])
    return verb is not None and verb not in words("vague_verb")


def _is_only_governance(prose: Prose) -> bool:
    """Terms of access, such as "Scope: orders.read", with no sentence after them that opens with an action."""
    first_words = ["".join(prose.words_in(*sentence)[:1]) for sentence in prose.sentences]
    if any(base_form(word) and word not in words("governance") for word in first_words):
        return False
    return _TERMS.match(prose.lower, prose.opening.start) is not None


def _names_action(word: str) -> bool:
    if word in words("vague_verb"):
        return False
    verb = base_form(word) or (verb_behind_noun(word) if word.endswith("ing") else None)
    return verb is not None and verb not in words("noun_like_verb") and verb not in words("vague_verb")


def _echoes_name(tool: Tool, opening: list[str]) -> bool:
    """An opening such as "Cancel an order." is fair. The name without its underscores is not."""
    name = name_words(tool.name)
    if len(opening) > len(name):
        return False
    return list(map(stem, name_words(tool.prose.first_sentence))) == list(map(stem, name))


def _is_a_label(tool: Tool, opening: list[str]) -> bool:
    """A few words with no verb, such as "Order data", that are not a heading over the real opening."""
    if len(opening) > _MAX_WORDS_IN_A_LABEL or not tool.prose.text[tool.prose.opening.start].isalpha():
        return False
    if any(_names_action(word) or _RUSSIAN_VERB.fullmatch(word) or word in words("function") for word in opening):
        return False
    opens_with_verb = base_form(opening[0]) == purpose_of(tool).verb and len(opening) > 1
    is_one_word = len(opening) == 1 and len(tool.prose.sentences) == 1
    return not opens_with_verb and (is_one_word or words("no_object").any_in(opening[-1:]))
