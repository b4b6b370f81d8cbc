import copy
import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.core.jsondoc.pointer import MISSING
from tests.support.source import carried, with_edits

Q = "find/inputSchema/properties/q"
SCHEMA = {"type": "object", "properties": {"q": {"type": "string"}}}
FIND = {"name": "find", "description": "Finds orders by their words.", "inputSchema": SCHEMA}
AWKWARD = 'Gives "id": it\'s C:\\new # {x} — готово.'


def edited(path, text, edits, tools=(FIND,)):
    texts, left = carried({path: text}, list(tools), edits)
    assert left == {}
    return texts[path]


def test_jsonc_keeps_its_comments_and_layout():
    text = """\
// Наши tools
{"find": {
  "description": "Finds orders by their \\u0077ords.", // for the model
  "input_schema": {"type": "object", "properties": {
    "q": {
      "type": "string" // free text
    },
  }},
}}
"""
    edits = {"find/description": "Lists orders by their words.", f"{Q}/description": "Слова.", f"{Q}/enum": ["a", "b"]}
    added = '"string", // free text\n      "description": "Слова.",\n      "enum": ["a", "b"]'
    expected = text.replace("Finds", "Lists").replace('"string" // free text', added)
    assert edited("tools.jsonc", text, edits) == expected


LAYOUTS = {
    "indented.json": lambda tools: json.dumps({"tools": tools}, indent=4),
    "small.json": lambda tools: json.dumps(tools, separators=(",", ":")),
    "block.yaml": lambda tools: yaml.safe_dump(tools, sort_keys=False, width=30, allow_unicode=True),
    "sorted.yaml": lambda tools: yaml.safe_dump(tools),
    "flow.yaml": lambda tools: yaml.safe_dump(tools, default_flow_style=True),
}
TEXTS = st.lists(st.sampled_from([*" \n\"'\\#:-,{é", "no", " word", "\u2028"]), min_size=1).map("".join)
TEXTS = TEXTS.filter(str.strip)
ENUMS = st.lists(st.sampled_from(["a", "b", "no", "c, d", 1]), min_size=1, unique=True)
PARAMETERS = st.fixed_dictionaries({}, optional={"title": TEXTS, "description": TEXTS, "enum": ENUMS})


@pytest.mark.parametrize("path", LAYOUTS)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(old=PARAMETERS, new=PARAMETERS, kind=st.sampled_from([{}, {"type": "string"}]))
def test_any_change_to_a_parameter_reads_back(path, old, new, kind):
    tools = [FIND | {"inputSchema": {"type": "object", "properties": {"q": kind | old}}}]
    edits = {f"{Q}/{key}": new.get(key, MISSING) for key in old | new}
    edits = {at: value for at, value in edits.items() if str(value).split() != str(old.get(at[len(Q) + 1 :])).split()}
    load = json.loads if path.endswith(".json") else yaml.safe_load
    assert load(edited(path, LAYOUTS[path](tools), edits, tools)) == load(LAYOUTS[path](with_edits(tools, edits)))


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("Finds orders. # why", "Lists orders.", "Lists orders. # why"),
        ("Finds orders.", "Note: lists.", '"Note: lists."'),
        ("Finds orders.", "no", '"no"'),
        ("Finds orders.", "1e3", '"1e3"'),
        ("Finds orders.", "One.\n\nTwo.", "|-\n  One.\n\n  Two."),
        ("Finds orders. # why", "One.\nTwo.", '"One.\\nTwo." # why'),
        ("&d 'Finds orders.'", "It's new.", "&d 'It''s new.'"),
        (
            "|  # why\n    Finds\n    orders.\n",
            "Finds\norders.\nMore.\n",
            "|  # why\n    Finds\n    orders.\n    More.\n",
        ),
        (">-\n  Finds all\n  the orders\n  there are.", "Finds all the sales there are.", None),
        (">-\n  Finds\n  orders.", f"Finds orders.\n\n{AWKWARD}", f">-\n  Finds\n  orders.\n\n\n  {AWKWARD}"),
    ],
)
def test_yaml_keeps_the_style_where_it_can(before, new, after):
    layout = "# Заказы\nname: find\ndescription: {}\nparameters: {{}}\n"
    tool = FIND | {"description": yaml.safe_load(layout.format(before))["description"]}
    written = edited("find.yaml", layout.format(before), {"find/description": new}, [tool])
    assert written == layout.format(after or before.replace("orders", "sales"))


def test_an_enum_keeps_the_comments_of_the_values_that_stay():
    text = "- name: find\n  inputSchema:\n    properties:\n      q:\n        enum:\n        - a # 1\n        - b # 2\n"
    tool = {"name": "find", "inputSchema": {"properties": {"q": {"enum": ["a", "b"]}}}}
    assert edited("t.yml", text, {f"{Q}/enum": ["a", "b", "c"]}, [tool]) == text + "        - c\n"


SHARING = """\
base: &base
  type: string
tools:
  - name: find
    description: &about Finds orders by their words.
    inputSchema: {type: object, properties: {q: *base}}
  - name: seek
    description: *about
    inputSchema: {type: object, properties: {q: {<<: *base}}}
"""
BOTH = [FIND, copy.deepcopy(FIND) | {"name": "seek"}]


def test_an_anchor_changes_only_if_all_its_users_want_it():
    texts, left = carried({"t.yaml": SHARING}, BOTH, {"seek/description": "New.", f"{Q}/description": "Words."})
    assert texts["t.yaml"] == SHARING
    assert ["shared" in reason for reason in left.values()] == [True, True]
    written = edited("t.yaml", SHARING, {"seek/description": "New.", "find/description": "New."}, BOTH)
    assert written == SHARING.replace("Finds orders by their words.", "New.")


def test_an_anchor_that_a_tool_which_is_switched_off_uses_is_left():
    _, left = carried({"t.yaml": SHARING}, [FIND], {"find/description": "New."})
    assert "`seek`" in left["find/description"]


def test_bare_parameters_get_only_keys_that_the_format_has():
    text = "find:\n  description: Finds orders by their words.\n  parameters:\n    - name: q\n      type: string\n"
    text += "    - name: r\n      description: Other.\n"
    texts, left = carried({"t.yaml": text}, [FIND], {f"{Q}/description": "Words.", f"{Q}/enum": ["a"]})
    assert texts["t.yaml"] == text.replace("string\n", "string\n      description: Words.\n")
    assert list(left) == [f"{Q}/enum"]


def test_a_tool_in_two_files_is_left():
    _, left = carried({"a.json": json.dumps([FIND]), "b.json": json.dumps(FIND)}, [FIND], {"find/description": "New."})
    assert "a.json:1 and b.json:1" in left["find/description"]


def test_copies_of_the_tools_are_not_their_source():
    files = {
        "main.go": 'package main\nvar t = NewTool("find", WithDescription("Finds orders by their words."))\n',
        "snapshot.json": json.dumps(FIND),
        "package.json": json.dumps({"name": "find", "version": "1", "description": "A server."}),
    }
    texts, left = carried(files, [FIND], {"find/description": "New."})
    assert (left, [path for path in files if texts[path] != files[path]]) == ({}, ["main.go"])


def test_a_pulled_file_is_edited_only_if_the_code_names_it():
    files = {"tools.json": json.dumps({"tools": [FIND], "resultType": "complete", "cacheScope": "private"})}
    assert carried(files, [FIND], {"find/description": "New."})[0] == files
    texts, _ = carried(files | {"a.rb": "load_tools('tools.json')"}, [FIND], {"find/description": "New."})
    assert '"New."' in texts["tools.json"]


def test_a_package_of_the_same_name_is_not_the_tool():
    files = {"package.json": json.dumps({"name": "find", "description": "A server."}), "a.json": json.dumps([FIND])}
    texts, left = carried(files, [FIND], {"find/description": "New."})
    assert (left, texts["package.json"]) == ({}, files["package.json"])
