"""Merges another version of a tool into ours, through the renames of both sides."""

from collections.abc import Iterator, Sequence

from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import JsonObject
from editor.core.merging.three_way import Offer, offers, with_offers
from editor.core.renames.alignment import Counterpart, aligned, with_names
from editor.core.renames.upstream import new_record, paths_in, upstream_path
from editor.core.tool import Tool


class ToolMerge:
    """`base` is None if the two have no common past. The records are those of core/renames/upstream.py."""

    def __init__(
        self, base: JsonObject | None, ours: Tool, theirs: Tool, record: JsonObject, their_record: JsonObject
    ) -> None:
        self.ours, self.theirs, self.record = ours, theirs, record
        self.alignment = aligned(base or {}, ours.raw, theirs.raw, record, their_record)
        earlier = self.alignment.base
        if record.get("tool") == theirs.name:
            # A catalog that began as an export has a base with the new name, which the server never had.
            earlier = earlier | {"name": theirs.name}
        renames = {offer.change.pointer: offer for offer in self._rename_offers()}
        self.offers = [*renames.values(), *offers(None if base is None else earlier, ours.raw, self.alignment.theirs)]

    def _rename_offers(self) -> Iterator[Offer]:
        what = gettext("parameter renamed")
        for one in self.alignment.counterparts:
            if not one.places or one.base_name is None or one.their_name == one.base_name:
                continue
            if one.their_name == one.name:
                yield Offer("shipped", FieldChange(one.places[0], one.base_name, one.name), what, "name")
            elif one.their_name != one.server_name:
                change = FieldChange(one.places[0], one.name, one.their_name)
                yield Offer("change" if one.name == one.base_name else "conflict", change, what, "name")

    def result(self, taken: Sequence[Offer]) -> JsonObject:
        merged = self._with_values(taken)
        renamed = self._renamed(taken, merged)
        return with_names(merged, {place: one.their_name for one in renamed for place in one.places})

    def _with_values(self, taken: Sequence[Offer]) -> JsonObject:
        return with_offers(self.ours.raw, self.alignment.theirs, [offer for offer in taken if offer.about != "name"])

    def _renamed(self, taken: Sequence[Offer], merged: JsonObject) -> list[Counterpart]:
        """The renames that were taken, except those whose new name another parameter still has."""
        places = {offer.change.pointer for offer in taken if offer.about == "name"}
        renamed = [one for one in self.alignment.counterparts if one.places and one.places[0] in places]
        while blocked := [one for one in renamed if _is_in_use(one, merged, places)]:
            places -= {one.places[0] for one in blocked}
            renamed = [one for one in renamed if one not in blocked]
        return renamed

    def record_after(self, taken: Sequence[Offer], *, is_the_server: bool) -> JsonObject:
        """The upstream names once these offers are taken. Only a version from the server itself can change them."""
        result = Tool(self.result(taken))
        moves = {one.path: one.their_name for one in self._renamed(taken, self._with_values(taken))}
        names: dict[str, str] = self.record.get("parameters", {})
        if is_the_server:
            # A parameter that has gone keeps its record, in case the edit is undone.
            our_paths, their_paths = paths_in(self.ours.schema), paths_in(self.theirs.schema)
            kept = {path: name for path, name in names.items() if upstream_path(path, names) in their_paths}
            names = {path: name for path, name in kept.items() if path not in our_paths}
            names |= {one.path: one.their_name for one in self.alignment.counterparts}
            tool = self.theirs.name
        else:
            names = {one.path: one.server_name for one in self.alignment.counterparts if one.path in moves} | names
            tool = self.record.get("tool", self.ours.name)
        names = {upstream_path(path, moves): name for path, name in names.items()}
        names = {path: name for path, name in names.items() if name != pointer.parent_and_key(path)[1]}
        record = new_record(None if tool == result.name else tool, names)
        # The order of a record's members is part of what was approved.
        return self.record if record == self.record else record


def _is_in_use(one: Counterpart, merged: JsonObject, leaving: set[str]) -> bool:
    target = pointer.child(pointer.parent_and_key(one.places[0])[0], one.their_name)
    return target not in leaving and pointer.resolve(merged, target) is not MISSING
