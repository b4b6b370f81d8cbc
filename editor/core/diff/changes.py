"""What changed in a tool, and whom each change affects."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from editor.core.diff.fields import FieldChange, field_changes
from editor.core.diff.narrowing import SchemaComparison
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty, without_nulls
from editor.core.renames.detection import renamed_properties
from editor.core.schema.parameters import INPUT
from editor.core.schema.slips import as_meant
from editor.core.schema.walk import COMBINATORS, DEFINITIONS

Effect = Literal["breaking", "model", "people"]
EFFECTS: dict[Effect, str] = {
    "breaking": gettext_noop("Breaks callers"),
    "model": gettext_noop("The model reads it"),
    "people": gettext_noop("For people only"),
}

_READ_BY_THE_MODEL = ("description", "inputSchema", "instructions", "server", "order")


class Change(NamedTuple):
    field: FieldChange
    effect: Effect
    what: str = ""
    """A few words on the change, where the old and new values do not make it clear."""

    @property
    def effect_label(self) -> str:
        return gettext(EFFECTS[self.effect])

    @property
    def is_a_rename(self) -> bool:
        return self.what in (gettext("renamed"), gettext("parameter renamed"))


def tool_changes(old: JsonObject | None, new: JsonObject | None) -> list[Change]:
    if old is None or new is None:
        whole = FieldChange("", MISSING if old is None else old, MISSING if new is None else new)
        if old is None:
            return [Change(whole, "model", gettext("tool added"))]
        return [Change(whole, "breaking", gettext("tool removed"))]
    old, new = without_nulls(old), without_nulls(new)
    changes: list[Change] = []
    for key in old | new:
        was, now, at = old.get(key, MISSING), new.get(key, MISSING), pointer.child("", key)
        if at == INPUT and isinstance(was, dict) and isinstance(now, dict):
            changes += _schema_changes(was, now)
        elif key == "name":
            changes += [Change(field, "breaking", gettext("renamed")) for field in field_changes(was, now, at)]
        else:
            effect: Effect = "model" if key in _READ_BY_THE_MODEL else "people"
            changes += [Change(field, effect) for field in field_changes(was, now, at)]
    return changes


def _schema_changes(old: JsonObject, new: JsonObject) -> list[Change]:
    """The changes as they are written. Whether one breaks callers is judged on the schemas with their slips mended."""
    written = list(_SchemaDiff(old, new).nodes(old, new, INPUT))
    if not written:
        return []
    old_meant, new_meant = as_meant(old), as_meant(new)
    if old_meant is old and new_meant is new:
        return written
    meant = _SchemaDiff(old_meant, new_meant).nodes(old_meant, new_meant, INPUT)
    breaks = {_subject(change): change for change in meant if change.effect == "breaking"}
    changes = []
    for change in written:
        subject = _subject(change)
        if subject in breaks:
            change = change._replace(effect="breaking", what=change.what or breaks[subject].what)
        elif change.effect == "breaking" and not any(pointer.overlap(subject, other) for other in breaks):
            change = Change(change.field, "model")
        changes.append(change)
    return changes


def _subject(change: Change) -> str:
    """The change's pointer. Draft 4 spreads one bound over two keywords, so those count as one."""
    return change.field.pointer.replace("/exclusiveM", "/m")


class _SchemaDiff:
    def __init__(self, old: JsonObject, new: JsonObject) -> None:
        self.comparison = SchemaComparison(old, new)

    def nodes(self, old: Json, new: Json, at: str) -> Iterator[Change]:
        if same(old, new):
            return
        if not (isinstance(old, dict) and isinstance(new, dict)):
            yield Change(FieldChange(at, old, new), "model" if self.comparison.covers(new, old) else "breaking")
            return
        # Where a schema moves into or out of a wrapper, its properties are not removed, so compare what it accepts.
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
                if name in was and name in now:
                    yield from self.nodes(was[name], now[name], place)
                else:
                    yield Change(FieldChange(place, was.get(name, MISSING), now.get(name, MISSING)), "model")
        elif key in ("items", "additionalProperties") and isinstance(was, dict) and isinstance(now, dict):
            yield from self.nodes(was, now, at)
        elif key in COMBINATORS and _branches_pair_up(was, now):
            for index, (before, after) in enumerate(zip(was, now, strict=True)):
                yield from self.nodes(before, after, f"{at}/{index}")
        elif self.comparison.narrows(key, old, new):
            yield Change(FieldChange(at, was, now), "breaking", gettext("narrower"))
        else:
            yield Change(FieldChange(at, was, now), "model")

    def _parameters(self, old: JsonObject, new: JsonObject, at: str) -> Iterator[Change]:
        was, now = object_or_empty(old.get("properties")), object_or_empty(new.get("properties"))
        was_required, now_required = _required(old), _required(new)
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
            if name in now_required:
                yield Change(added, "breaking", gettext("required parameter added"))
            else:
                yield Change(added, "model", gettext("parameter added"))
        # Added and removed parameters were reported above, so they are left out of the change to `required`.
        added_names = now.keys() - was.keys() - set(renames.values())
        removed_names = was.keys() - now.keys()
        required_before = [renames.get(name, name) for name in was_required]
        requirement = FieldChange(f"{at}/required", was_required, now_required)
        if names := [name for name in now_required if name not in required_before and name not in added_names]:
            yield Change(requirement, "breaking", gettext("now required: {names}").format(names=", ".join(names)))
        elif names := [name for name in required_before if name not in now_required and name not in removed_names]:
            yield Change(requirement, "model", gettext("now optional: {names}").format(names=", ".join(names)))
        old_order = [name for name in was if name in now]
        new_order = [name for name in now if name in was]
        if old_order != new_order:
            yield Change(
                FieldChange(f"{at}/properties", old_order, new_order), "model", gettext("parameters reordered")
            )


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
