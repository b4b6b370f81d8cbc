"""The editor's fields, as its templates need them."""

from typing import Any

from editor.core.form.rows import TYPES, Row, unshown_keywords
from editor.core.hints.mcp_refusals import ANNOTATION_FIELDS
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import compact
from editor.core.schema.parameters import root_of
from editor.core.schema.walk import DEFINITIONS
from editor.views.editor.open_tool import OpenTool
from editor.views.editor.slots import Slot

_CONSTRAINT_LABELS = {
    "enum": gettext_noop("Allowed values"),
    "default": gettext_noop("Default"),
    "minimum": gettext_noop("Minimum"),
    "maximum": gettext_noop("Maximum"),
    "minLength": gettext_noop("Min length"),
    "maxLength": gettext_noop("Max length"),
    "minItems": gettext_noop("Min items"),
    "maxItems": gettext_noop("Max items"),
    "format": gettext_noop("Format"),
    "pattern": gettext_noop("Pattern"),
}
# Each annotation's label, and the value that clients assume when it is not set.
_BEHAVIOURS = {
    "readOnlyHint": (gettext_noop("Only reads"), False),
    "destructiveHint": (gettext_noop("May destroy data"), True),
    "idempotentHint": (gettext_noop("Safe to repeat"), False),
    "openWorldHint": (gettext_noop("Reaches the outside world"), True),
}
_OUTPUT_EXAMPLE = '{"type": "object", "properties": {}}'


def form_context(open_tool: OpenTool, slots: dict[str, Slot]) -> dict[str, Any]:
    form, fields = open_tool.form, open_tool.fields
    rows = {row.parameter: _row(open_tool, row, slots[row.key]) for row in form.rows}
    for parameter, row in rows.items():
        row["children"] = [rows[child] for child in parameter.children]
    return {
        "base": compact(form.tool.raw),
        "view": form.view,
        "fields": fields,
        "rows": [row for parameter, row in rows.items() if parameter.depth == 0],
        "root_kept": unshown_keywords(root_of(form.tool.schema), {"type", *DEFINITIONS}),
        "error_messages": [(name, text, slots[name]) for name, text in fields.items() if name.startswith("errors.")],
        "annotation_title": fields.get("annotations.title"),
        "behaviours": _behaviours(fields),
        "output_example": _OUTPUT_EXAMPLE,
        "annotations_kept": [key for key in form.tool.annotations if key not in ANNOTATION_FIELDS],
    }


def _behaviours(fields: dict[str, str]) -> list[dict[str, Any]]:
    behaviours = []
    for key, (label, default) in _BEHAVIOURS.items():
        name = f"annotations.{key}"
        if name in fields:
            value = fields[name]
            behaviours.append(
                {
                    "name": name,
                    "label": gettext(label),
                    "default": default,
                    "value": value,
                    "has_other_value": value not in ("", "true", "false"),
                }
            )
    return behaviours


def _type_choices(current: str) -> list[str]:
    """A type that the list lacks is offered too, so that opening the form does not change it."""
    return list(TYPES) if current in TYPES else [current, *TYPES]


def _fixed_type(row: Row) -> str:
    """What stands in place of the list of types when the form cannot edit the type."""
    if row.has_options:
        return gettext("alternatives")
    return row.parameter.definition or compact(row.parameter.node)


def _row(open_tool: OpenTool, row: Row, slot: Slot) -> dict[str, Any]:
    parameter = row.parameter
    values = {name: open_tool.fields[f"{row.key}.{name}"] for name in row.fields}
    owns_children = parameter.owns("properties") and not row.has_options
    return {
        "key": row.key,
        "parameter": parameter,
        "fields": values,
        "slot": slot,
        "kept": row.kept,
        "types": _type_choices(values.get("type", "")),
        "fixed_type": _fixed_type(row),
        "hides_description": parameter.kind != "property" and not values.get("description"),
        "constraints": [
            (name, gettext(label), values[name]) for name, label in _CONSTRAINT_LABELS.items() if name in values
        ],
        "takes_children": owns_children and parameter.type == "object",
    }
