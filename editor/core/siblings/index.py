"""A catalog's profiles by the terms that they share, so that no tool is compared with every other."""

import copy
import math
from bisect import insort
from collections import Counter
from itertools import chain
from operator import attrgetter

from editor.core.siblings.profile import Outline, Profile, Terms, make_profile
from editor.core.text.stems import name_words

MAX_CANDIDATES = 12
# A term that more tools have than this says little, and costs much.
_MAX_LIST_LENGTH = 40
_RARE_LIST = 6
# Added to a catalog's size, so that in a small one a term that all tools have still counts.
_UNSEEN_TOOLS = 8
_PREFIX_SHARE = 0.8
_MIN_NAMES_FOR_A_PREFIX = 4
_name_of = attrgetter("name")


class Index:
    """Lists are in the order of the names, so that nothing depends on the catalog's order."""

    def __init__(self, outlines: dict[str, Outline]) -> None:
        self.outlines = outlines
        self.prefix = _prefix_of(outlines)
        self.profiles = {name: make_profile(outlines[name], self.prefix) for name in sorted(outlines)}
        self._lists: dict[str, list[Profile]] = {}
        for profile in self.profiles.values():
            for key in _keys(profile):
                self._lists.setdefault(key, []).append(profile)

    def with_outlines(self, changed: dict[str, Outline | None]) -> "Index":
        """The same as a fresh index, and far quicker. None takes a name out; the other tools keep their profiles."""
        index = copy.copy(self)
        index.outlines, index.profiles, index._lists = self.outlines.copy(), self.profiles.copy(), self._lists.copy()
        for name, outline in changed.items():
            if name in index.outlines:
                index._remove(name)
            if outline:
                index._add(outline)
        are_names_same = all(outline and name in self.outlines for name, outline in changed.items())
        if not are_names_same and _prefix_of(index.outlines) != self.prefix:
            return Index(index.outlines)
        return index

    def _remove(self, name: str) -> None:
        del self.outlines[name]
        profile = self.profiles.pop(name)
        for key in _keys(profile):
            self._lists[key] = [other for other in self._lists[key] if other is not profile]

    def _add(self, outline: Outline) -> None:
        self.outlines[outline.name] = outline
        profile = self.profiles[outline.name] = make_profile(outline, self.prefix)
        for key in _keys(profile):
            self._lists[key] = list(self._lists.get(key, ()))
            insort(self._lists[key], profile, key=_name_of)

    def tools_about(self, term: str) -> list[Profile]:
        """Those whose name has the term as an object."""
        return self._lists.get(f"object {term}", [])

    def has_other_actions(self, profile: Profile) -> bool:
        """Whether a tool does something else to the very same objects, as `delete_draft` does beside `get_draft`."""
        same_objects = self._lists[_objects_key(profile)][:_MAX_LIST_LENGTH]
        return any(other.action != profile.action for other in same_objects)

    def rarities(self, profile: Profile) -> dict[str, float]:
        """Its terms as a vector of length 1, in which those that few tools have weigh most."""
        size = len(self.profiles) + _UNSEEN_TOOLS
        rarity = {term: math.log(size / len(self._lists[term])) for term in profile.terms}
        length = math.sqrt(math.fsum(value * value for value in rarity.values()))
        return {term: value / length for term, value in rarity.items()}

    def share_a_name_alone(self, one: Profile, other: Profile) -> bool:
        """Whether their names share a word that no other tool uses."""
        return any(len(self._lists.get(term, ())) == 2 for term in one.name_terms & other.name_terms)

    def candidates(self, profile: Profile) -> list[Profile]:
        """The few tools worth comparing with this one: those that share most of its rarer terms."""
        if len(self.profiles) <= MAX_CANDIDATES + 1:
            return sorted((other for other in self.profiles.values() if other is not profile), key=_name_of)
        voters = []
        for key in _keys(profile):
            sharing = self._lists[key]
            if len(sharing) <= _RARE_LIST:
                voters += [sharing, sharing]
            elif len(sharing) <= _MAX_LIST_LENGTH:
                voters.append(sharing)
            elif key.startswith("objects "):
                voters.append(sharing[:_MAX_LIST_LENGTH])
        votes = Counter(chain.from_iterable(voters))
        del votes[profile]
        return sorted(votes, key=votes.__getitem__, reverse=True)[:MAX_CANDIDATES]


def _keys(profile: Profile) -> list[str]:
    return [
        _objects_key(profile),
        f"action {profile.action}",
        f"inputs {' '.join(sorted(profile.required))}",
        *(f"object {term}" for term in sorted(profile.objects)),
        *sorted(profile.terms),
    ]


def _objects_key(profile: Profile) -> str:
    return f"objects {' '.join(sorted(profile.objects))}"


def _prefix_of(outlines: dict[str, Outline]) -> Terms:
    """A word in nearly every name is the server's prefix."""
    uses = Counter(chain.from_iterable(set(name_words(name)) for name in outlines))
    most = max(_MIN_NAMES_FOR_A_PREFIX, _PREFIX_SHARE * len(outlines))
    return frozenset(word for word, count in uses.items() if count > most)
