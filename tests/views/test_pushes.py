import json

import pytest

from editor.services.draft import tools
from editor.services.draft.catalogs import create_catalog
from editor.services.draft.snapshots import snapshot_of
from editor.services.review.history import history_of
from tests.support.builders import text, tool, toolset
from tests.support.people import hidden

FIND = tool("find_order", "Finds an order.", {"id": text("Its id.")})
DROP = tool("drop_order", "Drops an order.")


@pytest.fixture
def catalog(db):
    return create_catalog("Shop", toolset(FIND, DROP))


@pytest.fixture
def push(client, catalog):
    def push(*raws, query="", **server):
        body = {"tools": raws, "_meta": {"toolbrief/server": server}}
        return client.post(f"/api/v1/catalogs/{catalog.pk}/draft?{query}", body, "application/json").json()

    return push


def draft(catalog):
    catalog.refresh_from_db()
    return {entry_id: each.raw for entry_id, each in snapshot_of(catalog).tools.items()}


def ignored(answer):
    return [(each["what"], each.get("tool"), each.get("pointers")) for each in answer["ignored"]]


@pytest.mark.parametrize("kept", [[DROP], []])
def test_a_tool_that_is_pushed_back_is_the_same_tool(push, catalog, entry, kept):
    tools.replace_content(None, entry, FIND | {"name": "get_order"})
    before = draft(catalog)
    for _ in range(2):
        assert "get_order" in push(*kept, query="delete=1")["deleted"]
        answer = push(FIND, DROP)
        assert "find_order" in answer["added"] and answer["restored"] == answer["added"]
        assert list(draft(catalog).items()) == list(before.items())
    assert (catalog.entries.count(), entry.revisions.count()) == (2, 2)


def test_a_tool_that_comes_back_changed_is_merged(push, catalog, entry):
    tools.replace_content(None, entry, FIND | {"description": "Ours."})
    push(query="delete=1")
    theirs = FIND | {"description": "Theirs.", "title": "Find"}
    assert push(theirs)["conflicts"] == [{"tool": "find_order", "pointer": "/description"}]
    assert draft(catalog) == {}
    assert ignored(push(theirs, query="conflicts=keep")) == [("fields", "find_order", ["/description"])]
    assert draft(catalog) == {entry.pk: theirs | {"description": "Ours."}}


def test_a_tool_deleted_by_hand_stays_deleted_until_it_is_imported(push, client, catalog, entry):
    tools.set_deleted(None, entry, True)
    newer = FIND | {"title": "Find"}
    answer = push(newer, DROP)
    assert (answer["added"], answer["changed"], ignored(answer)) == ([], [], [("tool", "find_order", None)])

    url = f"{catalog.get_absolute_url()}import/"
    plan = client.post(url, {"text": json.dumps([newer, DROP])}).text
    assert "comes back with its history" in plan
    client.post(url + "apply/", {name: hidden(plan, name) for name in ("incoming", "digest")} | {"take": ["0", "0.0"]})
    assert (draft(catalog)[entry.pk], catalog.entries.count()) == (newer, 2)
    lines = {(moment.verb, moment.source) for moment in history_of(catalog, entry)}
    assert lines == {("added", "import"), ("deleted", ""), ("restored", "import"), ("edited", "import")}


def test_the_answer_lists_the_servers_details_the_order_and_routing(push):
    renamed = {"find_order": {"tool": "drop_order", "parameters": {"/gone": "x"}}, "other": {"tool": "x"}}
    answer = push(DROP, FIND, name="shop", instructions="Be brief.", renamed=renamed, version="2")
    assert answer["server"] == ["instructions"]
    assert answer["routing"] == [{"tool": "find_order", "before": {}, "after": {"tool": "drop_order"}}]
    assert ignored(answer) == [
        ("name", None, None),
        ("metadata", None, ["/_meta"]),
        ("order", None, None),
        ("routing", "find_order", ["/gone"]),
        ("routing", "other", None),
    ]
    assert ignored(push(FIND)) == [("instructions", None, None), ("absence", "drop_order", None)]


def test_pushing_the_draft_back_changes_and_ignores_nothing(client, catalog, entry):
    tools.replace_content(None, entry, tool("get_order", "Finds an order.", {"order_id": text("Its id.")}))
    url = f"/api/v1/catalogs/{catalog.pk}/draft"
    manifest = client.get(url + "/mcp").text
    answer = client.post(url + "?delete=1", manifest, "application/json").json()
    assert [key for key, value in answer.items() if value] == ["from", "review"]
    assert client.get(url + "/mcp").text == manifest


@pytest.mark.parametrize(
    ("method", "path", "status", "words"),
    [
        ("get", "releases/latest/mcp", 404, "no release yet"),
        ("get", "releases/latest/MCP_2", 404, "The formats are"),
        ("get", "draft/mcp.json", 404, "no format `mcp.json`"),
        ("get", "draft", 405, "It takes POST"),
        ("delete", "releases", 405, "It takes GET, HEAD"),
    ],
)
def test_errors_say_what_is_wrong(client, catalog, method, path, status, words):
    answer = getattr(client, method)(f"/api/v1/catalogs/{catalog.pk}/{path}")
    assert answer.status_code == status and words in answer.json()["error"]


def test_a_public_catalog_without_a_release_asks_for_no_token(team, catalog):
    url = f"/api/v1/catalogs/{catalog.pk}/releases/latest/mcp"
    assert team["no one"].get(url).status_code == 401
    team["owner"].post(f"{catalog.get_absolute_url()}settings/policy/", {"approvals": 1, "public": "on"})
    assert "no release yet" in team["no one"].get(url).json()["error"]
