"""The names that a tool and its parameters have in the server behind it, where they have been renamed here.

A record is {"tool": upstream name, "parameters": {path: upstream name}}, either part only where needed. A path is a
JSON Pointer into the arguments as they are named here, with `*` for each item of an array.
"""

from collections.abc import Collection, Iterator

from editor.core.formats.mcp import SERVER_KEY
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty, text_or_empty
from editor.core.renames.detection import renamed_properties
from editor.core.schema.walk import COMBINATORS, local_target
from editor.core.tool import Tool

MAX_DEPTH = 8
MAX_PATHS = 5000
_MAX_LAYERS = 30


def records_in(envelope: Json) -> dict[str, JsonObject]:
    """A manifest's records, by the tools' present names."""
    records = object_or_empty(pointer.resolve(dict(envelope), pointer.child("/_meta", SERVER_KEY) + "/renamed"))
    return {
        name: new_record(object_or_empty(record).get("tool"), _parameters(record)) for name, record in records.items()
    }


def with_records(envelope: JsonObject, records: dict[str, JsonObject]) -> JsonObject:
    meta = object_or_empty(envelope.get("_meta"))
    server = object_or_empty(meta.get(SERVER_KEY))
    if not records and "renamed" not in server:
        return envelope
    server = {key: value for key, value in server.items() if key != "renamed"}
    if records:
        server["renamed"] = records
    return envelope | {"_meta": meta | {SERVER_KEY: server}}


def after_edit(record: JsonObject, old: Tool, new: Tool, retyped: Collection[str] = ()) -> JsonObject:
    """The record after one save. Renames are guessed, apart from `retyped`: names typed over others in the form."""
    names = _parameters(record)
    if not same(old.schema, new.schema):
        moved = dict(paired_paths(old.schema, new.schema, retyped))
        # A parameter that has gone keeps its record, in case the edit is undone.
        kept = {path: name for path, name in names.items() if path not in moved}
        names = kept | {now: names.get(was, pointer.parent_and_key(was)[1]) for was, now in moved.items()}
        names = {path: name for path, name in names.items() if name != pointer.parent_and_key(path)[1]}
    upstream = record.get("tool", old.name)
    return new_record(None if upstream == new.name else upstream, names)


def still_needed(record: JsonObject, ours: Tool, theirs: Tool) -> JsonObject:
    """The record without the renames that the server has since made too."""
    known, names = paths_in(theirs.schema), _parameters(record)
    needed = {path: name for path, name in names.items() if upstream_path(path, names) in known or path not in known}
    return new_record(None if theirs.name == ours.name else record.get("tool"), needed)


def with_incoming(record: JsonObject, incoming: JsonObject, ours: Tool) -> JsonObject:
    """The record with an imported manifest's own laid over it, for the parameters that our tool has."""
    known = paths_in(ours.schema)
    taken = {path: name for path, name in _parameters(incoming).items() if path in known}
    upstream = incoming.get("tool") or record.get("tool")
    return new_record(None if upstream == ours.name else upstream, _parameters(record) | taken)


def upstream_arguments(value: Json, record: JsonObject, at: str = "") -> Json:
    if not (names := record.get("parameters")):
        return value
    if isinstance(value, list):
        return [upstream_arguments(member, record, f"{at}/*") for member in value]
    if not isinstance(value, dict):
        return value
    # Renamed keys go last, so that a stray argument under an upstream name cannot replace a checked one.
    members = sorted(((pointer.child(at, key), key) for key in value), key=lambda pair: pair[0] in names)
    return {names.get(path, key): upstream_arguments(value[key], record, path) for path, key in members}


def upstream_path(path: str, names: dict[str, str]) -> str:
    ours = theirs = ""
    for key in pointer.split(path):
        ours = pointer.child(ours, key)
        theirs = pointer.child(theirs, names.get(ours, key))
    return theirs


def paths_in(schema: JsonObject) -> dict[str, Json]:
    """The schema of each parameter, at any depth, by its path."""
    found: dict[str, Json] = {}
    waiting: list[tuple[str, Json]] = [("", schema)]
    while waiting and len(found) < MAX_PATHS:
        at, node = waiting.pop(0)
        below = [(pointer.child(at, name), member) for name, member in members_of(node, schema).items()]
        found |= below
        if at.count("/") < MAX_DEPTH:
            waiting += below
    return found


def paired_paths(old_root: JsonObject, new_root: JsonObject, retyped: Collection[str]) -> Iterator[tuple[str, str]]:
    """The old and the new path of each parameter that both schemas have."""
    waiting: list[tuple[str, Json, str, Json]] = [("", old_root, "", new_root)]
    for _ in range(MAX_PATHS):
        if not waiting:
            return
        was_at, old, now_at, new = waiting.pop(0)
        was, now = members_of(old, old_root), members_of(new, new_root)
        renames = _typed_over(was, now, retyped) or renamed_properties(was, now)
        for name in was:
            if (current := renames.get(name, name)) in now:
                before, after = pointer.child(was_at, name), pointer.child(now_at, current)
                yield before, after
                if now_at.count("/") < MAX_DEPTH:
                    waiting.append((before, was[name], after, now[current]))


def _typed_over(was: JsonObject, now: JsonObject, retyped: Collection[str]) -> dict[str, str]:
    """Retyping a name leaves its property in its place."""
    pairs = zip(was, now, strict=True) if len(was) == len(now) else ()
    return {old: new for old, new in pairs if old != new and new in retyped and (old in retyped or old not in now)}


def members_of(schema: Json, root: JsonObject) -> JsonObject:
    """A schema's properties, and its items as `*`, through references and alternatives."""
    members: JsonObject = {}
    for node in layers_of(schema, root):
        items = {"*": node["items"]} if "items" in node else {}
        members = object_or_empty(node.get("properties")) | items | members
    return members


def layers_of(schema: Json, root: JsonObject) -> list[JsonObject]:
    """A schema, its alternatives, and what they refer to."""
    layers = [object_or_empty(schema)]
    for node in layers:
        if len(layers) >= _MAX_LAYERS:
            break
        for keyword in COMBINATORS:
            layers += map(object_or_empty, list_or_empty(node.get(keyword)))
        target = local_target(node.get("$ref"))
        if target is not None:
            layers.append(object_or_empty(pointer.resolve(root, target)))
    return layers


def _parameters(record: Json) -> dict[str, str]:
    listed = object_or_empty(object_or_empty(record).get("parameters"))
    return {path: name for path, name in listed.items() if isinstance(name, str) and path.startswith("/")}


def new_record(tool: Json, parameters: dict[str, str]) -> JsonObject:
    return {key: value for key, value in (("tool", text_or_empty(tool)), ("parameters", parameters)) if value}
