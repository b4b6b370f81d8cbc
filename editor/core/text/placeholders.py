"""The blanks that fixes leave for the author, written ⟨like this⟩."""

import re
from collections.abc import Iterator
from typing import Literal

from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose

PLACEHOLDER = re.compile(r"⟨[^⟨⟩\n]{0,200}⟩")
Topic = Literal["return", "sibling", "boundary", "other"]


def placeholders(prose: Prose, topic: Topic) -> Iterator[re.Match[str]]:
    """The placeholders on one topic. Their sentence decides the topic, so a half-edited one stays with its rule."""
    if "⟨" in prose.text:
        for match in PLACEHOLDER.finditer(prose.text):
            if _topic(prose, match.start()) == topic:
                yield match


def _topic(prose: Prose, offset: int) -> Topic:
    start, end = prose.sentence_at(offset)
    if prose.lower.startswith(("returns", "возвращает"), start):
        return "return"
    if phrases("boundary").first_in(prose, start, end):
        return "boundary"
    return "sibling" if phrases("redirect").first_in(prose, start, end) else "other"
