"""Changes, adds and removes the members of a JSON or YAML mapping, in the layout that it has."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from editor.core.diff.in_place import Splice, splices_for
from editor.core.jsondoc.codec import compact, same
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.source.data_files.nodes import YamlNode, has_brackets, key_start
from editor.core.source.data_files.yaml_strings import changed_scalar, new_scalar
from editor.core.source.lines import indent_of, line_after, line_before

# A new member follows the last of these that the mapping has, up to its own key.
_KEY_ORDER = ("name", "type", "title", "description", "enum")
_NOTHING_MORE = re.compile(r"[ \t]*(?P<comma>,?)[ \t]*(?:(?:#|//).*|/\*.*\*/[ \t]*)?")
_COMMA_AND_SPACE = re.compile(r"\s*,?\s*")


def value_splices(node: Node, old: Json, new: Json) -> Iterator[Splice]:
    if isinstance(old, list) and isinstance(new, list):
        yield from _list_splices(node, old, new)
    elif isinstance(node, YamlNode) and isinstance(old, str) and isinstance(new, str) and node.start < node.end:
        yield Splice(node.start, node.end, changed_scalar(node, old, new, _column(node) + "  "))
    elif isinstance(new, str) and not isinstance(node, YamlNode) and node.text[node.start] == '"':
        yield from splices_for(Node(node.text, node.start, node.end), old, new, _escapes_letters(node))
    else:
        space = " " if node.start == node.end else ""
        yield Splice(node.start, node.end, space + _written(new, node, _column(node), one_line=True))


def mapping_splices(mapping: Node, changes: JsonObject) -> Iterator[Splice]:
    """Adds keys, and removes those whose value is MISSING."""
    members = list(mapping.members.values())
    kept = {key: member for key, member in mapping.members.items() if key not in changes}
    new_keys = [key for key in _KEY_ORDER if changes.get(key, MISSING) is not MISSING]
    added = [_member(mapping, key, changes[key]) for key in new_keys]
    if not members:
        yield Splice(mapping.start + 1, mapping.start + 1, ", ".join(added))
    elif not kept:
        written = _separator(mapping).join(added) or ("" if has_brackets(mapping) else "{}")
        yield Splice(key_start(members[0]), _past_comma(members[-1]), written)
    else:
        if added:
            earlier = [key for key in kept if key in _KEY_ORDER[: _KEY_ORDER.index(new_keys[0])]]
            anchor = kept[earlier[-1]] if earlier else None
            if anchor is None or len(kept) < len(members):
                start = key_start(next(iter(kept.values())))
                yield Splice(start, start, "".join(each + _separator(mapping) for each in added))
            else:
                yield from _inserted_after(mapping, anchor, added)
        yield from _removals(mapping, list(kept.values()))


def _list_splices(node: Node, old: list[Json], new: list[Json]) -> Iterator[Splice]:
    """Items that stay keep their spelling and their comments, unless they change places."""
    items = list(node.members.values())
    wanted = list(map(compact, new))
    kept = [(item, value) for item, value in zip(items, old, strict=True) if compact(value) in wanted]
    if not items or not new:
        yield Splice(node.start, node.end, _written(new, node, "", one_line=True))
        return
    if len(old) == len(new) or not same([value for _, value in kept], new[: len(kept)]) or not kept:
        kept = list(zip(items, new, strict=False))
        for (item, value), before in zip(kept, old, strict=False):
            if not same(before, value):
                yield Splice(item.start, item.end, _written(value, item, "", one_line=True))
    dash = "" if has_brackets(node) else "- "
    added = [dash + _written(value, items[0], "", one_line=True) for value in new[len(kept) :]]
    yield from _removals(node, [item for item, _ in kept])
    if added and kept[-1][0] is items[-1]:
        yield from _inserted_after(node, items[-1], added)
    elif added:
        yield Splice(items[-1].end, items[-1].end, "".join(_separator(node) + each for each in added))


def _removals(collection: Node, kept: list[Node]) -> Iterator[Splice]:
    """A member goes with the comma after it, except at the end, where it takes the one before."""
    text, members = collection.text, list(collection.members.values())
    last_kept = members.index(kept[-1])
    for member in members[:last_kept]:
        if member not in kept:
            end = _past_comma(member)
            yield Splice(_start_of(collection, member), end + len(indent_of(text[end:])), "")
    for previous, member in pairwise(members[last_kept:]):
        start = _start_of(collection, member)
        comments = text[_past_comma(previous) : start].rstrip()
        yield Splice(previous.end, member.end, comments)


def _past_comma(member: Node) -> int:
    found = _COMMA_AND_SPACE.match(member.text, member.end)
    return member.end + (found[0].find(",") + 1 if found else 0)


def _inserted_after(collection: Node, member: Node, added: list[str]) -> Iterator[Splice]:
    separator = _separator(collection)
    rest = _NOTHING_MORE.fullmatch(line_after(member.text, member.end))
    if "\n" not in separator or not rest:
        yield Splice(member.end, member.end, "".join(separator + each for each in added))
        return
    # A comment stays on the line of the member that it is about.
    line_end = member.end + len(rest[0])
    if has_brackets(collection) and not rest["comma"]:
        yield Splice(member.end, member.end, ",")
    yield Splice(line_end, line_end, separator.removeprefix(",") + separator.join(added) + rest["comma"])


def _start_of(collection: Node, member: Node) -> int:
    """Where the member's key or dash is."""
    if member.key_span or has_brackets(collection):
        return key_start(member)
    return member.text.rfind("- ", 0, member.start)


def _separator(collection: Node) -> str:
    text, members = collection.text, list(collection.members.values())
    before = line_before(text, _start_of(collection, members[-1]))
    if not has_brackets(collection):
        return "\n" + " " * len(before)
    return f",\n{before}" if not before.strip() else "," + _space(collection)


def _space(node: Node) -> str:
    """Minified JSON has none after a comma or a colon."""
    return " " if isinstance(node, YamlNode) or '": ' in node.text else ""


def _column(member: Node) -> str:
    return " " * len(line_before(member.text, key_start(member)))


def _member(mapping: Node, key: str, value: Json) -> str:
    first = next(iter(mapping.members.values()), mapping)
    written = _written(value, first, _column(first), one_line=has_brackets(mapping))
    is_quoted = not isinstance(mapping, YamlNode) or mapping.text[key_start(first)] == '"'
    return f'"{key}":{_space(mapping)}{written}' if is_quoted else f"{key}: {written}"


def _written(value: Json, like: Node, column: str, *, one_line: bool) -> str:
    if isinstance(value, list):
        return "[" + f",{_space(like)}".join(_written(item, like, column, one_line=True) for item in value) + "]"
    if isinstance(value, str) and isinstance(like, YamlNode):
        return new_scalar(value, column + "  ", like.style if like.style in ("'", '"') else "", one_line=one_line)
    return json.dumps(value, ensure_ascii=_escapes_letters(like))


def _escapes_letters(node: Node) -> bool:
    return node.text.isascii() and "\\u" in node.text and not isinstance(node, YamlNode)
