"""The editor's fields, as its templates need them."""

from typing import Any

from editor.core.form.rows import unshown_keywords
from editor.core.hints.mcp_refusals import ANNOTATION_FIELDS
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.schema.parameters import root_of
from editor.core.schema.walk import DEFINITIONS
from editor.views.common.labels import BEHAVIOUR_LABELS
from editor.views.editor.open_tool import OpenTool
from editor.views.editor.parameter_rows import blank_row, shown_rows
from editor.views.editor.slots import Slot

# Clients take these annotations for true when they are not set, and the others for false.
_TRUE_BY_DEFAULT = ("destructiveHint", "openWorldHint")
_OUTPUT_EXAMPLE = '{"type": "object", "properties": {}}'


def form_context(open_tool: OpenTool, slots: dict[str, Slot]) -> dict[str, Any]:
    form, fields = open_tool.form, open_tool.fields
    return {
        "base": compact(form.tool.raw),
        "view": form.view,
        "fields": fields,
        "rows": shown_rows(open_tool, slots),
        "blank_row": blank_row(),
        "root_kept": unshown_keywords(root_of(form.tool.schema), {"type", *DEFINITIONS}),
        "error_messages": [(name, text, slots[name]) for name, text in fields.items() if name.startswith("errors.")],
        "annotation_title": fields.get("annotations.title"),
        "behaviours": _behaviours(fields),
        "output_example": _OUTPUT_EXAMPLE,
        "annotations_kept": [key for key in form.tool.annotations if key not in ANNOTATION_FIELDS],
    }


def _behaviours(fields: dict[str, str]) -> list[dict[str, Any]]:
    behaviours = []
    for key, label in BEHAVIOUR_LABELS.items():
        name = f"annotations.{key}"
        if name in fields:
            value = fields[name]
            behaviours.append(
                {
                    "name": name,
                    "label": gettext(label),
                    "default": key in _TRUE_BY_DEFAULT,
                    "value": value,
                    "has_other_value": value not in ("", "true", "false"),
                }
            )
    return behaviours
