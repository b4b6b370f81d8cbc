"""Word and phrase lists from en.toml and ru.toml. Descriptions mix the two, so each list holds both.

A word list is one string; `stem*` matches any ending. phrases.py explains the notation of phrases.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


class Words:
    """A word list. Only Russian entries are written as stems, so an ASCII word must match exactly."""

    def __init__(self, entries: list[str]) -> None:
        self.exact = frozenset(entry for entry in entries if not entry.endswith("*"))
        self._stems = tuple(entry[:-1] for entry in entries if entry.endswith("*"))

    def __contains__(self, word: str) -> bool:
        return word in self.exact or (not word.isascii() and word.startswith(self._stems))

    def any_in(self, candidates: list[str]) -> bool:
        if not self.exact.isdisjoint(candidates):
            return True
        return not "".join(candidates).isascii() and any(word.startswith(self._stems) for word in candidates)


@cache
def _files() -> list[dict[str, Any]]:
    return [tomllib.loads(Path(__file__).with_name(f"{code}.toml").read_text("utf-8")) for code in ("en", "ru")]


@cache
def words(name: str, section: str = "words") -> Words:
    return Words([entry for file in _files() for entry in file[section].get(name, "").split()])


def phrase_sources(name: str) -> list[str]:
    return [source for file in _files() for source in file["phrases"].get(name, [])]


def synonym_groups() -> list[list[str]]:
    return [group.split() for file in _files() for group in file.get("synonyms", {}).get("groups", ())]


def names_in(section: str) -> list[str]:
    """The names of the lists in a section, such as the kinds of action in `[actions]`."""
    return list(_files()[0][section])
