"""An operation's parameters and body, as one flat set of arguments."""

import re
from typing import NamedTuple

from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty, text_or_empty
from editor.core.parsing.openapi import notices
from editor.core.parsing.openapi.credentials import Credentials
from editor.core.parsing.openapi.document import media_schema
from editor.core.parsing.openapi.keywords import HOLDERS, types_of
from editor.core.parsing.openapi.levels import Levels
from editor.core.parsing.openapi.names import unused_name
from editor.core.parsing.openapi.operations import Operation

# Of two arguments with one name, the one whose location comes first here keeps it.
_LOCATIONS = ("path", "query", "body", "header", "cookie")
_SET_BY_THE_HTTP_CLIENT = ("accept", "content-type", "content-length")
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_TEXT_MEDIA = re.compile(r"text/|xml|yaml")


class Argument(NamedTuple):
    name: str
    location: str
    schema: Json
    """As the document has it."""
    is_required: bool
    source: str = ""
    """Its pointer within the operation. Empty if it is written elsewhere."""


def arguments_of(operation: Operation, levels: Levels, credentials: Credentials) -> dict[str, Argument]:
    """By the names that the tool gives them."""
    said = levels.document.notices
    arguments = []
    for argument in _written_arguments(operation, levels):
        description = levels.top(argument.schema).get("description", "")
        if credentials.include(argument.location, argument.name, description):
            said.add(notices.CREDENTIALS, argument.name)
        elif argument.location != "header" or argument.name.lower() not in _SET_BY_THE_HTTP_CLIENT:
            arguments.append(argument)
    taken = {argument.name for argument in arguments}
    named: dict[str, Argument] = {}
    for argument in sorted(arguments, key=lambda each: _LOCATIONS.index(each.location)):
        name = argument.name
        if name in named:
            name = unused_name(f"{argument.location}_{name}", taken)
            taken.add(name)
            said.add(notices.RENAMED_PARAMETERS, f"{operation.label}: {argument.name} → {name}")
        named[name] = argument
    return named


def _written_arguments(operation: Operation, levels: Levels) -> list[Argument]:
    # A placeholder in the path is needed even if nobody declared it.
    found = {
        ("path", name): [Argument(name, "path", {"type": "string"}, is_required=True)]
        for name in _PLACEHOLDER.findall(operation.path)
    }
    # An operation's own parameter replaces its path's.
    for parameter, source in _parameters(operation, levels):
        name, location = str(parameter["name"]), parameter["in"]
        if location == "body":
            found["body", ""] = _body_arguments(parameter, source, levels)
        else:
            schema = media_schema(parameter) if parameter.keys() & {"schema", "content"} else parameter
            is_required = location == "path" or parameter.get("required") is True
            location = "body" if location == "formdata" else location
            key = (location, name.lower() if location == "header" else name)
            found[key] = [Argument(name, location, _described(schema, parameter), is_required, source)]
    if "requestBody" in operation.fields:
        body = levels.document.resolved(operation.fields["requestBody"])
        found["body", ""] = _body_arguments(body, "/requestBody", levels)
    return [argument for arguments in found.values() for argument in arguments]


def _parameters(operation: Operation, levels: Levels) -> list[tuple[JsonObject, str]]:
    document = levels.document
    parameters = []
    for holder in (operation.path_fields, operation.fields):
        if not isinstance(holder.get("parameters"), list | None):
            document.notices.add(notices.MALFORMED, f"{operation.label}: parameters")
        for index, written in enumerate(list_or_empty(holder.get("parameters"))):
            parameter = document.resolved(written)
            location = text_or_empty(parameter.get("in")).strip().lower()
            if isinstance(parameter.get("name"), str | int) and location in (*_LOCATIONS, "formdata"):
                source = f"/parameters/{index}/name" if holder is operation.fields else ""
                parameters.append((parameter | {"in": location}, source))
            elif parameter or "$ref" not in object_or_empty(written):
                name = text_or_empty(parameter.get("name"))
                document.notices.add(notices.MALFORMED, f"{operation.label}: parameters/{index} {name}".strip())
    return parameters


def _body_arguments(body: JsonObject, source: str, levels: Levels) -> list[Argument]:
    """An object's fields become arguments. Any other body is the one argument `body`."""
    schema = media_schema(body)
    if schema is None:
        schema = _implied_schema(list(object_or_empty(body.get("content"))))
    level = levels.top_without(schema, "readOnly")
    if not _is_only_fields(level):
        return [Argument("body", "body", _described(schema, body), body.get("required") is True, source)]
    # Few authors mark a body as required, so its fields stay required unless it is said to be optional.
    required = set() if body.get("required") is False else set(level.get("required", []))
    return [Argument(name, "body", member, name in required, source) for name, member in level["properties"].items()]


def _is_only_fields(level: JsonObject) -> bool:
    holders = {key for key in level if key in HOLDERS and level[key] is not False}
    if level.get("properties") and level.get("additionalProperties") in (True, {}):
        holders.discard("additionalProperties")
    return holders == {"properties"} and "object" in types_of(level)


def _implied_schema(media_types: list[str]) -> JsonObject:
    if not media_types or any("json" in name or "form" in name or name == "*/*" for name in media_types):
        return {}
    if any(map(_TEXT_MEDIA.search, media_types)):
        return {"type": "string"}
    return {"type": "string", "format": "binary"}


def _described(schema: Json, holder: JsonObject) -> JsonObject:
    """The schema, with what the parameter or the body says about it."""
    described: JsonObject = {"allOf": [schema]}
    if description := text_or_empty(holder.get("description")).strip():
        described["description"] = description
    if holder.get("deprecated") is True:
        described["deprecated"] = True
    return described
