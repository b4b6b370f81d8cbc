"""Where a tool's parts stand in the document. What is written outside the operation is placed on its first line."""

from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import JsonObject
from editor.core.parsing.documents import ParsedNode
from editor.core.parsing.openapi.operations import Operation
from editor.core.parsing.places import Place


def place_of(root: Node, operation: Operation, tool: JsonObject, sources: dict[str, str]) -> Place:
    """A tree of nodes in the tool's shape, each of which covers the label of the part that it was made from."""

    def label(at: str, members: dict[str, Node] | None = None) -> Node:
        node = ParsedNode(root.text, *root.nearest(operation.at + at)[0].label_span())
        node.members = members or {}
        return node

    description = label("/summary" if operation.fields.get("summary") else "/description")
    for key in ("summary", "description"):
        # Only a text that was taken whole has its words at the same offsets.
        if key in operation.fields and operation.fields[key] == tool.get("description"):
            node, is_exact = root.nearest(f"{operation.at}/{key}")
            description = node if is_exact else description
    parameters = label("", {name: label(source) for name, source in sources.items()})
    members = {
        "name": label("/operationId"),
        "description": description,
        "inputSchema": label("", {"properties": parameters}),
        "outputSchema": label("/responses"),
    }
    return Place(label("", members), "")
