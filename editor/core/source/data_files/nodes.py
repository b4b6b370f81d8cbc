"""The documents in a JSON or YAML file, with each value's exact place."""

import re
from typing import Any

import yaml

from editor.core.errors import InputError
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import JsonSyntaxError, parse_json
from editor.core.jsondoc.positions import Node
from editor.core.parsing.documents import Document, ParsedNode, Repairs
from editor.core.parsing.lenient import Parser
from editor.core.parsing.strings import UnreadableError
from editor.core.parsing.yaml_text import yaml_documents, yaml_events
from editor.core.source.reader import SourceFile

JSON_SUFFIXES = (".json", ".jsonc", ".json5")
YAML_SUFFIXES = (".yaml", ".yml")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!][^\s,\]}]*\s+)*")


class YamlNode(ParsedNode):
    style = ""
    """A scalar's quote or block indicator."""
    in_brackets = False
    """For a collection, whether it has brackets; for a scalar, whether the collection around it has."""
    alias_of: Node | None = None


def documents_in(file: SourceFile) -> list[Document] | None:
    """None if the file has a syntax error."""
    try:
        if file.path.endswith(YAML_SUFFIXES):
            values = [document.value for document in yaml_documents(file.text)]
            return list(map(Document, values, _YamlNodes(file.text).roots()))
        return _json_documents(file.text)
    except (InputError, UnreadableError):
        return None


def _json_documents(text: str) -> list[Document] | None:
    try:
        return [Document(parse_json(text), Node.root(text))]
    except JsonSyntaxError:
        parser = Parser(text, Repairs())
        document = parser.document(0)
        return None if parser.skip() else [document]


def followed(node: Node) -> Node:
    """What an alias stands for; any other node is itself."""
    return node.alias_of if isinstance(node, YamlNode) and node.alias_of else node


def with_merged(mapping: Node) -> list[Node]:
    """The mapping, and those that `<<` merges into it, in the order in which a key is looked for."""
    found = [mapping]
    if isinstance(mapping, YamlNode) and "<<" in mapping.members:
        merged = followed(mapping.members["<<"])
        for source in merged.members.values() if "0" in merged.members else [merged]:
            found += [each for each in with_merged(followed(source)) if each not in found]
    return found


def holder_of(mapping: Node, key: str) -> Node | None:
    """The mapping in which this one's key is written."""
    return next((each for each in with_merged(mapping) if key in each.members), None)


def nearest(node: Node, at: str) -> tuple[Node, bool]:
    """The node at a pointer, or its closest ancestor; and whether it is the node itself."""
    for key in pointer.split(at):
        holder = holder_of(node, key)
        if holder is None:
            return node, False
        node = followed(holder.members[key])
    return node, True


def key_start(member: Node) -> int:
    return member.key_span[0] if member.key_span else member.start


def has_brackets(node: Node) -> bool:
    return not isinstance(node, YamlNode) or node.in_brackets


class _YamlNodes:
    """Keeps what an edit needs and reading does not: styles, aliases and ends. The text is known to be valid."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.events = yaml_events(text)
        self.anchors: dict[str, Node] = {}

    def roots(self) -> list[Node]:
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        return [self._node(next(self.events), in_brackets=False) for _ in starts]

    def _node(self, event: Any, in_brackets: bool) -> YamlNode:
        start, end = event.start_mark.index, event.end_mark.index
        if skipped := _ANCHOR_AND_TAG.match(self.text, start, end):
            start = skipped.end()
        # A block scalar's marks take in the blank lines after it.
        node = YamlNode(self.text, start, start + len(self.text[start:end].rstrip()))
        node.in_brackets = in_brackets
        if isinstance(event, yaml.AliasEvent):
            node.alias_of = self.anchors[str(event.anchor)]
            return node
        if isinstance(event, yaml.ScalarEvent):
            node.style = event.style or ""
        else:
            self._fill(node, event)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _fill(self, node: YamlNode, opening: Any) -> None:
        node.is_scalar, node.in_brackets = False, bool(opening.flow_style)
        for event in self.events:
            if type(event) in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
                break
            if isinstance(opening, yaml.MappingStartEvent):
                member = node.members[event.value] = self._node(next(self.events), node.in_brackets)
                member.key_span = (event.start_mark.index, event.end_mark.index)
            else:
                member = node.members[str(len(node.members))] = self._node(event, node.in_brackets)
            node.end = member.end
        if node.in_brackets:
            node.end = event.end_mark.index
