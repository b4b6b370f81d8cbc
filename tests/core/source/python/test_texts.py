import random
import re
from inspect import cleandoc
from textwrap import dedent

import pytest

from tests.support.python_source import edited, reason_left, tool
from tests.support.source import carried

SOURCE = 'LIMIT = 5\nUNIT = "rows"\nT = dict(\n    name="search",\n    description=%s,\n    inputSchema={},\n)\n'
EXPRESSIONS = [
    '"Find some rows."',
    "'Find \\u0441ome \\'rows\\'.'",
    '(\n        "Find some "  # why\n        \'rows.\\n\'\n        "And more."\n    )',
    '"Find some "\n    "rows."',
    '"""Find\n  some \\\nrows."""',
    'f"Find {{some}} rows."',
    'dedent("""\n        Find some rows.\n\n          And more.\n        """).strip()',
    'dedent("""\\\n        Find some rows.\n        And more.""")',
    'cleandoc("""Find some rows.\n        And more.\n        """)',
    '"Find {{some}} rows.".format()',
]
WORDS = ["word", '"', '"""', "'", "\\", "{x}", "\nline", "\n\nparagraph", "ё", "\t.", "%s", "#", "long " * 20 + "end"]


def description_in(source):
    names = {"dedent": dedent, "cleandoc": cleandoc}
    exec(source, names)
    return names["T"]["description"].strip()


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_python_reads_back_exactly_what_was_wanted(expression):
    chance = random.Random(expression)
    old = description_in(SOURCE % expression)
    for _ in range(25):
        words = old.split(" ")
        for _ in range(chance.randint(1, 3)):
            start = chance.randint(1, len(words))
            words[start : start + chance.randint(0, 2)] = chance.choices(WORDS, k=chance.randint(0, 2))
        # `dedent` and `cleandoc` cannot give a line of spaces.
        new = re.sub(r"(?m)^\s+$", "", " ".join(words).strip())
        assert description_in(edited(SOURCE % expression, [tool(description=old)], {"search/description": new})) == new


@pytest.mark.parametrize(
    "expression",
    [
        'f"Find {LIMIT} {UNIT}"',
        '"Find " + str(LIMIT) + " " + UNIT',
        '"Find {count} rows".format(count=LIMIT)',
        '" ".join(["Find", "5", UNIT])',
        'r"Find 5 rows"',
    ],
)
def test_only_the_edited_literal_changes(expression):
    new = edited(SOURCE % expression, [tool(description="Find 5 rows")], {"search/description": "List 5 rows"})
    assert new == (SOURCE % expression).replace("Find", "List")


def test_computed_text_is_left():
    source = SOURCE % 'f"Find {LIMIT} rows"'
    assert "computes" in reason_left(source, [tool(description="Find 5 rows")], {"search/description": "Find 9 rows"})


def test_a_raw_string_that_cannot_hold_the_text_is_left():
    assert "raw string" in reason_left(SOURCE % 'r"Search."', [tool()], {"search/description": 'Say "hi".'})


def test_a_text_that_outgrows_its_line_is_divided():
    new = edited(SOURCE % '"Search."', [tool()], {"search/description": "Search. " + "More words. " * 8 + "End."})
    lines = f'        "Search. {"More words. " * 5}More "\n        "words. More words. More words. End."\n'
    assert new == SOURCE % f"(\n{lines}    )"


FILES = {
    "src/shop/texts.py": 'SEARCH = "Search."\n',
    "src/shop/server.py": "from shop import texts\n@mcp.tool(description=texts.SEARCH)\ndef search(): ...\n",
}


def test_a_constant_in_another_module():
    texts, left = carried(FILES, [tool()], {"search/description": "Find."})
    assert (texts["src/shop/texts.py"], left) == ('SEARCH = "Find."\n', {})


def test_a_constant_that_other_code_uses_is_left():
    files = FILES | {"src/shop/help.py": "from .texts import SEARCH as HELP\nprint(HELP)\n"}
    texts, left = carried(files, [tool()], {"search/description": "Find."})
    assert texts == files
    assert "src/shop/help.py:2" in left["search/description"]
