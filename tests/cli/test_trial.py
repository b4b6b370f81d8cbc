import json

import pytest

from tests.support.builders import number, tool
from tests.support.provider import KEY, provider

SHOP = [tool("getParcel", "Находит посылку по номеру.", {"n": number()}), tool("cancel_order", "Cancel an order.")]


def test_keyword_search_stems_both_languages_and_splits_names(run, saved):
    requests = saved(
        "request;expect\r\nГде мои посылки?;getParcel\r\nparcels;getParcel\r\ncancelling;cancel_order\r\nHi;\r\n",
        "r.csv",
    )
    status, out, err = run("trial", saved(SHOP), requests, "--format", "json")
    assert (status, "Skipped 1 request" in err) == (0, True)
    assert [result["ranking"] for result in json.loads(out)["results"]] == [
        ["getParcel"],
        ["getParcel"],
        ["cancel_order"],
    ]


def test_a_broken_request_fails_and_is_named(run, saved):
    old = saved([SHOP[0], tool("cancel_order", "Cancel or annul an order.")], "old.json")
    status, out, _ = run(
        "trial", saved(SHOP), saved("- request: annul it\n  expect: cancel_order", "r.yaml"), "--against", old
    )
    assert (status, out.splitlines()[-2:]) == (1, ["broken: annul it", "0 fixed, 1 broken, 0 unchanged."])


@pytest.mark.parametrize("text", ["request,expect\n", "[]"])
def test_a_file_without_requests_does_not_pass(run, saved, text):
    status, _, err = run("trial", saved(SHOP), saved(text, "r.txt"))
    assert (status, "no requests" in err) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize("company", ["openai", "anthropic"])
def test_each_kind_of_reply_from_a_model(run, saved, monkeypatch, company):
    scripts = ["call", "none", "several", "mistyped", "malformed", "400", "401", "429", "slow"]
    requests = saved([{"request": script, "expect": "getParcel"} for script in scripts], "r.json")
    with provider() as (environment, bodies):
        for name, value in (environment | {"TOOLBRIEF_MODEL_TIMEOUT": "1"}).items():
            monkeypatch.setenv(name, value)
        status, out, err = run(
            "trial", saved(SHOP), requests, "--model", f"{company}:m", "--repeat", 1, "--format", "json"
        )
    seen = {
        r["request"]: ([count["tool"] for count in r["counts"]], len(r["faults"]), len(r["errors"]))
        for r in json.loads(out)["results"]
    }
    assert seen == {
        **dict.fromkeys(["call", "several", "429"], (["getParcel"], 0, 0)),
        **dict.fromkeys(["mistyped", "malformed"], (["getParcel"], 1, 0)),
        **dict.fromkeys(["400", "401", "slow"], ([], 0, 1)),
        "none": ([None], 0, 0),
    }
    assert (status, "input tokens" in err, KEY in out + err) == (1, True, False)
    assert bodies[0]["tools"] == json.loads(run("convert", "shop.json", "--to", company)[1])


@pytest.mark.slow
def test_a_provider_that_reads_only_part_of_the_tools_gets_a_warning(run, saved, monkeypatch):
    tools = saved([tool("get_order", "Gets an order. " * 300)])
    requests = saved([{"request": "small context", "expect": "get_order"}], "r.json")
    with provider() as (environment, _):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        status, _, err = run("trial", tools, requests, "--model", "openai:m")
    assert (status, err.count("Warning: The model may not have seen every tool.")) == (0, 1)
