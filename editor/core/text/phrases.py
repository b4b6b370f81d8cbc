"""Finding the phrases of en.toml and ru.toml in a description.

A phrase is slots separated by spaces: `a|b` offers alternatives, `stem*` matches any ending, a trailing `?` makes a
slot optional, and `..` skips up to four words of the same sentence.
"""

import re
from collections import defaultdict
from functools import cache

from editor.core.caching import cached_property
from editor.core.text.lexicon import phrase_sources
from editor.core.text.prose import KEY_LENGTH, Prose

_BETWEEN_WORDS = r"[\s,'\"`*«»:—–-]+"


class _Phrase:
    def __init__(self, source: str) -> None:
        self.slots = source.split()
        required = [slot.split("|") for slot in self.slots if slot != ".." and not slot.endswith("?")]
        # Every required slot must be present; a stem shorter than a key cannot be looked up.
        self.needs = [
            {re.split(r"[*'-]", word)[0][:KEY_LENGTH] for word in slot}
            for slot in sorted(required, key=lambda slot: -min(map(len, slot)))
            if all(len(word) > KEY_LENGTH or not word.endswith("*") for word in slot)
        ]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        source = ""
        for index, slot in enumerate(self.slots):
            words = "(?:" + slot.rstrip("?").replace("*", r"\w*") + ")"
            if slot == "..":
                source += rf"(?:{_BETWEEN_WORDS}\w+){{0,4}}?"
            elif index == 0:
                source += words
            else:
                source += f"(?:{_BETWEEN_WORDS}{words})" + ("?" if slot.endswith("?") else "")
        return re.compile(source + r"(?!\w)")


class Phrases:
    """Indexed by their most telling word, so that a text pays only for the phrases that it might hold."""

    def __init__(self, sources: list[str]) -> None:
        self._by_key: dict[str, list[_Phrase]] = defaultdict(list)
        for phrase in map(_Phrase, sources):
            for key in phrase.needs[0]:
                self._by_key[key].append(phrase)
        self._keys = frozenset(self._by_key)

    def possible_in(self, keys: set[str]) -> list[_Phrase]:
        """The phrases that a text with these word beginnings might hold."""
        possible = []
        for key in keys & self._keys:
            for phrase in self._by_key[key]:
                if not any(map(keys.isdisjoint, phrase.needs)) and phrase not in possible:
                    possible.append(phrase)
        return possible

    def all_in(self, prose: Prose, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
        """Matches in the lowered text: leftmost first, then longest."""
        if self._keys.isdisjoint(prose.keys):
            return []
        text = prose.lower
        matches = [
            match
            for phrase in self.possible_in(prose.keys)
            for match in phrase.pattern.finditer(text, start, len(text) if end is None else end)
            # Checked here because a leading \b would cost the pattern its fast scan for the first letter.
            if not (match.start() and (text[match.start() - 1].isalnum() or text[match.start() - 1] == "_"))
        ]
        return sorted(matches, key=lambda match: (match.start(), -match.end()))

    def first_in(self, prose: Prose, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        matches = self.all_in(prose, start, end)
        return matches[0] if matches else None


@cache
def phrases(name: str) -> Phrases:
    return Phrases(phrase_sources(name))
