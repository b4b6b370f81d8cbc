"""Writes a changed value into the text that it was read from, touching nothing else."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from editor.core.diff.words import shared_ends
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json, JsonObject

Splice = tuple[int, int, str]


def spliced(text: str, splices: list[Splice]) -> str:
    pieces, position = [], 0
    for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[position:start], replacement]
        position = end
    return "".join(pieces) + text[position:]


def splices_for(node: Node, old: Json, new: Json, ascii_only: bool) -> Iterator[Splice]:
    if same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and not node.members.keys().isdisjoint(new):
        yield from _object_splices(node, old, new, ascii_only)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for member, before, after in zip(node.members.values(), old, new, strict=False):
            yield from splices_for(member, before, after, ascii_only)
    elif isinstance(old, str) and isinstance(new, str) and node.text[node.start] == '"':
        head, tail = shared_ends(old, new)
        yield (
            *node.span_in_string(head, len(old) - tail),
            json.dumps(new[head : len(new) - tail], ensure_ascii=ascii_only)[1:-1],
        )
    else:
        yield node.start, node.end, json.dumps(new, ensure_ascii=ascii_only)


def _object_splices(node: Node, old: JsonObject, new: JsonObject, ascii_only: bool) -> Iterator[Splice]:
    members = [(key, member.key_span[0], member) for key, member in node.members.items() if member.key_span]
    kept = {key: (start, member) for key, start, member in members if key in new}
    first_start, first = next(iter(kept.values()))
    # New members copy the first one's line break, indent and space after the colon.
    lead = re.search(r"(?:\r?\n)?[ \t]*\Z", node.text[node.start + 1 : members[0][1]])
    colon = ": " if node.text[first.start - 1].isspace() else ":"
    joint = "," + (lead[0] if lead and lead[0] else colon[1:])
    if members[0][1] < first_start:
        yield members[0][1], first_start, ""
    for (_, _, previous), (key, start, member) in pairwise(members):
        if key not in new and start > first_start:
            yield previous.end, member.end, ""
    anchor = None
    for key, value in new.items():
        if key in kept:
            anchor = kept[key][1]
            yield from splices_for(anchor, old.get(key), value, ascii_only)
        if key in old:
            continue
        entry = colon.join(json.dumps(part, ensure_ascii=ascii_only) for part in (key, value))
        yield (anchor.end, anchor.end, joint + entry) if anchor else (first_start, first_start, entry + joint)
