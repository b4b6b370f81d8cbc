"""What is measured about two tools. The fit decides how much each measure counts."""

import math
from functools import cache, lru_cache

from editor.core.siblings.index import Index
from editor.core.siblings.profile import PackedTerms, Profile, Terms, term
from editor.core.text.lexicon import words
from editor.core.text.verbs import READING

Features = dict[str, float]

LIKENESSES = ("name", "opening", "objects", "inputs", "input_texts")

_GETTING = READING | {""}
_RIVAL_VERBS = ("same_verb", "synonymous_verbs", "list_and_search", "umbrella")
_NEGATIONS = ("un", "de", "dis", "non")
# Added to a name, these make its opposite.
_TURN_IT_ROUND = ({"not"}, {"do", "not"}, {"undo"}, {"reverse"})
_MAX_EXTRA_OBJECTS = 3


def likenesses(one: Profile, other: Profile) -> list[float]:
    """The cosine of each pair of sets, from 0 to 1."""
    return [
        len(mine.intersection(theirs)) / math.sqrt(len(mine) * len(theirs)) if mine and theirs else 0.0
        for mine, theirs in zip(_compared_sets(one), other.compared, strict=True)
    ]


@lru_cache(maxsize=4)
def _compared_sets(profile: Profile) -> list[Terms]:
    """A tool is compared with all its candidates in a row, so its sets are made once for them."""
    return list(map(frozenset, profile.compared))


def pair_features(one: Profile, other: Profile, alike: list[float]) -> Features:
    """The same in either order, and whatever else the catalog holds. `alike` is their `likenesses`."""
    name, opening, objects, inputs, input_texts = alike
    verbs = _verb_relation(one, other)
    features = {
        "base": 1.0,
        "name": name,
        "opening": opening,
        "opening_squared": opening * opening,
        "objects": objects,
        "inputs": inputs,
        "input_texts": input_texts,
        verbs: 1.0,
    }
    if one.action == other.action and one.action in READING:
        features[f"both_{one.action}"] = 1
    if verbs in _RIVAL_VERBS and one.objects == other.objects:
        features["rival_verbs_same_objects"] = 1
    if verbs in _RIVAL_VERBS:
        features.update(rival_verbs_name=name, rival_verbs_opening=opening)
    elif verbs == "unrelated_verbs":
        features["unrelated_verbs_opening"] = opening
    if not (one.objects <= other.objects or other.objects <= one.objects):
        features.update(rival_objects=1, rival_objects_name=name, rival_objects_opening=opening)
    elif one.objects != other.objects and one.head == other.head:
        features["kind_of_the_other"] = 1
    _add_opening_features(features, one, other)
    _add_name_features(features, one, other)
    _add_object_features(features, one, other)
    _add_input_features(features, one, other)
    return features


def are_plainly_different(one: Profile, other: Profile, index: Index) -> bool:
    """Pairs that the names alone tell apart. They may be each other's nearest, but no hint asks for a line."""
    is_one_and_all = one.is_plural != other.is_plural and {one.action, other.action} == {"read", "list"}
    if is_one_and_all and one.objects == other.objects:
        return True
    if one.action == other.action == "delete" and one.head != other.head:
        return True
    if _act_on_separate_things(one, other, index):
        return True
    return one.is_batch != other.is_batch or _are_opposites(one.name_words, other.name_words)


def _act_on_separate_things(one: Profile, other: Profile, index: Index) -> bool:
    """`create_release` and `create_release_note` do, if other tools show that a note is a thing of its own."""
    if one.head == other.head or not one.objects or not other.objects:
        return False
    if one.objects ^ other.objects <= _view_terms():
        return False
    if one.objects < other.objects:
        return index.has_other_actions(other)
    if other.objects < one.objects:
        return index.has_other_actions(one)
    return index.has_other_actions(one) and index.has_other_actions(other)


def _add_opening_features(features: Features, one: Profile, other: Profile) -> None:
    shared = len(one.terms & other.terms)
    features["shared_terms"] = shared / (min(len(one.terms), len(other.terms)) or 1)
    features["shared_phrases"] = _overlap(one.phrases, other.phrases)
    features["opening_lengths"] = math.log((len(one.terms) + 1) * (len(other.terms) + 1))
    if len(one.terms) == len(other.terms) == shared + 1:
        features["one_word_swapped"] = 1
    if one.opening_head and other.opening_head:
        features["same_opening_head" if one.opening_head == other.opening_head else "rival_opening_heads"] = 1
        features["opening_heads_said"] = ((one.opening_head in other.terms) + (other.opening_head in one.terms)) / 2


def _add_name_features(features: Features, one: Profile, other: Profile) -> None:
    if one.name_terms <= other.name_terms or other.name_terms <= one.name_terms:
        features["name_within_name"] = 1
    if not words("variant").exact.isdisjoint(one.name_words ^ other.name_words):
        features["variant"] = 1
    if _are_opposites(one.name_words, other.name_words):
        features["opposites"] = 1
    if one.qualifiers and other.qualifiers and one.qualifiers != other.qualifiers:
        features["rival_qualifiers"] = 1
    if one.is_plural != other.is_plural:
        features["one_and_all" if one.objects == other.objects else "singular_and_plural"] = 1
    if one.action and other.action and (one.action in READING) != (other.action in READING):
        features["reads_and_writes"] = 1
    if one.is_batch != other.is_batch:
        features["single_and_batch"] = 1


def _add_object_features(features: Features, one: Profile, other: Profile) -> None:
    """Each `_one` is true of at least one of the tools, and each `_both` of both."""
    if one.head == other.head:
        features["same_head"] = 1
    if not one.objects or not other.objects:
        features["no_objects_one"] = 1
    heads = (one.head in other.terms, other.head in one.terms)
    features["head_in_other_one"], features["head_in_other_both"] = any(heads), all(heads)
    only_mine, only_theirs = one.objects - other.objects, other.objects - one.objects
    if not only_mine and not only_theirs:
        features["same_objects"] = 1
        return
    if only_mine <= _view_terms() and only_theirs <= _view_terms():
        features["another_view"] = 1
    features["extra_objects"] = min(1, (len(only_mine) + len(only_theirs)) / _MAX_EXTRA_OBJECTS)
    # The words that set one name apart matter less where the other tool speaks of them too, or takes them.
    unsaid = (only_mine - other.terms - other.offers, only_theirs - one.terms - one.offers)
    shares = (_share(unsaid[0], only_mine), _share(unsaid[1], only_theirs))
    features["extra_unsaid_one"], features["extra_unsaid_both"] = max(shares), min(shares)


def _add_input_features(features: Features, one: Profile, other: Profile) -> None:
    if not one.inputs and not other.inputs:
        features["no_inputs_both"] = 1
    elif not one.inputs or not other.inputs:
        features["no_inputs_one"] = 1
    else:
        features["shared_inputs"] = math.log1p(len(one.inputs & other.inputs))
        features["shared_offers"] = _overlap(one.offers, other.offers)
    if one.required == other.required:
        features["same_required"] = 1
    features["required_taken"] = (one.required <= other.inputs) + (other.required <= one.inputs)


def _verb_relation(one: Profile, other: Profile) -> str:
    actions = {one.action, other.action}
    if actions == {"list", "search"}:
        return "list_and_search"
    if one.verb and one.verb == other.verb:
        return "same_verb"
    if one.action and len(actions) == 1:
        return "synonymous_verbs"
    if actions <= _GETTING:
        return "one_and_many" if "read" in actions and actions & {"list", "search"} else "both_get"
    if actions.isdisjoint(READING) and (_covers(one, other) or _covers(other, one)):
        return "umbrella"
    return "unrelated_verbs"


def _covers(broad: Profile, narrow: Profile) -> bool:
    """Whether the broad tool also does what the narrow one is named for, as `manage_issue` does `close_issue`."""
    does_it_too = term(narrow.verb) in broad.offers or term(narrow.verb) in broad.terms
    if broad.chooses_action or broad.action == "write":
        return does_it_too or narrow.action in ("create", "update")
    return broad.action == "update" and does_it_too


def _are_opposites(one: Terms, other: Terms) -> bool:
    """`start` and `stop`, `lock` and `unlock`, or `csv_to_json` and `json_to_csv`."""
    if one == other:
        return "to" in one
    if one ^ other in _TURN_IT_ROUND:
        return True
    only_theirs = other - one
    return not all(map(only_theirs.isdisjoint, map(_opposites_of, one - other)))


@lru_cache(maxsize=20_000)
def _opposites_of(word: str) -> Terms:
    negated = {negation + word for negation in _NEGATIONS}
    unnegated = {word.removeprefix(negation) for negation in _NEGATIONS}
    return frozenset(negated | unnegated | _listed_opposites().get(word, set())) - {word}


@cache
def _listed_opposites() -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = {}
    for pair in words("opposites").exact:
        one, other = pair.split("/")
        opposites.setdefault(one, set()).add(other)
        opposites.setdefault(other, set()).add(one)
    return opposites


@cache
def _view_terms() -> Terms:
    return frozenset(map(term, words("view").exact))


def _overlap(one: Terms | PackedTerms, other: Terms | PackedTerms) -> float:
    shared = len(frozenset(one).intersection(other))
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def _share(part: Terms, whole: Terms) -> float:
    return len(part) / len(whole) if whole else 0.0
