"""One row of the schema form: which fields a parameter has, and their text."""

from editor.core.caching import cached_property
from editor.core.errors import InputError
from editor.core.form import values
from editor.core.form.types import OR, TYPES
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import put
from editor.core.jsondoc.values import JsonObject
from editor.core.schema.parameters import Parameter
from editor.core.schema.walk import BOUNDS, COMBINATORS

TEXT_KEYWORDS = ("description", "format", "pattern")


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
        if self.union_keyword:
            fields |= {"type": OR.join(self.types), "nullable": _checkbox(self.takes_null)}
        elif parameter.owns("type") and not self.has_options:
            declared = parameter.keywords.get("type", "")
            fields["type"] = OR.join(parameter.types) if parameter.types else values.shown_text(declared)
            has_own_type = parameter.types and parameter.type != "null" and not parameter.definition
            if parameter.null_branch or self.has_lone_branch or has_own_type:
                fields["nullable"] = _checkbox(self.takes_null)
        for keyword in self._keywords():
            # A description can be given beside a reference, whatever the schema that it refers to says.
            is_editable = parameter.owns(keyword) or (keyword == "description" and isinstance(parameter.node, dict))
            if is_editable and (text := self._field_text(keyword)) is not None:
                fields[keyword] = text
        return fields

    @property
    def has_options(self) -> bool:
        return not self.parameter.types and any(child.kind == "option" for child in self.parameter.children)

    @property
    def has_lone_branch(self) -> bool:
        """Whether it is an `anyOf` of one, as is left when "May be null" is unticked. Null goes back beside that."""
        parameter = self.parameter
        if parameter.nullable or len(parameter.layers) < 2:
            return False
        return parameter.layers[1][0] == f"{parameter.pointer}/anyOf/0" and len(parameter.node["anyOf"]) == 1

    @cached_property
    def union_keyword(self) -> str:
        """`anyOf` or `oneOf`, if it lists nothing but plain types. The row then shows them as one type."""
        parameter = self.parameter
        if not self.has_options or not parameter.owns("type"):
            return ""
        _, schema = parameter.layers[-1]
        plain = [{"type": name} for name in (*TYPES, "null")]
        for keyword in ("anyOf", "oneOf"):
            branches = schema.get(keyword)
            if isinstance(branches, list) and all(branch in plain for branch in branches):
                is_all = len(parameter.children) == len(branches) - branches.count({"type": "null"})
                return keyword if is_all else ""
        return ""

    @property
    def types(self) -> list[str]:
        if self.union_keyword:
            return [option.type for option in self.parameter.children]
        return list(self.parameter.types)

    @property
    def takes_null(self) -> bool:
        """Whether null is accepted, by the allowed values as well as by the type."""
        return self.parameter.nullable and all(
            None in schema["enum"]
            for at, schema in self.parameter.layers
            if isinstance(schema.get("enum"), list) and self.decides_on_null(at)
        )

    def decides_on_null(self, layer_at: str) -> bool:
        """Whether null has to pass this layer. It need not pass one that is an alternative to a null branch."""
        branch = self.parameter.null_branch
        if branch is None:
            return True
        places = [at for at, _ in self.parameter.layers]
        return any(pointer.is_within(branch, at) for at in places[places.index(layer_at) :])

    @property
    def kept(self) -> list[str]:
        """The keywords that the row cannot show."""
        parameter = self.parameter
        return unshown_keywords(parameter, set(self.fields) - {"name", "required", "nullable"})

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
        if keyword in TEXT_KEYWORDS:
            return values.shown_text(value)
        if keyword == "default":
            return values.shown_value(value, parameter.type, parameter.nullable)
        if keyword != "enum":
            return inline(value)
        if isinstance(value, list) and value and not any(isinstance(member, dict | list) for member in value):
            return values.shown_list(value, parameter.type, parameter.nullable)
        return None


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
            is_own = pointer.is_within(at, parameter.pointer)
            is_overridden = is_own and keyword == "description" and value != parameter.keywords[keyword]
            if is_overridden or not (is_shown or keyword in shown or keyword in structural):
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


def saved_row(rows: list[Row], pointers: list[str], index: int) -> Row | None:
    """The one of the saved tool's `rows` that is the form's row at `index`. `pointers` are those of the form's rows."""
    for row in rows:
        if row.parameter.pointer == pointers[index]:
            return row
    # It was saved under another name, and a rename leaves every row in its place.
    if len(rows) == len(pointers) and rows[index].parameter.pointer not in pointers:
        return rows[index]
    return None
