"""The places where two JSON values differ."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.core.diff.outline import outline, without_image_data
from editor.core.diff.words import Piece, word_diff
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline, same
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.preview.plain import tool_text
from editor.core.schema.parameters import readable_place
from editor.core.text.docstring_layout import without_margin
from editor.core.tool import ERRORS, Tool


class FieldChange(NamedTuple):
    pointer: str
    old: Json
    """MISSING where the field is new; likewise `new`."""
    new: Json

    @property
    def label(self) -> str:
        return readable_place(self.pointer).replace(ERRORS, gettext("error messages"))

    @property
    def texts(self) -> tuple[str, str]:
        if not self.pointer:  # a whole tool, added or removed
            return self._whole_tool(self.old), self._whole_tool(self.new)
        as_text = all(isinstance(side, str) or side is MISSING for side in (self.old, self.new))
        return self._side(self.old, as_text), self._side(self.new, as_text)

    @staticmethod
    def _side(value: Json, as_text: bool) -> str:
        if value is MISSING:
            return ""
        return str(value) if as_text else inline(value)

    @staticmethod
    def _whole_tool(raw: Json) -> str:
        if raw is MISSING:
            return ""
        not_sent = {key: value for key, value in raw.items() if key not in ("name", "description", "inputSchema")}
        text = tool_text(Tool(raw))
        if not_sent:
            fields = "\n" + without_image_data(outline(not_sent))
            text += "\n\n" + gettext("Not sent to the model: {fields}").format(fields=fields)
        return text

    @property
    def unindented(self) -> "FieldChange":
        """For showing two descriptions side by side: the margin that one has from its docstring is nobody's edit."""
        if not self.pointer.endswith("/description") or not (isinstance(self.old, str) and isinstance(self.new, str)):
            return self
        old, new = ("\n".join(without_margin(text.split("\n"))).strip() for text in (self.old, self.new))
        return FieldChange(self.pointer, old, new)

    @property
    def pieces(self) -> list[Piece]:
        return word_diff(*self.texts)


def field_changes(old: Json, new: Json, at: str = "") -> Iterator[FieldChange]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from field_changes(old.get(key, MISSING), new.get(key, MISSING), pointer.child(at, key))
    elif (
        isinstance(old, list)
        and isinstance(new, list)
        and len(old) == len(new)
        and any(isinstance(m, dict) for m in old)
    ):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from field_changes(*pair, f"{at}/{index}")
    elif old is MISSING or new is MISSING or not same(old, new):
        yield FieldChange(at, old, new)
