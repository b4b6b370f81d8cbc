"""What differs between two releases, or between the draft and a release."""

from typing import NamedTuple

from editor.core.diff.changes import Change, tool_changes
from editor.core.diff.fields import FieldChange
from editor.core.diff.items import moved_keys
from editor.core.diff.routing import routing_changes
from editor.core.diff.server import server_changes
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.models import ChangeKind
from editor.services.releasing.contents import Contents
from editor.services.review.items import SERVER


class Difference(NamedTuple):
    key: int
    """An entry's id, or SERVER."""
    name: str
    kind: ChangeKind
    changes: list[Change]

    @property
    def is_whole_tool(self) -> bool:
        return self.kind != ChangeKind.CHANGED


def differences(old: Contents, new: Contents) -> list[Difference]:
    """The server comes first, then the tools that are changed, removed and added."""
    changed, removed, added = [], [], []
    old_routing, new_routing = old.routing, new.routing
    for key, tool in (old.tools | new.tools).items():
        name = tool.name or gettext("(unnamed)")
        routing = new_routing.get(tool.name, {})
        if key not in new.tools:
            removed.append(Difference(key, name, ChangeKind.REMOVED, tool_changes(tool.raw, None)))
        elif key not in old.tools:
            changes = tool_changes(None, tool.raw) + routing_changes(None, routing)
            added.append(Difference(key, name, ChangeKind.ADDED, changes))
        else:
            was = old.tools[key]
            rerouted = routing_changes(old_routing.get(was.name, {}), routing)
            if was.json != tool.json or rerouted:
                changed.append(Difference(key, name, ChangeKind.CHANGED, tool_changes(was.raw, tool.raw) + rerouted))
    return _server_difference(old, new) + changed + removed + added


def unreleased_among(found: list[Difference], released: Contents, draft: Contents) -> list[Difference]:
    """Those of the draft's differences that touch something changed since its last release."""
    since_release = {difference.key: difference for difference in differences(released, draft)}
    touched = []
    for difference in found:
        unreleased = since_release.get(difference.key)
        if unreleased and (difference.key != SERVER or _pointers(difference) & _pointers(unreleased)):
            touched.append(difference)
    return touched


def _pointers(difference: Difference) -> set[str]:
    return {change.field.pointer for change in difference.changes}


def _server_difference(old: Contents, new: Contents) -> list[Difference]:
    before, after = old.details, new.details
    changes = server_changes(before, after) + _order_changes(old, new)
    if not changes and same(before, after):
        return []
    return [Difference(SERVER, gettext("Server"), ChangeKind.CHANGED, changes)]


def _order_changes(old: Contents, new: Contents) -> list[Change]:
    """Only the tools that both sides have can move. They go by their new names, so that a rename is no move."""
    before = [key for key in old.tools if key in new.tools]
    after = [key for key in new.tools if key in old.tools]
    if before == after:
        return []
    moved = moved_keys(before, after)
    at = pointer.child("", gettext("order of tools"))
    if len(moved) == 1:
        was, now = (_place_in_words(order, moved[0], new) for order in (before, after))
        return [Change(FieldChange(at, was, now), "model")]
    # Several moves depend on one another, so the whole list is clearer.
    old_names, new_names = ([new.tools[key].name for key in order] for order in (before, after))
    return [Change(FieldChange(at, old_names, new_names), "model")]


def _place_in_words(order: list[int], key: int, contents: Contents) -> str:
    place, name = order.index(key), contents.tools[key].name
    if place == 0:
        return gettext("{name} comes first.").format(name=name)
    return gettext("{name} comes after {other}.").format(name=name, other=contents.tools[order[place - 1]].name)
