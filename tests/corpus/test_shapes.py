"""Files in other programs' shapes."""

import pytest

from editor.core.parsing import read_bytes
from tests.corpus.shared import SHARED, needs_shared
from tests.support.builders import signature

pytestmark = needs_shared
SHAPES = SHARED / "shapes"
READ = {
    "docker-registry-tools.json": ["list_ponds()", "list_species(pond*, min_count)"],
    "cohere-parameter-definitions.json": ["get_rainfall(day*)"],
    "langchain-args-schema.json": ["find_hymn(first_line*)"],
    "bedrock-agent-functions.json": ["renew_permit(plate*, zone)"],
    "parameter-list.yaml": ["scale_dough(dough*, loaves)"],
    "bfcl-dict-types.jsonl": ["weigh_parcel(kilograms*)", "zero_scale()"],
    "server-card-names-only.json": ["get_fold_steps(?)"],
    "vscode-extension-package.json": ["knit_countStitches(row*)"],
    "voice-assistant-nested-tools.json": ["get_repair(ticket*)"],
    "one-tool-under-key.yaml": ["list_tall_trees(min_height)"],
    "toolbox-tools.yaml": ["find_animal(animal*)"],
    "dify-tool.yaml": ["get_sunset(town*)"],
}
REFUSED = {
    "n8n-tool-node.json": "`typeVersion`",
    "fastmcp-source.py": "toolbrief serve --source",
    "register-tool-source.js": "toolbrief serve --source",
    "genai-declaration-source.py": "toolbrief serve --source",
}


def tools_of(file):
    return read_bytes((SHAPES / file).read_bytes()).toolset.tools


@pytest.mark.parametrize("file", READ)
def test_the_tools_are_found(file):
    assert list(map(signature, tools_of(file))) == READ[file]
    assert all("Returns" in tool.description for tool in tools_of(file))


def test_a_parameters_details_are_kept():
    def first_parameter(file):
        return next(iter(tools_of(file)[-1].schema["properties"].values()))

    assert "pond" in first_parameter("docker-registry-tools.json")["description"]
    assert first_parameter("cohere-parameter-definitions.json")["type"] == "string"
    assert first_parameter("one-tool-under-key.yaml")["default"] == 20


@pytest.mark.parametrize("file", REFUSED)
def test_a_refusal_says_what_was_found(run, file):
    status, _, message = run("lint", SHAPES / file)
    assert (status, REFUSED[file] in message) == (2, True)


@pytest.mark.parametrize("file", READ)
def test_fix_writes_only_into_a_shape_that_was_not_converted(run, tmp_path, file):
    before = (SHAPES / file).read_bytes()
    (tmp_path / file).write_bytes(before)
    has_slips, has_no_schema = file.startswith("bfcl"), file.startswith("server-card")
    assert run("lint", file)[0] == int(has_slips or has_no_schema)
    assert run("lint", "--fix", file)[0] == int(has_no_schema)
    assert ((tmp_path / file).read_bytes() != before) == has_slips
