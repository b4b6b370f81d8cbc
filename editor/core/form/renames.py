"""Renaming properties inside a schema."""

from urllib.parse import quote

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty
from editor.core.schema.parameters import INPUT
from editor.core.schema.walk import COMBINATORS, DEPENDENCIES, local_target, subschemas


def rename_properties(raw: JsonObject, holder_at: str, names: dict[str, str]) -> dict[str, str]:
    """Rename properties of one object in place, with what requires or refers to them. Returns the pointers moved."""
    holder = pointer.resolve(raw, holder_at)
    branches = [branch for key in COMBINATORS for branch in list_or_empty(holder.get(key))]
    conditions = [holder.get(key) for key in ("if", "then", "else", "not")]
    conditions += object_or_empty(holder.get("dependentSchemas")).values()
    # A branch with properties of its own has rows of its own.
    for node in (holder, *conditions, *(branch for branch in branches if "properties" not in object_or_empty(branch))):
        _rename_in(object_or_empty(node), names)
    at = f"{holder_at}/properties"
    moves = {pointer.child(at, old): pointer.child(at, new) for old, new in names.items()}
    move_references(raw, moves)
    return moves


def move_references(raw: JsonObject, moves: dict[str, str]) -> None:
    """Points each `$ref` of the input schema to where its target is after the moves."""
    for _, node in subschemas(raw["inputSchema"]):
        if (target := local_target(node.get("$ref"))) and (now := moved(INPUT + target, moves)) != INPUT + target:
            node["$ref"] = "#" + quote(now.removeprefix(INPUT), safe="/~$")


def _rename_in(node: JsonObject, names: dict[str, str]) -> None:
    def renamed(listed: Json) -> Json:
        if not isinstance(listed, list):
            return listed
        return [names.get(name, name) if isinstance(name, str) else name for name in listed]

    for keyword, value in node.items():
        if keyword == "required":
            node[keyword] = renamed(value)
        elif keyword in ("properties", *DEPENDENCIES) and isinstance(value, dict):
            node[keyword] = {names.get(name, name): renamed(member) for name, member in value.items()}


def moved(at: str, moves: dict[str, str]) -> str:
    """Where a pointer points after the moves."""
    return next((new + at[len(old) :] for old, new in moves.items() if pointer.is_within(at, old)), at)
