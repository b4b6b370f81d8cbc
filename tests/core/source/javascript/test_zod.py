import pytest

from editor.core.jsondoc.pointer import MISSING
from tests.core.source.javascript.servers import STRING, at, edited, lines, reason_left, text, tool


def declared(schema, before=""):
    return f'import {{ z }} from "zod"; {before}server.tool("find", "Finds notes.", {{ {schema} }}, run);'


@pytest.mark.parametrize(
    ("schema", "wanted"),
    [
        ("query: z.string()", 'query: z.string().describe("New.")'),
        ("query: z\n  .string()\n  .optional()", 'query: z\n  .string()\n  .optional()\n  .describe("New.")'),
        ("query: query", 'query: query.describe("New.")'),
    ],
)
def test_a_description_is_added_and_removed_again(schema, wanted):
    before = "const query = z.string();"
    assert edited(declared(schema, before), [tool(query=STRING)], {at("query"): "New."}) == declared(wanted, before)
    removal = {at("query"): MISSING}
    assert edited(declared(wanted, before), [tool(query=text("New."))], removal) == declared(schema, before)


def test_a_shorthand_property_is_spelled_out():
    result = edited(declared("query", "const query = z.string();"), [tool(query=STRING)], {at("query"): "New."})
    assert '{ query: query.describe("New.") }' in result


@pytest.mark.parametrize(
    ("schema", "given", "inner"),
    [
        ("z.array(X).optional()", {"items": text("Old.")}, "items"),
        ("X.array()", {"items": text("Old.")}, "items"),
        ("z.record(z.string(), X)", {"additionalProperties": text("Old.")}, "additionalProperties"),
        ("z.tuple([z.number(), X])", {"prefixItems": [{}, text("Old.")]}, "prefixItems/1"),
        ("z.union([z.number(), X])", {"anyOf": [{}, text("Old.")]}, "anyOf/1"),
        ("X.nullable()", {"anyOf": [text("Old."), {"type": "null"}]}, "anyOf/0"),
        ("z.array(X.optional().describe(''))", {"items": {"anyOf": [{"not": {}}, text("Old.")]}}, "items/anyOf/1"),
        ("z.preprocess(f, z.object({ items: X }))", {"properties": {"items": text("Old.")}}, "properties/items"),
        ("z.object({ properties: X })", {"properties": {"properties": text("Old.")}}, "properties/properties"),
    ],
)
def test_inner_schemas_are_found(schema, given, inner):
    code = declared("a: " + schema.replace("X", 'z.string().describe("Old.")'))
    assert edited(code, [tool(a=given)], {at(f"a/{inner}"): "New."}) == code.replace("Old.", "New.")


def test_a_recursive_schema_is_found_from_its_definition():
    code = declared("a: Node", 'const Node = z.lazy(() => z.object({ id: z.string().describe("Old."), next: Node }));')
    find = tool(a={"$ref": "#/$defs/n"})
    find["inputSchema"]["$defs"] = {"n": {"properties": {"id": text("Old."), "next": {"$ref": "#/$defs/n"}}}}
    edits = {"find/inputSchema/$defs/n/properties/id/description": "New."}
    assert edited(code, [find], edits) == code.replace("Old.", "New.")


def test_a_schema_that_is_reused_through_a_reference_is_not_copied():
    code = declared("a: id, b: id, c: id.optional()", "const id = z.string();")
    tools = [tool(a=STRING, b={"$ref": "#/properties/a"}, c={"$ref": "#/properties/a"})]
    assert "`$ref`" in reason_left(code, tools, {at("a"): "New."})
    assert "`$ref`" in reason_left(code, tools, {at("b"): "New."})
    assert 'c: id.optional().describe("New.")' in edited(code, tools, {at("c"): "New."})


def test_a_shape_that_an_unreadable_tool_may_share_is_left():
    code = declared("...common", 'const common = { a: z.string() }; server.tool("list", "Lists.", mix(common), run);')
    tools = [tool(a=STRING), tool("Lists.", name="list", a=STRING)]
    assert "`list` was not found" in reason_left(code, tools, {at("a"): "New."})


def test_a_string_becomes_an_enum_and_back():
    string = declared('sort: z.string().optional().default("new")')
    enum = declared('sort: z.enum(["new", "old"]).optional().default("new")')
    given = STRING | {"default": "new"}
    assert edited(string, [tool(sort=given)], {at("sort", "enum"): ["new", "old"]}) == enum
    assert edited(enum, [tool(sort=given | {"enum": ["new", "old"]})], {at("sort", "enum"): MISSING}) == string


def test_an_enum_keeps_its_layout():
    code = """
        const SORTS = [
          'new',
          'old',
        ] as const;
        type Sort = (typeof SORTS)[number];
        server.tool('find', 'Finds notes.', { sort: z.enum(SORTS) }, run);
    """
    result = edited(code, [tool(sort={"enum": ["new", "old"]})], {at("sort", "enum"): ["new", "top", "old"]})
    assert result == lines(code).replace("'new',", "'new',\n  'top',")


@pytest.mark.parametrize(
    ("schema", "before", "given", "reason"),
    [
        ("z.string().min(1)", "", STRING, "has no `.min()`"),
        ("z.number()", "", {"type": "number"}, "Only a plain"),
        ('z.string().default("top")', "", STRING | {"default": "top"}, "The default"),
        ("word", "const word = z.string(); const path = word.min(1);", STRING, "also used"),
        ("z.enum(ALL)", 'const ALL = ["a"]; show(ALL);', {"enum": ["a"]}, "also used"),
    ],
)
def test_an_enum_that_could_break_the_code_is_left(schema, before, given, reason):
    edits = {at("sort", "enum"): ["new", "old"]}
    assert reason in reason_left(declared(f"sort: {schema}", before), [tool(sort=given)], edits)


def test_another_librarys_schema_is_not_taken_for_zod():
    code = 'import * as v from "valibot"; addTool({ name: "find", description: "Finds notes.", parameters: SHAPE });'
    code = code.replace("SHAPE", "v.object({ a: v.string() })")
    assert "certainty" in reason_left(code, [tool(a=STRING)], {at("a"): "New."})
