"""The groups in which a person picks operations."""

from itertools import takewhile

from editor.core.parsing.openapi.operations import Operation


def group_names(operations: list[Operation]) -> list[str]:
    """For each operation, its first tag, or else how its path begins. Empty where neither would group anything."""
    paths = {operation.path: operation.path.split("/") for operation in operations if not operation.tags}
    # What every path begins with, such as /api/v2, tells none apart.
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, zip(*paths.values(), strict=False))))
    beginnings = {path: "/".join(segments[: shared + 1]) for path, segments in paths.items()}
    untagged = sum(not operation.tags for operation in operations)
    if 2 * len(set(beginnings.values())) > untagged:
        beginnings = {}
    return [operation.tags[0] if operation.tags else beginnings.get(operation.path, "") for operation in operations]
