"""Inputs made to cost as much as they can. Each takes a size; `SIZE` is as far as the limits allow, or near it."""

import json
from itertools import pairwise

from tests.support.builders import text, tool

SIZE = 100_000


def catalog(*tools):
    return json.dumps({"tools": tools})


def with_schema(properties, **keywords):
    return catalog(tool(inputSchema={"type": "object", "properties": properties, **keywords}))


def described(words):
    return catalog(tool(description=words, properties={"a": text(words)}), tool("get_orders", words))


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def fanned_out(keyword):
    def make(size):
        levels = [f"d{level}" for level in range(60)]
        both = {
            name: {"type": "object", "properties": {"a": ref(below), "b": ref(below)}, "required": ["a", "b"]}
            if keyword == "properties"
            else {keyword: [ref(below), ref(below)]}
            for name, below in pairwise(levels)
        }
        return with_schema({"a": ref("d0")}, required=["a"], **{"$defs": both | {levels[-1]: text()}})

    return make


def chain(size):
    links = {f"d{n}": {"type": "object", "properties": {"a": ref(f"d{n + 1}")}} for n in range(size // 50)}
    return with_schema({"a": ref("d0")}, **{"$defs": links | {f"d{size // 50}": text()}})


def aliases(size):
    levels = "".join(f"  l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12))
    return f"name: get_order\n_meta:\n  l0: &l0 text\n{levels}"


def repeated(piece):
    return lambda size: described(piece * (size // len(piece)))


def literal(value):
    return lambda size: with_schema({"a": {"type": "number", "maximum": 0, "default": 0}}).replace("0", value)


def with_wrong_types():
    """A tool that uses every field, once for each of its values replaced by one of each other type."""
    count = {"type": "integer", "minimum": 1, "maximum": 9, "default": 1, "examples": [2], "multipleOf": 1}
    kinds = {"type": "array", "items": text("Kind.", enum=["a"], pattern="a", format="uri"), "maxItems": 2}
    whole = tool(
        title="Order",
        properties={"count": count, "kinds": kinds, "any": {"anyOf": [{"$ref": "#"}]}},
        required=["count"],
        outputSchema={"type": "object", "additionalProperties": False},
        annotations={"title": "Order", "readOnlyHint": True},
        icons=[{"src": "https://example.com/a.png", "sizes": ["any"]}],
        execution={"taskSupport": "optional"},
        _meta={"a": "b"},
        **{"toolbrief/errors": ["Error: no such order."]},
    )

    def spoilt(value):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            wrong = [other for other in (None, True, 1.5, "a", [1], {"a": 1}) if type(other) is not type(member)]
            for other in [*wrong, *(spoilt(member) if isinstance(member, dict | list) else ())]:
                yield value | {key: other} if isinstance(value, dict) else [*value[:key], other, *value[key + 1 :]]

    return list(spoilt(whole))


INPUTS = {
    "ref cycle": lambda size: with_schema({"a": ref("a")}, **{"$defs": {"a": ref("b"), "b": {"allOf": [ref("a")]}}}),
    "ref chain": chain,
    "ref fan-out": fanned_out("properties"),
    "allOf fan-out": fanned_out("allOf"),
    "anyOf fan-out": fanned_out("anyOf"),
    "YAML aliases": aliases,
    "slow pattern": lambda size: with_schema({"a": text(pattern=r"^(a+)+\1(?=b)$", examples=["a" * 60 + "!"] * 50)}),
    "huge pattern": lambda size: with_schema({"a": text(pattern="(" * (size // 2) + ")" * (size // 2))}),
    "one word": repeated("a"),
    "one Russian word": repeated("я"),
    "one identifier": repeated("a_B"),
    "digits": repeated("1"),
    "spaces": lambda size: described("a" + " " * (size - 2) + "b"),
    "line breaks": lambda size: described("a" + "\n" * (size - 2) + "b"),
    "brackets": repeated("{["),
    "quotes": repeated("'`\"«"),
    "comments": repeated("<!--"),
    "list of words": repeated("a, "),
    "bullets": repeated("- 'a': b\n"),
    "sentences": repeated("Use get_it or call x_y. Returns 1 to 5. "),
    "enormous name": lambda size: catalog(tool("a" * size, properties={"b" * size: text()})),
    "many parameters": lambda size: with_schema({f"p_{n}": text() for n in range(size // 50)}),
    "long enum": lambda size: with_schema({"a": text("One of a, b.", enum=[f"v{n}" for n in range(size)])}),
    "many branches": lambda size: with_schema({"a": {"oneOf": [{"const": n} for n in range(size // 50)]}}),
    "twins": lambda size: catalog(*[tool(properties={"shop_id": text()})] * (size // 100)),
    "long integer": literal("9" * 4000),
    "longer integer": literal("9" * 5000),
    "huge exponent": literal("1e999"),
    "largest float": literal("1.7e308"),
    "lone surrogate": lambda size: described("Half \ud800 of one."),
    "NUL": lambda size: catalog(tool("get\0order", "A\0B", {"\0": text("\0", enum=["\0"])})),
    "wrong types": lambda size: catalog(*with_wrong_types()[: size // 100]),
    "open brackets": lambda size: "log " + "[{" * size,
    "open quotes": lambda size: "log " + '{"a\n{“' * size,
    "open guillemets": lambda size: "log " + "[«a" * size,
    "open comments": lambda size: "[" + "/* [" * size,
    "open fences": lambda size: "a\n" + "```x\n~~~\n" * size,
}

# Each command that reads a catalog, for one saved as FILE.
COMMANDS = [
    ["lint", "FILE", "--no-config", "--client", "openai-strict", "--client", "anthropic-strict", "--client", "codex"],
    ["preview", "FILE", "--as", "plain"],
    ["preview", "FILE", "--as", "harmony"],
    ["preview", "FILE", "--as", "codex"],
    ["convert", "FILE", "--to", "openai", "--strict"],
    ["convert", "FILE", "--to", "markdown"],
    ["convert", "FILE", "--to", "python"],
    ["diff", "other.json", "FILE"],
    ["validate", "FILE", "get_order", json.dumps({"a": "a" * 60 + "!"})],
    ["trial", "FILE", "requests.json"],
]
BESIDE = {
    "other.json": catalog(tool(properties={"a": text()})),
    "requests.json": '[{"request": "order", "expect": null}]',
}
PAGES = ["", "tools/ENTRY/", "hints/", "clients/", "overlap/", "tokens/", "review/", "export/", "requests/"]
