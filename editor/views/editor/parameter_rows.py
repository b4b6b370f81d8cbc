"""The rows of parameters, as their templates need them."""

from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from editor.core.form.rows import Row
from editor.core.form.types import OR, TYPES
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.schema.parameters import Parameter
from editor.core.text.quoting import shortened
from editor.views.common.labels import CONSTRAINT_LABELS
from editor.views.editor.open_tool import OpenTool
from editor.views.editor.slots import Slot

_TYPE_CHOICES = (*TYPES, f"string{OR}integer", f"string{OR}number")


def shown_rows(open_tool: OpenTool, slots: dict[str, Slot]) -> list[dict[str, Any]]:
    """The top-level rows, each with its children."""
    form = open_tool.form
    rows = {row.parameter: _row(open_tool, row, slots[row.key]) for row in form.rows}
    options = {name: _type_options(name) for name in {row["fields"].get("type", "") for row in rows.values()}}
    sharers = _sharers_by_schema(list(rows))
    for row in form.rows:
        shown = rows[row.parameter]
        parameter = row.parameter
        names = [name for at, _ in parameter.layers[: parameter.borrowed_from] for name in sharers.get(at, ())]
        if names:
            note = gettext("Shared with {names}").format(names=shortened(", ".join(names)))
            shown["summary"] = " · ".join(filter(None, [note, shown["summary"]]))
        shown["type_options"] = options[shown["fields"].get("type", "")]
        shown["children"] = [] if row.union_keyword else [rows[child] for child in row.parameter.children]
    return [row for parameter, row in rows.items() if parameter.depth == 0]


def _sharers_by_schema(parameters: list[Parameter]) -> dict[str, list[str]]:
    """For a schema that one row edits, the names of the other parameters that refer to it."""
    sharers: dict[str, list[str]] = {}
    for parameter in parameters:
        if parameter.borrowed_from:
            at, _ = parameter.layers[parameter.borrowed_from]
            sharers.setdefault(at, []).append(parameter.name or parameter.path)
    return sharers


def blank_row() -> dict[str, Any]:
    """A row with every field. rows.js copies from it the fields of a row that is opened."""
    constraints = [(name, gettext(label), "") for name, label in CONSTRAINT_LABELS.items()]
    return {"key": "ROW", "fields": {"name": "", "nullable": ""}, "constraints": constraints}


def _row(open_tool: OpenTool, row: Row, slot: Slot) -> dict[str, Any]:
    parameter = row.parameter
    values = {name: open_tool.fields[f"{row.key}.{name}"] for name in row.fields}
    texts = {name: values[name] for name in CONSTRAINT_LABELS if name in values}
    # Unfinished text is not in the form's base, so its row opens: an open row is always posted.
    is_open = values != row.fields
    kept = row.kept
    return {
        "key": row.key,
        "parameter": parameter,
        "fields": values,
        "slot": slot,
        "kept": kept,
        "is_open": is_open,
        "closed_fields": compact(
            {name: values[name] for name in (*CONSTRAINT_LABELS, "name", "nullable") if name in values}
        ),
        "constraints": [(name, gettext(CONSTRAINT_LABELS[name]), text) for name, text in texts.items()]
        if is_open
        else [],
        "summary": _summary(texts, bool(values.get("nullable")), kept),
        "fixed_type": "" if "type" in values else _fixed_type(row),
        "takes_children": parameter.type == "object" and parameter.owns("properties"),
    }


def _summary(texts: dict[str, str], is_nullable: bool, kept: list[str]) -> str:
    """What a closed row says about its values."""
    parts = [
        text if name == "enum" else f"{gettext(CONSTRAINT_LABELS[name])} {text}" for name, text in texts.items() if text
    ]
    if is_nullable:
        parts.append(gettext("May be null"))
    # Generators give every parameter a title, which says nothing about its values.
    return " · ".join(parts + [keyword for keyword in kept if keyword != "title"])


def _type_options(current: str) -> SafeString:
    """A type that the list lacks is offered too, so that opening the form does not change it.

    Hundreds of rows share these, which a template would write out again for each.
    """
    choices = _TYPE_CHOICES if current in _TYPE_CHOICES else (current, *_TYPE_CHOICES)
    options = [(name, " selected" if name == current else "", _type_label(name)) for name in choices]
    return format_html_join("", '<option value="{}"{}>{}</option>', options)


def _type_label(name: str) -> str:
    *others, last = name.split(OR)
    if others:
        return gettext("{others} or {last}").format(others=", ".join(others), last=last)
    return name or gettext("no type")


def _fixed_type(row: Row) -> str:
    """What stands in place of the list of types when the form cannot edit the type."""
    if row.has_options:
        return gettext("alternatives")
    return row.parameter.definition or compact(row.parameter.node)
