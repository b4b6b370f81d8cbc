import json
import os
import time

import pytest

from editor.core.errors import InputError
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.core.trials import endpoint
from editor.core.trials.providers import Asker, Model
from editor.core.trials.requests import Request
from editor.core.trials.results import Answer, Result
from editor.core.trials.running import answers
from editor.core.trials.sending import CONCURRENT_REQUESTS
from editor.core.trials.truncation import truncation_warning
from tests.support.builders import number, tool
from tests.support.provider import KEY, provider

pytestmark = pytest.mark.slow
TOOLS = Toolset([Tool(tool("get_order", "Gets an order. " * 300, {"n": number()}))])
every_api = pytest.mark.parametrize("api", ["openai", "openai-responses", "anthropic"])


@pytest.fixture
def headers():
    return []


@pytest.fixture
def bodies(monkeypatch, headers):
    with provider(headers=headers) as (environment, received):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        yield received


@pytest.fixture
def ask(api, bodies, monkeypatch):
    if api == "openai-responses":  # The scripted server plays OpenAI's own.
        monkeypatch.setitem(endpoint.OWN_URLS, "openai", os.environ["OPENAI_BASE_URL"])
        monkeypatch.delenv("OPENAI_BASE_URL")

    def answers_to(*scripts, keep_going=lambda: True):
        asker = Asker(Model(api.removesuffix("-responses"), "m"), TOOLS)
        found = dict(answers(asker, [Request(script, None) for script in scripts], 1, keep_going))
        return [found[place] for place in sorted(found)]

    return answers_to


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("", "openai-responses"),
        ("https://api.openai.com/v1/", "openai-responses"),
        ("https://eu.api.openai.com/v1", "openai-responses"),
        ("http://localhost:11434/v1", "openai"),
    ],
)
def test_only_openais_own_endpoint_gets_responses(monkeypatch, url, expected):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    assert Asker(Model("openai", "m"), TOOLS).endpoint.format_id == expected


@pytest.mark.parametrize("api", ["openai-responses"])
def test_responses_gets_flat_tools_and_stores_nothing(ask, bodies):
    called, declined, mistyped = ask("call", "none", "mistyped")
    assert (called.chosen, called.fault, declined.chosen, declined.error) == ("get_order", "", None, "")
    assert mistyped.fault
    [sent] = bodies[0]["tools"]
    assert (sent["name"], sent["strict"], bodies[0]["store"]) == ("get_order", False, False)


@every_api
def test_an_unfinished_answer_is_an_error_and_not_a_choice(ask):
    found = ask("refused", "cut", "cut call", "filtered", "overflowed")
    result = Result(Request("Thank you!", None))
    for answer in found:
        result.add(answer)
    assert (result.answered, len(result.errors)) == (0, 5)
    assert ("refused" in found[0].error, "output limit" in found[2].error) == (True, True)


@pytest.mark.parametrize("api", ["anthropic"])
def test_anthropics_token_is_sent_and_never_shown(ask, headers, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", KEY)
    [answer] = ask("400")
    assert (headers[0]["Authorization"], headers[0]["X-Api-Key"]) == (f"Bearer {KEY}", None)
    assert "Not with ***" in answer.error


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("TOOLBRIEF_MODEL_TIMEOUT", "soon"),
        ("TOOLBRIEF_MODEL_TIMEOUT", "0"),
        ("TOOLBRIEF_MODEL_TIMEOUT", "nan"),
        ("OPENAI_BASE_URL", "localhost:8080"),
        ("OPENAI_BASE_URL", "http://localhost:port"),
    ],
)
def test_a_bad_setting_is_named(bodies, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InputError, match=variable):
        Asker(Model("openai", "m"), TOOLS)


@every_api
def test_far_fewer_reported_tokens_give_a_warning(ask):
    whole, cut = Result(Request("a", None)), Result(Request("b", None))
    for result, answer in zip([whole, cut], ask("call", "small context"), strict=True):
        result.add(answer)
    assert truncation_warning([whole]) == ""
    assert "reading 512 tokens" in truncation_warning([whole, cut])


def test_an_answer_stored_without_token_counts_loads_and_gives_no_warning():
    result = Result(Request("Where is it?", "get_order"))
    result.add(Answer(*json.loads('["get_order", "", "", 1]')))
    assert (result.right, truncation_warning([result])) == (1, "")


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_the_deadline_covers_trickling_hanging_and_retries(ask, monkeypatch):
    monkeypatch.setenv("TOOLBRIEF_MODEL_TIMEOUT", "0.5")
    assert [answer.error for answer in ask("trickle", "hang", "503")] == ["The provider did not answer in time."] * 3


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_giving_up_abandons_what_is_under_way_and_sends_no_retry(ask, bodies):
    found = ask("hang", "trickle", "hang", "503", "call", keep_going=lambda: len(bodies) < CONCURRENT_REQUESTS)
    time.sleep(1.1)  # The 503 asks for a retry after a second.
    assert (found, len(bodies)) == ([], CONCURRENT_REQUESTS)
