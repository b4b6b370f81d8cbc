"""Compares an edited tool with a new version from its source, given the version that both began as.

All three must use the same names for their parameters; tool_merge.py sees to that.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from editor.core.diff.alike import alike
from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.edits import Remove, SetValue, edited, put
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject, copied, list_or_empty, object_or_empty, without_nulls


class Offer(NamedTuple):
    kind: Literal["change", "conflict", "shipped", "doubtful"]
    """Only the source changed the field; both did, differently; the source now has our edit; or the difference is
    probably nobody's edit."""
    change: FieldChange
    """From ours to theirs; for a shipped edit, from the old text to the new."""
    what: str = ""
    """A few words on the change, where its two values do not make it clear."""
    about: Literal["value", "parameter", "required", "order", "name"] = "value"
    """A plain value, a whole parameter, which parameters are required, their order, or one's name."""


def offers(base: JsonObject | None, ours: JsonObject, theirs: JsonObject) -> list[Offer]:
    """Without a base, as for a tool written here, every difference is a conflict."""
    found = _offers(without_nulls(base or {}), without_nulls(ours), without_nulls(theirs), "")
    if base is not None:
        return list(found)
    return [offer._replace(kind="conflict") for offer in found if offer.kind != "shipped"]


def agree(one: Json, other: Json) -> bool:
    """Whether two versions of a value are the same. Either may be MISSING."""
    return one is other if one is MISSING or other is MISSING else same(one, other)


def _offers(base: Json, ours: Json, theirs: Json, at: str) -> Iterator[Offer]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        earlier = object_or_empty(base)
        has_parameters = _lists_parameters(ours) and _lists_parameters(theirs)
        for key in earlier | ours | theirs:
            if has_parameters and key == "properties":
                yield from _parameter_offers(earlier, ours, theirs, at)
                yield from _required_offers(earlier, ours, theirs, at)
                yield from _order_offers(earlier, ours, theirs, at)
            elif not (has_parameters and key == "required"):
                was, mine, now = (side.get(key, MISSING) for side in (earlier, ours, theirs))
                yield from _offers(was, mine, now, pointer.child(at, key))
    elif alike(base, theirs, at):
        return
    elif alike(ours, theirs, at):
        yield Offer("shipped", FieldChange(at, base, ours))
    else:
        yield Offer("change" if alike(base, ours, at) else "conflict", FieldChange(at, ours, theirs))


def _lists_parameters(node: JsonObject) -> bool:
    required = node.get("required", [])
    are_names = isinstance(required, list) and all(isinstance(name, str) for name in required)
    return are_names and isinstance(node.get("properties"), dict)


def _parameter_offers(base: JsonObject, ours: JsonObject, theirs: JsonObject, at: str) -> Iterator[Offer]:
    """A parameter that only one side has comes or goes whole, together with its place in `required`."""
    was, mine, now = (object_or_empty(side.get("properties")) for side in (base, ours, theirs))
    for name in was | mine | now:
        place = pointer.child(f"{at}/properties", name)
        found = list(_offers(was.get(name, MISSING), mine.get(name, MISSING), now.get(name, MISSING), place))
        if (name in mine) == (name in now):
            yield from found
        elif name in mine:
            yield from (offer._replace(what=gettext("parameter removed"), about="parameter") for offer in found)
        else:
            is_required = name in theirs.get("required", [])
            if not found and is_required and name not in list_or_empty(base.get("required")):
                # It was removed here, and now calls fail without it.
                found = [Offer("conflict", FieldChange(place, MISSING, now[name]))]
            what = gettext("required parameter added") if is_required else gettext("parameter added")
            yield from (offer._replace(what=what, about="parameter") for offer in found)


def _required_offers(base: JsonObject, ours: JsonObject, theirs: JsonObject, at: str) -> Iterator[Offer]:
    """Each name is merged by itself, so the two sides never conflict."""
    was, mine, now = (list_or_empty(side.get("required")) for side in (base, ours, theirs))
    one_sided = ours["properties"].keys() ^ theirs["properties"].keys()
    switched = [name for name in dict.fromkeys(mine + now) if name not in one_sided and (name in was) != (name in now)]
    merged = [name for name in mine if name in now or name not in switched]
    merged += [name for name in switched if name not in mine]
    if merged != mine:
        yield Offer("change", FieldChange(f"{at}/required", mine, merged), about="required")
    elif switched:
        yield Offer("shipped", FieldChange(f"{at}/required", was, mine), about="required")


def _order_offers(base: JsonObject, ours: JsonObject, theirs: JsonObject, at: str) -> Iterator[Offer]:
    sides = [object_or_empty(side.get("properties")) for side in (base, ours, theirs)]
    shared = sides[0].keys() & sides[1].keys() & sides[2].keys()
    was, mine, now = ([name for name in side if name in shared] for side in sides)
    for offer in _offers(was, mine, now, f"{at}/properties"):
        yield offer._replace(what=gettext("parameters reordered"), about="order")


def with_taken(ours: JsonObject, taken: Iterable[FieldChange]) -> JsonObject:
    return edited(ours, [Remove(at) if new is MISSING else SetValue(at, new) for at, _, new in taken])


def with_offers(ours: JsonObject, theirs: JsonObject, taken: Iterable[Offer]) -> JsonObject:
    """Our tool with these offers applied. A new key gets the position that it has in their version."""
    result: JsonObject = copied(ours)
    # Whole parameters go last, because they amend the order and `required` that the other offers set.
    for offer in sorted(taken, key=lambda offer: offer.about == "parameter"):
        at, _, new = offer.change
        parent, key = pointer.parent_and_key(at)
        holder, their_holder = pointer.resolve(result, parent), pointer.resolve(theirs, parent)
        if offer.about == "order":
            holder[key] = _reordered(holder[key], new)
        elif offer.about == "required":
            _set_required(holder, their_holder, new)
        elif new is MISSING:
            del holder[key]
        else:
            _put_as_in(their_holder, holder, key, copied(new))
        if offer.about == "parameter":
            schema_at = pointer.parent_and_key(parent)[0]
            _follow_required(pointer.resolve(result, schema_at), pointer.resolve(theirs, schema_at), key)
    return result


def _put_as_in(model: JsonObject, holder: JsonObject, key: str, value: Json) -> None:
    """A new key follows the nearest key that is before it in `model`."""
    keys = list(model)
    before = keys[: keys.index(key)] if key in model else keys
    put(holder, key, value, next((other for other in reversed(before) if other in holder), ""))


def _reordered(properties: JsonObject, order: list[str]) -> JsonObject:
    """The parameters that `order` does not name keep their places."""
    in_turn, moved = iter(order), set(order)
    names = [next(in_turn) if name in moved else name for name in properties]
    return {name: properties[name] for name in names}


def _follow_required(schema: JsonObject, theirs: JsonObject, name: str) -> None:
    required = schema.get("required", [])
    is_required = name in schema["properties"] and name in theirs.get("required", [])
    if is_required and name not in required:
        _set_required(schema, theirs, [*required, name])
    elif name in required and not is_required:
        _set_required(schema, theirs, [other for other in required if other != name])


def _set_required(schema: JsonObject, theirs: JsonObject, names: list[str]) -> None:
    if sorted(names) == sorted(theirs.get("required", [])):
        names = theirs.get("required", [])
    if names or "required" in theirs:
        _put_as_in(theirs, schema, "required", list(names))
    else:
        schema.pop("required", None)
