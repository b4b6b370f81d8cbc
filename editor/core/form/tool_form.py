"""The whole form: the fields that a tool gives, and the tool that edited fields give."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from editor.core import limits
from editor.core.caching import cached_property
from editor.core.errors import InputError
from editor.core.form.renames import moved, rename_properties
from editor.core.form.row_edit import RowEdit
from editor.core.form.rows import Row, drop_null_branches, saved_row
from editor.core.form.values import as_shown, retyped, shown_text
from editor.core.hints.mcp_refusals import ANNOTATION_FIELDS
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import inline, parse_json, pretty
from editor.core.jsondoc.edits import put
from editor.core.jsondoc.values import Json, JsonObject, check_size, copied
from editor.core.merging.versions import JSON_FIELDS
from editor.core.tool import ERRORS, Tool

TEXT_FIELDS = ("name", "title", "description")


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
    dropped: dict[str, list[str]] = field(default_factory=dict)
    """By a row's key, what its new type has no place for."""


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

    def read(self, posted: Mapping[str, str], saved: Callable[[], JsonObject | None] = lambda: None) -> Draft:
        """Writes the fields that changed into a copy of the tool.

        Where a text cannot be used, the tool holds the field's last valid value. The form's base may be many saves
        old, so `saved` is then asked for the tool as this page last saved it.
        """
        typed = self._changes(posted)
        draft = self._written(typed)
        if draft.problems and (stand_ins := self._last_valid_texts(draft, posted, saved())):
            problems = draft.problems
            draft = self._written(typed | stand_ins)
            draft.problems = problems
        keys = {row.key: at for row, at in zip(self.rows, draft.row_pointers, strict=True)}
        for name in draft.problems:
            row_key, _, row_field = name.partition(".")
            draft.unfinished[f"{keys[row_key]}#{row_field}" if row_key in keys else name] = typed[name]
        return draft

    def _written(self, typed: dict[str, str]) -> Draft:
        draft = Draft(copied(self.tool.raw), [row.parameter.pointer for row in self.rows])
        self._read_rows(draft, typed)
        self._read_errors(draft, typed)
        for name, text in typed.items():
            if name in JSON_FIELDS or name in TEXT_FIELDS or name.startswith("annotations."):
                _attempt(draft, name, text, partial(self._write, draft.raw, name))
        return draft

    def _last_valid_texts(self, draft: Draft, posted: Mapping[str, str], saved: JsonObject | None) -> dict[str, str]:
        """The last valid text of each field that has a problem, if it differs from the form's base."""
        saved_form = self if saved is None else ToolForm(saved, self.view)
        row_numbers = {row.key: number for number, row in enumerate(self.rows)}
        texts = {}
        for name in draft.problems:
            row_key, _, row_field = name.partition(".")
            # The browser keeps the last JSON that it could parse, but it lets a repeated key through.
            parsed = posted.get(f"{name}.valid") if name in JSON_FIELDS else None
            if parsed and _attempt(Draft({}, []), name, parsed, partial(self._write, {}, name)):
                texts[name] = parsed
            elif row_key in row_numbers:
                row = saved_row(saved_form.rows, draft.row_pointers, row_numbers[row_key])
                if row and row_field in row.fields:
                    texts[name] = row.fields[row_field]
            elif name in saved_form.fields:
                texts[name] = saved_form.fields[name]
        return {name: text for name, text in texts.items() if text != self.fields[name]}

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
        for row_key in {name.partition(".")[0] for name in typed}:
            typed.setdefault(f"{row_key}.required", "")
            if f"{row_key}.type" in posted:
                typed.setdefault(f"{row_key}.nullable", "")
        return {name: text for name, text in typed.items() if text != self.fields.get(name, text)}

    def _write(self, raw: JsonObject, name: str, text: str) -> None:
        if name == "title" and not text:
            raw.pop("title", None)
        elif name in TEXT_FIELDS:
            earlier = [key for key in TEXT_FIELDS[: TEXT_FIELDS.index(name)] if key in raw]
            put(raw, name, retyped(self.tool.raw.get(name), text), after=earlier[-1] if earlier else "")
        elif name == "schema":
            raw["inputSchema"] = parsed_object(text)
        elif name == "output" and not text.strip():
            raw.pop("outputSchema", None)
        elif name == "output":
            put(raw, "outputSchema", parsed_object(text), after="inputSchema")
        elif name == "extra":
            self._write_other_keys(raw, parsed_object(text) if text.strip() else {})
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
        changes: dict[str, dict[str, str]] = defaultdict(dict)
        for name, text in typed.items():
            row_key, _, row_field = name.partition(".")
            changes[row_key][row_field] = text
        edits = [RowEdit(row, draft.raw, changes[row.key]) for row in self.rows if row.key in changes]
        for edit in edits:
            edit.write_values()
        self._move_rows(draft, edits)
        # Types go last, and the innermost first: a new type may remove the rows below it.
        for edit in reversed(edits):
            edit.write_type()
            draft.problems |= {f"{edit.row.key}.{name}": problem for name, problem in edit.problems.items()}
            if edit.dropped:
                draft.dropped[edit.row.key] = edit.dropped

    def _move_rows(self, draft: Draft, edits: list[RowEdit]) -> None:
        """Makes the changes that alter pointers: renames, and the removal of null branches."""
        renames: dict[str, dict[Row, str]] = defaultdict(dict)
        null_branches = []
        for edit in edits:
            if "name" in edit.changes:
                renames[edit.parameter.holder][edit.row] = edit.changes["name"]
            if edit.changes.get("nullable") == "" and edit.parameter.null_branch:
                null_branches.append(edit.parameter.null_branch)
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
            faults = ((row, _name_fault(text, final)) for row, text in wanted.items())
            row, cause = next(((row, cause) for row, cause in faults if cause), (None, ""))
            if row is None:
                return names
            del wanted[row]
            draft.problems[f"{row.key}.name"] = InputError(cause)


def _name_fault(name: str, all_names: list[str]) -> str:
    if not name.strip():
        return gettext("A parameter needs a name.")
    if name != name.strip() or "\n" in name:
        return gettext("Remove the line break, or the space at the start or end: every call would have to repeat it.")
    return gettext("Another parameter has this name.") if all_names.count(name) > 1 else ""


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


def parsed_object(text: str) -> JsonObject:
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
