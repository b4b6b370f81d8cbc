"""Past a limit, the pages, the API and the commands name it. Short of one, hostile input gets an answer."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from editor.core import limits
from editor.core.catalog_size import size_of
from editor.core.formats.registry import FORMATS
from editor.models import Entry
from editor.services.draft.snapshots import snapshot_of
from tests.support.builders import tool, toolset
from tests.support.hostile import BESIDE, COMMANDS, INPUTS, PAGES, catalog, with_wrong_types
from tests.support.releasing import edit, release
from tests.support.stored import CATALOG_PAGES


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


AT_THE_LIMIT = {
    "10,000 tools": lambda more: catalog(*[{"name": "a"}] * (limits.MAX_TOOLS + more)),
    "20 MB": lambda more: catalog(tool()).ljust(limits.MAX_FILE_BYTES + more),
    "100,000 characters": lambda more: catalog(tool(title="я" * (limits.MAX_FIELD_CHARACTERS + more))),
    "of 100,000 characters": lambda more: catalog(tool(_meta={"k" * (limits.MAX_FIELD_CHARACTERS + more): 1})),
    "64 levels": lambda more: catalog(tool(extra=nested(limits.MAX_DEPTH + more))),
}


@pytest.fixture(autouse=True)
def beside(saved):
    for name, content in BESIDE.items():
        saved(content, name)


@pytest.mark.slow
@pytest.mark.parametrize("limit", AT_THE_LIMIT)
def test_one_past_a_limit_is_refused_everywhere_by_name(limit, run, saved, client, entry):
    saved(AT_THE_LIMIT[limit](0), "FILE")
    assert run("preview", "FILE", "--as", "plain")[0] == 0

    saved(content := AT_THE_LIMIT[limit](1), "FILE")
    for command in [*COMMANDS, ["rehearse", "FILE"], ["proxy", "FILE", "--", "never-started"]]:
        status, _, notices = run(*command)
        assert (status, limit in notices) == (2, True), command
    for answer in (
        client.post("/import/", {"text": content}, headers={"HX-Request": "true"}),
        client.post(f"/catalogs/{entry.catalog_id}/import/", {"file": SimpleUploadedFile("a", content.encode())}),
        client.post(f"/api/v1/catalogs/{entry.catalog_id}/draft", content, "application/json"),
    ):
        assert (answer.status_code, limit in answer.text) == (422, True)
    assert Entry.objects.count() == 3


def test_the_editor_names_the_limit_and_keeps_the_text_aside(client, entry, open_editor):
    open_editor(entry)("save", description=(typed := "a" * (limits.MAX_FIELD_CHARACTERS + 1)))
    page = client.get(entry.get_absolute_url()).text
    assert "limit of 100,000 characters" in page and typed in page
    assert entry.revisions.latest("number").raw["description"] == "Search orders."


def test_a_body_too_large_to_parse_names_the_limit(client, db, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    answer = client.post("/import/", {"text": "a" * 2000})
    assert (answer.status_code, "20 MB" in answer.text) == (413, True)


def test_a_file_of_requests_has_the_same_limit(run, saved):
    saved(BESIDE["requests.json"].ljust(limits.MAX_FILE_BYTES + 1), "requests.json")
    assert (
        "requests.json: The input is larger than the limit of 20 MB." in run("trial", "other.json", "requests.json")[2]
    )


def test_imports_cannot_add_up_to_more_than_a_catalog_holds(client, entry, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VALUES", size_of(snapshot_of(entry.catalog).toolset).values + 6)
    url = f"/api/v1/catalogs/{entry.catalog_id}/draft"
    assert client.post(url, catalog(tool("get_one")), "application/json").status_code == 200
    answer = client.post(url, catalog(tool("get_two")), "application/json")
    assert (answer.status_code, "JSON values" in answer.text) == (422, True)
    assert "get_two" not in client.get(f"{url}/mcp").text


def test_a_catalog_stored_past_the_limits_opens_and_is_edited_released_and_exported(client, entry, monkeypatch):
    for limit in ("MAX_CATALOG_BYTES", "MAX_FILE_BYTES", "MAX_VALUES", "MAX_PARAMETERS"):
        monkeypatch.setattr(limits, limit, 1)
    edit(entry, title="Search")
    release(entry.catalog)
    downloads = [f"{path}/{format}/" for path in ("export", "releases/1/download") for format in FORMATS]
    for page in (*CATALOG_PAGES, f"tools/{entry.pk}/", *downloads):
        assert client.get(f"/catalogs/{entry.catalog_id}/{page}").status_code == 200, page


def answers_everywhere(content, run, saved, client):
    saved(content, "FILE")
    for command in COMMANDS:
        status, printed, notices = run(*command)
        assert status in (0, 1) or (status == 2 and notices.startswith("toolbrief: ") and not printed), command
    answer = client.post("/import/", {"text": content})
    assert answer.status_code in (302, 422)
    for page in PAGES if answer.status_code == 302 else ():
        assert client.get(answer["Location"] + page.replace("ENTRY", str(Entry.objects.last().pk))).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("name", INPUTS)
def test_hostile_input_gets_an_answer_or_a_refusal(name, run, saved, client, db):
    """Small, to be quick. tests/benchmarks/hostile.py times the same inputs at full size."""
    answers_everywhere(INPUTS[name](1000), run, saved, client)


@pytest.mark.slow
def test_a_wrong_type_in_any_field_gets_an_answer(run, saved, client, db):
    spoilt = with_wrong_types()
    answers_everywhere(catalog(*spoilt), run, saved, client)
    for raw in spoilt:
        for export in (format.export(toolset(raw)) for format in FORMATS.values()):
            assert bool(export.text) != bool(export.refusals)
