"""Which site declares a tool, and which of its expressions gives each part of the tool."""

import re
from collections.abc import Iterator

from editor.core.jsondoc.values import object_or_empty
from editor.core.source.javascript import zod
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.sites import Site, Sites
from editor.core.source.javascript.syntax import parent
from editor.core.source.javascript.values import Expression, Object, Text, Value, Zod
from editor.core.tool import SCHEMA_FIELDS, Tool

_SCHEMA_KEY = re.compile("schema|param|arg|input|shape|properties|fields", re.IGNORECASE)
_OUTPUT_KEY = re.compile("output|result|response|return", re.IGNORECASE)
_DESCRIPTION_KEYS = ("description", "desc", "toolDescription")
_TEST_FILE = re.compile(r"(^|/)(tests?|__tests__|__mocks__|examples?)/|\.(test|spec)\.")


def best_sites(code: Evaluator, sites: Sites, tool: Tool, part: str) -> list[Site]:
    """More than one if nothing tells them apart. `part` is a key of the tool, such as "inputSchema"."""
    found = sites.named(tool.name) or [each for each in sites.partly_named(tool.name) if _could_be(code, each, tool)]
    ranks = [(_rank(code, site, tool, part), site) for site in found if _says_something(code, site, tool)]
    best = max((rank for rank, _ in ranks), default=None)
    return [site for rank, site in ranks if rank == best]


def _could_be(code: Evaluator, site: Site, tool: Tool) -> bool:
    """For a site whose name is only partly known."""
    declared = schema(code, site, tool, "inputSchema")
    has_its_parameters = declared and property_names(code, code.value(declared)) == _parameters(tool, "inputSchema")
    return bool(has_its_parameters) or _resembles(code, site, tool)


def _says_something(code: Evaluator, site: Site, tool: Tool) -> bool:
    return bool(description(code, site) or schema(code, site, tool, "inputSchema") or is_sdk_call(site))


def _rank(code: Evaluator, site: Site, tool: Tool, part: str) -> tuple[int, ...]:
    """The texts are compared loosely, so that the same site is chosen again after they are edited."""
    module = site.at.module
    input_schema = schema(code, site, tool, "inputSchema")
    if part in SCHEMA_FIELDS:
        has_part = schema(code, site, tool, part) is not None
    else:
        has_part = description(code, site) is not None if part == "description" else part in site.settings.members
    return (
        not _TEST_FILE.search(module.path),
        # The parts of one tool can be in several maps, each keyed by its name.
        has_part and part in tool.raw,
        input_schema is not None,
        module.is_typescript,
        _resembles(code, site, tool),
        # Parameters in a notation of the server's own may be a copy, made for its command line or its docs.
        _is_standard_schema(code, code.value(input_schema)),
        len(property_names(code, code.value(input_schema)) & _parameters(tool, "inputSchema")),
        # A bare list of names and descriptions is more likely to be documentation than what is handed to a call.
        parent(site.at.node).kind() == "arguments" and site.at.node.kind() == "object",
        # A tool that is served without its description is registered apart from the object that has one.
        not tool.description and is_sdk_call(site),
    )


def _is_standard_schema(code: Evaluator, value: Value) -> bool:
    """Zod, a shape of zod schemas, or JSON Schema."""
    if not isinstance(value, Object):
        return isinstance(value, Zod)
    return is_json_schema(code, value) or any(isinstance(code.value(each), Zod) for each in value.members.values())


def _resembles(code: Evaluator, site: Site, tool: Tool) -> bool:
    text = code.value(description(code, site))
    if not isinstance(text, Text):
        return False
    words, wanted = set(" ".join(piece.text or "" for piece in text.pieces).split()), set(tool.description.split())
    return 2 * len(words & wanted) > min(len(words), len(wanted))


def is_sdk_call(site: Site) -> bool:
    function = site.at.node.field("function")
    return function is not None and function.text().endswith((".tool", ".registerTool"))


def description(code: Evaluator, site: Site) -> Expression | None:
    for key in _DESCRIPTION_KEYS:
        if key in site.settings.members:
            return site.settings.members[key]
    texts = [each for each in site.loose if isinstance(code.value(each), Text)]
    # Where a wrapper takes a title too, the description comes after it.
    return texts[-1] if texts else None


def schema(code: Evaluator, site: Site, tool: Tool, part: str) -> Expression | None:
    """The expression that has most of the schema's properties."""
    wanted = _parameters(tool, part)
    best, most = None, 0
    for key, candidate in _schema_candidates(site, part):
        value = code.value(candidate)
        shared = len(property_names(code, value) & wanted)
        if key == part or (shared > most and _holds_schemas(code, value, wanted)):
            best, most = candidate, shared
        elif best is None and not wanted and (isinstance(value, Zod) or (value and _is_empty(value))):
            best = candidate
        if key == part:
            break
    return best


def _schema_candidates(site: Site, part: str) -> Iterator[tuple[str, Expression]]:
    for key, member in site.settings.members.items():
        is_output = _OUTPUT_KEY.search(key) is not None
        if is_output if part == "outputSchema" else _SCHEMA_KEY.search(key) and not is_output:
            yield key, member
    if part == "inputSchema":
        yield from (("", each) for each in site.loose)


def _is_empty(value: Value) -> bool:
    return isinstance(value, Object) and (not value.members or "properties" in value.members)


def _holds_schemas(code: Evaluator, value: Value, wanted: set[str]) -> bool:
    """The arguments of a call of the tool have the same keys as its schema."""
    if not isinstance(value, Object) or value.converted or is_json_schema(code, value):
        return True
    return any(isinstance(code.value(value.members.get(name)), Zod | Object) for name in wanted)


def is_json_schema(code: Evaluator, value: Object) -> bool:
    """Otherwise it is a shape, whose keys are the names of the parameters."""
    if value.converted or code.text(value.members.get("type")) is not None:
        return True
    return "type" not in value.members and isinstance(code.value(value.members.get("properties")), Object)


def property_names(code: Evaluator, value: Value) -> set[str]:
    if isinstance(value, Zod):
        return set(zod.shape(code, value))
    if not isinstance(value, Object):
        return set()
    if not is_json_schema(code, value):
        return set(value.members)
    properties = code.value(value.members.get("properties"))
    return set(properties.members) if isinstance(properties, Object) else property_names(code, value.converted)


def _parameters(tool: Tool, part: str) -> set[str]:
    return set(object_or_empty(object_or_empty(tool.raw.get(part)).get("properties")))


def is_annotations(code: Evaluator, value: Object) -> bool:
    return code.text(value.members.get("title")) is not None or any(key.endswith("Hint") for key in value.members)
