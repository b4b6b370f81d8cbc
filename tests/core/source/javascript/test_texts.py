import random

import pytest

from tests.core.source.javascript.servers import at, edited, lines, reason_left, text, tool
from tests.support.source import carried


def declared(expression, before=""):
    return f'{before}server.tool("find", {expression}, {{}}, run);'


@pytest.mark.parametrize(
    ("code", "old", "new", "wanted"),
    [
        ("'One.'", "One.", 'It\'s "C:\\new".\nДа', r"""'It\'s "C:\\new".\nДа'"""),
        (r'"Caf\xe9 \u{1F600} one"', "Café 😀 one", "A Café 😀 two", r'"A Caf\xe9 \u{1F600} two"'),
        (r'"a \u2014 b"', "a — b", "a — я", r'"a \u2014 \u044F"'),
        ("`One.`", "One.", "One.\n`${a}` $b", "`One.\n\\`\\${a}\\` $b`"),
        (r"`One.\nTwo.`", "One.\nTwo.", "One.\nTwo.\n3", r"`One.\nTwo.\n3`"),
        ("`Up to ${most} notes.`", "Up to 5 notes.", "At most 5 notes. New.", "`At most ${most} notes. New.`"),
        ("`\n  One.\n`.trim()", "One.", "Two. Three.", "`\n  Two. Three.\n`.trim()"),
        ("dedent`\n  One.\n    Two.\n`", "One.\n  Two.", "One.\n  Two.\n\n3", "dedent`\n  One.\n    Two.\n\n  3\n`"),
        ('"One " +\n  "two " +\n  "three"', "One two three", "One 2 three", '"One " +\n  "2 " +\n  "three"'),
        ('"One " +\n  "two " +\n  "three"', "One two three", "One three", '"One " +\n  "three"'),
        ('"One\\n" +\n  "two"', "One\ntwo", "One\ntwo\nthree", '"One\\n" +\n  "two\\n" +\n  "three"'),
        ('"One " + // why\n  "two"', "One two", "One 2", '"One " + // why\n  "2"'),
        ('"Up to " + most', "Up to 5", "Up to 5 notes.", '"Up to " + most + " notes."'),
        ("'One ' + `two ${n}`", "One two 3", "Only 3", "`Only ${n}`"),
        ('[\n"a",\n"b",\n].join("\\n")', "a\nb", "a\nnew\nb\n\nc", '[\n"a",\n"new",\n"b",\n"",\n"c",\n].join("\\n")'),
        ('[\n"a",\n"b",\n"c"].join("\\n")', "a\nb\nc", "a\nc", '[\n"a",\n"c"].join("\\n")'),
        ('["a", more(), "c"].join(" ")', "a b c", "x b c d", '["x", more(), "c d"].join(" ")'),
        ('process.env.WORDS ?? "One."', "One.", "Two.", 'process.env.WORDS ?? "Two."'),
    ],
)
def test_text_is_rewritten_in_the_style_that_it_has(code, old, new, wanted):
    assert edited(declared(code), [tool(old)], {"find/description": new}) == declared(wanted)


def test_a_long_addition_to_wrapped_text_is_wrapped():
    code = declared('"Finds notes " +\n  "by their words."')
    old = "Finds notes by their words."
    result = edited(code, [tool(old)], {"find/description": old + " Some more." * 12})
    assert result.count('" +\n  "') == 3
    assert result.replace('" +\n  "', "") == declared(f'"{old}{" Some more." * 12}"')


@pytest.mark.parametrize(
    ("code", "old", "new", "reason"),
    [
        ("`Up to ${most} notes.`", "Up to 5 notes.", "Up to 9 notes.", "computes"),
        ("dedent`One.`", "One.", "C:\\new", "backslash"),
        ('"One " + // why\n  "two"', "One two", "Else", "comment"),
    ],
)
def test_an_edit_that_is_not_certain_is_left(code, old, new, reason):
    assert reason in reason_left(declared(code), [tool(old)], {"find/description": new})


SHARED = """
    const NOTE = "Needs a token.";
    server.tool("find", `Finds. ${NOTE}`, {}, run);
    server.tool("list", "Lists. " + NOTE, {}, run);
"""
SHARERS = [tool("Finds. Needs a token."), tool("Lists. Needs a token.", name="list")]


def test_a_shared_constant_changes_only_if_all_its_fields_do():
    one = {"find/description": "Finds. Needs a key."}
    assert "shared with `list`" in reason_left(SHARED, SHARERS, one)
    both = one | {"list/description": "Lists. Needs a key."}
    assert edited(SHARED, SHARERS, both) == lines(SHARED).replace("token", "key")


def test_text_that_is_added_beside_a_shared_constant_goes_to_the_field():
    result = edited(SHARED, SHARERS, {"find/description": "Finds. Needs a token. New."})
    assert result == lines(SHARED).replace("${NOTE}", "${NOTE} New.")


@pytest.mark.parametrize(
    ("before", "expression"),
    [
        ('const WORDS = "One."; log(WORDS);', "WORDS"),
        ('const T = { find: "One." }; if (x === T.find) stop();', "T.find"),
        ('const A = "One."; const B = A; throw new Error(`${A}!`);', "B"),
    ],
)
def test_a_constant_that_other_code_uses_is_left(before, expression):
    reason = reason_left(declared(expression, before), [tool("One.")], {"find/description": "Two."})
    assert reason == "The constant that holds this is also used at server.ts:1."


def test_a_use_under_another_name_in_another_file_counts():
    files = {
        "a.ts": declared("WORDS", 'export const WORDS = "One.";'),
        "b.ts": 'import { WORDS as W } from "./a";\nlog(W);',
    }
    texts, left = carried(files, [tool("One.")], {"find/description": "Two."})
    assert (texts, left) == (files, {"find/description": "The constant that holds this is also used at b.ts:2."})


def test_an_argument_that_also_makes_the_name_is_left():
    code = 'function add(kind) { server.tool(`list_${kind}`, `Lists ${kind}.`, {}, run); } add("notes");'
    tools = [tool("Lists notes.", name="list_notes")]
    assert "also used" in reason_left(code, tools, {"list_notes/description": "Lists memos."})


def test_the_edit_goes_to_a_helpers_argument_rather_than_to_its_shared_text():
    code = """
        const id = (words) => z.string().describe(`${words} A UUID.`);
        server.tool("find", "Finds notes.", { a: id("First."), b: id("Second.") }, run);
    """
    tools = [tool(a=text("First. A UUID."), b=text("Second. A UUID."))]
    assert edited(code, tools, {at("a"): "The first. A UUID."}) == lines(code).replace("First", "The first")


def test_a_name_means_its_nearest_declaration():
    code = 'const W = "One."; function f() { const W = "One."; server.tool("find", W, {}, run); }'
    assert edited(code, [tool("One.")], {"find/description": "Two."}) == '"Two."'.join(code.rsplit('"One."', 1))


@pytest.mark.parametrize("seed", range(40))
def test_any_edit_of_joined_literals_lands(seed):
    chance = random.Random(seed)
    words = ["a", "bb", " ", " ", "\n", "'", '"', "`", "\\", "$", "{", "${", "я", "😀", "\u2028", "/"]
    separator = chance.choice(["", " ", "\n", "\n\n", ", "])
    items = ["".join(chance.choices(["a", "bb", "c", " ", "$"], k=4)) for _ in range(4)]
    literals = [(quote := chance.choice("'\"`")) + item + quote for item in items]
    joined = "[\n" + ",\n".join(literals) + f"].join({separator!r})"
    old = separator.join(items)
    first, last = sorted(chance.choices(range(len(old) + 1), k=2))
    new = old[:first] + "".join(chance.choices(words, k=chance.choice([1, 5, 80]))) + old[last:] + "."
    code = declared(joined if separator else " +\n".join(literals))
    assert edited(code, [tool(old)], {"find/description": new}) != code


def test_an_edit_beside_a_joined_list_leaves_the_list_alone():
    code = 'const KINDS = ["a", "b"];\nserver.tool("find", `Finds ${KINDS.join(", ")}. Quick.`, {}, run);\n'
    edits = {"find/description": "Finds a, b. Quick. Free."}
    assert edited(code, [tool("Finds a, b. Quick.")], edits) == code.replace("Quick.", "Quick. Free.")
