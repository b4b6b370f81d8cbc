"""Tells a tool from a thing that only holds tools, such as a package or an agent, and finds the tools inside it."""

from collections.abc import Iterator

from editor.core.hints.mcp_refusals import unread_keys
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.key_names import key_words, keys_among
from editor.core.parsing.provider_shapes import FoundTool, is_in_known_shape, tools_at
from editor.core.parsing.tool_parts import description_of, inputs_of, is_input_key, name_of, parsed
from editor.core.text.quoting import shortened

_TOOL_WORDS = {"tool", "tools", "function", "functions"}
# These may follow one of those in a key, as in `tool_definitions`.
_LIST_WORDS = {"list", "definition", "definitions", "declarations", "specs", "schemas"}
# What stands under these has a name, a description and even arguments, but is no tool.
_HOLDS_NO_TOOLS = frozenset(
    {"prompts", "prompt_templates", "resources", "resource_templates", "messages", "tool_calls", "tool_choice"}
    | {"examples", "properties", "defs", "steps", "jobs"}
)
# Keys of a package, an agent, a prompt or a workflow.
_NEVER_ON_A_TOOL = (
    *("engines", "dependencies", "dev_dependencies", "scripts", "contributes", "api", "skills"),
    *("model", "messages", "system_prompt", "template_format", "input_variables", "prompts", "resources"),
    *("nodes", "type_version", "jobs", "runs"),
)
# A tool may have these too, but then it has parameters.
_RARELY_ON_A_TOOL = (
    *("version", "author", "authors", "license", "homepage", "repository", "main", "require", "private", "start_url"),
    *("instructions", "steps", "uri"),
)


def signs_of_no_tool(value: JsonObject) -> list[str]:
    """The keys that show an object to be something else. A broken tool has none."""
    if is_in_known_shape(value):
        return []
    if signs := keys_among(value, _NEVER_ON_A_TOOL):
        return signs
    if inputs_of(value):
        return []
    return keys_among(value, _RARELY_ON_A_TOOL) if description_of(value) else unread_keys(value)


def is_whole_tool(value: Json) -> bool:
    """Whether it has all three parts, under any keys, and so is a tool wherever it stands."""
    return _has_text_and_inputs(value) and name_of(value) is not None


def may_be_broken_tool(value: Json) -> bool:
    """Whether it has only a name, or a name and one more part."""
    if not isinstance(value, dict) or "jsonrpc" in value or signs_of_no_tool(value):
        return False
    return name_of(value) is not None


def _has_text_and_inputs(value: Json) -> bool:
    return isinstance(value, dict) and bool(description_of(value) and inputs_of(value)) and not signs_of_no_tool(value)


def tools_inside(at: str, value: Json) -> list[FoundTool]:
    """Those under a key that says "tools" or "functions"; failing that, whatever has all the parts of one."""
    if not isinstance(value, dict) or is_in_known_shape(value):
        return []
    found = list(_under_tool_keys(at, value))
    if not found and not inputs_of(value):
        found = list(_whole_tools(at, value))
    return [tool._replace(is_reshaped=True) for tool in found]


def member_tools(at: str, member: Json) -> list[FoundTool]:
    """A member of a list of tools may be a wrapper around one, or a group of several."""
    return tools_inside(at, member) or list(tools_at(at, member))


def _children(at: str, value: Json) -> Iterator[tuple[str, str, Json]]:
    """The pointer, key and value of each member that may hold tools."""
    members = enumerate(value) if isinstance(value, list) else object_or_empty(value).items()
    for key, member in members:
        if _says_tools(str(key)):
            member = parsed(member)
        if isinstance(member, dict | list) and "_".join(key_words(str(key))) not in _HOLDS_NO_TOOLS:
            yield pointer.child(at, key), str(key), member


def _says_tools(key: str) -> bool:
    words = [word for word in key_words(key) if word not in _LIST_WORDS]
    return bool(words) and words[-1] in _TOOL_WORDS


def _under_tool_keys(at: str, value: Json) -> Iterator[FoundTool]:
    for place, key, member in _children(at, value):
        if _says_tools(key) and (tools := _collection(place, member)):
            yield from _noting_place(tools, key)
        elif not is_input_key(key):
            yield from _under_tool_keys(place, member)


def _collection(at: str, value: Json) -> list[FoundTool]:
    """Reads one tool, a list or a map by name. If any member is a tool, each that is left out gets a notice."""
    if isinstance(value, list):
        if not any(map(_may_be_tool, value)):
            return []
        return [tool for index, member in enumerate(value) for tool in _member(f"{at}/{index}", member)]
    if _may_be_tool(value) and name_of(value):
        return member_tools(at, value)
    if description_of(value) or not any(map(_may_be_tool, value.values())):
        return []
    return [tool for key, member in value.items() for tool in _member(pointer.child(at, key), member, key)]


def _may_be_tool(value: Json) -> bool:
    if not isinstance(value, dict):
        return False
    if is_in_known_shape(value):
        return True
    return bool(description_of(value) or inputs_of(value)) and not keys_among(value, _NEVER_ON_A_TOOL)


def _member(at: str, member: Json, key: str = "") -> list[FoundTool]:
    if not isinstance(member, dict):
        return [_left_out(at, key or member)]
    tools = member_tools(at, member)
    if key and len(tools) == 1 and isinstance(raw := tools[0].raw, dict) and not name_of(raw):
        repairs = (*tools[0].repairs, gettext_noop("Named a tool by its key"))
        return [tools[0]._replace(raw={"name": key} | raw, repairs=repairs)]
    return tools


def _left_out(at: str, value: Json) -> FoundTool:
    notice = gettext("Left out {value}, which defines no tool").format(value=shortened(inline(value)))
    return FoundTool(at, None, repairs=(notice,), is_left_out=True)


def _whole_tools(at: str, value: Json) -> Iterator[FoundTool]:
    """If one member is plainly a tool, its neighbours count too, even without parameters or a description."""
    members = object_or_empty(value).values()
    if any(map(_has_text_and_inputs, members)) and all(map(_may_be_tool, members)):
        for key, member in value.items():
            yield from _member(pointer.child(at, key), member, key)
        return
    for place, key, member in _children(at, value):
        if is_input_key(key):
            continue
        if is_whole_tool(member):
            yield from _noting_place(member_tools(place, member), key)
        elif isinstance(member, list) and any(map(is_whole_tool, member)):
            yield from _noting_place(_collection(place, member), key)
        elif isinstance(member, list) and (inner := _key_of_wrapped_tools(member)):
            for index, wrapper in enumerate(member):
                if inner in object_or_empty(wrapper):
                    yield from _noting_place(_member(pointer.child(f"{place}/{index}", inner), wrapper[inner]), inner)
                else:
                    yield _left_out(f"{place}/{index}", wrapper)
        else:
            yield from _whole_tools(place, member)


def _key_of_wrapped_tools(wrappers: list[Json]) -> str | None:
    """The one key under which members of the list keep a tool, as in `[{"id": 1, "spec": TOOL}]`."""
    keys = {
        key
        for wrapper in wrappers
        for _, key, member in _children("", object_or_empty(wrapper))
        if is_whole_tool(member) and not is_input_key(key)
    }
    return keys.pop() if len(keys) == 1 else None


def _noting_place(tools: list[FoundTool], key: str) -> Iterator[FoundTool]:
    notice = gettext("Took the tools under `{key}`, and left out what is around them").format(key=shortened(key))
    return (tool._replace(repairs=(notice, *tool.repairs)) for tool in tools)
