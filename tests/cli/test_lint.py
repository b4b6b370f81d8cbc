import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from editor.core.diff.in_place import apply_splices, splices_for
from editor.core.jsondoc.positions import Node
from editor.core.lint.engine import check_catalog
from editor.core.lint.fingerprints import fingerprint
from editor.core.tool import Tool
from tests.support.builders import number, text, tool, toolset
from tests.support.server import ROOT
from tests.support.strategies import json_values

TERSE = tool(description="Get an order by its number.", properties={"number": text("The number on the receipt.")})


def rules(run, *arguments):
    return [(f["rule"], f["severity"]) for f in json.loads(run("lint", *arguments, "--format", "json")[1])["findings"]]


def test_text_marks_the_words_and_sums_up_info(run, saved):
    raw = tool(properties={"sort": text("Order:\tnew or old."), "n": number("Rows.", default=5)})
    heading, excerpt, marks, _, summary = run("lint", saved([raw]))[1].splitlines()
    assert heading.startswith("shop.json:10:35: warning should-be-enum: get_order: ")
    assert excerpt[marks.index("^") : len(marks)] == "new or old"
    assert summary == "1 warning, 1 info hint (default-not-stated 1; --info lists them)."


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
def test_no_format_repeats_a_secret(run, saved, form):
    out = run("lint", saved([tool(description="Get an order from pg://shop:hunter22@db.")]), "--format", form)[1]
    assert ("secret-in-text" in out, "missing-return" in out, "hunter22" in out) == (True, True, False)


def test_sarif_gives_the_rule_and_the_region(run, saved):
    (sarif,) = json.loads(run("lint", saved([TERSE], "my shop.json"), "--format", "sarif")[1])["runs"]
    (result,) = sarif["results"]
    assert result["ruleId"] in [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20shop.json"},
        "region": {"startLine": 4, "startColumn": 21, "endLine": 4, "endColumn": 48},
    }


def test_a_name_cannot_start_a_github_command(run, saved):
    lines = run("lint", saved([tool("a\n::stop-commands::x")], "a,b.json"), "--format", "github")[1].splitlines()
    assert [line.split(",")[0] for line in lines if line.startswith("::")] == ["::error file=a%2Cb.json"]


@pytest.mark.parametrize(("name", "prefix"), [("toolbrief.toml", ""), ("pyproject.toml", "tool.toolbrief.")])
def test_the_config_sets_levels(run, saved, name, prefix):
    file = saved([TERSE | {"description": "Get an order by its number. Be careful."}])
    saved(f'[{prefix}rules]\nmissing-return = "error"\ndiscouraging-warning = "off"', name)
    assert (rules(run, file), run("lint", file)[0]) == ([("missing-return", "error")], 1)
    assert len(rules(run, file, "--no-config")) == 2


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[rules]\nmissing-retrun = "off"', "Line 2, column 1: missing-retrun is not a known rule. Did you mean"),
        ('fail_on = "info"', "Did you mean fail-on?"),
        ('[rules]\nmissing-return = "warn"', "Did you mean warning?"),
        ("rules = 3", "rules must be a table"),
        ('[[dismiss]]\nrule = "missing-return"', "needs a tool"),
        ("[rules", "not TOML"),
    ],
)
def test_a_mistake_in_the_config_is_explained(run, saved, config, message):
    saved(config, "toolbrief.toml")
    status, out, err = run("lint", saved([TERSE]))
    assert (status, out, message in err) == (2, "", True), err


LOOK_ALIKES = [
    tool("list_orders", "List a customer's orders. Returns each one's id and total."),
    tool("search_orders", "Search orders by the words in their items. Returns each one's id and total."),
    tool("ping_shop", "Check that the shop is up. Returns true or false."),
]


def test_a_baseline_lets_only_new_findings_fail(run, saved):
    assert run("lint", saved([TERSE]), "--write-baseline", "known.json")[0] == 0
    strict = ("--baseline", "known.json", "--fail-on", "warning")
    assert run("lint", saved([LOOK_ALIKES[2], TERSE]), *strict)[0] == 0
    assert run("lint", saved([TERSE | {"description": "Get an order by its code."}]), *strict)[0] == 1


def test_fingerprints_stay_as_stored_ones_have_them():
    (finding,) = check_catalog(toolset(TERSE))[0]
    assert fingerprint(Tool(TERSE), finding) == "b1a4f7bbc71fedb7"


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("utf-16-be", "\ufeff"),
        ("utf-16-le", "\ufeff"),
        ("utf-32-be", "\ufeff"),
        ("utf-32-le", "\ufeff"),
        ("cp1251", ""),
    ],
)
def test_fix_leaves_every_other_byte(run, encoding, mark):
    layout = (
        '[ {{"name":"get_order", "x":1.50, "description":"\\u0041 заказ\\/",\r\n'
        '\t"inputSchema": {{\r\n\t\t{}"properties": '
        '{{"n": {{"type":"{}","default":5,"description":"Rows.{}"}}}}}}}} ]'
    )
    Path("shop.json").write_bytes((mark + layout.format("", "int", "")).encode(encoding))
    assert "Fixed 1 tool" in run("lint", "shop.json", "--fix")[2]
    wanted = layout.format('"type": "object",\r\n\t\t', "integer", " Defaults to 5.")
    assert Path("shop.json").read_bytes() == (mark + wanted).encode(encoding)


def test_fix_makes_no_guess(run, saved):
    file = saved([tool(description="Get an order by number.", properties={"sort": text("Order: new or old.")})])
    before = Path(file).read_bytes()
    run("lint", file, "--fix")
    assert Path(file).read_bytes() == before


small_objects = st.dictionaries(st.sampled_from("abcd"), json_values)


@given(small_objects, small_objects, st.sampled_from([None, 2]))
def test_a_splice_gives_the_new_value(old, new, indent):
    source = json.dumps(old, indent=indent)
    result = json.loads(apply_splices(source, list(splices_for(Node.root(source), old, new, False))))
    assert json.dumps(result, sort_keys=True) == json.dumps(new, sort_keys=True)


def test_sarif_has_what_github_reads(run, saved):
    def sarif(raws):
        return json.loads(run("lint", saved(raws), "--format", "sarif")[1])["runs"][0]

    def alerts(raws):
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in sarif(raws)["results"]]

    assert all(0 < len(rule["fullDescription"]["text"]) <= 1024 for rule in sarif([])["tool"]["driver"]["rules"])
    twice = alerts([TERSE, TERSE])
    assert len(set(twice)) == len(twice)
    assert set(alerts([TERSE])) < set(alerts([tool("bad name"), TERSE]))


def test_sarif_past_githubs_limit_keeps_the_gravest_and_says_so(run, saved, monkeypatch):
    monkeypatch.setattr("editor.cli.lint.sarif.MAX_RESULTS", 1)
    _, out, err = run("lint", saved([TERSE, tool("bad name")]), "--format", "sarif")
    assert ([result["level"] for result in json.loads(out)["runs"][0]["results"]], "gravest" in err) == (
        ["error"],
        True,
    )


def test_the_pre_commit_hook_takes_only_catalogs():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    ours = ["tools.json", "src/tools.yaml", "shop.tools.json", "mcp-tools.json", "shop.mcp.json", "shop-2-mcp.json"]
    others = ["publish-mcp.yml", ".config/dotnet-tools.json", ".github/workflows/tools.yml", ".mcp.json", "a/.mcp.json"]
    taken = [name for name in ours + others if re.search(hook["files"], name) and not re.search(hook["exclude"], name)]
    assert taken == ours


def test_the_pre_commit_hook_runs_lint(run, saved):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert run(*hook["entry"].split()[1:], saved([tool("bad name")], "tools.json"))[0] == 1


def test_a_config_with_another_tools_table_is_not_passed_over(run, saved):
    saved('fail-on = "warning"\n[tool.other]\na = 1', "toolbrief.toml")
    assert "tool is not a known option" in run("lint", saved([]))[2]


def test_nearest_lists_each_tools_look_alikes(run, saved):
    nearest = json.loads(run("lint", saved(LOOK_ALIKES), "--nearest", "--format", "json")[1])["nearest"]
    assert nearest[0] == {"file": "shop.json", "tool": "list_orders", "names": ["search_orders", "ping_shop"]}
    assert "shop.json: list_orders: search_orders, ping_shop\n" in run("lint", "shop.json", "--nearest")[1]
    assert run("lint", "shop.json", "--nearest", "--format", "sarif")[0] == 2


def test_a_pair_in_the_config_is_settled_for_both_tools(run, saved):
    assert run("lint", saved(LOOK_ALIKES), "--fail-on", "warning")[0] == 1
    saved('[[pair]]\ntools = ["search_orders", "list_orders"]\nconfusable = false\n', "toolbrief.toml")
    assert run("lint", "shop.json", "--fail-on", "warning")[0] == 0
    saved('[[pair]]\ntools = ["search_orders"]\nconfusable = false\n', "toolbrief.toml")
    status, _, notices = run("lint", "shop.json")
    assert (status, "needs two different tools" in notices) == (2, True)


def test_improving_one_tool_does_not_fail_the_baseline_on_another(run, saved):
    vague = tool("do_lookup", "Does things.")
    run("lint", saved([LOOK_ALIKES[0], vague, LOOK_ALIKES[2]]), "--write-baseline", "known.json")
    pointing = LOOK_ALIKES[1] | {"description": LOOK_ALIKES[1]["description"] + " For all, use list_orders."}
    strict = (saved([LOOK_ALIKES[0], pointing, LOOK_ALIKES[2]]), "--fail-on", "warning")
    assert (run("lint", *strict)[0], run("lint", *strict, "--baseline", "known.json")[0]) == (1, 0)
    saved(LOOK_ALIKES)
    assert run("lint", *strict, "--baseline", "known.json")[0] == 1


def test_a_baseline_without_tools_still_hides_its_findings(run, saved, tmp_path):
    run("lint", saved(LOOK_ALIKES), "--write-baseline", "known.json")
    findings = json.loads((tmp_path / "known.json").read_text())["findings"]
    saved({"version": 1, "findings": [each | {"fingerprint": "another sibling"} for each in findings]}, "known.json")
    assert run("lint", "shop.json", "--fail-on", "warning", "--baseline", "known.json")[0] == 0


def test_a_baseline_says_when_it_was_written_for_another_file(run, saved):
    run("lint", saved([TERSE], "tools.json"), "--write-baseline", "known.json")
    assert "no record" not in run("lint", saved([TERSE], "tools.json"), "--baseline", "known.json")[2]
    assert "has no record of" in run("lint", saved([TERSE], "pulled.json"), "--baseline", "known.json")[2]
