"""Checks a call's arguments, and writes the call error that an agent gets for bad ones."""

from collections.abc import Iterator, Sequence

from editor.core.caching import memoized
from editor.core.calls.error_word import ERROR_WORD, catalog_language
from editor.core.calls.messages import explain_errors, name_list, safe_name, suggestion, unknown_parameter
from editor.core.calls.patterns import UndecidedError
from editor.core.calls.validation import errors_in
from editor.core.i18n import Message
from editor.core.jsondoc.values import Json
from editor.core.schema.validity import violations
from editor.core.text.spelling import nearest
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_MAX_FAULTS = 8
_MAX_NAMES_SPELL_CHECKED = 50

_NO_TOOL = Message("there is no tool {name}. Tools: {names}.{meant}")
_MORE = Message("There are more faults; mend these first.")
_UNDECIDED = Message("the call could not be checked, so it was not made: {why}. Try shorter or simpler values.")
_BROKEN = Message("this tool's schema is invalid, so no call can be checked. Tell the user.")


def call_error(toolset: Toolset, name: str, arguments: Json) -> str | None:
    """None if the call may go ahead."""
    if name in toolset.names:
        faults = faults_of(toolset.tool_named(name), {} if arguments is None else arguments)
    else:
        names = list(toolset.names)
        faults = [_NO_TOOL.format(name=safe_name(name), names=name_list(names), meant=suggestion(name, names))]
    return error_text(faults, catalog_language(toolset)) if faults else None


def error_text(faults: Sequence[Message], language: str) -> str:
    shown = list(faults[:_MAX_FAULTS])
    if len(faults) > _MAX_FAULTS:
        shown.append(_MORE)
    return f"{ERROR_WORD.text(language)}: " + "\n".join(fault.text(language) for fault in shown)


def faults_of(tool: Tool, arguments: Json) -> list[Message]:
    if not is_checkable(tool):
        return [_BROKEN]
    try:
        faults = explain_errors(errors_in(arguments, {"type": "object"} | tool.schema))
    except UndecidedError as error:
        return [_UNDECIDED.format(why=error)]
    if not faults:
        return []
    reported = {fault.text() for fault in faults}
    misspellings = [fault for fault in _misspellings(tool, arguments) if fault.text() not in reported]
    return misspellings + faults


@memoized
def is_checkable(tool: Tool) -> bool:
    return isinstance(tool.raw.get("inputSchema"), dict) and not violations(tool.schema)


def _misspellings(tool: Tool, arguments: Json) -> Iterator[Message]:
    """An open schema accepts any name, but in a call that fails anyway, a near miss is likely the cause."""
    if not isinstance(arguments, dict):
        return
    for key in list(arguments)[:_MAX_NAMES_SPELL_CHECKED]:
        if key not in tool.arguments and nearest(key, (name for name in tool.arguments if name not in arguments)):
            yield unknown_parameter(safe_name(key), key, list(tool.arguments))
