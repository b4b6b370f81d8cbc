"""Which language a description is in, as far as the rules care."""

import re
from typing import Literal

from editor.core.text.lexicon import words

Language = Literal["en", "ru", "other"]

_CYRILLIC = re.compile(r"[а-яё]")
_NOT_RUSSIAN = re.compile(r"[\u0450\u0452-\u052f]")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-z\u00aa-\u024f\u0400-\u052f]")
_ACCENTED = re.compile(r"[\u00df-\u00f6\u00f8-\u024f\u1e00-\u1eff]")
_SAMPLE_WORDS = 150


def language_of(lowered_words: list[str]) -> Language:
    """Identifiers are Latin in every language, so a modest share of another script decides."""
    sample = lowered_words[:_SAMPLE_WORDS]
    text = " ".join(sample)
    accented = 0
    if not text.isascii():
        if len(_OTHER_SCRIPT.findall(text)) > 0.08 * len(text):
            return "other"
        cyrillic = len(_CYRILLIC.findall(text))
        if cyrillic > 0.2 * len(text):
            return "other" if len(_NOT_RUSSIAN.findall(text)) > 0.01 * cyrillic else "ru"
        accented = sum(1 for word in sample if _ACCENTED.search(word))
    foreign = accented + len(words("foreign").exact.intersection(sample))
    english = len(words("function").exact.intersection(sample) - {"a", "as", "in", "do", "no", "an", "on", "i"})
    return "other" if foreign > english and (foreign > 1 or len(sample) < 8) else "en"
