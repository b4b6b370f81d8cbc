"""Which language a description is in, as far as the rules care."""

import re
from typing import Literal

from editor.core.text.lexicon import words

Language = Literal["en", "ru", "other"]

_CYRILLIC = re.compile(r"[а-яё]")
# Cyrillic letters that only other languages use, such as the Ukrainian `ї`.
_NOT_RUSSIAN = re.compile(r"[\u0450\u0452-\u052f]")
# A letter that is neither Latin nor Cyrillic.
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-z\u00aa-\u024f\u0400-\u052f]")
_ACCENTED = re.compile(r"[\u00df-\u00f6\u00f8-\u024f\u1e00-\u1eff]")
_SAMPLE_WORDS = 150
# In a text this short, one foreign word is enough.
_SHORT_TEXT_WORDS = 7
_OTHER_SCRIPT_SHARE = 0.08
_CYRILLIC_SHARE = 0.2
_NOT_RUSSIAN_SHARE = 0.01
# English function words that are also words of other languages.
_AMBIGUOUS_WORDS = frozenset({"a", "as", "in", "do", "no", "an", "on", "i"})


def language_of(lowered_words: list[str]) -> Language:
    """Identifiers are Latin in every language, so a modest share of another script decides."""
    sample = lowered_words[:_SAMPLE_WORDS]
    text = " ".join(sample)
    accented = 0
    if not text.isascii():
        if len(_OTHER_SCRIPT.findall(text)) > _OTHER_SCRIPT_SHARE * len(text):
            return "other"
        cyrillic = len(_CYRILLIC.findall(text))
        if cyrillic > _CYRILLIC_SHARE * len(text):
            return "other" if len(_NOT_RUSSIAN.findall(text)) > _NOT_RUSSIAN_SHARE * cyrillic else "ru"
        accented = sum(1 for word in sample if _ACCENTED.search(word))
    foreign = accented + len(words("foreign").exact.intersection(sample))
    english = len(words("function").exact.intersection(sample) - _AMBIGUOUS_WORDS)
    return "other" if foreign > english and (foreign > 1 or len(sample) <= _SHORT_TEXT_WORDS) else "en"
