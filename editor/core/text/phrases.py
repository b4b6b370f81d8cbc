"""Finding the phrases of en.toml and ru.toml in a description.

A phrase is slots separated by spaces: `a|b` offers alternatives, `stem*` matches any ending, a trailing `?` makes a
slot optional, and `..` skips up to four words of the same sentence.
"""

import re
from collections import defaultdict
from functools import cache

from editor.core.caching import cached_property
from editor.core.text.lexicon import phrase_sources
from editor.core.text.prose import PREFIX_LENGTH, Prose

# The dashes stand outside the set, because a set with characters past Latin-1 is slow to compile.
_BETWEEN_WORDS = r"(?:[\s,'\"`*«»:-]++|—|–)++"


class _Phrase:
    def __init__(self, source: str) -> None:
        self.slots = source.split()
        required = [slot.split("|") for slot in self.slots if slot != ".." and not slot.endswith("?")]
        required.sort(key=lambda slot: min(map(len, slot)), reverse=True)
        self.required_prefixes: list[set[str]] = []
        """A text must hold one prefix of each set. The slot with the longest words, likely the rarest, is first."""
        for slot in required:
            has_short_stem = any(word.endswith("*") and len(word) <= PREFIX_LENGTH for word in slot)
            if not has_short_stem:
                self.required_prefixes.append({re.split(r"[*'-]", word)[0][:PREFIX_LENGTH] for word in slot})

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        source = ""
        for index, slot in enumerate(self.slots):
            words = "(?:" + slot.rstrip("?").replace("*", r"\w*") + ")"
            if slot == "..":
                source += rf"(?:{_BETWEEN_WORDS}\w+){{0,4}}?"
            elif index == 0:
                source += words
            elif slot.endswith("?"):
                source += f"(?:{_BETWEEN_WORDS}{words})?"
            else:
                source += f"(?:{_BETWEEN_WORDS}{words})"
        return re.compile(source + r"(?!\w)")


class Phrases:
    """Indexed by their most telling word, so that a text pays only for the phrases that it might hold."""

    def __init__(self, sources: list[str]) -> None:
        self._by_prefix: dict[str, list[_Phrase]] = defaultdict(list)
        for phrase in map(_Phrase, sources):
            for prefix in phrase.required_prefixes[0]:
                self._by_prefix[prefix].append(phrase)
        self._prefixes = frozenset(self._by_prefix)

    def possible_in(self, prefixes: set[str]) -> list[_Phrase]:
        """The phrases that a text with these word beginnings might hold."""
        possible = []
        for prefix in prefixes & self._prefixes:
            for phrase in self._by_prefix[prefix]:
                if not any(map(prefixes.isdisjoint, phrase.required_prefixes)) and phrase not in possible:
                    possible.append(phrase)
        return possible

    def all_in(self, prose: Prose, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
        """Matches in the lower-case text: leftmost first, then longest."""
        if self._prefixes.isdisjoint(prose.prefixes):
            return []
        if end is None:
            end = len(prose.lower)
        matches = []
        for phrase in self.possible_in(prose.prefixes):
            for match in phrase.pattern.finditer(prose.lower, start, end):
                # A leading \b would do the same, but would cost the pattern its fast scan for the first letter.
                if prose.starts_word(match.start()):
                    matches.append(match)
        return sorted(matches, key=lambda match: (match.start(), -match.end()))

    def first_in(self, prose: Prose, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        matches = self.all_in(prose, start, end)
        return matches[0] if matches else None


@cache
def phrases(name: str) -> Phrases:
    return Phrases(phrase_sources(name))
