"""The whole form: the fields that a tool gives, and the tool that edited fields give."""

import copy
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from editor.core import limits
from editor.core.caching import cached_property
from editor.core.errors import InputError
from editor.core.form.renames import moved, rename_properties
from editor.core.form.rows import CHECKBOXES, Row, drop_null_branches
from editor.core.form.values import as_shown, retyped, shown_text
from editor.core.hints.mcp_refusals import ANNOTATION_FIELDS
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import inline, parse_json, pretty
from editor.core.jsondoc.edits import put
from editor.core.jsondoc.values import Json, JsonObject, check_size
from editor.core.tool import ERRORS, Tool

TEXT_FIELDS = ("name", "title", "description")
JSON_FIELDS = ("schema", "output", "extra")


@dataclass
class Draft:
    """A tool as the form now has it."""

    raw: JsonObject
    row_pointers: list[str]
    """Where each row's parameter is now, after any renaming."""
    problems: dict[str, InputError] = field(default_factory=dict)
    """By field name."""
    unfinished: dict[str, str] = field(default_factory=dict)
    """Text that could not be written into the tool, under keys that outlast this form's row numbers."""
    retyped: set[str] = field(default_factory=set)
    """The parameter names that were typed over others."""


class ToolForm:
    def __init__(self, base: JsonObject, view: str = "form") -> None:
        self.tool = Tool(base)
        self.view = view if view == "form" and isinstance(base.get("inputSchema"), dict) else "json"
        parameters = self.tool.parameters if self.view == "form" else []
        self.rows = [Row(index, parameter) for index, parameter in enumerate(parameters)]

    @cached_property
    def fields(self) -> dict[str, str]:
        """The text of every field of the untouched form."""
        base = self.tool.raw
        fields = {name: shown_text(base.get(name)) for name in TEXT_FIELDS}
        if "annotations" in self._own_keys:
            fields |= {f"annotations.{key}": shown_text(self.tool.annotations.get(key)) for key in ANNOTATION_FIELDS}
        others = {key: value for key, value in base.items() if key not in self._own_keys}
        fields |= {"output": _json_text(base.get("outputSchema")), "extra": _json_text(others or None)}
        if ERRORS in self._own_keys:
            # The last field is empty, for a new message.
            fields |= {
                f"errors.{i}": shown_text(text) for i, text in enumerate([*self.tool.error_messages.values(), ""])
            }
        if self.view == "json":
            fields["schema"] = _json_text(base.get("inputSchema"))
        return fields | {f"{row.key}.{name}": text for row in self.rows for name, text in row.fields.items()}

    def fields_with(self, unfinished: Mapping[str, str]) -> dict[str, str]:
        """The fields, with the text of an earlier draft's `unfinished` put back."""
        keys = {name: name for name in self.fields}
        keys |= {f"{row.parameter.pointer}#{name}": f"{row.key}.{name}" for row in self.rows for name in row.fields}
        return self.fields | {keys[key]: text for key, text in unfinished.items() if key in keys}

    def read(self, posted: Mapping[str, str]) -> Draft:
        """Writes the fields that changed into a copy of the tool."""
        typed = self._changes(posted)
        draft = Draft(copy.deepcopy(self.tool.raw), [row.parameter.pointer for row in self.rows])
        self._read_rows(draft, typed)
        self._read_errors(draft, typed)
        for name, text in typed.items():
            if name in JSON_FIELDS or name in TEXT_FIELDS or name.startswith("annotations."):
                written = _attempt(draft, name, text, partial(self._write, draft.raw, name))
                # While JSON is half-written, the tool holds the last version of it that parsed.
                if not written and (last_valid := posted.get(f"{name}.valid")):
                    _attempt(Draft({}, []), name, last_valid, partial(self._write, draft.raw, name))
        keys = {row.key: at for row, at in zip(self.rows, draft.row_pointers, strict=True)}
        for name in draft.problems:
            row_key, _, row_field = name.partition(".")
            draft.unfinished[f"{keys[row_key]}#{row_field}" if row_key in keys else name] = typed[name]
        return draft

    @property
    def _own_keys(self) -> tuple[str, ...]:
        """The tool's keys that have fields of their own."""
        messages = self.tool.raw.get(ERRORS, [])
        are_texts = isinstance(messages, list) and all(isinstance(text, str) and text for text in messages)
        keys = [*TEXT_FIELDS, "inputSchema", "outputSchema"]
        if are_texts:
            keys.append(ERRORS)
        if isinstance(self.tool.raw.get("annotations"), dict | None):
            keys.append("annotations")
        return tuple(keys)

    def _changes(self, posted: Mapping[str, str]) -> dict[str, str]:
        typed = {name: as_shown(posted[name]) for name in self.fields if name in posted}
        # A browser leaves out a checkbox that is off.
        for row in self.rows:
            if any(f"{row.key}.{name}" in posted for name in row.fields):
                typed |= {f"{row.key}.{box}": posted.get(f"{row.key}.{box}", "") for box in CHECKBOXES}
        return {name: text for name, text in typed.items() if text != self.fields.get(name, text)}

    def _write(self, raw: JsonObject, name: str, text: str) -> None:
        if name == "title" and not text:
            raw.pop("title", None)
        elif name in TEXT_FIELDS:
            earlier = [key for key in TEXT_FIELDS[: TEXT_FIELDS.index(name)] if key in raw]
            put(raw, name, retyped(self.tool.raw.get(name), text), after=earlier[-1] if earlier else "")
        elif name == "schema":
            raw["inputSchema"] = _parsed_object(text)
        elif name == "output" and not text.strip():
            raw.pop("outputSchema", None)
        elif name == "output":
            put(raw, "outputSchema", _parsed_object(text), after="inputSchema")
        elif name == "extra":
            self._write_other_keys(raw, _parsed_object(text) if text.strip() else {})
        else:
            _write_annotation(raw, name.removeprefix("annotations."), text)

    def _write_other_keys(self, raw: JsonObject, others: JsonObject) -> None:
        if taken := [key for key in others if key in self._own_keys]:
            raise InputError(gettext("{value} has a field of its own; write it there.").format(value=inline(taken[0])))
        for key in [key for key in raw if key not in self._own_keys and key not in others]:
            del raw[key]
        raw.update(others)

    def _read_errors(self, draft: Draft, typed: dict[str, str]) -> None:
        if any(name.startswith("errors.") for name in typed):
            stored = enumerate([*self.tool.error_messages.values(), ""])
            texts = [retyped(text, typed[f"errors.{i}"]) if f"errors.{i}" in typed else text for i, text in stored]
            draft.raw[ERRORS] = [text for text in texts if text]
            if not draft.raw[ERRORS]:
                del draft.raw[ERRORS]

    def _read_rows(self, draft: Draft, typed: dict[str, str]) -> None:
        renames: dict[str, dict[Row, str]] = defaultdict(dict)
        null_branches = []
        # Items go first, the innermost before the rest: changing an array's type may remove them.
        items = [row for row in reversed(self.rows) if row.parameter.kind == "item"]
        for row in (*items, *(row for row in self.rows if row.parameter.kind != "item")):
            # Nullability goes last, since it amends the type and the enum.
            for name in sorted(row.fields, key=lambda name: name == "nullable"):
                if (text := typed.get(f"{row.key}.{name}")) is None:
                    continue
                if name == "name":
                    renames[row.parameter.holder][row] = text
                elif name == "nullable" and row.parameter.null_branch:
                    null_branches.append(row.parameter.null_branch)
                else:
                    _attempt(draft, f"{row.key}.{name}", text, partial(row.write, draft.raw, name))
        for holder in sorted(renames, key=len, reverse=True):
            names = self._free_names(draft, holder, renames[holder])
            moves = rename_properties(draft.raw, holder, names)
            draft.retyped.update(names.values())
            draft.row_pointers = [moved(at, moves) for at in draft.row_pointers]
            null_branches = [moved(at, moves) for at in null_branches]
        for old, new in drop_null_branches(draft.raw, null_branches).items():
            draft.row_pointers = [moved(at, {old: new}) for at in draft.row_pointers]

    def _free_names(self, draft: Draft, holder: str, wanted: dict[Row, str]) -> dict[str, str]:
        """The renames that clash with nothing. Two parameters may swap names."""
        existing = self.tool.at(f"{holder}/properties")
        while True:
            names = {row.parameter.name: text for row, text in wanted.items()}
            final = [names.get(name, name) for name in existing]
            clashing = next((row for row, text in wanted.items() if not text or final.count(text) > 1), None)
            if clashing is None:
                return names
            name = wanted.pop(clashing)
            cause = gettext("Another parameter has this name.") if name else gettext("A parameter needs a name.")
            draft.problems[f"{clashing.key}.name"] = InputError(cause)


def _attempt(draft: Draft, name: str, text: str, write: Callable[[str], None]) -> bool:
    """Writes one field, or records its problem in the draft. Returns whether it was written."""
    try:
        if len(text) > limits.MAX_FIELD_CHARACTERS and name not in JSON_FIELDS:
            raise InputError(limits.field_too_long())
        write(text)
    except InputError as problem:
        draft.problems[name] = problem
        return False
    return True


def _json_text(value: Json) -> str:
    return "" if value is None else pretty(value)


def _parsed_object(text: str) -> JsonObject:
    value = parse_json(text)
    if not isinstance(value, dict):
        raise InputError(gettext("This must be a JSON object, in braces."), text, len(text) - len(text.lstrip()))
    check_size([value])
    return value


def _write_annotation(raw: JsonObject, key: str, text: str) -> None:
    annotations = raw["annotations"] = raw.get("annotations") or {}
    if text:
        annotations[key] = retyped(annotations.get(key), text) if key == "title" else text == "true"
    else:
        annotations.pop(key, None)
    if not annotations:
        del raw["annotations"]
