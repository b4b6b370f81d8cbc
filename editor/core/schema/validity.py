"""Whether a schema is valid in its dialect and its references resolve. Nothing is ever fetched."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import jsonschema_rs

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.limits import MAX_PATTERN_CHARACTERS
from editor.core.schema.walk import local_target

if TYPE_CHECKING:
    from jsonschema.exceptions import ValidationError
    from jsonschema.protocols import Validator

DEFAULT_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_DIALECTS = {
    "draft/2020-12": DEFAULT_DIALECT,
    "draft/2019-09": "https://json-schema.org/draft/2019-09/schema",
    "draft-07": "http://json-schema.org/draft-07/schema#",
    "draft-06": "http://json-schema.org/draft-06/schema#",
    "draft-04": "http://json-schema.org/draft-04/schema#",
}
_MAX_VIOLATIONS = 20


class Violation(NamedTuple):
    pointer: str
    value: Json
    expected: str


def dialect_of(schema: JsonObject) -> str:
    """The declared dialect, however its address is spelt; 2020-12 otherwise, as MCP says."""
    declared = schema.get("$schema")
    if not isinstance(declared, str):
        return DEFAULT_DIALECT
    return next((address for mark, address in _DIALECTS.items() if mark in declared), DEFAULT_DIALECT)


def violations(schema: JsonObject, dialect: str | None = None) -> list[Violation]:
    """Where the schema breaks its meta-schema. The slow validator, which explains, runs only if the fast one fails."""
    schema = {**schema, "$schema": dialect or dialect_of(schema)}
    try:
        if jsonschema_rs.meta.is_valid(schema):
            return []
    except ValueError:
        pass
    return explained_violations(schema)


def explained_violations(schema: JsonObject) -> list[Violation]:
    """The slow validator's account of the schema, with one violation for each pointer, in the pointers' order."""
    from jsonschema.exceptions import best_match

    found = []
    for outer in _meta_validator(dialect_of(schema)).iter_errors(schema):
        error = best_match([outer])
        cause = min(error.context, key=_branch_and_place) if error.context else error
        found.append(Violation(_pointer_to(error), error.instance, cause.message))
    # The validator walks sets, so its own order changes from one run to the next.
    first_at_place: dict[str, Violation] = {}
    for violation in sorted(found, key=attrgetter("pointer")):
        first_at_place.setdefault(violation.pointer, violation)
    return list(first_at_place.values())[:_MAX_VIOLATIONS]


def _pointer_to(error: "ValidationError") -> str:
    return "".join(pointer.child("", key) for key in error.absolute_path)


def _branch_and_place(error: "ValidationError") -> tuple[str, str]:
    return str(error.relative_schema_path[0]), _pointer_to(error)


@lru_cache
def _meta_validator(dialect: str) -> "Validator":
    # Imported here because it is slow to load, and a valid catalog never needs it.
    from jsonschema.validators import validator_for
    from referencing import Registry

    dialect_class = validator_for({"$schema": dialect})
    return dialect_class(dialect_class.META_SCHEMA, registry=Registry())


def pattern_fault(pattern: str) -> str | None:
    """Why a pattern is not an ECMA-262 regular expression, with or without the Unicode flag."""
    import regress

    if len(pattern) > MAX_PATTERN_CHARACTERS:
        return None  # The compiler recurses, so a huge pattern could overflow its stack.
    fault = None
    for flags in ("u", ""):
        try:
            regress.Regex(pattern, flags)
        except regress.RegressError as error:
            fault = str(error)
        else:
            return None
    return fault


def unresolved_references(schema: JsonObject, nodes: list[tuple[str, JsonObject]]) -> Iterator[tuple[str, str]]:
    """Each `$ref` among the schema's nodes that names nothing inside the schema, with its pointer."""
    references = [(at, node["$ref"]) for at, node in nodes if isinstance(node.get("$ref"), str)]
    if not references:
        return
    resources = [schema, *(node for _, node in nodes if isinstance(node.get("$id"), str))]
    anchors = {str(node.get(key)).lstrip("#") for _, node in nodes for key in ("$anchor", "$dynamicAnchor", "$id")}
    for at, reference in references:
        address, _, fragment = reference.partition("#")
        roots = [resource for resource in resources if not address or _names_resource(address, resource)]
        target = local_target(f"#{fragment}")
        if target is None:
            resolves = bool(roots) and fragment in anchors
        else:
            resolves = any(isinstance(pointer.resolve(root, target), dict | bool) for root in roots)
        if not resolves:
            yield f"{at}/$ref", reference


def _names_resource(address: str, resource: JsonObject) -> bool:
    identifier = str(resource.get("$id", "")).rstrip("#")
    return identifier == address or identifier.endswith("/" + re.sub(r"^[./]+", "", address))
