"""Writes a changed value into the text that it was read from, touching nothing else."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from editor.core.diff.words import shared_ends
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json, JsonObject


class Splice(NamedTuple):
    """A range of the text, and what replaces it."""

    start: int
    end: int
    replacement: str


def apply_splices(text: str, splices: list[Splice]) -> str:
    pieces = []
    position = 0
    # Insertions at the same place keep their order, because the sort is stable.
    for start, end, replacement in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        pieces += [text[position:start], replacement]
        position = end
    return "".join(pieces) + text[position:]


def splices_for(node: Node, old: Json, new: Json, ascii_only: bool) -> Iterator[Splice]:
    """Yields the smallest splices that turn `old`, which is written at `node`, into `new`."""
    if same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and not node.members.keys().isdisjoint(new):
        yield from _object_splices(node, old, new, ascii_only)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for member, before, after in zip(node.members.values(), old, new, strict=False):
            yield from splices_for(member, before, after, ascii_only)
    elif isinstance(old, str) and isinstance(new, str) and node.text[node.start] == '"':
        head, tail = shared_ends(old, new)
        start, end = node.span_in_string(head, len(old) - tail)
        quoted = json.dumps(new[head : len(new) - tail], ensure_ascii=ascii_only)
        yield Splice(start, end, quoted[1:-1])
    else:
        yield Splice(node.start, node.end, json.dumps(new, ensure_ascii=ascii_only))


def _object_splices(node: Node, old: JsonObject, new: JsonObject, ascii_only: bool) -> Iterator[Splice]:
    """Removes, changes and adds the members of an object that keeps at least one of them."""
    key_starts = {key: member.key_span[0] for key, member in node.members.items() if member.key_span}
    members = {key: node.members[key] for key in key_starts}
    first_key, first_kept_key = next(iter(members)), next(key for key in members if key in new)
    first_start, first_kept_start = key_starts[first_key], key_starts[first_kept_key]

    # Members before the first kept one go with the commas after them, and later ones with the comma before.
    if first_start < first_kept_start:
        yield Splice(first_start, first_kept_start, "")
    for previous_key, key in pairwise(members):
        if key not in new and key_starts[key] > first_kept_start:
            yield Splice(members[previous_key].end, members[key].end, "")

    comma, colon = _separators(node, first_start, members[first_kept_key])
    last_kept = None
    for key, value in new.items():
        if key in members:
            last_kept = members[key]
            yield from splices_for(last_kept, old.get(key), value, ascii_only)
        if key in old:
            continue
        added = json.dumps(key, ensure_ascii=ascii_only) + colon + json.dumps(value, ensure_ascii=ascii_only)
        if last_kept:
            yield Splice(last_kept.end, last_kept.end, comma + added)
        else:
            yield Splice(first_kept_start, first_kept_start, added + comma)


def _separators(node: Node, first_key_start: int, member: Node) -> tuple[str, str]:
    """Returns the comma and the colon for a new member, with the object's own line break, indent and spacing."""
    space = " " if node.text[member.start - 1].isspace() else ""
    indent = re.search(r"(?:\r?\n)?[ \t]*\Z", node.text[node.start + 1 : first_key_start])
    after_comma = indent[0] if indent and indent[0] else space
    return f",{after_comma}", f":{space}"
