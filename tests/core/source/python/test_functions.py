import pytest

from editor.core.jsondoc.pointer import MISSING
from tests.support.python_source import STRING, at, code, edited, reason_left, text, tool
from tests.support.source import carried

GOOGLE = '''
    from fastmcp import FastMCP

    @mcp.tool
    def search(query: str, sort: str):
        """Search.

        Args:
            query: Words to
                look for
            sort (str): The order

        Returns:
            Rows
        """
'''
MOVED = [tool(query=text("Words to\nlook for"), sort=text("The order"))]


def test_a_description_goes_above_the_sections_that_the_sdk_takes_out():
    source = edited(GOOGLE, MOVED, {"search/description": "Search.\n\nOnly rows.", at("query"): "Terms to\nlook for"})
    assert source == code(GOOGLE).replace("Search.\n", "Search.\n\n    Only rows.\n").replace("Words", "Terms")


def test_an_entry_is_removed_with_its_lines():
    source = edited(GOOGLE, MOVED, {at("query"): MISSING})
    assert source == code(GOOGLE).replace("        query: Words to\n            look for\n", "")


def test_a_section_that_the_sdk_would_drop_is_left():
    assert "leave it out" in reason_left(GOOGLE, MOVED, {"search/description": "Search.\n\nExample:\n    search()"})


@pytest.mark.parametrize(
    "section",
    ["Parameters\n    ----------\n    query : str\n        Words", ":param query: Words\n    :type query: str"],
)
def test_numpy_and_sphinx_entries(section):
    source = f'@mcp.tool\ndef search(query: str):\n    """Search.\n\n    {section}\n    """\nimport fastmcp\n'
    new = edited(source, [tool(query=text("Words"))], {at("query"): "Terms", "search/description": "Find."})
    assert new == source.replace("Words", "Terms").replace("Search", "Find")


def test_a_docstring_with_only_a_returns_section():
    source = 'import fastmcp\n@mcp.tool\ndef search():\n    """Search.\n\n    Returns:\n        Rows\n    """\n'
    assert edited(source, [tool()], {"search/description": "Search. Fast."}) == source.replace("h.", "h. Fast.")


@pytest.mark.parametrize("margin", ["    ", ""])
def test_a_whole_docstring_keeps_its_indentation_whether_or_not_the_edit_has_it(margin):
    source = '@mcp.tool()\ndef search():\n    """Search.\n\n    Notes:\n        One\n    """\n'
    new = f"Search.\n\n{margin}Notes:\n{margin}    One\n{margin}    Two"
    tools = [tool(description="Search.\n\n    Notes:\n        One\n    ")]
    assert edited(source, tools, {"search/description": new}) == source.replace("One\n", "One\n        Two\n")


def test_a_new_description_and_enum_come_with_their_imports():
    source = """
        import os

        from mcp.server.fastmcp import FastMCP

        from . import store

        @mcp.tool()
        def search(query: str, sort: str | None = None): ...
    """
    tools = [tool(description="", query=STRING, sort={"anyOf": [dict(STRING), {"type": "null"}]})]
    assert edited(source, tools, {at("query"): "Words", at("sort", "anyOf/0/enum"): ["new", "old"]}) == code("""
        import os
        from typing import Annotated, Literal

        from mcp.server.fastmcp import FastMCP
        from pydantic import Field

        from . import store

        @mcp.tool()
        def search(
            query: Annotated[str, Field(description="Words")],
            sort: Literal["new", "old"] | None = None,
        ): ...
    """)


@pytest.mark.parametrize(
    ("old", "served", "new"),
    [
        ('str = Field("", description="Old")', text("Old"), 'str = Field("", description="New")'),
        ('str = Field(default="")', STRING, 'str = Field(default="", description="New")'),
        ("Annotated[str, Field()]", STRING, 'Annotated[str, Field(description="New")]'),
        ('Annotated[str, "Old"]', text("Old"), 'Annotated[str, "New"]'),
        ('Annotated[str, "Unread"]', STRING, 'Annotated[str, "Unread", Field(description="New")]'),
        ('str = ""', STRING, 'Annotated[str, Field(description="New")] = ""'),
    ],
)
def test_styles_of_parameters(old, served, new):
    source = (
        "from typing import Annotated\nfrom pydantic import Field\n@mcp.tool()\ndef search(q: {}):\n    'Search.'\n"
    )
    source = source.replace("'Search.'", '"""Search."""')
    assert edited(source.format(old), [tool(q=served)], {at("q"): "New"}) == source.format(new)


@pytest.mark.parametrize(
    ("values", "written"),
    [
        (["a", "b", "c"], 'Literal["a", "b", "c"]'),
        (["b", "c"], 'Literal["b", "c"]'),
        (["b", "a"], 'Literal["b", "a"]'),
        (MISSING, "str"),
    ],
)
def test_an_existing_literal(values, written):
    source = 'import pydantic\n@mcp.tool(description="Search.")\ndef search(sort: {}): ...\n'
    tools = [tool(sort={"type": "string", "enum": ["a", "b"]})]
    assert edited(source.format('Literal["a", "b"]'), tools, {at("sort", "enum"): values}) == source.format(written)


@pytest.mark.parametrize(
    "registration",
    [
        'mcp.tool(name="search")(run)',
        'mcp.add_tool(run, name="search")',
        'mcp.add_tool(Tool.from_function(logged(run), name="search"))',
        'mcp.tool("search")(run)',
        '@wraps(run)\ndef outer(): ...\nmcp.add_tool(outer, name="search")',
    ],
)
def test_ways_to_register_a_function(registration):
    source = f'def run():\n    """Search."""\ndef search():\n    """Search."""\n{registration}\n'
    assert edited(source, [tool()], {"search/description": "Find."}) == source.replace("Search.", "Find.", 1)


def test_titles_of_a_mounted_method():
    source = """
        class Shop:
            def __init__(self):
                mcp.tool(annotations=ToolAnnotations(title="Old"))(self.search)

            def search(self):
                return 1
    """
    tools = [tool("shop_search", "") | {"annotations": {"title": "Old"}}]
    edits = {"shop_search/title": "Top", "shop_search/annotations/title": "New", "shop_search/description": "Find."}
    expected = code(source).replace('"Old")', '"New"), title="Top"')
    assert edited(source, tools, edits) == expected.replace("return", '"""Find."""\n        return')


def test_two_declarations_are_left():
    source = '@mcp.tool()\ndef search():\n    """Search."""\n'
    texts, left = carried({"a.py": source, "b.py": source}, [tool()], {"search/description": "Find."})
    assert texts == {"a.py": source, "b.py": source}
    assert "a.py:2 and at b.py:2" in left["search/description"]


def test_a_function_with_only_a_like_name_is_left():
    source = 'import pydantic\ndef search(q: str):\n    """Inner work of the tool."""\n'
    assert "may not declare" in reason_left(source, [tool(q=STRING)], {at("q"): "Words"})


def test_a_name_that_is_taken_is_imported_under_another():
    source = 'from fastmcp import FastMCP\nfrom .db import Field\n@mcp.tool\ndef search(q: str):\n    """Search."""\n'
    new = edited(source, [tool(q=STRING)], {at("q"): "Words"})
    assert "from pydantic import Field as PydanticField\n" in new
    assert 'PydanticField(description="Words")' in new


def test_syntax_of_a_newer_python():
    source = """
        import pydantic
        type Query = Annotated[str, Field(description="Слова")]
        def first[T](rows: list[T]) -> T:
            return f"{rows["а"]}"
        @mcp.tool(description="Search.")
        def search(q: Query): ...
    """
    assert edited(source, [tool(q=text("Слова"))], {at("q"): "Words"}) == code(source).replace("Слова", "Words")


def test_a_broken_file_is_passed_over():
    assert "No declaration" in reason_left("@mcp.tool\ndef search(:\n", [tool()], {"search/description": "Find."})


def test_a_decorator_of_the_servers_own_tells_the_tool_from_its_implementation():
    inner = 'def search():\n    """Search."""\n'
    files = {"work.py": inner, "server.py": f'@tools.reader("Search")\n{inner}'}
    texts, _ = carried(files, [tool()], {"search/description": "Find."})
    assert texts == {"work.py": inner, "server.py": files["server.py"].replace("Search.", "Find.")}


def test_a_heading_is_renamed_in_a_docstring_that_is_served_whole():
    docstring = "Search.\n\n    Args:\n        q: Words\n    "
    source = f'@mcp.tool()\ndef search(q: str = Field(description="Words")):\n    """{docstring}"""\n'
    new = edited(
        source,
        [tool(description=docstring, q=text("Words"))],
        {"search/description": docstring.replace("Args", "Input")},
    )
    assert new == source.replace("Args", "Input")


def test_a_description_that_names_a_docstring():
    source = 'def run():\n    """Search."""\nTool(name="search", description=run.__doc__, inputSchema={})\n'
    assert edited(source, [tool()], {"search/description": "Find."}) == source.replace("Search.", "Find.")


def test_a_title_that_the_sdk_made_up_is_replaced():
    source = '@mcp.tool()\ndef search():\n    """Search."""\n'
    new = edited(source, [tool() | {"title": "Search"}], {"search/title": "Find rows"})
    assert new == source.replace("tool()", 'tool(title="Find rows")')


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('q: Annotated[str, Field(description="Old")] = ""', 'q: str = ""'),
        ('q: Annotated[str, Strict(), Field(description="Old")]', "q: Annotated[str, Strict()]"),
        ('q: str = Field(description="Old"), n: int = 1', "q: str, n: int = 1"),
        ('n: int = 1, *, q: str = Field(description="Old")', "n: int = 1, *, q: str"),
        ('n: int = 1, q: str = Field(description="Old")', "n: int = 1, q: str = Field()"),
        ('q: str = Field("", description="Old")', 'q: str = Field("")'),
    ],
)
def test_an_emptied_field_goes_with_the_imports_that_only_it_needed(old, new):
    def server(signature):
        typing = "from typing import Annotated\n" if "Annotated" in signature else ""
        pydantic = f"from pydantic import {'Field, ' if 'Field' in signature else ''}Strict\n"
        return f'{typing}{pydantic}@mcp.tool()\ndef search({signature}):\n    """Search."""\n'

    assert edited(server(old), [tool(q=text("Old"))], {at("q"): MISSING}) == server(new)


def test_a_change_of_indentation_alone_is_no_edit():
    source = '@mcp.tool(description="Search.\\n\\n    Finds words.")\ndef search(): ...\n'
    tools = [tool(description="Search.\n\n    Finds words.")]
    assert edited(source, tools, {"search/description": "Search.\n\nFinds words."}) == source


def test_only_a_title_that_is_not_in_the_code_is_called_generated():
    source = """
        from pydantic import Field

        @mcp.tool()
        def search(query: str, sort: str = Field("", title="Sort")):
            "Search."
    """
    searching = tool(query=STRING | {"title": "Query"}, sort=STRING | {"title": "Sort"})
    searching["inputSchema"]["title"] = "searchArguments"
    generated = [at("query", "title"), "search/inputSchema/title"]
    texts, left = carried({"server.py": source}, [searching], dict.fromkeys([*generated, at("sort", "title")], MISSING))
    assert {place for place, reason in left.items() if "The SDK makes" in reason} == set(generated)
    assert 'Field("")' in texts["server.py"]


TABLE = """
    from typing import Annotated

    from pydantic import Field

    def find_rows(query: str):
        pass

    TOOLS = [(find_rows, "search", "Search the rows.", True)]
"""


def test_a_function_that_is_registered_from_a_table():
    edits = {"search/description": "Search all rows.", at("query"): "Words"}
    source = edited(TABLE, [tool(description="Search the rows.", query=STRING)], edits)
    annotated = 'query: Annotated[str, Field(description="Words")]'
    assert source == code(TABLE).replace("the rows", "all rows").replace("query: str", annotated)


def test_a_row_with_another_description_is_not_trusted():
    assert "another description" in reason_left(
        TABLE, [tool(description="Look up.", query=STRING)], {at("query"): "Words"}
    )


def test_functions_that_a_loop_registers_win_over_methods_of_the_same_name():
    source = '''
        class Rows:
            def search(self, query: str):
                """Search."""

        def search(query: str):
            """Search."""

        for each in [search]:
            mcp.add_tool(each)
    '''
    after = edited(source, [tool(query=STRING)], {"search/description": "Search all."})
    assert after == code(source).replace('str):\n    """Search."""', 'str):\n    """Search all."""')
