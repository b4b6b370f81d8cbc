import pytest

from editor.calls import check_call
from editor.core.calls.samples import sample_of
from editor.core.calls.validation import errors_in
from editor.core.jsondoc.codec import compact
from tests.corpus.shared import CATALOGS, SHARED, load, needs_shared

pytestmark = needs_shared
SUITE = [path for path in sorted((SHARED / "json-schema-suite").glob("*.json")) if path.stem != "vocabulary"]


def needs_a_remote(schema):
    """The suite serves its remote documents from this address; a schema may also use it as its own id."""
    text = compact(schema)
    return (
        any(
            name in text
            for name in ("/tree.json", '"tree.json"', "extendible-dynamic-ref.json", "detached-dynamicref.json")
        )
        and "localhost:1234" in text
    )


@pytest.mark.parametrize("path", SUITE, ids=lambda path: path.stem)
def test_the_official_suite(path):
    wrong = [
        (group["description"], case["description"])
        for group in load(path)
        for case in group["tests"]
        if not needs_a_remote(group["schema"]) and bool(errors_in(case["data"], group["schema"])) == case["valid"]
    ]
    assert wrong == []


def test_a_generated_example_nearly_always_passes():
    raws = [raw for path in CATALOGS for raw in load(path)["tools"]]
    refused = [raw["name"] for raw in raws if check_call([raw], raw["name"], sample_of(raw["inputSchema"]))]
    assert len(refused) < 0.03 * len(raws), refused
