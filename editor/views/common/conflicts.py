"""Puts a conflict into words."""

from typing import Any

from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.merging.conflicts import Conflict
from editor.core.merging.versions import UNFINISHED
from editor.core.schema.parameters import INPUT
from editor.core.tool import ERRORS
from editor.views.common.labels import BEHAVIOUR_LABELS, CONSTRAINT_LABELS

# What the forms call each key.
_LABELS = {
    "name": gettext_noop("Name"),
    "title": gettext_noop("Title"),
    "description": gettext_noop("Description"),
    "server_name": gettext_noop("Server name"),
    "instructions": gettext_noop("Server instructions"),
    "inputSchema": gettext_noop("Parameters"),
    "outputSchema": gettext_noop("Output schema"),
    ERRORS: gettext_noop("Error messages"),
    "type": gettext_noop("Type"),
    "items": gettext_noop("Each item"),
    **CONSTRAINT_LABELS,
    **BEHAVIOUR_LABELS,
}


def shown_conflict(conflict: Conflict) -> dict[str, Any]:
    return {
        "key": conflict.key,
        "choice": conflict.choice,
        "label": _label(conflict.pointer),
        "change": FieldChange(conflict.pointer, conflict.mine, conflict.theirs),
        "mine_is_removed": conflict.mine is MISSING,
        "theirs_is_removed": conflict.theirs is MISSING,
    }


def _label(at: str) -> str:
    """For example, "Parameter filter.limit › Maximum"."""
    if pointer.is_within(at, UNFINISHED):
        return gettext("Half-written text")
    keys = pointer.split(at)
    names = []
    if at.startswith(f"{INPUT}/properties/"):
        keys = keys[1:]
        while len(keys) > 1 and keys[0] == "properties":
            names.append(keys[1])
            keys = keys[2:]
    words = [gettext("Parameter {name}").format(name=".".join(names))] if names else []
    for key in keys:
        words.append(gettext(_LABELS[key]) if key in _LABELS else key)
    return " › ".join(words)
