"""Finds each parameter in three versions of a tool, whatever it is called in each, and gives it our name in all."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, copied, object_or_empty
from editor.core.renames.detection import renamed_properties
from editor.core.renames.upstream import MAX_DEPTH, MAX_PATHS, layers_of, members_of
from editor.core.schema.names import free_name, with_new_names
from editor.core.schema.parameters import INPUT
from editor.core.schema.walk import subschemas

# Our name for a parameter, and what another version may call it.
_Candidates = Sequence[tuple[str, str | None]]


class Counterpart(NamedTuple):
    """A parameter of their version."""

    path: str
    """As in upstream.py, in our names."""
    base_name: str | None
    server_name: str
    """What our record says that the server calls it."""
    their_name: str
    places: list[str]
    """Its pointers in our tool; none if we lack it."""

    @property
    def name(self) -> str:
        return pointer.parent_and_key(self.path)[1]


class Alignment(NamedTuple):
    base: JsonObject
    theirs: JsonObject
    counterparts: list[Counterpart]


class _Version:
    def __init__(self, raw: JsonObject, record: JsonObject) -> None:
        self.raw = raw
        self.schema = object_or_empty(raw.get("inputSchema"))
        self.server_names: dict[str, str] = record.get("parameters", {})
        self.pointers = {id(node): at for at, node in subschemas(self.schema, INPUT)}
        self.new_names: dict[str, str] = {}


class _Level:
    """The parameters of one object in one version."""

    def __init__(self, version: _Version, path: str, schema: Json) -> None:
        self.version, self.path, self.schema = version, path, schema
        self.members = members_of(schema, version.schema)

    def server_name(self, name: str) -> str:
        return self.version.server_names.get(pointer.child(self.path, name), name)

    def below(self, name: str | None) -> "_Level":
        return _Level(self.version, pointer.child(self.path, name or ""), None if name is None else self.members[name])

    def places(self, name: str) -> list[str]:
        layers, pointers = layers_of(self.schema, self.version.schema), self.version.pointers
        holders = [node for node in layers if name in object_or_empty(node.get("properties")) and id(node) in pointers]
        return [pointer.child(f"{pointers[id(node)]}/properties", name) for node in holders]

    def rename(self, old: str, new: str) -> None:
        if old != new:
            self.version.new_names |= dict.fromkeys(self.places(old), new)


def aligned(
    base: JsonObject, ours: JsonObject, theirs: JsonObject, record: JsonObject, their_record: JsonObject
) -> Alignment:
    """The records are those of upstream.py. Renames in `theirs` that `their_record` lacks are guessed."""
    versions = _Version(base, {}), _Version(ours, record), _Version(theirs, their_record)
    waiting = [[_Level(version, "", version.schema) for version in versions]]
    counterparts: list[Counterpart] = []
    while waiting and len(counterparts) < MAX_PATHS:
        was, mine, now = waiting.pop(0)
        for name, (old, new) in _pair_up(was, mine, now).items():
            if old is not None:
                was.rename(old, name)
            if new is None:
                continue
            now.rename(new, name)
            path = pointer.child(mine.path, name)
            counterparts.append(Counterpart(path, old, mine.server_name(name), new, mine.places(name)))
            if name in mine.members and path.count("/") <= MAX_DEPTH:
                waiting.append([was.below(old), mine.below(name), now.below(new)])
    return Alignment(with_names(base, versions[0].new_names), with_names(theirs, versions[2].new_names), counterparts)


def _pair_up(was: _Level, mine: _Level, now: _Level) -> dict[str, tuple[str | None, str | None]]:
    """By the name to use, each parameter's name in the base and in their version, or None where it is not there."""
    in_base = _one_each([(name, mine.server_name(name)) for name in _renamed(mine)], mine, was.members)
    guesses = renamed_properties(was.members, now.members)
    by_server_name = {now.server_name(name): name for name in (*now.members, *_renamed(now))}
    known: list[tuple[str, str | None]]
    known = [(name, name) for name in _renamed(mine) if _has_our_rename(was, mine, now, name)]
    known += [(name, by_server_name.get(mine.server_name(name))) for name in in_base]
    in_theirs = _one_each(known, mine, now.members, [(name, guesses.get(old)) for name, old in in_base.items()])
    pairs = {name: (in_base.get(name), in_theirs.get(name)) for name in mine.members}

    # A parameter that our version lacks keeps its own name, with a number added if we use that name.
    removed_here = was.members.keys() - in_base.values()
    only_theirs = now.members.keys() - in_theirs.values()
    old_names = {name: name for name in removed_here}
    old_names |= {new: old for old, new in guesses.items() if old in removed_here}
    for name in now.members:
        if name in only_theirs:
            pairs[free_name(name, pairs)] = (old_names.get(name), name)
            removed_here.discard(old_names.get(name, ""))
    for name in sorted(removed_here):
        pairs[free_name(name, pairs)] = (name, None)
    return pairs


def _renamed(level: _Level) -> list[str]:
    return [name for name in level.members if level.server_name(name) != name]


def _one_each(known: _Candidates, mine: _Level, others: JsonObject, guessed: _Candidates = ()) -> dict[str, str]:
    """Pairs each of our names with at most one of `others`: by `known` first, then by equal names, then by guess."""
    found: dict[str, str] = {}
    free = set(others)
    for name, other in (*known, *((name, name) for name in mine.members), *guessed):
        if name not in found and other is not None and other in free:
            found[name] = other
            free.remove(other)
    return found


def _has_our_rename(was: _Level, mine: _Level, now: _Level, name: str) -> bool:
    old = mine.server_name(name)
    if name not in now.members or now.server_name(name) != name:
        return False
    if old not in now.members or (old in mine.members and name not in was.members):
        return True
    # They have both names, as after a swap, so only the schemas can tell.
    return bool(now.members[name] == mine.members[name] != now.members[old])


def with_names(raw: JsonObject, new_names: dict[str, str]) -> JsonObject:
    """The tool with the parameters at these pointers renamed, each in its place and in `required`."""
    if not new_names:
        return raw
    by_schema: dict[str, dict[str, str]] = defaultdict(dict)
    for at, new in new_names.items():
        properties_at, old = pointer.parent_and_key(at)
        by_schema[pointer.parent_and_key(properties_at)[0]][old] = new
    result: JsonObject = copied(raw)
    # The deepest go first, while the pointers to them still hold.
    for at in sorted(by_schema, key=len, reverse=True):
        schema = object_or_empty(pointer.resolve(result, at))
        schema.update(with_new_names(schema, by_schema[at]))
    return result
