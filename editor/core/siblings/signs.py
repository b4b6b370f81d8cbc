"""The signs that two tools can be mistaken for each other, and those that they cannot."""

from editor.core.siblings.index import Index
from editor.core.siblings.profile import Profile, profile_of, term
from editor.core.text.lexicon import words
from editor.core.text.verbs import READING
from editor.core.tool import Tool

Signs = dict[str, float]

_GETTING = READING | {""}
_DISTINCT = _GETTING | {"create", "update", "delete", "run", "send", "stop"}
_VIEWS = frozenset(map(term, words("view").exact))


def signs_of(tool: Tool, other: Tool, index: Index) -> Signs | None:
    """None where the two do plainly different things."""
    mine, theirs = profile_of(tool), profile_of(other)
    actions = _actions(mine, theirs)
    if actions is None or mine.batch != theirs.batch:
        return None
    if not (index.objects[tool] or index.objects[other]) and actions not in ("synonymous_verbs", "list_and_search"):
        return None
    signs = _objects(mine, theirs, index.objects[tool], index.objects[other], actions)
    if "one_and_all" in signs or (mine.action == "delete" == theirs.action and "same_object" not in signs):
        return None
    if mine.qualifiers != theirs.qualifiers:
        signs["rival_qualifiers" if mine.qualifiers and theirs.qualifiers else "one_qualified"] = 1
    signs["base"] = signs[actions] = 1
    signs["alike_openings"] = index.likeness(mine.topic, theirs.topic)
    signs["alike_texts"] = index.likeness(mine.body, theirs.body)
    if mine.inputs and theirs.inputs:
        signs["alike_inputs"] = len(mine.inputs & theirs.inputs) / len(mine.inputs | theirs.inputs)
    return signs


def _actions(one: Profile, other: Profile) -> str | None:
    kinds = {one.action, other.action}
    if kinds == {"list", "search"}:
        return "list_and_search"
    if one.action and (len(kinds) == 1 or one.verb == other.verb):
        return "same_verb" if one.verb == other.verb else "synonymous_verbs"
    if kinds <= _GETTING:
        return "one_and_many" if "read" in kinds and kinds & {"list", "search"} else "both_read"
    if kinds & READING:
        return None
    if _covers(one, other) or _covers(other, one):
        return "umbrella"
    return "synonymous_verbs" if "delete" in kinds and {one.verb, other.verb} & {"cancel", "void"} else None


def _covers(broad: Profile, narrow: Profile) -> bool:
    """Whether the broad tool also does what the narrow one is named for."""
    if not broad.chooses_action and broad.action not in ("write", "update"):
        return False
    verb = term(narrow.verb)[:6]
    does_it_too = bool(verb) and any(word.startswith(verb) for word in broad.offers | broad.topic)
    if broad.chooses_action or broad.action == "write":
        return does_it_too or narrow.action in ("create", "update")
    if narrow.action in _DISTINCT:
        return False
    return does_it_too or not (broad.offers & broad.topic).isdisjoint(narrow.topic - {*broad.objects, *narrow.objects})


def _objects(mine: Profile, theirs: Profile, own: frozenset[str], others: frozenset[str], actions: str) -> Signs:
    if own - _VIEWS == others - _VIEWS and (own - _VIEWS or own == others):
        if mine.plural != theirs.plural and {mine.action, theirs.action} == {"list", "read"}:
            return {"one_and_all": 1}
        if actions in ("one_and_many", "both_read") or not own:
            return {"same_object_other_job": 1}
        return {
            "same_object": 1,
            "other_view": float(own != others),
            "same_object_umbrella": float(actions == "umbrella"),
        }
    if own < others or others < own:
        general, specific = (mine, theirs) if own < others else (theirs, mine)
        extra = own ^ others
        changes = general.action in ("update", "write", "run")
        return {
            "narrower": 1,
            "narrower_same_head": float(general.objects[-1:] == specific.objects[-1:] and mine.plural == theirs.plural),
            "narrower_change_is_offered": changes * len(extra & general.offers) / len(extra),
            "narrower_is_mentioned": len(extra & general.body) / len(extra),
            "narrower_than_everything": float(not own or not others),
            "narrower_change": float(changes),
            "narrower_search": float(general.action == "search"),
            "narrower_list": float(general.action == "list" and general.objects[-1:] != specific.objects[-1:]),
        }
    mine_only, theirs_only = own - others, others - own
    mentions = len(theirs_only & mine.body) / len(theirs_only), len(mine_only & theirs.body) / len(mine_only)
    return {
        "shared_name": len(own & others) / len(own | others),
        "one_mentions_other": max(mentions),
        "each_mentions_other": min(mentions),
        "rival_changes": float(mine.action not in _GETTING),
        "rival_lists": float(mine.action == theirs.action == "list"),
        "rival_searches": float(mine.action == theirs.action == "search"),
        "rival_kinds_of_one_thing": float(mine.objects[-1:] == theirs.objects[-1:]),
    }
