import random

import pytest

from editor.core.jsondoc.pointer import MISSING
from editor.core.source.javascript.reader import JavaScriptReader
from editor.core.source.reader import Place, SourceFile
from editor.core.tool import Tool
from tests.core.source.javascript.servers import STRING, at, edited, lines, reason_left, text, tool
from tests.support.source import carried

FIND = tool(query=text("Some words."))
EDITS = {"find/description": "Lists notes.", at("query"): "Other words."}
SHAPE = '{ query: z.string().describe("Some words.") }'
SCHEMA = '{ type: "object", properties: { query: { type: "string", description: "Some words." } } }'
STYLES = {
    "tool": 'server.tool("find", "Finds notes.", SHAPE, run);',
    "registerTool": 'server.registerTool("find", { description: "Finds notes.", inputSchema: SHAPE }, run);',
    "addTool": 'server.addTool({ name: "find", description: "Finds notes.", parameters: z.object(SHAPE) });',
    "list": 'const tools = [{ name: "find", description: "Finds notes.", inputSchema: SCHEMA } satisfies Tool];',
    "converted": """const Input = z.object(SHAPE);
        list({ name: "find", description: "Finds notes.", inputSchema: zodToJsonSchema(Input) as Schema });""",
    "converted and tidied": """function plain(s) { const { $schema, ...rest } = z.toJSONSchema(s); return rest; }
        const t = { name: "find", description: "Finds notes.", inputSchema: { ...plain(z.object(SHAPE)), x: 1 } };""",
    "enum": """enum Names { Find = "find" }
        server.tool(Names.Find, "Finds notes.", z.object(SHAPE).shape, run);""",
    "compiled enum": """var Names; (function (Names) { Names["Find"] = "find"; })(Names || (Names = {}));
        server.tool(Names.Find, "Finds notes.", SHAPE, run);""",
    "class": 'class Find extends Tool { name = "find"; get description() { return "Finds notes."; } schema = SHAPE; }',
    "constructor": """class Find { constructor() {
        this.name = "find"; this.description = "Finds notes."; this.inputSchema = SCHEMA; } }""",
    "super": 'class Find extends Tool { constructor() { super("find", "Finds notes.", SHAPE); } }',
    "schema through the base": """class Base { constructor(options) { this.inputSchema = options.input; } }
        class Find extends Base { name = "find"; description = "Finds notes.";
          constructor() { super({ input: z.object(SHAPE) }); } }""",
    "converted and unpacked": """function root(all, name) { return { properties: all.definitions[name].properties }; }
        const t = { name: "find", description: "Finds notes.",
          inputSchema: root(zodToJsonSchema(z.object(SHAPE), "find"), "find") };""",
    "file": """export const method = "find"; export const description = "Finds notes.";
        export const parameters = z.object(SHAPE);""",
    "map": 'const tools = { find: { description: "Finds notes.", schema: z.object(SHAPE) } };',
    "two maps": """const N = { FIND: "find" } as const;
        const texts = { [N.FIND]: "Finds notes." }; const schemas = { [N.FIND]: z.object(SHAPE) };""",
    "wrapper": """function add(name, words, shape) { server.tool(name, words, { ...shape }, run); }
        add("find", "Finds notes.", SHAPE);""",
    "loop": """for (const [name, words] of [["find", "Finds notes."]]) { server.tool(name, words, SHAPE, run); }""",
    "name with a prefix": 'server.tool(`${prefix}find`, "Finds notes.", SHAPE, run);',
    "helper": """const word = (description: string) => ({ type: "string", description });
        const t = { name: "find", description: "Finds notes.",
          inputSchema: { type: "object", properties: { query: word("Some words.") } } };""",
    "extended": """const Base = z.object({ id: z.number() }).merge(z.object(SHAPE));
        server.tool("find", "Finds notes.", Base.extend({}).omit({ id: true }).partial().shape, run);""",
    "meta": 'server.tool("find", "Finds notes.", { query: z.string().meta({ description: "Some words." }) }, run);',
    "options": 'server.tool("find", "Finds notes.", { query: z.string({ description: "Some words." }) }, run);',
    "minified": 'var a,b=c(()=>{a={query:e.string().describe("Some words.")}});s.tool("find","Finds notes.",a,r)',
    "beside a prompt": """server.prompt("find", "Asks for notes.", { query: z.string() }, ask);
        server.tool("find", "Finds notes.", SHAPE, run);""",
}


def reworded(code):
    return lines(code).replace("Finds notes.", "Lists notes.").replace("Some words.", "Other words.")


@pytest.mark.parametrize("style", STYLES)
def test_each_style_of_declaring_a_tool_is_edited(style):
    code = STYLES[style].replace("SHAPE", SHAPE).replace("SCHEMA", SCHEMA)
    assert edited(code, [FIND], EDITS) == reworded(code)


@pytest.mark.parametrize(
    "files",
    [
        {
            "src/server.ts": """import * as shared from "./shared/index.js"; import WORDS from "@/words";
                server.tool("find", WORDS, shared.input, run);""",
            "src/words.ts": 'export default "Finds notes.";',
            "src/shared/index.ts": 'export * from "./shapes";',
            "src/shared/shapes.ts": f'import {{ z }} from "zod"; const a = {SHAPE}; export {{ a as input }};',
        },
        {
            "server.js": """const shared_1 = require("./shared"); const { WORDS } = require("./words.cjs");
                server.tool("find", WORDS, (0, shared_1.input)(), run);""",
            "words.cjs": 'const WORDS = "Finds notes."; module.exports = { WORDS };',
            "shared.js": """exports.input = void 0; const zod_1 = require("zod");
                const input = () => ({ query: zod_1.z.string().describe("Some words.") }); exports.input = input;""",
        },
    ],
    ids=["ES modules", "CommonJS"],
)
def test_declarations_are_followed_across_files(files):
    assert carried(files, [FIND], EDITS) == ({path: reworded(code) for path, code in files.items()}, {})


def test_typescript_is_edited_and_its_compiled_output_is_not():
    code = f'server.tool("find", "Finds notes.", {SHAPE}, run);'
    texts, left = carried({"dist/a.js": code, "src/a.ts": code}, [FIND], EDITS)
    assert (texts, left) == ({"dist/a.js": code, "src/a.ts": reworded(code)}, {})


def test_a_tool_that_is_declared_twice_is_left():
    code = f'one.tool("find", "Finds notes.", {SHAPE}, run);\nother.tool("find", "Finds notes.", {SHAPE}, run);'
    assert reason_left(code, [FIND], EDITS) == "The tool is declared both at server.ts:1 and at server.ts:2."


def test_both_branches_of_a_loop_that_registers_tools_are_edited():
    code = """[{ name: "find", hints }].forEach((t) => {
        if (t.hints) server.tool(t.name, "Finds notes.", SHAPE, t.hints, run);
        else server.tool(t.name, "Finds notes.", SHAPE, run); });""".replace("SHAPE", SHAPE)
    assert edited(code, [FIND], EDITS) == reworded(code)


def test_missing_keys_are_added_in_the_objects_own_layout():
    code = """
        const find = {
          name: 'find',
          inputSchema: {
            type: 'object',
            properties: {
              sort: {
                type: 'string' // for now
              },
              query: { type: 'string', minLength: 1 },
            },
          },
        };
    """
    edits = {"find/description": "Finds.", at("sort"): "Order.", at("sort", "enum"): ["new"], at("query"): "It's."}
    assert edited(code, [tool(None, sort=STRING, query=STRING)], edits) == lines(r"""
        const find = {
          name: 'find',
          description: 'Finds.',
          inputSchema: {
            type: 'object',
            properties: {
              sort: {
                description: 'Order.',
                enum: ['new'],
                type: 'string' // for now
              },
              query: { type: 'string', description: 'It\'s.', minLength: 1 },
            },
          },
        };
    """)


def test_a_description_is_added_as_an_argument_and_removed_again():
    bare, described = 'server.tool("find", {}, run);', 'server.tool("find", "Finds notes.", {}, run);'
    assert edited(bare, [tool(None)], {"find/description": "Finds notes."}) == described
    assert edited(described, [tool()], {"find/description": MISSING}) == bare


def test_titles_are_added_and_changed():
    code = 'server.registerTool("find", { description: "Finds notes.", annotations: { title: "Old" } }, run);'
    tools = [tool() | {"annotations": {"title": "Old"}}]
    result = edited(code, tools, {"find/title": "Find", "find/annotations/title": "New"})
    assert result == code.replace('"Old" }', '"New" }, title: "Find"')


def test_a_title_that_comes_from_the_annotations_is_shared_with_them():
    code = 'add({ name: "find", description: "Finds notes.", annotations: { title: "Old" } });'
    tools = [tool() | {"title": "Old", "annotations": {"title": "Old"}}]
    assert "shared" in reason_left(code, tools, {"find/annotations/title": "New"})
    assert edited(code, tools, {"find/title": "New", "find/annotations/title": "New"}) == code.replace("Old", "New")


def test_a_text_that_a_wrapper_copies_to_another_field_is_left():
    code = 'add({ name: "find", description: "Finds notes." });'
    assert "may share" in reason_left(code, [tool() | {"title": "Finds notes."}], {"find/description": "Other."})


def test_a_description_that_a_type_may_demand_is_not_removed():
    code = 'add({ name: "find", description: "Finds notes." });'
    assert "cannot be removed" in reason_left(code, [tool()], {"find/description": MISSING})


@pytest.mark.parametrize("style", STYLES)
def test_broken_code_is_read_without_a_crash(style):
    code = STYLES[style].replace("SHAPE", SHAPE).replace("SCHEMA", SCHEMA)
    chance = random.Random(style)
    for _ in range(10):
        cut = chance.randrange(len(code))
        _, left = carried({"a.ts": code[:cut] + code[cut + chance.randint(1, 12) :]}, [FIND], EDITS)
        assert set(left) <= set(EDITS)


def test_a_description_that_a_spread_gives_is_shared():
    code = """
        const base = { type: "string" };
        const t = { name: "find", inputSchema: { type: "object", properties: { a: base, b: { ...base } } } };
    """
    tools = [tool(None, a=STRING, b=STRING)]
    assert "shared with `find`" in reason_left(code, tools, {at("a"): "First."})
    assert 'b: { ...base, description: "Second." }' in edited(code, tools, {at("b"): "Second."})


def test_any_pointer_has_a_nearest_line():
    code = 'server.tool(\n"find",\n"Finds notes.",\n{\nquery: z.string()\n.describe("Some words.") }, run);'
    reader = JavaScriptReader([SourceFile("a.js", code)], [Tool(FIND)])
    pointers = ["", "/description", "/inputSchema/properties/query/type", "/inputSchema/properties/query/description"]
    assert [reader.place_of("find", each) for each in pointers] == [Place("a.js", line) for line in (2, 3, 5, 6)]
    assert reader.place_of("other", "") is None


@pytest.mark.parametrize(
    ("code", "parses"), [("", True), ("f('', ``);", True), ("f(1;", False), ("const a = { b: 'c };", False)]
)
def test_syntax_errors_are_noticed(code, parses):
    assert JavaScriptReader([], []).parses(SourceFile("a.ts", code)) is parses


@pytest.mark.parametrize(
    "words",
    [
        "const w = v, v = w;",
        "const f = (a) => f(a + a) + f(a), w = f('a');",
        "const w = " + "(" * 900 + "x" + ")" * 900,
    ],
    ids=["a circle", "endless calls", "deep brackets"],
)
def test_code_that_gives_no_text_is_left(words):
    code = words + '; server.registerTool("find", { description: w }, run);'
    assert "computes" in reason_left(code, [tool()], {"find/description": "Other."})


def test_a_copy_for_the_command_line_is_left_alone():
    copy = 'export const commands = { find: { description: "Finds notes.", args: { query: ARG, page: ARG } } };\n'
    copy = copy.replace("ARG", '{ type: "string", description: "Some words." }')
    server = f'export const find = {{ name: "find", description: "Finds notes.", schema: {SHAPE} }};\n'
    served = tool(query=text("Some words."), page=STRING)
    texts, left = carried({"commands.js": copy, "find.js": server}, [served], {at("query"): "Other words."})
    assert (texts, left) == ({"commands.js": copy, "find.js": server.replace("Some", "Other")}, {})


def test_a_tool_that_is_served_without_its_description_is_edited_where_it_is_registered():
    unused = 'const find = { name: "find", description: "Finds notes.", schema: z.object({ query: z.string() }) };\n'
    code = unused + 'server.tool("find", { query: z.string() }, run);\n'
    after = edited(code, [tool("", query=STRING)], {"find/description": "Lists notes."})
    assert after == unused + 'server.tool("find", "Lists notes.", { query: z.string() }, run);\n'


def test_both_builds_of_a_file_get_the_edit():
    code = f'server.tool("find", "Finds notes.", {SHAPE}, run);\n'
    texts, left = carried({"index.js": code, "index.cjs": code}, [FIND], {at("query"): "Other words."})
    assert (set(texts.values()), left) == ({code.replace("Some", "Other")}, {})
