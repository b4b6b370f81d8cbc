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
