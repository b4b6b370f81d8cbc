"""How the code gives one field: as text, as a list of values, or not at all."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ast_grep_py import SgNode

from editor.core.i18n import Message
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.source import reader
from editor.core.source.javascript import texts
from editor.core.source.javascript.declarations import Declaration, List
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.literals import Literal
from editor.core.source.javascript.runs import Run
from editor.core.source.javascript.syntax import Module, parent
from editor.core.source.javascript.values import Array, Expression, Piece, Primitive, Text, Trail
from editor.core.source.joined_text import Part, new_texts, texts_in
from editor.core.source.reader import COMPUTED, CannotWrite, Place

_CANNOT_REMOVE = Message("The code needs a value here, so the field cannot be removed.")
_SEPARATOR = Message("The edit changes the separator that the code joins this text with.")


class Reading(NamedTuple):
    """A literal, an array or a zod call, and the names through which a field reads it."""

    module: Module
    node: SgNode
    trail: Trail


class Found(reader.FieldInCode):
    def __init__(self, at: Expression, declarations: Sequence[Declaration]) -> None:
        self.at = at
        self.place: Place = at.module.place(at.node)
        self.declarations: Sequence[Declaration] = declarations
        self.readings: dict[Declaration, list[Reading]] = {}
        self.check: Callable[[Declaration], None] = lambda declaration: None
        """Raises `CannotWrite` if more than this field stands in the way of changing a declaration."""

    def new_values(self, old: Json, new: Json) -> Mapping[reader.Declaration, Json]:
        values = self.changes(old, new)
        for declaration, value in values.items():
            self.check(declaration)
            declaration.write(value)
        return dict(values.items())

    def changes(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        raise NotImplementedError


class Absent(Found):
    """The first declaration is where the field would be written. Writing at any of the others would reach it too."""

    def __init__(
        self, at: Expression, spots: Sequence[Declaration], obstacle: Callable[[Json], Message | None] | None = None
    ) -> None:
        super().__init__(at, spots)
        self._obstacle = obstacle

    def gives(self, value: Json) -> bool:
        return value is MISSING

    def changes(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        if self._obstacle and (reason := self._obstacle(new)):
            raise CannotWrite(reason)
        return {self.declarations[0]: new}


class InBranches(Found):
    """A field that each branch of a condition gives in a declaration of its own. All of them get the edit."""

    def __init__(self, branches: Sequence[Found]) -> None:
        super().__init__(branches[0].at, [each for branch in branches for each in branch.declarations])
        self._branches = branches
        for branch in branches:
            for declaration, readings in branch.readings.items():
                self.readings.setdefault(declaration, []).extend(readings)
        self.place = branches[0].place

    def gives(self, value: Json) -> bool:
        return all(branch.gives(value) for branch in self._branches)

    def changes(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        return {key: value for branch in self._branches for key, value in branch.changes(old, new).items()}


class _Stretch(NamedTuple):
    part: Part
    run: Run | None
    trail: Trail


class TextField(Found):
    def __init__(self, at: Expression, text: Text, removal: Declaration | None) -> None:
        self._removal = removal
        # A wrapper that was not followed may trim the text.
        self._forms = [_stretches(text), _stretches(texts.trimmed(text))]
        runs = [(each.run, each.trail) for form in self._forms for each in form if each.run]
        super().__init__(at, list(dict.fromkeys([*(run for run, _ in runs), *([removal] if removal else [])])))
        for run, trail in runs:
            self.readings.setdefault(run, []).append(Reading(run.literals[0].module, run.literals[0].node, trail))
        if first := next((each.run for each in self._forms[0] if each.run and each.part.text), None):
            self.place = first.literals[0].module.place(first.literals[0].node)

    def gives(self, value: Json) -> bool:
        return isinstance(value, str) and self._form_for(value) is not None

    def _form_for(self, value: str) -> list[_Stretch] | None:
        return next((form for form in self._forms if texts_in([each.part for each in form], value) is not None), None)

    def changes(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        if new is MISSING:
            if self._removal is None:
                raise CannotWrite(_CANNOT_REMOVE)
            return {self._removal: MISSING}
        form = self._form_for(old)
        if form is None or not isinstance(new, str):
            raise CannotWrite(COMPUTED)
        changes: dict[Declaration, Json] = {}
        for index, text in new_texts([each.part for each in form], old, new).items():
            run = form[index].run
            if run is None:
                raise CannotWrite(_SEPARATOR)
            changes[run] = text
        return changes


def _stretches(text: Text) -> list[_Stretch]:
    """The pieces, with literals that stand side by side taken together."""
    nearest = min((piece.distance for piece in text.pieces if piece.literal), default=0)
    stretches = []
    index = 0
    while index < len(text.pieces):
        piece = text.pieces[index]
        if piece.literal is None:
            part = Part("computed") if piece.text is None else Part("constant", piece.text)
            stretches.append(_Stretch(part, None, ()))
            index += 1
            continue
        run, length = _run_from(piece.literal, text.pieces[index:])
        if run.text or piece.distance == nearest:
            part = Part("literal" if piece.distance == nearest else "constant", run.text)
            stretches.append(_Stretch(part, run, piece.trail))
        index += length
    return [each for index, each in enumerate(stretches) if not _is_needless(stretches, index)]


def _is_needless(stretches: list[_Stretch], index: int) -> bool:
    """An empty literal is a spot for new text, which is of no use beside a literal that has text."""
    neighbours = [each.part for each in stretches[max(0, index - 1) : index + 2]]
    is_empty = stretches[index].part == Part("literal")
    return is_empty and any(part.kind == "literal" and part.text for part in neighbours)


def _run_from(first: Literal, pieces: Sequence[Piece]) -> tuple[Run, int]:
    """The run that starts with the first piece, and how many pieces it takes up."""
    literals = [first]
    separator = pieces[1] if len(pieces) > 1 and pieces[1].joins else None
    step = 2 if separator else 1
    for index in range(step, len(pieces), step):
        literal = pieces[index].literal
        if literal is None or pieces[index].trail != pieces[0].trail or (separator and pieces[index - 1] != separator):
            break
        if not _are_neighbours(literals[-1], literal, separator.joins if separator else None):
            break
        literals.append(literal)
    between = separator.text or "" if separator and len(literals) > 1 else ""
    return Run(tuple(literals), between), step * (len(literals) - 1) + 1


def _are_neighbours(one: Literal, other: Literal, array: SgNode | None) -> bool:
    if not (one.quote and other.quote) or one.margin is not None or other.margin is not None:
        return False
    operator = one.node.next() or parent(one.node).next()
    while operator and operator.kind() == "comment":
        operator = operator.next()
    following = operator.next() if operator else None
    while following and following.kind() == "comment":
        following = following.next()
    return following == other.node and (array is None or parent(one.node) == array)


class EnumField(Found):
    def __init__(self, code: Evaluator, at: Expression, array: Array, removal: Declaration | None) -> None:
        self._removal = removal
        self._values = [_item(code, item) for item in array.items]
        literal = array.literal
        is_plain = literal and all(item.node.kind() in _PLAIN_ITEMS for item in array.items)
        self._list = List(literal.module, literal.node) if literal and is_plain else None
        super().__init__(at, [each for each in (self._list, removal) if each])
        if self._list:
            self.readings[self._list] = [Reading(self._list.module, self._list.node, array.trail)]
        self.obstacle: Callable[[Json], Message | None] = lambda new: None

    def gives(self, value: Json) -> bool:
        return bool(value == self._values)

    def changes(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        declaration = self._removal if new is MISSING else self._list
        if declaration is None:
            raise CannotWrite(_CANNOT_REMOVE if new is MISSING else COMPUTED)
        if new is not MISSING and (reason := self.obstacle(new)):
            raise CannotWrite(reason)
        return {declaration: new}


_PLAIN_ITEMS = {"string", "number", "true", "false", "null"}


def _item(code: Evaluator, item: Expression) -> Json:
    value = code.value(item)
    if not isinstance(value, Primitive):
        return code.text(item)
    try:
        return json.loads(value.code)
    except ValueError:
        return MISSING
