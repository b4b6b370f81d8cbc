"""Fixes for a name in `required` that no property defines. The server most likely needs it, so none drops it."""

from editor.core.hints.findings import Fix
from editor.core.hints.nesting_faults import MOVE_IN
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.edits import Remove, SetValue
from editor.core.jsondoc.values import JsonObject, list_or_empty, object_or_empty
from editor.core.schema.nesting import stray_parameters, with_parameters_inside
from editor.core.schema.parameters import INPUT
from editor.core.text.docstrings import argument_entries
from editor.core.text.lexicon import words
from editor.core.text.quoting import shortened
from editor.core.text.spelling import nearest
from editor.core.text.stems import name_words
from editor.core.tool import Tool

_REQUIRE_INSTEAD = Message("Require {name} instead")
_REQUIRE_THERE = Message("Require it where it is defined")
_DEFINE = Message("Define {name}")
_BLANK = Message("⟨what to send, and where it comes from⟩")
_TYPO_LIKENESS = 0.85


def undefined_required_fixes(tool: Tool, at: str, node: JsonObject, index: int) -> tuple[Fix, ...]:
    """Fixes for the name at an index of the node's `required`, the likeliest first."""
    name = node["required"][index]
    if name in stray_parameters(node):
        return (Fix(MOVE_IN, (SetValue(at, with_parameters_inside(node, [name])),)),)
    fixes = []
    optional = [other for other in object_or_empty(node.get("properties")) if other not in node["required"]]
    if meant := _name_meant(name, optional):
        fixes.append(Fix(_REQUIRE_INSTEAD.format(name=shortened(meant)), (SetValue(f"{at}/required/{index}", meant),)))
    elif holder := _neighbour_defining(tool, at, node, name):
        listed = list_or_empty(tool.at(f"{holder}/required"))
        addition = () if name in listed else (SetValue(f"{holder}/required", [*listed, name]),)
        removal = Remove(f"{at}/required/{index}" if len(node["required"]) > 1 else f"{at}/required")
        fixes.append(Fix(_REQUIRE_THERE, (removal, *addition)))
    return (*fixes, _define_fix(tool, at, node, name))


def _name_meant(name: str, candidates: list[str]) -> str | None:
    """The property with the same words, or the only one with a word more or less, or one that is a typo away."""
    own = _meaning(name)
    if own:
        spellings = [(other, _meaning(other)) for other in candidates]
        same = [other for other, theirs in spellings if theirs == own]
        close = same or [other for other, theirs in spellings if theirs & own and len(theirs ^ own) == 1]
        if len(close) == 1:
            return close[0]
    return nearest(name, candidates, _TYPO_LIKENESS)


def _meaning(name: str) -> set[str]:
    """The name's words, with `order_number` and `order_id` made alike."""
    return {"id" if word in words("identifier") else word for word in name_words(name)}


def _neighbour_defining(tool: Tool, at: str, node: JsonObject, name: str) -> str | None:
    """The pointer of the only object, one level up or down, that has a property of this name."""
    places = [at.rpartition("/properties/")[0]] if "/properties/" in at else []
    for child in object_or_empty(node.get("properties")):
        place = pointer.child(f"{at}/properties", child)
        places += [place, f"{place}/items"]
    holders = [place for place in places if name in object_or_empty(tool.at(f"{place}/properties"))]
    return holders[0] if len(holders) == 1 else None


def _define_fix(tool: Tool, at: str, node: JsonObject, name: str) -> Fix:
    """Adds the property, with its text from the docstring if there is one. It gets a type only if its name tells."""
    entry = argument_entries(tool.description).get(name) if at == INPUT else None
    text = " ".join(tool.description[entry.start : entry.end].split()) if entry else ""
    is_text = words("text_name").any_in(list(name_words(name)[-1:]))
    definition = ({"type": "string"} if is_text else {}) | {"description": text or _BLANK.text(tool.language)}
    if isinstance(node.get("properties"), dict):
        edit = SetValue(pointer.child(f"{at}/properties", name), definition)
    else:
        edit = SetValue(f"{at}/properties", {name: definition}, after="type")
    return Fix(_DEFINE.format(name=shortened(name)), (edit,))
