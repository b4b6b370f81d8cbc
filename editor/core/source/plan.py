"""Decides which edits go into the code. A wrong edit costs far more than one that is left, so each is checked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.rules.generated_title import repeats_a_name
from editor.core.source.code import FIELD_NOT_FOUND, Code
from editor.core.source.edits import Edit, edits_between, wording_pointers
from editor.core.source.patch import by_file, replaced
from editor.core.source.reader import (
    CannotWrite,
    Declaration,
    Field,
    FieldInCode,
    Place,
    Reader,
    Replacement,
    SourceFile,
)
from editor.core.toolset import Toolset

GENERATED_TITLE = Message("The SDK makes this title from a name, so the code has nothing to remove.")
_STALE = Message(
    "The code here differs from what the server gave. If you have edited it since, read the server's tools again. "
    "Otherwise the server changes this value when it runs."
)
_SHARED = Message("The code for this is shared with `{tool}` ({pointer}), so both need the same edit.")
_MAYBE_SHARED = Message("`{tool}` has the same text at {pointer}, and may take it from the same declaration.")
_BROKE_THE_FILE = Message("{path} would not parse with the edits in it.")
_READS_BACK_WRONG = Message("The edited code would not give this value.")
_HARMS = Message("The edits in this file would also change `{tool}` at {pointer}.")


class Applied(NamedTuple):
    tool: str
    pointer: str
    place: Place


class Left(NamedTuple):
    tool: str
    pointer: str
    reason: Message
    place: Place | None
    sharers: tuple[Field, ...] = ()
    """Unedited fields that have their value from the same code. If they get this edit too, it can be written."""


class Plan(NamedTuple):
    applied: list[Applied]
    """Also holds the edits that the code has already."""
    left: list[Left]
    replacements: list[Replacement]


def plan_edits(old: Toolset, new: Toolset, files: Sequence[SourceFile]) -> Plan:
    """`old` is what the code gives now."""
    edits = list(edits_between(old, new))
    if not edits:
        return Plan([], [], [])
    planner = _Planner(old, files)
    for edit in edits:
        planner.add(edit)
    replacements = planner.checked_replacements()
    applied, left = [], []
    for edit in edits:
        if reason := edit.obstacle or planner.reasons.get(edit.field):
            place = planner.code.place_of(*edit.field)
            left.append(Left(*edit.field, reason, place, planner.sharers.get(edit.field, ())))
        else:
            applied.append(Applied(*edit.field, planner.found[edit.field].place))
    return Plan(applied, left, replacements)


class _Planner:
    def __init__(self, old: Toolset, files: Sequence[SourceFile]) -> None:
        self.old = old
        self.code = Code(files, old.tools)
        self.old_values = {
            Field(tool.name, at): pointer.resolve(tool.raw, at) for tool in old.tools for at in wording_pointers(tool)
        }
        self.new_values: dict[Field, Json] = {}
        self.found: dict[Field, FieldInCode] = {}
        self.readers: dict[Field, Reader] = {}
        self.reasons: dict[Field, Message] = {}
        self.sharers: dict[Field, tuple[Field, ...]] = {}
        self.writes: dict[Field, Mapping[Declaration, Json]] = {}
        """The edits that are still to be made, each with the values that its declarations get."""
        # Fields that nobody edited are looked up too, to learn which declarations are shared.
        self.users: dict[Declaration, list[Field]] = defaultdict(list)
        self.unfound_by_text: dict[str, list[Field]] = defaultdict(list)
        for field, value in self.old_values.items():
            try:
                self.readers[field], self.found[field] = self.code.find(field)
            except CannotWrite as error:
                self.reasons[field] = error.reason
                if value and isinstance(value, str):
                    self.unfound_by_text[value].append(field)
                continue
            for declaration in self.found[field].declarations:
                self.users[declaration].append(field)

    def add(self, edit: Edit) -> None:
        if edit.obstacle:
            return
        self.new_values[edit.field] = edit.new
        if self._removes_a_generated_title(edit):
            self.reasons[edit.field] = GENERATED_TITLE
            return
        if not (found := self.found.get(edit.field)):
            if written := self.code.find_written(edit.field, edit.new):
                self.found[edit.field] = written
                del self.reasons[edit.field]
            return
        try:
            if found.gives(edit.old):
                self.writes[edit.field] = found.new_values(edit.old, edit.new)
            elif not found.gives(edit.new):
                raise CannotWrite(_STALE)
        except CannotWrite as error:
            self.reasons[edit.field] = error.reason

    def _removes_a_generated_title(self, edit: Edit) -> bool:
        schema_at, key = pointer.parent_and_key(edit.field.pointer)
        if key != "title" or edit.new is not MISSING or not isinstance(edit.old, str):
            return False
        if not repeats_a_name(edit.old, schema_at, self.old.tool_named(edit.field.tool)):
            return False
        if found := self.found.get(edit.field):
            # Only code that has no title can give both.
            return found.gives(edit.old) and found.gives(MISSING)
        # Pydantic titles the arguments as a whole, and classes from other packages. Zod makes up no titles.
        place = self.code.place_of(*edit.field)
        return self.reasons[edit.field] == FIELD_NOT_FOUND and place is not None and place.path.endswith(".py")

    def checked_replacements(self) -> list[Replacement]:
        """Leaving one edit can hold back another that shares its declaration, so this repeats until all is well."""
        while self.writes:
            faults = self._disagreements()
            if not faults:
                replacements = self._replacements()
                faults = self._faults_after(replacements)
                if not faults:
                    return replacements
            self.reasons |= faults
            self.writes = {field: values for field, values in self.writes.items() if field not in faults}
        return []

    def _disagreements(self) -> dict[Field, Message]:
        faults = {}
        for field, values in self.writes.items():
            if other := self._sharer_without_the_edit(values):
                faults[field] = _SHARED.format(tool=other.tool, pointer=other.pointer)
                self.sharers[field] = self._sharers_to_edit(field, values)
            elif other := self._lookalike_without_the_edit(field):
                faults[field] = _MAYBE_SHARED.format(tool=other.tool, pointer=other.pointer)
        return faults

    def _sharer_without_the_edit(self, values: Mapping[Declaration, Json]) -> Field | None:
        for declaration, value in values.items():
            for user in self.users[declaration]:
                theirs = self.writes.get(user, {})
                if declaration not in theirs or theirs[declaration] != value:
                    return user
        return None

    def _sharers_to_edit(self, field: Field, declarations: Iterable[Declaration]) -> tuple[Field, ...]:
        """There are none if a sharer has another value than this field had, or has been edited in another way."""
        users = dict.fromkeys(user for declaration in declarations for user in self.users[declaration])
        old, new = self.old_values[field], self.new_values[field]
        if all(self.old_values[user] == old and self.new_values.get(user, new) == new for user in users):
            return tuple(user for user in users if user not in self.new_values)
        return ()

    def _lookalike_without_the_edit(self, field: Field) -> Field | None:
        """A field with the same text that was not found in the code. It may share this field's declaration."""
        old = self.old_values[field]
        others = self.unfound_by_text.get(old, []) if isinstance(old, str) else []
        return next((other for other in others if self.new_values.get(other, MISSING) != self.new_values[field]), None)

    def _replacements(self) -> list[Replacement]:
        by_reader: dict[Reader, dict[Declaration, Json]] = defaultdict(dict)
        for field, values in self.writes.items():
            by_reader[self.readers[field]].update(values)
        return [each for reader, values in by_reader.items() for each in reader.replacements(values)]

    def _faults_after(self, replacements: list[Replacement]) -> dict[Field, Message]:
        """Reads the edited code again: it must parse, give each new value, and give every other value as before."""
        files = {file.path: file for file in self.code.files}
        readers = {self.readers[field] for field in self.writes}
        for path, inside in by_file(replacements).items():
            files[path] = SourceFile(path, replaced(files[path].text, inside))
            overlap = any(one.end > other.start for one, other in pairwise(inside))
            if overlap or not all(reader.parses(files[path]) for reader in readers if path.endswith(reader.suffixes)):
                return dict.fromkeys(self._writes_in(path), _BROKE_THE_FILE.format(path=path))
        edited = Code(list(files.values()), self.code.tools)
        wrong = [field for field in self.writes if not _gives(edited, field, self.new_values[field])]
        if wrong:
            return dict.fromkeys(wrong, _READS_BACK_WRONG)
        for field, found in self.found.items():
            old = self.old_values[field]
            if field not in self.writes and old is not MISSING and found.gives(old) and not _gives(edited, field, old):
                reason = _HARMS.format(tool=field.tool, pointer=field.pointer)
                return dict.fromkeys(self._writes_in(found.place.path), reason)
        return {}

    def _writes_in(self, path: str) -> Iterable[Field]:
        """All of them, if none is known to be in that file."""
        return [field for field in self.writes if self.found[field].place.path == path] or self.writes


def _gives(code: Code, field: Field, value: Json) -> bool:
    try:
        _, found = code.find(field)
    except CannotWrite:
        return code.find_written(field, value) is not None
    return found.gives(value)
