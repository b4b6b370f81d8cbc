"""Adding, removing and reordering parameters."""

from editor.core.errors import InputError
from editor.core.form.renames import move_references
from editor.core.form.rows import set_required
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import JsonObject, copied, list_or_empty, object_or_empty
from editor.core.schema.names import free_name
from editor.core.schema.parameters import INPUT, Parameter, root_of
from editor.core.schema.walk import DEFINITIONS, DEPENDENCIES, local_target, pointers_in_use, subschemas
from editor.core.tool import Tool


def add_parameter(raw: JsonObject, parent_at: str) -> str:
    """Add a string parameter to an object, in place, and return its pointer."""
    holder_at, _ = pointer.parent_and_key(_find(raw, parent_at).pointer_of("properties"))
    holder = pointer.resolve(raw, holder_at)
    properties = holder["properties"] = holder.get("properties") or {}
    if not isinstance(properties, dict):
        raise InputError(gettext("`properties` is not an object here. Mend it in the JSON view first."))
    name = free_name("new_parameter", properties)
    properties[name] = {"type": "string"}
    return pointer.child(f"{holder_at}/properties", name)


def remove_parameter(raw: JsonObject, at: str) -> None:
    parameter = _find_property(raw, at)
    _hand_over_shared_schemas(raw, at)
    holder = pointer.resolve(raw, parameter.holder)
    schema = raw["inputSchema"]
    defined = {
        pointer.child(f"/{keyword}", name) for keyword in DEFINITIONS for name in object_or_empty(schema.get(keyword))
    }
    # A definition that nothing used before stays, and so must those that it refers to.
    spare = defined - pointers_in_use(schema)
    del holder["properties"][parameter.name]
    for unused in defined - pointers_in_use(schema, spare):
        keyword, name = pointer.split(unused)
        del schema[keyword][name]
        if not schema[keyword]:
            del schema[keyword]
    if parameter.required:
        set_required(holder, parameter.name, False)
    for dependencies in (object_or_empty(holder.get(keyword)) for keyword in DEPENDENCIES):
        dependencies.pop(parameter.name, None)
        for needed in dependencies.values():
            if parameter.name in list_or_empty(needed):
                needed.remove(parameter.name)


def _hand_over_shared_schemas(raw: JsonObject, removed_at: str) -> None:
    """Zod writes a repeated schema once and refers to it after that. The first that refers to it now gets it."""
    handed_over: set[str] = set()
    while found := _first_reference_into(raw, removed_at, handed_over):
        at, node, target = found
        handed_over.add(target)
        own = {keyword: value for keyword, value in node.items() if keyword != "$ref"}
        node.clear()
        node.update(copied(pointer.resolve(raw, target)) | own)
        move_references(raw, {target: at})


def _first_reference_into(raw: JsonObject, removed_at: str, skip: set[str]) -> tuple[str, JsonObject, str] | None:
    """The pointer of a schema that stays, that schema, and the pointer that it refers to."""
    for at, node in subschemas(raw["inputSchema"], INPUT):
        target = INPUT + (local_target(node.get("$ref")) or "")
        refers_into_it = pointer.is_within(target, removed_at) and not pointer.is_within(at, removed_at)
        if refers_into_it and target not in skip and isinstance(pointer.resolve(raw, target), dict):
            return at, node, target
    return None


def move_parameter(raw: JsonObject, at: str, step: int) -> None:
    parameter = _find_property(raw, at)
    holder = pointer.resolve(raw, parameter.holder)
    names = list(holder["properties"])
    place = names.index(parameter.name)
    names.insert(max(0, place + step), names.pop(place))
    holder["properties"] = {name: holder["properties"][name] for name in names}


def _find(raw: JsonObject, at: str) -> Parameter:
    tool = Tool(raw)
    found = root_of(tool.schema) if at == INPUT else next((p for p in tool.parameters if p.pointer == at), None)
    if found is None or not isinstance(raw.get("inputSchema"), dict):
        raise InputError(gettext("That parameter is no longer in the schema."))
    return found


def _find_property(raw: JsonObject, at: str) -> Parameter:
    if (parameter := _find(raw, at)).kind != "property":
        raise InputError(gettext("Only a named parameter can be moved or removed."))
    return parameter
