import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.core.errors import InputError
from editor.core.tool import Tool
from editor.core.trials.requests import Request, as_csv, as_json, read_requests
from editor.core.trials.results import compared, keyword_trial
from editor.core.trials.search import Search
from tests.support.builders import number, tool, toolset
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


@given(
    st.lists(
        st.builds(
            Request,
            st.text("a=+', ;\n\"я", min_size=1).map(str.strip).filter(bool),
            st.sampled_from(["a", None]),
            st.none() | st.just({"n": 1}),
        ),
        min_size=1,
    )
)
def test_requests_come_back_from_either_file_and_no_cell_is_a_formula(requests):
    assert read_requests(as_csv(requests), ["a"]) == read_requests(as_json(requests), ["a"]) == requests
    assert "\r\n=" not in as_csv(requests) and '\r\n"=' not in as_csv(requests)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Where? | get_ordr", "Line 1: .*Did you mean get_order"),
        ('[{"request": "Hi"}]', "Request 1: .*expect"),
        ("request,expect\na, b,get_order", "Line 2: .*quotes"),
    ],
)
def test_a_bad_request_is_placed(text, message):
    with pytest.raises(InputError, match=message):
        read_requests(text, ["get_order"])


@pytest.mark.parametrize("around", ["{}", "```json\n{}\n```\n", "// From the log\n{}", "\n```\n# All\n{}\n```"])
def test_a_fence_or_a_comment_changes_no_request(around):
    assert read_requests(around.format('[{"request": "Hi", "expect": null}]'), []) == [Request("Hi", None)]


def test_a_request_that_looks_like_yaml_comes_back_from_csv():
    requests = [Request("Forward this:\nrequest: refund", None)]
    assert read_requests(as_csv(requests), []) == requests


def test_a_trial_does_not_differ_from_itself():
    results = keyword_trial(toolset(*SHOP), [Request("Cancel", "cancel_order"), Request("Cancel", "getParcel")])
    assert compared(results, results) == ([], [], 2)


def test_an_amended_search_ranks_as_a_fresh_one():
    tools, edited = toolset(*SHOP, tool()).tools, Tool(tool("cancel_order", "Get a parcel back."))
    amended, fresh = Search(tools).replacing(1, edited), Search((tools[0], edited, tools[2]))
    assert [amended.ranking(text) for text in ("get an order", "parcel")] == [
        fresh.ranking(text) for text in ("get an order", "parcel")
    ]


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
