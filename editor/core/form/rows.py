"""One row of the schema form: which fields a parameter has, and how each is written back."""

from editor.core.caching import cached_property
from editor.core.errors import InputError
from editor.core.form import values
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import put
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.parameters import Parameter
from editor.core.schema.walk import BOUNDS, COMBINATORS

TYPES = ("string", "integer", "number", "boolean", "array", "object")
CHECKBOXES = ("required", "nullable")
_TEXTS = ("description", "format", "pattern")


class Row:
    def __init__(self, index: int, parameter: Parameter) -> None:
        self.key = f"p{index}"
        self.parameter = parameter

    @cached_property
    def fields(self) -> dict[str, str]:
        """The text of each editable field. A keyword's field is named after it."""
        parameter = self.parameter
        fields: dict[str, str] = {}
        if parameter.kind == "property":
            fields |= {"name": values.as_shown(parameter.name), "required": _checkbox(parameter.required)}
        if parameter.owns("type") and not self.has_options:
            declared = parameter.keywords.get("type", "")
            fields["type"] = " | ".join(parameter.types) if parameter.types else values.shown_text(declared)
            if parameter.null_branch or (parameter.types and parameter.type != "null" and not parameter.definition):
                fields["nullable"] = _checkbox(parameter.nullable)
        for keyword in self._keywords():
            if parameter.owns(keyword) and (text := self._field_text(keyword)) is not None:
                fields[keyword] = text
        return fields

    @property
    def has_options(self) -> bool:
        return not self.parameter.types and any(child.kind == "option" for child in self.parameter.children)

    @property
    def kept(self) -> list[str]:
        """The keywords that the row cannot show."""
        parameter = self.parameter
        return unshown_keywords(parameter, set(self.fields) - {"name", *CHECKBOXES})

    def write(self, raw: JsonObject, field: str, text: str) -> None:
        """Write one changed field into the tool that the row was made from."""
        if field == "required":
            set_required(pointer.resolve(raw, self.parameter.holder), self.parameter.name, bool(text))
        elif field == "nullable":
            self._write_nullable(raw, bool(text))
        elif field == "type":
            self._write_type(raw, text)
        elif text.strip() or (text and field in _TEXTS):
            self._holder(raw, field)[field] = self._field_value(field, text)
        else:
            self._holder(raw, field).pop(field, None)

    def _keywords(self) -> list[str]:
        parameter = self.parameter
        offered = ["description", *BOUNDS.get(parameter.type, ())]
        if parameter.type in ("string", "integer", "number", "") and not self.has_options:
            offered.append("enum")
        if parameter.type == "string":
            offered += ["format", "pattern"]
        if parameter.kind == "property":
            offered.append("default")
        return offered + [key for key in ("enum", "format", "default") if key in parameter.keywords.keys() - offered]

    def _field_text(self, keyword: str) -> str | None:
        """The text of a keyword's field, or None if a field cannot hold its value."""
        parameter = self.parameter
        if keyword not in parameter.keywords:
            return ""
        value = parameter.keywords[keyword]
        if keyword in _TEXTS:
            return values.shown_text(value)
        if keyword == "default":
            return values.shown_value(value, parameter.type, parameter.nullable)
        if keyword != "enum":
            return inline(value)
        if isinstance(value, list) and value and not any(isinstance(member, dict | list) for member in value):
            return values.shown_list(value, parameter.type, parameter.nullable)
        return None

    def _field_value(self, keyword: str, text: str) -> Json:
        parameter = self.parameter
        if keyword in _TEXTS:
            return values.retyped(parameter.keywords.get(keyword), text)
        if keyword == "default":
            return values.typed_value(text, parameter.type, parameter.nullable)
        if keyword == "enum":
            return values.typed_list(text, parameter.keywords.get("enum", []), parameter.type, parameter.nullable)
        return values.typed_bound(text, counts=parameter.type in ("string", "array"))

    def _holder(self, raw: JsonObject, keyword: str) -> JsonObject:
        holder: JsonObject = pointer.resolve(raw, pointer.parent_and_key(self.parameter.pointer_of(keyword))[0])
        return holder

    def _write_type(self, raw: JsonObject, name: str) -> None:
        holder = self._holder(raw, "type")
        if not name:
            holder.pop("type", None)
            return
        if name not in TYPES:
            raise InputError(gettext("Choose one of {names}.").format(names=", ".join(TYPES)))
        lists_null = isinstance(holder.get("type"), list) and "null" in holder["type"]
        put(holder, "type", [name, "null"] if lists_null else name, after="")
        if name == "array":
            holder.setdefault("items", {"type": "string"})
        elif holder.get("items") == {"type": "string"}:
            del holder["items"]

    def _write_nullable(self, raw: JsonObject, nullable: bool) -> None:
        if self.parameter.null_branch:
            return  # Removing a branch moves its neighbours, so `drop_null_branches` does it after every other field.
        holder = self._holder(raw, "type")
        declared = holder.get("type", [])
        names = [name for name in (declared if isinstance(declared, list) else [declared]) if name != "null"]
        if names and nullable:
            holder["type"] = [*names, "null"]
        elif names:
            holder["type"] = names if len(names) > 1 else names[0]
        if isinstance(holder.get("enum"), list):
            holder["enum"] = [value for value in holder["enum"] if value is not None]
            if nullable:
                holder["enum"].append(None)


def _checkbox(is_checked: bool) -> str:
    return "on" if is_checked else ""


def unshown_keywords(parameter: Parameter, shown: set[str]) -> list[str]:
    places = [at for at, _ in parameter.layers[1:]] + [child.pointer for child in parameter.children]
    structural = {"$ref"} if parameter.definition else set()
    kept: dict[str, None] = {}
    for at, node in parameter.layers[: parameter.borrowed_from]:
        for keyword, value in node.items():
            below = pointer.child(at, keyword)
            if keyword in COMBINATORS and isinstance(value, list):
                branches = (f"{below}/{index}" for index in range(len(value)))
                is_shown = all(branch in places or branch == parameter.null_branch for branch in branches)
            else:
                is_shown = below in places or (keyword in ("properties", "required") and isinstance(value, dict | list))
            if not (is_shown or keyword in shown or keyword in structural):
                kept[keyword] = None
    return list(kept)


def set_required(holder: JsonObject, name: str, required: bool) -> None:
    listed = holder.get("required") or []
    if not isinstance(listed, list):
        raise InputError(gettext("`required` is not a list here. Mend it in the JSON view first."))
    names = [other for other in listed if other != name]
    if required:
        names.append(name)
    if names:
        put(holder, "required", names, after="properties")
    else:
        holder.pop("required", None)


def drop_null_branches(raw: JsonObject, branches: list[str]) -> dict[str, str]:
    """Remove each null branch, and return where the branches behind it have moved, in the order done."""
    moves: dict[str, str] = {}
    for branch in sorted(branches, key=len, reverse=True):
        at, index = pointer.parent_and_key(branch)
        siblings = pointer.resolve(raw, at)
        del siblings[int(index)]
        moves |= {f"{at}/{later + 1}": f"{at}/{later}" for later in range(int(index), len(siblings))}
    return moves
