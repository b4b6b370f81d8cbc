from editor.core.jsondoc.codec import compact
from editor.core.tokens import count_tokens, tool_tokens
from editor.core.tool import Tool
from tests.support.builders import text, tool


def test_counting_a_large_tool_in_pieces_is_exact():
    words = ['The "description" of it.', "description", "Описание 😀 ", "it's 123"]
    large = Tool(tool(properties={f"p{i}": text(words[i % 4]) for i in range(400)}))
    whole = compact({"name": large.name, "description": large.description, "parameters": large.schema})
    assert tool_tokens(large) == count_tokens(whole)
