import json

import pytest

from editor.core.suggestions.groups import MAX_TOOLS
from tests.support.builders import tool
from tests.support.provider import KEY, provider

pytestmark = pytest.mark.slow
SHOP = [tool("list_orders", "List orders."), tool("search_orders", "Search orders.")]
PAIR = {"tool": "list_orders", "sibling": "search_orders", "reason": "Both give orders."}
ANSWER = f"Here it is:\n```json\n{json.dumps({'pairs': [PAIR]})}\n```"


@pytest.fixture
def advise(run, saved, monkeypatch):
    def ask(answer, tools=SHOP, model="openai:m"):
        with provider(answer) as (environment, bodies):
            for name, value in environment.items():
                monkeypatch.setenv(name, value)
            return *run("advise", saved(tools), "--model", model, "--format", "json"), bodies

    return ask


@pytest.mark.parametrize("company", ["openai", "anthropic"])
def test_a_model_gets_the_printed_question_and_its_answer_is_read(advise, run, saved, company):
    status, out, err, [body] = advise(ANSWER, model=f"{company}:m")
    assert (status, json.loads(out)["pairs"]) == (0, [PAIR])
    assert f"{company.upper()}_BASE_URL: 1 question about 2 tools" in err
    assert body["messages"][0]["content"] == run("advise", saved(SHOP), "--prompt")[1]
    assert "tools" not in body


@pytest.mark.parametrize(
    ("script", "cause"),
    [("cut", "output limit"), ("refused", "refused"), ("filtered", "filter"), (" ", "empty"), ("400", "HTTP 400")],
)
def test_an_answer_that_is_not_whole_is_an_error(advise, script, cause):
    status, out, err, _ = advise(script)
    assert (status, out, cause in err, KEY in err) == (2, "", True, False)


@pytest.mark.parametrize("failure", ["400", '{"pairs": [{"tool": "'])
def test_one_failed_question_does_not_lose_the_other_answers(advise, failure):
    tools = SHOP + [tool(f"get_thing_{number}") for number in range(MAX_TOOLS)]
    scripts = iter([failure])
    status, out, err, _ = advise(lambda _: next(scripts, ANSWER), tools)
    assert (status, json.loads(out)["pairs"]) == (2, [PAIR])
    assert ("[2/2]" in err, "Retry: --part" in err) == (True, True)


def test_a_missing_key_is_reported_before_anything_is_said_to_be_sent(run, saved, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    status, _, err = run("advise", saved(SHOP), "--model", "openai:m")
    assert (status, "Set OPENAI_API_KEY" in err, "Sending" in err) == (2, True, False)
