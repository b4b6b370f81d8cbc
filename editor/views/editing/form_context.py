"""The editor's fields, as its templates need them."""

from typing import Any

from editor.core.form.rows import TYPES, Row, unshown_keywords
from editor.core.jsontext import compact
from editor.core.refusals import ANNOTATION_FIELDS
from editor.core.schema.parameters import root_of
from editor.core.schema.walk import DEFINITIONS
from editor.core.translation import tr, tr_later
from editor.views.editing.desk import Desk
from editor.views.editing.slots import Slot

_CONSTRAINT_LABELS = {
    "enum": tr_later("Allowed values"),
    "default": tr_later("Default"),
    "minimum": tr_later("Minimum"),
    "maximum": tr_later("Maximum"),
    "minLength": tr_later("Min length"),
    "maxLength": tr_later("Max length"),
    "minItems": tr_later("Min items"),
    "maxItems": tr_later("Max items"),
    "format": tr_later("Format"),
    "pattern": tr_later("Pattern"),
}
_BEHAVIOURS = {
    "readOnlyHint": (tr_later("Only reads"), False),
    "destructiveHint": (tr_later("May destroy data"), True),
    "idempotentHint": (tr_later("Safe to repeat"), False),
    "openWorldHint": (tr_later("Reaches the outside world"), True),
}


def form_context(desk: Desk, slots: dict[str, Slot]) -> dict[str, Any]:
    form, fields = desk.form, desk.fields
    rows = {row.parameter: _row(desk, row, slots[row.key]) for row in form.rows}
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
        "behaviours": [
            {"name": name, "label": tr(label), "assumed": assumed, "value": fields[name]}
            for key, (label, assumed) in _BEHAVIOURS.items()
            if (name := f"annotations.{key}") in fields
        ],
        "annotations_kept": [key for key in form.tool.annotations if key not in ANNOTATION_FIELDS],
    }


def _row(desk: Desk, row: Row, slot: Slot) -> dict[str, Any]:
    parameter = row.parameter
    values = {name: desk.fields[f"{row.key}.{name}"] for name in row.fields}
    owns_children = parameter.owns("properties") and not row.has_options
    return {
        "key": row.key,
        "parameter": parameter,
        "fields": values,
        "slot": slot,
        "kept": row.kept,
        "types": dict.fromkeys([values.get("type", ""), *TYPES] if values.get("type") not in TYPES else TYPES),
        "fixed_type": tr("alternatives") if row.has_options else parameter.definition or compact(parameter.node),
        "constraints": [
            (name, tr(label), values[name]) for name, label in _CONSTRAINT_LABELS.items() if name in values
        ],
        "takes_children": owns_children and parameter.type == "object",
    }
