import pytest

from tests.support.builders import text, tool
from tests.support.source import carried

OLD = "Finds orders by their words."
NEW = 'A "b" it\'s C:\\new ${x} #{y} — да.\nEnd'
FIND = tool("find_orders", description=OLD, properties={"query": text("The words.")})
QUERY = "find_orders/inputSchema/properties/query/description"
C_STYLE = r'''"A \"b\" it's C:\\new ${x} #{y} — да.\nEnd"'''
AROUND = {
    "go": 'package a\nvar t = NewTool("find_orders", Description(%s))\n',
    "rs": "#[tool(description = %s)]\nasync fn find_orders() {}\n",
    "java": "class A { @Tool(description = %s) void findOrders() {} }\n",
    "kt": 'fun a() { addTool(name = "find_orders", description = %s) }\n',
    "cs": "class A { [McpServerTool, Description(%s)] void FindOrders() {} }\n",
    "rb": "class FindOrders < Tool\n  description %s\nend\n",
    "php": "<?php class A { #[Tool(name: 'find_orders', description: %s)] function f() {} }\n",
    "swift": 'let t = Tool(name: "find_orders", description: %s)\n',
    "scala": 'val t = Tool("find_orders", %s)\n',
    "cpp": 'auto t = tool("find_orders", %s);\n',
    "ex": 'tool "find_orders", %s\n',
    "lua": 'tool("find_orders", %s)\n',
}


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        *[(suffix, '"%s"', C_STYLE) for suffix in ("go", "rs", "java", "cs", "swift", "scala", "cpp", "lua")],
        *[(suffix, '"%s"', C_STYLE.replace("$", "\\$")) for suffix in ("kt", "php")],
        *[(suffix, '"%s"', C_STYLE.replace("#", "\\#")) for suffix in ("rb", "ex")],
        ("php", "'%s'", C_STYLE.replace("$", "\\$")),
        ("go", "`%s`", f"`{NEW}`"),
        ("rs", 'r"%s"', f'r#"{NEW}"#'),
        ("cpp", 'R"(%s)"', f'R"({NEW})"'),
        ("cs", '@"%s"', '@"' + NEW.replace('"', '""') + '"'),
        ("cs", '"""\n  %s\n  """', '"""\n  ' + NEW.replace("\n", "\n  ") + '\n  """'),
        ("java", '"""\n  %s\n  """', '"""\n  ' + NEW.replace("\\", "\\\\").replace("\n", "\n  ") + '\n  """'),
        ("kt", '"""%s"""', C_STYLE.replace("$", "\\$")),
    ],
)
def test_each_language_gets_its_own_escapes(suffix, before, after):
    path = f"server.{suffix}"
    texts, left = carried({path: AROUND[suffix] % (before % OLD)}, [FIND], {"find_orders/description": NEW})
    assert (texts[path], left) == (AROUND[suffix] % after, {})
    assert carried(texts, [FIND], {"find_orders/description": NEW}) == (texts, {})


@pytest.mark.parametrize(
    ("suffix", "before"),
    [
        ("java", '"Finds orders " +\n    "by their " +\n    "words."'),
        ("rs", '"Finds orders \\\n   by their \\\n   words."'),
    ],
)
def test_joined_literals_keep_the_lines_that_do_not_change(suffix, before):
    code = AROUND[suffix] % before
    texts, _ = carried({f"a.{suffix}": code}, [FIND], {"find_orders/description": OLD.replace("their", "some")})
    assert texts[f"a.{suffix}"] == code.replace("their", "some")


GO = """\
package a

func tools() {
	add(NewTool("find_orders", WithString("query", Description("The words.")),
		WithString("note", Description("The words."))))
	add(NewTool("find_people", WithString("query", Description("The words."))))
	log("The words.")
}
"""


def test_a_short_text_is_told_apart_by_its_tool_and_parameter():
    tools = [
        tool("find_orders", properties={"query": text("The words."), "note": text("The words.")}),
        tool("find_people", properties={"query": text("The words.")}),
    ]
    texts, left = carried({"a.go": GO}, tools, {QUERY: "What to find."})
    assert (texts["a.go"], left) == (GO.replace("The words.", "What to find.", 1), {})
    assert carried(texts, tools, {QUERY: "What to find."}) == (texts, {})


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.go", 'package a\nfunc f() { log("The words.") }\n'),
        ("a.go", 'package a\n// "The words."\nvar t = NewTool("find_orders", P("query", "The words." + more))\n'),
        ("a.rb", 'tool "find_orders", param("query", "The words.#{more}")\n'),
    ],
)
def test_what_may_be_something_else_is_left(path, code):
    texts, left = carried({path: code}, [FIND], {QUERY: "New."})
    assert (texts[path], list(left)) == (code, [QUERY])


def test_two_equal_constants_are_left():
    code = f'package a\nconst a = "{OLD}"\nconst b = "{OLD}"\n'
    assert (
        "not certain" in carried({"a.go": code}, [FIND], {"find_orders/description": NEW})[1]["find_orders/description"]
    )


@pytest.mark.parametrize("other", [OLD, f"{OLD} Quickly."])
def test_a_constant_that_another_tool_may_use_is_left(other):
    code = f'package a\nconst about = "{OLD}"\n'
    texts, left = carried({"a.go": code}, [FIND, tool("seek", description=other)], {"find_orders/description": NEW})
    assert texts["a.go"] == code
    assert "`seek`" in left["find_orders/description"]


def test_a_template_gets_no_placeholder():
    code = AROUND["go"] % f'fmt.Sprintf("{OLD}")'
    assert carried({"a.go": code}, [FIND], {"find_orders/description": "Finds 100% of the orders."})[0]["a.go"] == code


@pytest.mark.parametrize(
    ("tag", "new", "after"),
    [
        ('jsonschema:"%s"', 'A "b", `c`.', r"A \"b\", \u0060c\u0060."),
        ('jsonschema:"required,description=%s,minLength=1"', "Any words.", "Any words."),
        ('jsonschema:"required,description=%s"', "One, two.", "The words."),
        ('jsonschema:"%s"', "a=b finds b.", "The words."),
    ],
)
def test_go_struct_tags(tag, new, after):
    code = f'package a\ntype In struct {{\n\tQuery string `json:"query,omitempty" {tag}`\n}}\n'
    texts, left = carried({"a.go": code % "The words."}, [FIND], {QUERY: new})
    assert (texts["a.go"], bool(left)) == (code % after, after == "The words.")


def test_rust_doc_comments():
    code = "struct In {\n    /// %s\n    #[serde(default)]\n    query: String,\n}\n"
    texts, _ = carried({"a.rs": code % "The words."}, [FIND], {QUERY: "One.\n\nTwo."})
    assert texts["a.rs"] == code % "One.\n    ///\n    /// Two."


def test_a_file_that_is_the_description():
    files = {"find_orders.md": f"{OLD}\n", "README.md": f"# Tools\n\n{OLD}\n"}
    assert carried(files, [FIND], {"find_orders/description": NEW}) == (files | {"find_orders.md": f"{NEW}\n"}, {})
