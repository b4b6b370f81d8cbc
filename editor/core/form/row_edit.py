"""Writes the changed fields of one row, so that the order in which they were filled does not matter."""

from collections.abc import Mapping

from editor.core import limits
from editor.core.errors import InputError
from editor.core.form import values
from editor.core.form.rows import TEXT_KEYWORDS, Row, set_required
from editor.core.form.types import OR, TYPES, applies, convert
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.edits import put
from editor.core.jsondoc.values import Json, JsonObject, as_list


class RowEdit:
    """Call `write_values`, then `write_type`. Renames may come between: this holds schemas, not their pointers."""

    def __init__(self, row: Row, raw: JsonObject, changes: Mapping[str, str]) -> None:
        self.row = row
        self.parameter = parameter = row.parameter
        self.changes = changes
        self.problems: dict[str, InputError] = {}
        self.dropped: list[str] = []
        self.nullable = bool(changes["nullable"]) if "nullable" in changes else row.takes_null
        self._owner = pointer.resolve(raw, parameter.holder) if parameter.holder else {}
        self._layers = {at: pointer.resolve(raw, at) for at, _ in parameter.layers[: parameter.borrowed_from]}

    def write_values(self) -> None:
        """Reads each text as the type that its field was shown for."""
        for field in self.changes:
            if field not in ("name", "type", "nullable"):
                self._attempt(field, self.parameter.type)

    def write_type(self) -> None:
        if "type" in self.changes:
            self._change_type(self.changes["type"].split(OR) if self.changes["type"] else [])
        if "nullable" in self.row.fields and not {"type", "nullable", "enum"}.isdisjoint(self.changes):
            self._write_nullable()

    def _holder(self, keyword: str) -> JsonObject:
        holder: JsonObject = self._layers[pointer.parent_and_key(self.parameter.pointer_of(keyword))[0]]
        return holder

    def _attempt(self, field: str, kind: str) -> None:
        text = self.changes[field]
        try:
            if len(text) > limits.MAX_FIELD_CHARACTERS:
                raise InputError(limits.field_too_long())
            if field == "required":
                set_required(self._owner, self.parameter.name, bool(text))
            elif field == "description":
                self._write_description(text)
            elif text.strip() or (text and field in TEXT_KEYWORDS):
                self._holder(field)[field] = self._value(field, text, kind)
            else:
                self._holder(field).pop(field, None)
        except InputError as problem:
            self.problems[field] = problem

    def _write_description(self, text: str) -> None:
        """Zod repeats a nullable parameter's description inside its `anyOf`, and the two must stay alike."""
        parameter = self.parameter
        holder = self._holder("description") if parameter.owns("description") else self._layers[parameter.pointer]
        schemas = [holder]
        for at, schema in self._layers.items():
            is_a_copy = "description" in schema and schema["description"] == holder.get("description")
            if is_a_copy and pointer.is_within(at, parameter.pointer):
                schemas.append(schema)
        for schema in schemas:
            if text:
                schema["description"] = self._value("description", text, "")
            else:
                schema.pop("description", None)

    def _value(self, keyword: str, text: str, kind: str) -> Json:
        if keyword in TEXT_KEYWORDS:
            return values.retyped(self.parameter.keywords.get(keyword), text)
        if keyword == "default":
            return values.typed_value(text, kind, self.nullable)
        if keyword == "enum":
            return values.typed_list(text, self._holder("enum").get("enum", []), kind, self.nullable)
        return values.typed_bound(text, counts=kind in ("string", "array"))

    def _change_type(self, types: list[str]) -> None:
        if any(name not in TYPES for name in types) or len(set(types)) < len(types):
            self.problems["type"] = InputError(gettext("Choose one of {names}.").format(names=", ".join(TYPES)))
            return
        self._declare(types)
        for schema in self._layers.values():
            self.dropped += convert(schema, self.row.types, types)
        if "array" in types and not any("items" in schema for schema in self._layers.values()):
            self._holder("type")["items"] = {"type": "string"}
        # Text that the old type refused may suit the new one.
        for field in list(self.problems):
            del self.problems[field]
            if applies(field, types):
                self._attempt(field, types[0] if len(types) == 1 else "")
            else:
                self.dropped.append(f"{field} {self.changes[field]}")

    def _declare(self, types: list[str]) -> None:
        holder = self._holder("type")
        union = self.row.union_keyword
        if union and len(types) > 1:
            holder[union] = [{"type": name} for name in types]
            return
        if union:
            del holder[union]
        if types:
            lists_null = isinstance(holder.get("type"), list) and "null" in holder["type"]
            names = [*types, "null"] if lists_null else types
            put(holder, "type", names if len(names) > 1 else names[0], after="")
        else:
            holder.pop("type", None)

    def _write_nullable(self) -> None:
        """Makes the type, the allowed values and the default agree with "May be null"."""
        if self.nullable and self.row.has_lone_branch:
            self._layers[self.parameter.pointer]["anyOf"].append({"type": "null"})
            return
        holder = self._holder("type")
        union = self.row.union_keyword
        if union in holder:
            holder[union] = self._with_null(holder[union], {"type": "null"})
        elif "type" in holder and (union or not self.parameter.null_branch):
            declared = holder["type"]
            names = self._with_null(as_list(declared), "null")
            if names and names != declared:
                holder["type"] = names if len(names) > 1 else names[0]
        if not self.nullable and "nullable" not in self.changes:
            return
        for at, schema in self._layers.items():
            if isinstance(schema.get("enum"), list) and self.row.decides_on_null(at):
                schema["enum"] = self._with_null(schema["enum"], None)
            if not self.nullable and schema.get("default", "") is None:
                del schema["default"]
                self.dropped.append("default null")

    def _with_null(self, members: list[Json], null: Json) -> list[Json]:
        if not self.nullable:
            return [member for member in members if member != null]
        return members if null in members else [*members, null]
