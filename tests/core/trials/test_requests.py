import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.core.errors import InputError
from editor.core.trials.requests import Request, as_csv, as_json, read_requests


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
        ("Hi, where? | get_ordr", "Line 1: There is no tool .?get_ordr"),
        ("Hi, where?, get_order", "Line 1: .*quotes"),
        ("Hi, where? | get_order\nThanks, bye", "Line 2: Expected a request and its tool"),
        ('request,expect\nHi,\n"Dune" in stock?,get_order', "Line 3: .*quote"),
        ("Request,Tool,Expected\nHi,a,b", "Line 1: Several columns could be `expect`"),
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


@pytest.mark.parametrize(
    "typed",
    [
        "Hi, where is my order?",
        "One; two, three, four",
        '"Dune" is late',
        "Run ls | wc",
        "Hi,, you",
        "Запрос, инструмент",
    ],
)
@pytest.mark.parametrize(
    ("ending", "expect", "arguments"),
    [("get_order", "get_order", None), ('get_order | {"a": "x|y", "b": 2}', "get_order", {"a": "x|y", "b": 2})],
)
def test_a_typed_line_may_hold_any_punctuation(typed, ending, expect, arguments):
    request = Request(typed, expect, arguments)
    assert read_requests(f"{typed} | {ending}", ["get_order"]) == [request]
    assert read_requests(f"Thanks, bye |\n{typed} | {ending}", ["get_order"]) == [Request("Thanks, bye", None), request]


@pytest.mark.parametrize(
    "text",
    [
        'Request,Expected tool\n"Hi, you",get_order\nBye,',
        'request,expect,,\n"Hi, you",get_order,,\nBye,,,',
        "sep=;\nHi, you;get_order\nBye;",
        '"Hi, you",get_order,,,\nBye,,,,',
        "Hi, you\tget_order\t\t\nBye\t\t\t",
        "expected_tool;User prompt;Notes\nget_order;Hi, you;new\nno tool;Bye;",
        'userRequest,expectedTool\n"Hi, you",get_order\nBye,null',
        "Запрос пользователя;Ожидаемый инструмент\nHi, you;get_order\nBye;нет",
        "| Request | Tool |\n|---|:-:|\n| Hi, you | `get_order` |\n| Bye | — |",
    ],
)
def test_a_table_is_read_as_people_head_and_save_it(text):
    assert read_requests(text, ["get_order"]) == [Request("Hi, you", "get_order"), Request("Bye", None)]
