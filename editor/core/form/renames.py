"""Renaming properties inside a schema."""

from urllib.parse import quote

from editor.core import pointer
from editor.core.jsontext import JsonObject
from editor.core.schema.parameters import INPUT
from editor.core.schema.walk import COMBINATORS, local_target, subschemas


def rename_properties(raw: JsonObject, holder_at: str, names: dict[str, str]) -> dict[str, str]:
    """Rename properties of one object in place, with what requires or refers to them. Returns the pointers moved."""
    holder = pointer.resolve(raw, holder_at)
    holder["properties"] = {names.get(name, name): schema for name, schema in holder["properties"].items()}
    branches = [branch for key in COMBINATORS if isinstance(holder.get(key), list) for branch in holder[key]]
    for node in (holder, *(branch for branch in branches if isinstance(branch, dict) and "properties" not in branch)):
        if isinstance(node.get("required"), list):
            node["required"] = [names.get(name, name) if isinstance(name, str) else name for name in node["required"]]
    at = f"{holder_at}/properties"
    moves = {pointer.child(at, old): pointer.child(at, new) for old, new in names.items()}
    for _, node in subschemas(raw["inputSchema"]):
        if (target := local_target(node.get("$ref"))) and (now := moved(INPUT + target, moves)) != INPUT + target:
            node["$ref"] = "#" + quote(now.removeprefix(INPUT), safe="/~$")
    return moves


def moved(at: str, moves: dict[str, str]) -> str:
    return next((new + at[len(old) :] for old, new in moves.items() if pointer.is_within(at, old)), at)
