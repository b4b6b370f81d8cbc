"""What changed in a tool, and whom each change affects."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from editor.core.diff.fields import FieldChange, field_changes
from editor.core.diff.narrowing import Widths
from editor.core.diff.three_way import without_nulls
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty
from editor.core.renames.detection import renamed_properties
from editor.core.schema.parameters import INPUT
from editor.core.schema.walk import COMBINATORS, DEFINITIONS

Effect = Literal["breaking", "model", "people"]
EFFECTS: dict[Effect, str] = {
    "breaking": gettext_noop("Breaks callers"),
    "model": gettext_noop("The model reads it"),
    "people": gettext_noop("For people only"),
}


class Change(NamedTuple):
    field: FieldChange
    effect: Effect
    what: str = ""
    """A few words, where the two values do not speak for themselves."""

    @property
    def effect_label(self) -> str:
        return gettext(EFFECTS[self.effect])


def tool_changes(old: JsonObject | None, new: JsonObject | None) -> list[Change]:
    if old is None or new is None:
        whole = FieldChange("", MISSING if old is None else old, MISSING if new is None else new)
        return [
            Change(whole, "model", gettext("tool added"))
            if old is None
            else Change(whole, "breaking", gettext("tool removed"))
        ]
    old, new = without_nulls(old), without_nulls(new)
    changes: list[Change] = []
    for key in old | new:
        was, now, at = old.get(key, MISSING), new.get(key, MISSING), pointer.child("", key)
        if at == INPUT and isinstance(was, dict) and isinstance(now, dict):
            changes += _SchemaDiff(was, now).nodes(was, now, INPUT)
        else:
            effect: Effect = (
                "breaking"
                if key == "name"
                else "model"
                if key in ("description", "inputSchema", "instructions", "server", "order")
                else "people"
            )
            changes += [
                Change(field, effect, gettext("renamed") * (key == "name")) for field in field_changes(was, now, at)
            ]
    return changes


class _SchemaDiff:
    def __init__(self, old: JsonObject, new: JsonObject) -> None:
        self.widths = Widths(old, new)

    def nodes(self, old: Json, new: Json, at: str) -> Iterator[Change]:
        if same(old, new):
            return
        if not (isinstance(old, dict) and isinstance(new, dict)):
            yield Change(FieldChange(at, old, new), "model" if self.widths.covers(new, old) else "breaking")
            return
        # Where a schema moves into or out of a wrapper, its properties have not gone: only their width can tell.
        is_rewrapped = any((key in old) != (key in new) for key in ("$ref", *COMBINATORS)) and at != INPUT
        if not is_rewrapped:
            yield from self._parameters(old, new, at)
        for key in old | new:
            if is_rewrapped or not _lists_parameters(key, old, new):
                yield from self._keyword(key, old, new, pointer.child(at, key))

    def _keyword(self, key: str, old: JsonObject, new: JsonObject, at: str) -> Iterator[Change]:
        was, now = old.get(key, MISSING), new.get(key, MISSING)
        if was is not MISSING and now is not MISSING and same(was, now):
            return
        if key in DEFINITIONS and isinstance(was, dict) and isinstance(now, dict):
            for name in was | now:
                place = pointer.child(at, name)
                one_sided = Change(FieldChange(place, was.get(name, MISSING), now.get(name, MISSING)), "model")
                yield from self.nodes(was[name], now[name], place) if name in was and name in now else [one_sided]
        elif key in ("items", "additionalProperties") and isinstance(was, dict) and isinstance(now, dict):
            yield from self.nodes(was, now, at)
        elif key in COMBINATORS and _branches_pair_up(was, now):
            for index, (before, after) in enumerate(zip(was, now, strict=True)):
                yield from self.nodes(before, after, f"{at}/{index}")
        else:
            narrower = self.widths.narrows(key, old, new)
            yield Change(FieldChange(at, was, now), "breaking" if narrower else "model", gettext("narrower") * narrower)

    def _parameters(self, old: JsonObject, new: JsonObject, at: str) -> Iterator[Change]:
        was, now = object_or_empty(old.get("properties")), object_or_empty(new.get("properties"))
        needed, needs = _required(old), _required(new)
        renames = renamed_properties(was, now)
        for name, schema in was.items():
            place = pointer.child(f"{at}/properties", current := renames.get(name, name))
            if current not in now:
                yield Change(FieldChange(place, schema, MISSING), "breaking", gettext("parameter removed"))
                continue
            if current != name:
                yield Change(FieldChange(place, name, current), "breaking", gettext("parameter renamed"))
            yield from self.nodes(schema, now[current], place)
        for name in (name for name in now if name not in was and name not in renames.values()):
            added = FieldChange(pointer.child(f"{at}/properties", name), MISSING, now[name])
            yield (
                Change(added, "breaking", gettext("required parameter added"))
                if name in needs
                else Change(added, "model", gettext("parameter added"))
            )
        carried = [renames.get(name, name) for name in needed]
        requirement = FieldChange(f"{at}/required", needed, needs)
        if newly := [n for n in needs if n not in carried and (n in was or n not in now or n in renames.values())]:
            yield Change(requirement, "breaking", gettext("now required: {names}").format(names=", ".join(newly)))
        elif freed := [name for name in carried if name not in needs and (name in now or name not in was)]:
            yield Change(requirement, "model", gettext("now optional: {names}").format(names=", ".join(freed)))
        order = [name for name in was if name in now], [name for name in now if name in was]
        if order[0] != order[1]:
            yield Change(FieldChange(f"{at}/properties", *order), "model", gettext("parameters reordered"))


def _lists_parameters(key: str, old: JsonObject, new: JsonObject) -> bool:
    kind = {"properties": dict, "required": list}.get(key)
    return kind is not None and all(isinstance(side.get(key, kind()), kind) for side in (old, new))


def _required(node: JsonObject) -> list[str]:
    return [name for name in list_or_empty(node.get("required")) if isinstance(name, str)]


def _branches_pair_up(old: Json, new: Json) -> bool:
    if not (isinstance(old, list) and isinstance(new, list) and len(old) == len(new)):
        return False
    moved = any(before != after and before in new for before, after in zip(old, new, strict=True))
    return not moved and all(
        object_or_empty(a).get("type") == object_or_empty(b).get("type") for a, b in zip(old, new, strict=True)
    )
