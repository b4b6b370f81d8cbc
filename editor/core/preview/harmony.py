"""The TypeScript-like text that OpenAI's open models read. Its oddities are the real renderer's."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty
from editor.core.tool import Tool

_NUMBER_OR_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"|(?P<number>-?\d[\d.e+-]*)')
_SHOWN_ON_A_PROPERTY = frozenset({"title", "description", "examples", "default", "nullable"})


def namespace_text(tools: Iterable[Tool]) -> str:
    return (
        "namespace functions {\n\n"
        + "".join(f"{function_text(tool)}\n\n" for tool in tools)
        + "} // namespace functions"
    )


def function_text(tool: Tool) -> str:
    lines = re.split(r"\r?\n", tool.description)
    comment = "".join(f"// {line}\n" for line in (lines if lines[-1] else lines[:-1]))
    schema = tool.raw.get("inputSchema")
    argument = "" if schema is None else "_: " + _type(schema, "")
    return f"{comment}type {tool.name} = ({argument}) => any;"


def _type(schema: Json, indent: str) -> str:
    node = object_or_empty(schema)
    kind = node.get("type")
    if isinstance(node.get("oneOf"), list):
        return "".join(f"\n{indent} | {_branch(branch, indent, None, quotes_enum=True)}" for branch in node["oneOf"])
    if isinstance(kind, list) and (names := [name for name in kind if isinstance(name, str)]):
        return " | ".join("number" if name == "integer" else name for name in names)
    if kind == "object":
        return "".join(_object(node, indent))
    if kind == "array":
        return f"{_type(node['items'], indent)}[]" if "items" in node else "Array<any>"
    if kind == "string":
        return " | ".join(f'"{value}"' for value in _listed(node, "enum") if isinstance(value, str)) or "string"
    if kind in ("integer", "number"):
        return "number"
    return "boolean" if kind == "boolean" else "any"


def _object(node: JsonObject, indent: str) -> Iterator[str]:
    yield _comment(node, "description", indent) + "{\n"
    for name, schema in object_or_empty(node.get("properties")).items():
        member = object_or_empty(schema)
        label = f"{indent}{name}{'' if name in _listed(node, 'required') else '?'}:"
        if title := _comment(member, "title", indent):
            yield f"{title}{indent}//\n"
        if "oneOf" not in member:
            yield _comment(member, "description", indent)
        if examples := _listed(member, "examples"):
            yield f"{indent}// Examples:\n" + "".join(f'{indent}// - "{e}"\n' for e in examples if isinstance(e, str))
        if isinstance(member.get("oneOf"), list):
            yield from _alternatives(member, label, indent)
        else:
            default = f" // {_default(member)}" if "default" in member and "oneOf" not in member else ""
            yield f"{label} {_nullable(member, indent + '    ')},{default}\n"
    yield f"{indent}}}"


def _alternatives(member: JsonObject, label: str, indent: str) -> Iterator[str]:
    branches = [object_or_empty(branch) for branch in member["oneOf"]]
    own = member["description"] if isinstance(member.get("description"), str) else None
    stands_above = own is not None and not (branches and branches[0].get("description") == own)
    if stands_above:
        yield _comment(member, "description", indent)
    if "default" in member:
        yield f"{indent}// {_default(member)}\n"
    yield f"{label}\n"
    for place, branch in enumerate(branches):
        already_shown = branch.get("description") if stands_above and not place else own
        yield f"{indent} | {_branch(branch, indent, already_shown)}\n"
    yield f"{indent},\n"


def _branch(schema: Json, indent: str, already_shown: Json, *, quotes_enum: bool = False) -> str:
    node = object_or_empty(schema)
    remarks = []
    if isinstance(node.get("description"), str) and node["description"] != already_shown:
        remarks.append(node["description"])
    if "default" in node:
        remarks.append(_default(node, quotes_enum))
    return _nullable(node, indent + "   ") + (f" // {' '.join(remarks)}" if remarks else "")


def _nullable(node: JsonObject, indent: str) -> str:
    text = _type(node, indent)
    return f"{text} | null" if node.get("nullable") is True and "null" not in text else text


def _default(node: JsonObject, quotes_enum: bool = False) -> str:
    value = node["default"]
    if isinstance(value, str) and not _listed(node, "enum"):
        return f'default: "{value}"'
    as_json = _NUMBER_OR_STRING.sub(lambda token: _number(token[0]) if token["number"] else token[0], compact(value))
    return f"default: {value if isinstance(value, str) and not quotes_enum else as_json}"


def _number(literal: str) -> str:
    """As Rust's JSON library prints it: an integer past 64 bits is a float, and exponents are bare."""
    if literal.lstrip("-").isdecimal() and -(2**63) <= int(literal) < 2**64:
        return literal
    digits, _, exponent = repr(_parsed_roughly(literal)).partition("e")
    if exponent == "-05":
        # Python changes to an exponent one place sooner than that library does.
        sign = "-" if digits.startswith("-") else ""
        return f"{sign}0.0000{digits.lstrip('-').replace('.', '')}"
    return f"{digits}e{int(exponent)}" if exponent else digits


def _parsed_roughly(literal: str) -> float:
    """That library also reads a float as digits times a power of ten, which can move the last digit."""
    sign, digits, exponent = Decimal(literal).as_tuple()
    significand, power = int("".join(map(str, digits))), int(exponent)
    while significand >= 2**64:
        significand, power = significand // 10, power + 1
    value = float(significand)
    if power < -308:
        value, power = value / 1e308, power + 308
    value = value * float(f"1e{power}") if power >= 0 else value / float(f"1e{-power}")
    return -value if sign else value


def _comment(node: JsonObject, keyword: str, indent: str) -> str:
    return f"{indent}// {node[keyword]}\n" if isinstance(node.get(keyword), str) else ""


def _listed(node: JsonObject, keyword: str) -> list[Json]:
    return list_or_empty(node.get(keyword))


def shown_part(schema: Json, shown_here: frozenset[str] = frozenset()) -> JsonObject:
    """The schema with only the keywords that reach the text. `shown_here` are those shown for this node itself."""
    node = object_or_empty(schema)
    kind = node.get("type")
    shown = {key: value for key, value in node.items() if key in shown_here or key == "type"}
    if isinstance(node.get("oneOf"), list):
        shown["oneOf"] = [
            shown_part(branch, frozenset({"description", "default", "nullable"})) for branch in node["oneOf"]
        ]
    elif kind == "object":
        shown |= {key: node[key] for key in ("description", "required") if key in node}
        members = object_or_empty(node.get("properties")).items()
        shown["properties"] = {name: shown_part(member, _SHOWN_ON_A_PROPERTY) for name, member in members}
    elif kind == "array" and "items" in node:
        shown["items"] = shown_part(node["items"])
    elif kind == "string" and "enum" in node:
        shown["enum"] = node["enum"]
    return shown
