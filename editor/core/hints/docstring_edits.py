"""Fixes for a description that was written as a docstring."""

import re
from collections import Counter

from editor.core.hints.findings import Fix
from editor.core.i18n import Message
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import Edit, ReplaceText, SetValue
from editor.core.schema.parameters import Parameter
from editor.core.text.docstring_layout import Entry, argument_sections, margin_of, without_margin
from editor.core.text.prose import WORD
from editor.core.tool import DESCRIPTION, Tool

# Python's and JSON Schema's words for each type.
_JSON_TYPES = {
    **{name: name for name in ("string", "integer", "number", "boolean", "array", "object")},
    **{"str": "string", "int": "integer", "float": "number", "bool": "boolean", "list": "array", "dict": "object"},
}
# Arguments that the framework supplies, and the model cannot.
FRAMEWORK_ARGUMENTS = ("ctx", "self", "cls")
_FRAMEWORK_CONTEXT = re.compile(r"\b(?:MCP|FastMCP|Context)\b")
# Words that a text must hold to have a section of arguments, in lower case.
_SECTION_WORDS = frozenset({"args", "argu", "para", "аргу", "пара"})
_MIN_INDENTED_LINES = 2
# `ValueError: If the file is empty`.
_RAISED_IF = re.compile(r"\s*(?:- )?[\w.]+: (?:if|when|если|когда) ", re.I)
_RAISED = re.compile(r"\n(?=[ \t]*+(?:- )?[\w.]+:)")
# The `str: ` that opens a `Returns:` section. Every result reaches the model as text, so it says nothing.
_RETURNED_STR = re.compile(r"^((?:Returns|Возвращает):\s++)str: ++(?=\S)", re.M)

MOVE_ARGUMENTS = Message("Move the arguments into the parameters")
_REMOVE_INDENTATION = Message("Remove the indentation")
_PLAIN_WORDS = Message("Say it in plain words")
_FAILS_IF = Message("Fails if {condition}.")


def tidy_docstring(tool: Tool) -> Fix | None:
    """Moves each argument's entry into its parameter, and removes the docstring's margin."""
    if "\n" not in tool.description:
        return None
    newline = "\r\n" if "\r\n" in tool.description else "\n"
    written = tool.description.replace("\r\n", "\n").split("\n")
    if not _SECTION_WORDS.isdisjoint(tool.prose.prefixes):
        lines = without_margin(written)
        moved, edits = _move_entries(tool, lines)
        if moved and (text := _text_without(lines, moved, newline)):
            text = _RETURNED_STR.sub(r"\1", text)
            return Fix(MOVE_ARGUMENTS, (SetValue(DESCRIPTION, text), *edits), is_tidying=True)
    if margin_of(written) and sum(bool(line.strip()) for line in written[1:]) >= _MIN_INDENTED_LINES:
        text = newline.join(without_margin(written)).strip()
        return Fix(_REMOVE_INDENTATION, (SetValue(DESCRIPTION, text),), is_tidying=True)
    return None


def reword_raises(tool: Tool, start: int, body: int, end: int) -> tuple[Fix, ...]:
    """Turns a `Raises:` section into sentences, since its conditions are the tool's preconditions."""
    sentences = []
    for entry in _RAISED.split(tool.description[body:end].strip()):
        opening = _RAISED_IF.match(entry)
        if not opening or tool.language == "other":
            return ()
        condition = " ".join(entry[opening.end() :].split()).rstrip(".")
        sentences.append(_FAILS_IF.format(condition=condition).text(tool.language))
    return (Fix(_PLAIN_WORDS, (ReplaceText(DESCRIPTION, start, end, " ".join(sentences)),)),)


def _move_entries(tool: Tool, lines: list[str]) -> tuple[set[int], list[Edit]]:
    """The numbers of the lines that can go, and the edits that put their text into the schema."""
    sections = argument_sections(lines, tool.arguments)
    counts = Counter(entry.name for section in sections for entry in section.entries)
    moved: set[int] = set()
    edits: list[Edit] = []
    for section in sections:
        for entry in section.entries:
            if not entry.is_clear or counts[entry.name] > 1:
                continue
            parameter = tool.arguments.get(entry.name)
            if parameter is None:
                if _is_injected(entry):
                    moved.update(entry.lines)
                continue
            text = _text_for(entry, parameter)
            if _says_already(parameter, text):
                moved.update(entry.lines)
            elif _can_be_described(parameter):
                edits.append(SetValue(f"{parameter.pointer}/description", text))
                moved.update(entry.lines)
        if section.entries and all(entry.lines[0] in moved for entry in section.entries):
            moved.update(section.frame)
    return moved, edits


def _is_injected(entry: Entry) -> bool:
    if entry.name == "context":
        return _FRAMEWORK_CONTEXT.search(f"{entry.type} {entry.text}") is not None
    return entry.name in FRAMEWORK_ARGUMENTS


def _says_already(parameter: Parameter, text: str) -> bool:
    own = " ".join(parameter.description.lower().split())
    wanted = " ".join(text.lower().split()).rstrip(".")
    return not wanted or f" {wanted} " in f" {own.rstrip('.')} ".replace(". ", " ") or wanted == own.rstrip(".")


def _can_be_described(parameter: Parameter) -> bool:
    """Some clients refuse or ignore a description beside a `$ref`."""
    if not isinstance(parameter.node, dict) or "$ref" in parameter.node:
        return False
    return parameter.keywords.get("description") in (None, "")


def _text_for(entry: Entry, parameter: Parameter) -> str:
    """The entry's text, with its type unless the schema says all that the type does."""
    if not entry.type or all(_schema_says(parameter, word) for word in WORD.findall(entry.type.lower())):
        return entry.text
    if "\n" in entry.text or not entry.text:
        return f"({entry.type}) {entry.text}".rstrip()
    stop = "." if entry.text.endswith(".") and not entry.text.endswith(("..", "etc.")) else ""
    return f"{entry.text.removesuffix(stop)} ({entry.type}){stop}"


def _schema_says(parameter: Parameter, word: str) -> bool:
    if word in ("optional", "none"):
        return not parameter.required or parameter.nullable
    if word == "required":
        return parameter.required
    if word in _JSON_TYPES:
        return _JSON_TYPES[word] in parameter.types or f'"{_JSON_TYPES[word]}"' in compact(parameter.keywords)
    return word in ("any", "union")


def _text_without(lines: list[str], moved: set[int], newline: str) -> str:
    """Where a section stood between two blank lines, one of them is left."""
    kept: list[str] = []
    for number, line in enumerate(lines):
        is_second_blank = not line and number - 1 in moved and kept[-1:] == [""]
        if number not in moved and not is_second_blank:
            kept.append(line)
    return newline.join(kept).strip()
