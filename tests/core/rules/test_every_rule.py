"""What holds for every rule, including one added tomorrow."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from editor.core.clients.table import all_clients
from editor.core.i18n import LANGUAGES
from editor.core.jsondoc.edits import edited
from editor.core.lint.engine import check_catalog
from editor.core.lint.registry import all_rules
from editor.core.tool import Tool
from editor.core.toolset import Targets, Toolset
from tests.support.builders import toolset
from tests.support.strategies import broken_tools

RULES = all_rules().values()
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


class Example(list):
    def __init__(self, raws, targets):
        super().__init__(raws)
        self.targets = targets


def examples(rule, heading):
    section = rule.help.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    for block in re.findall(r"```yaml\n(.*?)```", section, re.S):
        loaded = yaml.safe_load(block)
        example = (
            {"tools": loaded} if isinstance(loaded, list) else loaded if "tools" in loaded else {"tools": [loaded]}
        )
        raws = [{"inputSchema": {"type": "object", "properties": {}}} | raw for raw in example["tools"]]
        yield Example(raws, Targets(tuple(example.get("clients", ())), example.get("token-budget", 0)))


def found(rule, raws):
    checked = enumerate(check_catalog(toolset(*raws).with_targets(raws.targets)))
    return [(index, finding.hint) for index, findings in checked for finding in findings if finding.rule == rule.id]


@each_rule
def test_the_help_pages_examples_hold(rule):
    bad, good = list(examples(rule, "Bad")), list(examples(rule, "Good"))
    assert bad and good
    assert [bool(found(rule, raws)) for raws in bad] == [True] * len(bad)
    assert [found(rule, raws) for raws in good] == [[]] * len(good)


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.reads_prose], ids=lambda rule: rule.id)
def test_a_prose_rule_has_an_example_in_each_language(rule):
    assert {bool(re.search("[а-я]", str(raws))) for raws in examples(rule, "Bad")} == {True, False}


@each_rule
def test_fixes_settle(rule):
    for raws in examples(rule, "Bad"):
        for _ in range(10):
            if fixable := [(index, hint) for index, hint in found(rule, raws) if hint.fixes]:
                index, hint = fixable[0]
                raws[index] = edited(raws[index], hint.fixes[0].edits)
        assert not [hint for _, hint in found(rule, raws) if hint.fixes]


@given(st.lists(broken_tools, min_size=1, max_size=3))
def test_any_json_gives_hints_that_can_be_shown_and_fixes_that_apply(raws):
    for raw, findings in zip(
        raws, check_catalog(toolset(*raws).with_targets(Targets(tuple(all_clients())))), strict=True
    ):
        for _, _, hint in findings:
            assert all(hint.message.text(language) for language in LANGUAGES)
            assert all(0 <= start <= end <= len(Tool(raw).at(at)) for at, start, end in hint.spans)
            assert all(repr(edited(raw, fix.edits)) != repr(raw) for fix in hint.fixes)


EXAMPLE_TOOLS = [raw for rule in RULES for raws in examples(rule, "Bad") for raw in raws]


@given(st.data())
def test_hints_after_a_run_of_edits_are_those_of_a_fresh_check(data):
    tools = st.sampled_from(EXAMPLE_TOOLS)
    current = toolset(*data.draw(st.lists(tools, min_size=2, max_size=8)))
    for _ in range(3):
        check_catalog(current)
        for place in data.draw(st.lists(st.integers(0, len(current.tools) - 1), max_size=3)):
            current = current.with_tool_at(place, data.draw(tools.map(Tool) | st.sampled_from(current.tools)))
        assert check_catalog(current) == check_catalog(Toolset(current.tools))
