"""Importing into a catalog that has tools, and what is left to ship afterwards."""

import json
import re

import pytest

from editor.core.renames.upstream import upstream_arguments
from editor.core.tool import ERRORS
from editor.services.draft import tools
from editor.services.draft.catalogs import create_catalog, save_details
from editor.services.draft.snapshots import snapshot_of
from editor.services.releasing import releases
from editor.services.saving import Basis
from editor.services.source.shipping import changes_to_ship
from tests.support.builders import number, text, tool, toolset
from tests.support.people import hidden

Q, LIMIT = text("Words to find."), number("How many.")
EXTRAS = {"annotations": {"readOnlyHint": True}, "outputSchema": {"type": "object"}}
DROP = tool("drop_order", "Drops an order.")


def find(description="Finds orders.", name="find_orders", required=("q",), **properties):
    return tool(name, description, properties or {"q": Q, "limit": LIMIT}, required=list(required), **EXTRAS)


@pytest.fixture
def catalog(db):
    return create_catalog("Shop", toolset(find(), DROP))


@pytest.fixture
def shop(client, catalog):
    return Shop(client, catalog)


class Shop:
    def __init__(self, client, catalog):
        self.client, self.catalog, self.url = client, catalog, catalog.get_absolute_url()
        self.api = f"/api/v1/catalogs/{catalog.pk}"

    def edit(self, raw):
        tools.replace_content(None, self.catalog.entries.first(), raw)

    def plan(self, body):
        return self.client.post(
            self.url + "import/", {"text": body if isinstance(body, str) else json.dumps(body)}
        ).text

    def form(self, plan):
        """The plan's form as it is first shown."""
        fields = {name: hidden(plan, name) for name in ("incoming", "digest", "carrier")}
        for name, value in re.findall(r'name="([^"]+)"\s+value="([^"]+)"\s+checked', plan):
            fields.setdefault(name, []).append(value)
        return fields

    def apply(self, plan, **changes):
        return self.client.post(self.url + "import/apply/", self.form(plan) | changes)

    def push(self, body, query=""):
        body = body if isinstance(body, str) else json.dumps(body)
        return self.client.post(f"{self.api}/draft?{query}", body, "application/json")

    def export(self, format="mcp"):
        return self.client.get(f"{self.api}/draft/{format}").text

    def draft(self):
        self.catalog.refresh_from_db()
        return [one.raw for one in snapshot_of(self.catalog).toolset.tools]

    def left(self):
        self.catalog.refresh_from_db()
        edits = changes_to_ship(self.catalog)
        return [(edit.name, change.what or change.field.pointer) for edit in edits for change in edit.changes]


def test_a_colleagues_export_has_not_shipped_and_survives_the_next_push(shop):
    shop.edit(find("Our words."))
    plan = shop.plan(shop.export().replace("Drops an order.", "Their words."))
    assert shop.form(plan)["kind"] == ["copy"] and "Shipped" not in plan
    shop.apply(plan)
    assert shop.push([find(), DROP]).json()["changed"] == []
    assert [raw["description"] for raw in shop.draft()] == ["Our words.", "Their words."]
    assert shop.left() == [("find_orders", "/description"), ("drop_order", "/description")]


def test_what_a_copy_adds_and_deletes_is_left_to_ship(shop):
    shop.push([find(), tool("get_shop")], "from=copy&delete=1")
    shop.push([find(), DROP])
    assert shop.left() == [("drop_order", "tool removed"), ("get_shop", "tool added")]


def test_a_release_is_a_copy_and_its_older_wording_is_not_taken(shop):
    shop.edit(find("Released words."))
    manifest = releases.make_release(None, shop.catalog, snapshot_of(shop.catalog).digest).manifest
    shop.edit(find("Later words."))
    assert "release 1 of this catalog" in shop.plan(manifest.replace("\n", "\r\n"))
    assert shop.push(manifest).json()["from"] == "copy"
    shop.push([find(), DROP])
    assert (shop.draft()[0], shop.left()) == (find("Later words."), [("find_orders", "/description")])


def test_the_kind_can_be_changed(shop):
    shop.edit(find("Our words."))
    form = shop.form(shop.plan(shop.export()))
    plan = shop.client.post(shop.url + "import/plan/", form | {"kind": "server"}).text
    assert "Shipped" in plan
    shop.apply(plan)
    assert shop.left() == []
    assert shop.push([DROP], "from=mine").status_code == 422


def test_the_output_of_pull_is_the_servers_though_it_equals_an_export(shop):
    shop.edit(find("Our words."))
    assert shop.push(json.loads(shop.export()) | {"toolbrief/pulled": True}).json()["from"] == "server"
    assert shop.left() == []


def test_a_manifest_with_routing_can_be_pushed_again_and_again(shop):
    meta = {"toolbrief/server": {"renamed": {"search_orders": {"tool": "find_orders"}}}}
    for words in ("One.", "Two."):
        answer = shop.push({"tools": [find(words, "search_orders"), DROP], "_meta": meta}).json()
        assert (answer["from"], answer["conflicts"], shop.draft()) == ("copy", [], [find(words, "search_orders"), DROP])
    assert shop.catalog.entries.first().upstream_names == {"tool": "find_orders"}


@pytest.mark.parametrize("format", ["openai", "openai?strict=1", "anthropic", "gemini", "bedrock", "mcpb"])
def test_what_a_format_cannot_carry_is_not_removed(shop, format):
    shop.apply(shop.plan(shop.export(format).replace("Finds orders.", "Their words.")))
    assert (shop.draft(), shop.left()) == ([find("Their words."), DROP], [("find_orders", "/description")])


def test_code_that_declares_its_tools_for_a_provider_can_push_them(client, db):
    shop = Shop(client, create_catalog("Agent", toolset(DROP)))
    shop.edit(DROP | {"description": "Our words."})
    assert (shop.push(shop.export("openai")).json()["from"], shop.left()) == ("server", [])


def test_a_docstrings_indentation_and_the_order_of_keywords_are_no_change(shop):
    shop.edit(find("Finds orders.\n\nArgs:\n  q: words", q={"anyOf": [text(enum=["a", "b"]), {"type": "null"}]}))
    returned = {"anyOf": [{"enum": ["a", "b"], "type": "string"}, {"type": "null"}]}
    answer = shop.push([find("\n    Finds orders.\n    \n    Args:\n      q: words\n    ", q=returned), DROP]).json()
    assert (answer["conflicts"], answer["changed"], answer["ignored"], shop.left()) == ([], [], [], [])


def test_blank_space_in_a_value_is_a_change(shop):
    shop.edit(find(q=text(default="a")))
    shop.push([find(q=text(default="a")), DROP])
    shop.edit(find(q=text(default="a ")))
    assert shop.left() == [("find_orders", "/inputSchema/properties/q/default")]


def test_a_tool_removed_on_both_sides_is_not_listed(shop):
    tools.set_deleted(None, shop.catalog.entries.last(), True)
    assert shop.left() == [("drop_order", "tool removed")]
    shop.apply(shop.plan([find()]))
    assert shop.left() == []


def test_a_tool_that_is_deleted_and_written_again_is_not_listed_for_removal(shop):
    tools.set_deleted(None, shop.catalog.entries.last(), True)
    tools.append_tools(None, shop.catalog, [DROP | {"description": "Our words."}])
    for _ in range(2):
        assert shop.left() == [("drop_order", "/description")]
        assert shop.push([find(), DROP]).json()["conflicts"] == []


def test_a_deleted_tool_is_followed_through_the_servers_changes(shop):
    entry = shop.catalog.entries.last()
    tools.set_deleted(None, entry, True)
    for theirs in (tool("drop_order", "Cancels a purchase."), tool("cancel_purchase", "Cancels a purchase.")):
        assert shop.push([find(), theirs]).json()["added"] == []
    assert shop.left() == [("cancel_purchase", "tool removed")]
    tools.set_deleted(None, entry, False)
    assert shop.left() == []
    shop.push([find(), theirs])
    assert shop.draft() == [find(), theirs]


def test_a_new_parameter_keeps_its_place(shop):
    theirs = find(q=Q, sort=text("The order."), limit=LIMIT)
    shop.push([theirs, DROP])
    assert (json.dumps(shop.draft()[0]), shop.left()) == (json.dumps(theirs), [])


def test_the_servers_edits_follow_a_parameter_renamed_here(shop):
    shop.edit(find(required=["query"], query=Q, limit=LIMIT))
    reworded, added = text("What to look for."), text("The shop.")
    assert shop.push([find(required=["q", "shop"], q=reworded, shop=added, limit=LIMIT), DROP]).status_code == 200
    assert shop.draft()[0] == find(required=["query", "shop"], query=reworded, shop=added, limit=LIMIT)
    assert upstream_arguments({"query": 1, "shop": 2}, shop.catalog.entries.first().upstream_names) == {
        "q": 1,
        "shop": 2,
    }
    assert shop.left() == [("find_orders", "parameter renamed")]


def test_a_new_parameter_under_a_name_that_is_taken_here_gets_another(shop):
    shop.edit(find(required=["query"], query=Q, limit=LIMIT))
    shop.push([find(q=Q, limit=LIMIT, query=number("A saved query.")), DROP])
    assert list(shop.draft()[0]["inputSchema"]["properties"]) == ["query", "limit", "query_2"]
    record = shop.catalog.entries.first().upstream_names
    assert upstream_arguments({"query": 1, "query_2": 2}, record) == {"q": 1, "query": 2}


def test_a_rename_inside_a_definition_is_merged_through(shop):
    def nested(**properties):
        raw = find(q={"$ref": "#/$defs/Filter"})
        raw["inputSchema"]["$defs"] = {"Filter": {"type": "object", "properties": properties}}
        return raw

    shop.push([nested(w=Q), DROP])
    shop.edit(nested(words=Q))
    shop.push([nested(w=text("What to look for.")), DROP])
    assert shop.draft()[0] == nested(words=text("What to look for."))


def test_edits_follow_what_the_server_renames(shop):
    ours = text("Our words.")
    shop.edit(find("Ours.", q=ours, limit=LIMIT))
    answer = shop.push([find(name="search_orders", required=["query"], query=Q, limit=LIMIT), DROP]).json()
    assert (answer["added"], answer["changed"]) == ([], ["search_orders"])
    assert shop.draft() == [find("Ours.", "search_orders", ["query"], query=ours, limit=LIMIT), DROP]
    assert shop.catalog.entries.first().upstream_names == {}


def test_a_rename_that_is_not_taken_is_routed(shop):
    shop.apply(shop.plan([find(name="search_orders", required=["query"], query=Q, limit=LIMIT), DROP]), take=[])
    assert shop.draft() == [find(), DROP]
    assert shop.catalog.entries.first().upstream_names == {"tool": "search_orders", "parameters": {"/q": "query"}}


def test_one_pushed_tool_renames_and_drops_nothing(shop):
    answer = shop.push([find(name="find_orders_again")]).json()
    assert (answer["from"], answer["added"], shop.left()) == ("part", ["find_orders_again"], [])


def test_error_messages_are_ticked_off_by_hand_and_stay_so(shop, client):
    shop.edit(find() | {ERRORS: ["Error: no orders."]})
    stale = hidden(client.get(shop.url + "ship/").text, "digest")
    shop.edit(find() | {ERRORS: ["Error: no such orders."]})
    url = f"{shop.url}ship/{shop.catalog.entries.first().pk}/errors/"
    assert client.post(url, {"digest": stale}).status_code == 409
    client.post(url, {"digest": hidden(client.get(shop.url + "ship/").text, "digest")})
    shop.push([find("Their words."), DROP])
    assert (shop.draft()[0][ERRORS], shop.left()) == (["Error: no such orders."], [])


def test_a_tool_that_the_server_dropped_is_mentioned_until_it_is_deleted(shop, client):
    shop.push([find()], "from=server")
    url = f"{shop.url}ship/{shop.catalog.entries.last().pk}/delete/"
    assert shop.left() == [("drop_order", "dropped by the server, kept here")]
    assert url in client.get(shop.url + "ship/").text
    client.post(url)
    assert (shop.draft(), shop.left()) == ([find()], [])


def test_a_form_that_is_sent_twice_imports_once_and_says_so(shop):
    plan = shop.plan([find("Their words."), DROP, tool("get_shop")])
    assert [shop.apply(plan).status_code, shop.apply(plan).status_code, len(shop.draft())] == [302, 302, 3]
    shop.edit(find("Our words."))
    assert shop.apply(plan).status_code == 409


def test_your_own_text_is_never_struck_through_in_a_conflict(shop):
    shop.edit(find("Finds our orders."))
    save_details(None, shop.catalog, {"instructions": "Sums are in cents."}, {}, Basis(1))
    meta = {"toolbrief/server": {"instructions": "Sums are in euros."}}
    plan = shop.plan({"tools": [find("Finds their orders."), DROP], "_meta": meta})
    assert plan.count("Keep yours") == 2 and "<del>" not in plan
    shop.apply(plan, instructions="theirs")
    assert (shop.draft()[0], shop.catalog.instructions) == (find("Finds our orders."), "Sums are in euros.")
