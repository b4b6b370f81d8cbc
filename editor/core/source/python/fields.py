"""The ways in which Python code gives a field."""

import ast
from collections.abc import Mapping, Sequence

from editor.core.i18n import Message
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.source.joined_text import Part, new_texts, texts_in
from editor.core.source.python.declarations import Choices, Entry, Lines, NewDocstring, Spot, own_entries
from editor.core.source.python.docstrings import SECTION, docstring_of, respaced
from editor.core.source.python.layout import subscript_items
from editor.core.source.python.literal_edits import rewritten
from editor.core.source.python.literals import Text
from editor.core.source.python.module import Function, is_none, last_name
from editor.core.source.python.records import Record
from editor.core.source.python.texts import pieces_of
from editor.core.source.python.uses import Uses
from editor.core.source.python.values import Step, Value
from editor.core.source.reader import (
    COMMENTS_IN_LIST,
    COMPUTED,
    CannotWrite,
    Declaration,
    FieldInCode,
    Place,
    same_words,
)

_NOT_REMOVABLE = Message("The code does not give this field in a way that can be removed.")
_ACROSS_ITEMS = Message("The edit changes how the items of a joined list are divided.")
_CUT_OFF = Message("The SDK would take a part of the new text for a section of the docstring, and leave it out.")
_NOT_A_LITERAL = Message("A `Literal` would not give this enum: it needs two or more values of the parameter's type.")


class Fixed(FieldInCode):
    """A field that is found, and cannot be edited."""

    def __init__(self, place: Place, reason: Message) -> None:
        self.place, self.reason, self.declarations = place, reason, ()

    def gives(self, value: Json) -> bool:
        return True

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        raise CannotWrite(self.reason)


class Doubtful(FieldInCode):
    """A field that is read as usual, where an edit might reach another tool or the wrong code."""

    def __init__(self, found: FieldInCode, reason: Message) -> None:
        self.found, self.reason = found, reason
        self.place, self.declarations = found.place, found.declarations

    def gives(self, value: Json) -> bool:
        return self.found.gives(value)

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        raise CannotWrite(self.reason)


class Absent(FieldInCode):
    """The code does not give it yet. `made_up` is what the SDK gives then, such as a title made from the name."""

    def __init__(self, place: Place, spot: Spot, made_up: Json = MISSING) -> None:
        self.place, self.spot, self.made_up = place, spot, made_up
        self.declarations = [spot]

    def gives(self, value: Json) -> bool:
        return value is MISSING or value in ("", self.made_up)

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        if new is MISSING:
            raise CannotWrite(_NOT_REMOVABLE)
        if (
            isinstance(self.spot, NewDocstring)
            and self.spot.module.before(self.spot.module.start(self.spot.node.body[0])).strip()
        ):
            raise CannotWrite(COMPUTED)
        return {self.spot: new}


class Joined(FieldInCode):
    """A text that an expression gives."""

    def __init__(self, value: Value, uses: Uses, entry: Entry | None = None) -> None:
        self.uses, self.entry = uses, entry
        pieces = pieces_of(value)
        nearest = min((len(piece.steps) for piece in pieces if piece.text), default=0)
        # New words must not go into an empty literal in a helper, because all its callers would get them.
        self.pieces = [each for each in pieces if not each.text or each.text.text or len(each.steps) == nearest]
        self.parts = []
        for text, steps, separator in self.pieces:
            uses.add(steps)
            if text:
                self.parts.append(Part("literal" if len(steps) == nearest else "constant", text.text))
            else:
                self.parts.append(Part("computed") if separator is None else Part("constant", separator))
        self.known_steps = value.steps
        texts = [piece.text for piece in self.pieces if piece.text]
        self.declarations = [*texts, *([entry] if entry else [])]
        main = next((piece.text for piece in self.pieces if piece.text and len(piece.steps) == nearest), None)
        self.place = main.module.place(main.start) if main else value.place

    def gives(self, value: Json) -> bool:
        if not isinstance(value, str):
            return value is MISSING and self.parts == [Part("literal")]
        is_plain = all(part.kind != "computed" for part in self.parts)
        if is_plain and same_words("".join(part.text for part in self.parts), value):
            return True
        return texts_in(self.parts, value) is not None

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        if new is MISSING:
            if not self.entry:
                raise CannotWrite(_NOT_REMOVABLE)
            return {self.entry: MISSING}
        old = "" if old is MISSING else old
        if texts_in(self.parts, old) is None:
            written = "".join(part.text for part in self.parts)
            old, new = written, respaced(written, old, new)
        values: dict[Declaration, Json] = {}
        for index, wanted in new_texts(self.parts, old, new).items():
            text, steps, _ = self.pieces[index]
            if not text:
                raise CannotWrite(_ACROSS_ITEMS)
            self.uses.require_only_tools(step for step in steps if step not in self.known_steps)
            rewritten(text, wanted)
            values[text] = wanted
        return values


class Documented(FieldInCode):
    """A text in a docstring. Where SDKs differ in how much of it they take, `texts` has each reading."""

    def __init__(self, texts: Sequence[Text], ends_at_a_section: bool = False, lines: Lines | None = None) -> None:
        self.texts, self.ends_at_a_section, self.lines = texts, ends_at_a_section, lines
        first = texts[0]
        self.declarations = [first, *([lines] if lines else [])]
        self.place = first.module.place(first.characters[0].start if first.characters else first.start)

    def gives(self, value: Json) -> bool:
        value = "" if value is MISSING else value
        return isinstance(value, str) and any(same_words(text.text, value) for text in self.texts)

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        if new is MISSING:
            if not self.lines:
                raise CannotWrite(_NOT_REMOVABLE)
            return {self.lines: ""}
        old = "" if old is MISSING else old
        text = next(text for text in self.texts if same_words(text.text, old))
        wanted = respaced(text.text, old, new)
        if self.ends_at_a_section and len(SECTION.findall(wanted)) > len(SECTION.findall(text.text)):
            raise CannotWrite(_CUT_OFF)
        rewritten(text, wanted)
        return {text: wanted}


class Listed(FieldInCode):
    """An enum that is a list or a `Literal[…]`. `steps` are the names that lead to it and to nothing else."""

    def __init__(
        self, value: Value, steps: Sequence[Step], uses: Uses, spot: Choices, entry: Entry | None = None
    ) -> None:
        self.steps, self.uses, self.spot, self.entry = steps, uses, spot, entry
        self.place = value.place
        self.declarations = [spot, *([entry] if entry else [])]
        node = value.node
        self.items = subscript_items(node) if isinstance(node, ast.Subscript) else getattr(node, "elts", [])
        self.values = [value.at(item).constant() for item in self.items]
        uses.add(value.steps)

    def gives(self, value: Json) -> bool:
        if value is MISSING:
            return self.spot.is_beside_null or (not self.items and not self.is_list)
        return bool(value == self.values)

    @property
    def is_list(self) -> bool:
        return isinstance(self.spot.node, ast.List | ast.Tuple)

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        if new is MISSING and self.is_list:
            if not self.entry:
                raise CannotWrite(_NOT_REMOVABLE)
            return {self.entry: MISSING}
        if new == self.values:
            return {}
        if not all(isinstance(item, ast.Constant) for item in self.items):
            raise CannotWrite(COMPUTED)
        if not self.is_list:
            kinds = {type(each).__name__ for each in self.values} or {last_name(self.spot.node)}
            is_valid = (
                len(kinds) == 1 if new is MISSING else len(new) > 1 and {type(each).__name__ for each in new} <= kinds
            )
            if not is_valid:
                raise CannotWrite(_NOT_A_LITERAL)
        kept = [] if new is MISSING else [each for each in self.values if each in new]
        if (not kept or kept != new[: len(kept)]) and self._has_comments():
            raise CannotWrite(COMMENTS_IN_LIST)
        self.uses.require_only_tools(self.steps)
        return {self.spot: new}

    def _has_comments(self) -> bool:
        source = self.spot.module.source
        return source(self.spot.node).count("#") > sum(source(item).count("#") for item in self.items)


def field_in(record: Record, key: str, uses: Uses, served: Json = MISSING) -> FieldInCode | None:
    """The description, title or enum of a dict or a call."""
    holder = record.holder
    entry = Entry(holder.module, holder.node, key) if isinstance(holder.node, ast.Dict | ast.Call) else None
    if key not in record.entries:
        # FastMCP makes a title from the name of a tool that has none.
        made_up = served if key == "title" and isinstance(holder.node, ast.Call) else MISSING
        return Absent(holder.place, entry, made_up) if entry else None
    value = record.entries[key]
    if entry and own_entries(entry.node).get(key) is not value.node:
        entry = None
    found = value.resolved()
    if is_none(found.node):
        return Fixed(value.place, COMPUTED)
    if key != "enum":
        return _docstring_behind(found) or _branch(value, uses, entry, served)
    if isinstance(found.node, ast.Call) and last_name(found.node) == "list" and len(found.node.args) == 1:
        found = found.at(found.node.args[0]).resolved()
    if not isinstance(found.node, ast.List | ast.Tuple) or found.module.source(found.node)[0] not in "[(":
        return Fixed(value.place, COMPUTED)
    steps = [step for step in found.steps if step not in value.steps]
    return Listed(found, steps, uses, Choices(found.module, found.node), entry)


def _docstring_behind(value: Value) -> FieldInCode | None:
    """`description=search.__doc__`."""
    if not isinstance(value.node, ast.Attribute) or value.node.attr != "__doc__":
        return None
    owner = value.at(value.node.value).resolved()
    text = docstring_of(owner.module, owner.node.body[0]) if isinstance(owner.node, Function | ast.ClassDef) else None
    return Documented([text]) if text else None


def _branch(value: Value, uses: Uses, entry: Entry | None, served: Json) -> FieldInCode:
    """Of `a if … else b`, the text that the server gives."""
    found = value.resolved()
    if isinstance(found.node, ast.IfExp):
        branches = [Joined(found.at(each), uses) for each in (found.node.body, found.node.orelse)]
        giving = [each for each in branches if each.gives(served)]
        if len(giving) == 1:
            giving[0].known_steps = value.steps
            return giving[0]
    joined = Joined(value, uses, entry)
    return joined if any(piece.text for piece in joined.pieces) else Fixed(value.place, COMPUTED)
