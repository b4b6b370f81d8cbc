"""The step that leaves no `$ref` beside other keywords, as in steps.py."""

import copy
from collections import deque

from editor.core.clients.steps import Changes, drop_unused_definitions
from editor.core.clients.table import Client
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.values import JsonObject
from editor.core.schema.walk import DEFINITIONS, children, local_target, subschemas

# A copy can hold further references, so without a limit a small schema could grow exponentially.
_MAX_COPIED_NODES = 1000
_MAX_NESTED_COPIES = 8
_ANNOTATIONS = ("title", "description", "default", "examples", "deprecated", "$comment")
_NOT_COPIED = ("$schema", "$id", "$anchor", *DEFINITIONS)


def has_crowded_reference(node: JsonObject) -> bool:
    return "$ref" in node and len(node) > 1


def inline_references(schema: JsonObject, client: Client) -> Changes:
    """Copies the target in, as OpenAI's SDK does. Where that would not end, the reference gets a node of its own."""
    if not any(has_crowded_reference(node) for _, node in subschemas(schema)):
        return
    original, room = copy.deepcopy(schema), _MAX_COPIED_NODES
    # Each node comes with the targets that were copied in on the way to it.
    waiting: deque[tuple[str, JsonObject, tuple[str, ...]]] = deque([("", schema, ())])
    while waiting:
        at, node, copied = waiting.popleft()
        while has_crowded_reference(node) and (target := local_target(node["$ref"])) is not None:
            definition = pointer.resolve(original, target)
            if not isinstance(definition, dict) or _disagree(node, definition):
                break
            size = len(subschemas(definition))
            if target in copied or pointer.is_within(at, target) or size > room or len(copied) >= _MAX_NESTED_COPIES:
                if at and "anyOf" not in node:
                    node["anyOf"] = [{"$ref": node.pop("$ref")}]
                    yield at, gettext("a `$ref` beside other keywords moves into an `anyOf`")
                break
            del node["$ref"]
            node |= {key: copy.deepcopy(definition[key]) for key in definition if key not in (*node, *_NOT_COPIED)}
            room, copied = room - size, (*copied, target)
            yield at, gettext("a `$ref` beside other keywords is replaced by what it points to")
        waiting += [(place, child, copied) for place, child in children(node, at) if isinstance(child, dict)]
    if all(local_target(node["$ref"]) is not None for _, node in subschemas(schema) if "$ref" in node):
        drop_unused_definitions(schema)


def _disagree(node: JsonObject, definition: JsonObject) -> bool:
    """Whether both set one rule differently, so that merging them would lose one."""
    shared = node.keys() & definition.keys() - {"$ref", *_ANNOTATIONS, *_NOT_COPIED}
    return any(not same(node[key], definition[key]) for key in shared)
