"""Converts tools in other programs' shapes to MCP's, and says what it assumed and what it did not read."""

from editor.core.hints.mcp_refusals import OPTIONAL_FIELDS, unread_keys
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import JsonObject
from editor.core.parsing.key_names import keys_among
from editor.core.parsing.parameter_lists import SchemaWriter, says_required
from editor.core.parsing.provider_shapes import FoundTool
from editor.core.parsing.tool_parts import Inputs, Part, description_of, inputs_of, is_input_key, name_of
from editor.core.text.quoting import listed, shortened

_OUTPUT_KEYS = ("output_schema", "output_parameters", "result_schema", "return_schema", "response_schema")
_MAX_KEYS_NAMED = 20


def in_mcp_shape(tools: list[FoundTool]) -> list[FoundTool]:
    """Takes a file's tools together, since one of them may show how the file marks required parameters."""
    inputs = [inputs_of(tool.raw) if _lacks_schema(tool) else None for tool in tools]
    marks_required = any(says_required(entry) for found in inputs if found for entry in found.entries)
    has_lists = any(found and found.entries for found in inputs)
    usual_keys = {key for tool, found in zip(tools, inputs, strict=True) if found for key in _other_keys(tool, found)}
    converted = []
    for tool, found in zip(tools, inputs, strict=True):
        # Such programs write no list of parameters for a tool that has none.
        if found is None and has_lists and _lacks_schema(tool) and _has_only(tool.raw, usual_keys):
            converted.append(_without_parameters(tool))
        else:
            converted.append(_converted(tool, found, marks_required))
    return converted


def _other_keys(tool: FoundTool, inputs: Inputs) -> set[str]:
    return set(tool.raw) - {pointer.split(at)[0] for at in inputs.places}


def _has_only(raw: JsonObject, keys: set[str]) -> bool:
    return description_of(raw) is not None and keys.issuperset(unread_keys(raw)) and not any(map(is_input_key, raw))


def _without_parameters(tool: FoundTool) -> FoundTool:
    tool = _with_texts(tool)
    repair = gettext_noop("Took a tool to have no parameters, since it lists none and others in the file do")
    raw = tool.raw | {"inputSchema": {"type": "object", "properties": {}}}
    return _without_unread_keys(tool._replace(raw=raw, repairs=(*tool.repairs, repair), is_reshaped=True))


def _lacks_schema(tool: FoundTool) -> bool:
    return isinstance(tool.raw, dict) and "inputSchema" not in tool.raw


def _converted(tool: FoundTool, inputs: Inputs | None, marks_required: bool) -> FoundTool:
    if not isinstance(tool.raw, dict):
        return tool
    if inputs:
        tool = _with_schema(_with_texts(tool), inputs, marks_required)
        return _without_unread_keys(tool)
    if tool.provider or tool.is_reshaped:
        tool = _with_texts(tool)
    if _lacks_schema(tool):
        return tool._replace(repairs=(*tool.repairs, _no_schema_notice(tool.raw)))
    return tool


def _no_schema_notice(raw: JsonObject) -> str:
    if keys := unread_keys(raw):
        notice = gettext("Found no input schema and did not understand {keys}, so the tool's parameters are unknown")
        return notice.format(keys=_listed(keys))
    return gettext_noop("Found no input schema, so the tool's parameters are unknown")


def _with_texts(tool: FoundTool) -> FoundTool:
    for field, part in (("description", description_of(tool.raw)), ("name", name_of(tool.raw))):
        if part and part.value != tool.raw.get(field):
            if field == "name" and isinstance(label := tool.raw.get("name"), str) and "title" not in tool.raw:
                tool = _with_field(tool, "title", Part("/name", label))
            tool = _with_field(tool, field, part)
    return tool


def _with_field(tool: FoundTool, field: str, part: Part) -> FoundTool:
    """Moves a part to MCP's field, which comes first among the keys."""
    rest = {key: value for key, value in tool.raw.items() if key != field and pointer.child("", key) != part.at}
    repairs = tool.repairs
    if part.at != f"/{field}":
        source = shortened(".".join(pointer.split(part.at)))
        repairs += (gettext("Read `{key}` as `{field}`").format(key=source, field=field),)
    else:
        repairs += (gettext("Kept only the model's text from `{key}`").format(key=field),)
    raw = {"name": rest["name"]} if "name" in rest else {}
    raw |= {field: part.value} | rest
    return tool._replace(raw=raw, moved={**tool.moved, field: part.at}, repairs=repairs, is_reshaped=True)


def _with_schema(tool: FoundTool, inputs: Inputs, marks_required: bool) -> FoundTool:
    writer = SchemaWriter(marks_required=marks_required)
    schema = inputs.schema or writer.object_schema(inputs.entries)
    keys = [pointer.split(at)[0] for at in inputs.places]
    repairs = [gettext("Read the parameters from {keys}").format(keys=_listed(keys))]
    if inputs.entries and isinstance(tool.raw.get("required"), list):
        keys.append("required")
    if writer.assumed_required:
        repairs.append(gettext_noop("Took a parameter as required, since nothing marks it as optional"))
    if writer.settings:
        notice = gettext("Left out {names}, which a person sets and the model does not")
        repairs.append(notice.format(names=_listed(writer.settings)))
    if writer.unread_keys:
        repairs.append(gettext("Left out a parameter's {keys}").format(keys=_listed(writer.unread_keys)))
    moved = {**tool.moved, "inputSchema": inputs.places[0]}
    moved |= {pointer.child("inputSchema/properties", entry.name): entry.at for entry in inputs.entries}
    raw = {key: value for key, value in tool.raw.items() if key not in keys} | {"inputSchema": schema}
    return tool._replace(raw=raw, moved=moved, repairs=(*tool.repairs, *repairs), is_reshaped=True)


def _without_unread_keys(tool: FoundTool) -> FoundTool:
    """Such keys say how the program runs the tool: SQL, code, addresses. A manifest would show them to every client."""
    for key in keys_among(tool.raw, _OUTPUT_KEYS)[:1]:
        if isinstance(tool.raw[key], dict) and "properties" in tool.raw[key] and "outputSchema" not in tool.raw:
            tool = _with_field(tool, "outputSchema", Part(pointer.child("", key), tool.raw[key]))
    order = ("name", "title", "description", "inputSchema", *OPTIONAL_FIELDS)
    raw = {key: tool.raw[key] for key in order if key in tool.raw}
    if unread := [key for key in tool.raw if key not in raw]:
        notice = gettext("Left out {keys}, for which MCP has no place").format(keys=_listed(unread))
        return tool._replace(raw=raw, repairs=(*tool.repairs, notice))
    return tool._replace(raw=raw)


def _listed(keys: list[str]) -> str:
    return listed(map(shortened, dict.fromkeys(keys)), _MAX_KEYS_NAMED)
