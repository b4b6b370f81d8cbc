"""Commands that are given an OpenAPI document as their FILE."""

import json

import pytest

from tests.support.openapi import SHOP


@pytest.mark.parametrize(
    ("command", "status", "printed"),
    [
        ("lint shop.yaml", 0, "shop.yaml:8:"),
        ("convert shop.yaml --to anthropic --tool get_stock", 0, '"name": "get_stock"'),
        ("preview shop.yaml --as plain", 0, "Cancel an order"),
        ("diff shop.yaml next.yaml --fail-on breaking", 1, "since"),
        ("validate shop.yaml cancel_order {}", 1, "id is required"),
        ("trial shop.yaml requests.json --format json", 0, "ranking"),
        ("advise shop.yaml --prompt", 0, "Count the stock"),
    ],
)
def test_a_command_reads_the_operations_and_says_what_it_left_out(command, status, printed, run, saved):
    saved(SHOP, "shop.yaml")
    saved(SHOP.replace("name: since,", "name: since, required: true,"), "next.yaml")
    saved([{"request": "count the stock", "expect": "get_stock"}], "requests.json")
    outcome, output, notices = run(*command.split())
    assert (outcome, printed in output) == (status, True), output
    assert "shop.yaml: Read 4 tools from an OpenAPI document" in notices
    assert "Left out credentials" in notices


def test_two_versions_of_a_document_differ_only_where_it_changed(run, saved):
    changed = saved(SHOP.replace("Count the stock", "Count the shelves"), "next.yaml")
    changes = json.loads(run("diff", saved(SHOP, "shop.yaml"), changed, "--format", "json")[1])["changes"]
    assert [(change["tool"], change["pointer"]) for change in changes] == [("get_stock", "/description")]
