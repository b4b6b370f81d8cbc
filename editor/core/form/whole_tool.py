"""The view in which the whole tool is one JSON text."""

from collections.abc import Callable, Mapping

from editor.core.caching import cached_property
from editor.core.errors import InputError
from editor.core.form.tool_form import TEXT_FIELDS, Draft, ToolForm, parsed_object
from editor.core.form.values import as_shown, shown_text
from editor.core.jsondoc.codec import pretty
from editor.core.jsondoc.values import JsonObject, copied

WHOLE_TOOL = "tool"
"""The name of the view, and of its one field."""


class WholeToolForm(ToolForm):
    def __init__(self, base: JsonObject) -> None:
        super().__init__(base, "json")
        self.view = WHOLE_TOOL

    @cached_property
    def fields(self) -> dict[str, str]:
        """The page keeps the name, the title and the description out of sight, and they are not read."""
        texts = {name: shown_text(self.tool.raw.get(name)) for name in TEXT_FIELDS}
        return texts | {WHOLE_TOOL: pretty(self.tool.raw)}

    def read(self, posted: Mapping[str, str], saved: Callable[[], JsonObject | None] = lambda: None) -> Draft:
        draft = Draft(copied(self.tool.raw), [])
        text = as_shown(posted.get(WHOLE_TOOL, self.fields[WHOLE_TOOL]))
        if text == self.fields[WHOLE_TOOL]:
            return draft
        try:
            draft.raw = parsed_object(text)
        except InputError as problem:
            draft.problems[WHOLE_TOOL] = problem
            draft.unfinished[WHOLE_TOOL] = text
            # While the JSON is half-written, the tool is the last version of it that parsed.
            try:
                draft.raw = parsed_object(posted.get(f"{WHOLE_TOOL}.valid", ""))
            except InputError:
                draft.raw = saved() or draft.raw
        return draft


def form_for(base: JsonObject, view: str) -> ToolForm:
    return WholeToolForm(base) if view == WHOLE_TOOL else ToolForm(base, view)
