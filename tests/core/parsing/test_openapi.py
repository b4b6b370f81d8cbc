import json
import re

import pytest
from jsonschema import Draft202012Validator

from editor.cli.lint.fixes import fix_file
from editor.core.errors import InputError, line_and_column
from editor.core.hints.return_line import return_line
from editor.core.lint.config import Config
from editor.core.parsing import read_text
from editor.core.rules import schema_invalid
from editor.core.schema.shapes import shape_of_schema
from tests.support.openapi import SHOP, api, content, ref

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


def read(text):
    """The tools, which must be valid, and the notices as one text."""
    reading = read_text(text)
    assert [hint for tool in reading.toolset.tools for hint in schema_invalid.check.tool_check(tool)] == []
    return [tool.raw for tool in reading.toolset.tools], "\n".join(reading.notices)


def one(schemas=None, path="/a", **operation):
    (tool,), notices = read(api({path: {"post": operation}}, schemas))
    return tool, notices


def field(schema, **schemas):
    tool, notices = one(schemas, requestBody=content({"properties": {"x": schema}}))
    return tool["inputSchema"]["properties"]["x"], notices


def parameter(name, where="query", **rest):
    return {"name": name, "in": where, "schema": TEXT, **rest}


def test_yaml_with_unquoted_versions_status_codes_and_dates():
    reading = read_text(SHOP)
    assert (reading.recognised, reading.toolset.server) == ("an OpenAPI document, as YAML", "Shop")
    listing, cancel, replace, _ = reading.toolset.tools
    assert listing.schema == {"type": "object", "properties": {"since": {"type": "string", "default": "2027-01-04"}}}
    assert listing.annotations == {"readOnlyHint": True}
    assert cancel.annotations == {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": True}
    assert cancel.schema["required"] == ["id"]
    assert replace.description == "Replace an order.\n\nDeprecated."


def test_an_array_response_is_wrapped_and_gives_the_return_line():
    listing = read_text(SHOP).toolset.tools[0]
    output = listing.raw["outputSchema"]
    assert (output["type"], output["required"]) == ("object", ["result"])
    assert return_line(listing, shape_of_schema(output)) == "Returns a list of orders, each with its id and total."


def test_an_error_response_is_never_the_output():
    assert "outputSchema" not in one(responses={"204": {}, "default": content({"properties": {"code": TEXT}})})[0]


def test_names_are_valid_unique_and_independent_of_order():
    ids = ["get_pets", "a.b c", "same", "same", "x" * 80, "x" * 81, "заказы", "2fa"]
    paths = {f"/p{place}": {"get": {"operationId": each}} for place, each in enumerate(ids)}
    paths |= {"/pets": {"get": {}}, "/pets/{petId}": {"get": {}}, "/": {"get": {}}}
    tools, notices = read(api(paths))
    names = [tool["name"] for tool in tools]
    assert len(set(names)) == len(paths)
    assert all(re.fullmatch(r"[A-Za-z][\w-]{0,63}", name, re.ASCII) for name in names)
    assert names[:3] + names[6:8] == ["get_pets", "a_b_c", "same", "get_p6", "get_2fa"]
    assert names[9:] == ["get_pets_by_pet_id", "get_root"]
    assert [tool["name"] for tool in read(api(dict(reversed(paths.items()))))[0]] == names[::-1]
    assert "a.b c → a_b_c" in notices


def test_an_operations_parameter_replaces_its_paths():
    own = parameter("limit", schema=NUMBER, description="How many.", required=True)
    (tool,), _ = read(api({"/a": {"parameters": [parameter("limit"), parameter("q")], "get": {"parameters": [own]}}}))
    assert tool["inputSchema"]["properties"] == {"limit": NUMBER | {"description": "How many."}, "q": TEXT}
    assert tool["inputSchema"]["required"] == ["limit"]


def test_a_location_is_read_in_any_case_and_an_unknown_one_is_named():
    tool, notices = one(parameters=[parameter("since", " Query"), parameter("until", "url")])
    assert list(tool["inputSchema"]["properties"]) == ["since"]
    assert "parameters/1 until" in notices


def test_clashing_names_are_all_kept():
    body = content({"properties": {"id": NUMBER, "query_id": NUMBER}, "required": ["id"]})
    tool, notices = one(path="/a/{id}", parameters=[parameter("id"), parameter("id", "path")], requestBody=body)
    assert tool["inputSchema"]["properties"] == {"id": TEXT, "query_id_2": TEXT, "body_id": NUMBER, "query_id": NUMBER}
    assert tool["inputSchema"]["required"] == ["id", "body_id"]
    assert "id → body_id" in notices


@pytest.mark.parametrize(
    "schema",
    [TEXT, {"type": "array", "items": TEXT}, {"anyOf": [TEXT, NUMBER]}, {"additionalProperties": TEXT}],
)
def test_a_body_that_is_not_a_set_of_fields_is_one_argument(schema):
    tool, _ = one(requestBody=content(schema, required=True))
    assert tool["inputSchema"] == {"type": "object", "properties": {"body": schema}, "required": ["body"]}


def test_the_fields_of_an_optional_body_are_optional():
    body = content({"properties": {"a": TEXT}, "required": ["a"]}, "multipart/form-data", required=False)
    assert one(requestBody=body)[0]["inputSchema"] == {"type": "object", "properties": {"a": TEXT}}


def test_swagger_forms_files_and_bodies():
    form = [
        {"name": "photo", "in": "formData", "type": "file", "required": True},
        {"name": "sizes", "in": "query", "type": "array", "items": {"type": "integer", "collectionFormat": "csv"}},
    ]
    pet = {"$ref": "#/definitions/Pet"}
    body = {"parameters": [{"name": "pet", "in": "body", "schema": pet}], "responses": {"201": {"schema": pet}}}
    definitions = {"Pet": {"properties": {"name": TEXT}}}
    paths = {"/a": {"post": {"parameters": form}, "put": body}}
    (upload, put), notices = read(json.dumps({"swagger": "2.0", "paths": paths, "definitions": definitions}))
    assert upload["inputSchema"]["properties"] == {
        "sizes": {"type": "array", "items": NUMBER},
        "photo": {"type": "string", "format": "binary"},
    }
    assert put["inputSchema"] == put["outputSchema"] == {"type": "object", "properties": {"name": TEXT}}
    assert "upload is a string in: `post_a`" in notices


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (TEXT | {"nullable": True, "enum": ["a"]}, {"type": ["string", "null"], "enum": ["a", None]}),
        (TEXT | {"x-nullable": True}, {"type": ["string", "null"]}),
        ({"allOf": [ref("Code")], "nullable": True}, {"type": ["string", "null"], "maxLength": 5}),
        ({"oneOf": [TEXT, NUMBER], "nullable": True}, {"anyOf": [TEXT, NUMBER, {"type": "null"}]}),
        (
            {"minimum": 0, "exclusiveMinimum": True, "maximum": 9, "exclusiveMaximum": False},
            {"exclusiveMinimum": 0, "maximum": 9},
        ),
        (TEXT | {"example": "a", "xml": {}, "x-order": 1, "title": "X"}, TEXT),
        ({"properties": {"xml": TEXT, "x-id": TEXT}}, {"type": "object", "properties": {"xml": TEXT, "x-id": TEXT}}),
        (ref("Code") | {"description": "Mine."}, TEXT | {"maxLength": 5, "description": "Mine."}),
        ({"allOf": [ref("Code"), {"maxLength": 9}]}, TEXT | {"maxLength": 5}),
        (
            {"properties": {"a": TEXT | {"required": True}}},
            {"type": "object", "properties": {"a": TEXT}, "required": ["a"]},
        ),
        ({"properties": {}, "required": ["a"]}, {"type": "object", "properties": {"a": {}}, "required": ["a"]}),
    ],
)
def test_keywords(written, expected):
    assert field(written, Code=TEXT | {"maxLength": 5}) == (expected, "")


@pytest.mark.parametrize("keyword", [{"type": "int"}, {"pattern": "(?P<a>x)"}, {"minimum": "1"}, {"properties": 5}])
def test_an_invalid_keyword_is_left_out_by_name(keyword):
    schema, notices = field({"description": "X."} | keyword)
    assert schema == {"description": "X."}
    assert f"`{next(iter(keyword))}: " in notices


def test_all_of_is_merged_and_each_direction_has_its_own_fields():
    schemas = {
        "Id": TEXT | {"readOnly": True},
        "Base": {"properties": {"id": ref("Id"), "name": TEXT}, "required": ["id", "name"]},
        "User": {"allOf": [ref("Base"), {"properties": {"pin": TEXT | {"writeOnly": True}}, "required": ["pin"]}]},
    }
    tool, _ = one(schemas, requestBody=content(ref("User")), responses={"200": content(ref("User"))})
    for key, names in (("inputSchema", ["name", "pin"]), ("outputSchema", ["id", "name"])):
        assert tool[key] == {"type": "object", "properties": dict.fromkeys(names, TEXT), "required": names}


@pytest.mark.parametrize("link", [ref("Node"), {"allOf": [ref("Node")], "nullable": True}])
def test_recursion_still_checks_every_level(link):
    tool, notices = one({"Node": {"properties": {"size": NUMBER, "next": link}}}, requestBody=content(ref("Node")))
    validator = Draft202012Validator(tool["inputSchema"])
    assert validator.is_valid({"next": {"next": {"next": {"size": 1}}}})
    assert not validator.is_valid({"next": {"next": {"next": {"size": "big"}}}})
    assert (list(tool["inputSchema"]["$defs"]), notices) == (["Node"], "")


def test_an_heir_does_not_take_its_parents_list_of_heirs():
    pet = {"properties": {"kind": TEXT}, "oneOf": [ref("Cat")]}
    schema, _ = field(ref("Pet"), Pet=pet, Cat={"allOf": [ref("Pet"), {"properties": {"lives": NUMBER}}]})
    assert schema["anyOf"] == [{"type": "object", "properties": {"kind": TEXT, "lives": NUMBER}}]


@pytest.mark.parametrize("link", [ref, lambda name: {"allOf": [ref(name), {"minProperties": 1}]}])
def test_fan_out_is_cut_to_a_bounded_size(link):
    schemas = {f"S{n}": {"properties": {f"p{m}": link(f"S{n + 1}") for m in range(30)}} for n in range(60)}
    tool, notices = one(schemas | {"S60": TEXT}, requestBody=content(ref("S0")))
    assert len(tool["inputSchema"]["properties"]) == 30
    assert len(json.dumps(tool)) < 50_000
    assert "deepest levels" in notices


def test_work_on_a_schema_that_every_operation_uses_is_limited(monkeypatch):
    monkeypatch.setattr("editor.core.parsing.openapi.levels._MAX_STEPS", 1000)
    schemas = {"Wide": {"properties": {f"p{n}": TEXT for n in range(50)}}}
    operation = {"post": {"requestBody": content(ref("Wide"))}}
    assert len(read(api({"/a": operation}, schemas))[0]) == 1
    with pytest.raises(InputError, match="Keep fewer paths") as refusal:
        read_text(api({f"/p{n}": operation for n in range(20)}, schemas))
    assert refusal.value.line


@pytest.mark.parametrize(
    ("reference", "said"),
    [("common.yaml#/Pet", "never fetched"), ("#/nowhere", "lead to nothing"), (ref("A")["$ref"], "lead to nothing")],
)
def test_a_reference_that_cannot_be_followed_is_named(reference, said):
    schema, notices = field({"$ref": reference, "description": "X."}, A=ref("B"), B=ref("A"))
    assert schema == {"description": "X."}
    assert said in notices


def test_credentials_never_become_parameters():
    keys = [parameter(name, "header") for name in ("Authorization", "X-API-Key", "X-Shop-Token", "x-door")]
    keys += [parameter("access_token"), parameter("key", description="Your API key."), parameter("sid", "cookie")]
    others = [parameter(name) for name in ("page_token", "sort_key", "token")] + [
        parameter("Idempotency-Key", "header")
    ]
    document = json.loads(api({"/a": {"get": {"parameters": keys + others}}}))
    document["components"]["securitySchemes"] = {"door": {"type": "apiKey", "in": "header", "name": "X-Door"}}
    (tool,), notices = read(json.dumps(document))
    assert list(tool["inputSchema"]["properties"]) == [each["name"] for each in others]
    assert "Left out credentials" in notices


def test_webhooks_are_named_and_are_no_tools():
    tools, notices = read(api({}, webhooks={"orderPaid": {"post": {}}}))
    assert tools == []
    assert "`orderPaid`" in notices


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("openapi: 4.0.0\npaths: {}", 'Line 1, column 10: `openapi` is "4.0.0"'),
        (api({"/a": {"$ref": "paths/a.yaml"}}), "no operations.*paths/a.yaml"),
        (f"{SHOP}---\n{SHOP}", "A second"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


@pytest.mark.parametrize("wrong", [None, 5, "x", [], [5], {}, {"$ref": 5}, True, False])
def test_a_wrong_value_anywhere_gives_valid_tools_or_a_refusal(wrong):
    schema = {
        "allOf": [ref("A")],
        "properties": {"a": {"items": TEXT, "enum": [1]}},
        "required": ["a"],
        "oneOf": [TEXT],
    }
    operation = {"tags": ["t"], "summary": "S", "parameters": [parameter("q")], "requestBody": content(schema)}
    paths = {"/a": {"post": operation | {"responses": {"200": content(ref("A"))}}}}
    document = json.loads(api(paths, {"A": {"type": "object", "additionalProperties": TEXT, "required": ["b"]}}))
    holders = [document]
    for holder in holders:
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            right, holder[key] = holder[key], wrong
            try:
                read(json.dumps(document))
            except InputError as error:
                assert error.line
            holder[key] = right
            holders += [right] if isinstance(right, dict | list) else []


@pytest.mark.parametrize(
    ("pointer", "line"),
    [("", 5), ("/name", 6), ("/description", 8), ("/inputSchema/properties/since/type", 10), ("/outputSchema/a", 12)],
)
def test_places_are_on_the_operations_lines(pointer, line):
    node, _ = read_text(SHOP).places[0].alone().node(pointer)
    assert line_and_column(SHOP, node.label_span()[0])[0] == line


def test_fix_never_writes_into_the_document(tmp_path, capsys):
    text = api({"/a": {"get": {"summary": "Lists\u200b orders."}}})
    (file := tmp_path / "api.json").write_text(text)
    fix_file(str(file), read_text(text), Config())
    assert file.read_text() == text
    assert "Left as it is" in capsys.readouterr().err


def test_a_generated_id_loses_its_path_unless_two_functions_share_a_name():
    tools, notices = read(
        api(
            {
                "/orders/{order_id}": {"get": {"operationId": "get_order_orders__order_id__get"}},
                "/v1/stock": {"get": {"operationId": "count_v1_stock_get"}},
                "/v2/stock": {"get": {"operationId": "count_v2_stock_get"}},
                "/carts": {"get": {"operationId": "carts_get"}},
            }
        )
    )
    assert [tool["name"] for tool in tools] == ["get_order", "count_v1_stock_get", "count_v2_stock_get", "carts_get"]
    assert notices == "Took the path and the method off the end of generated names: `get_order`."


@pytest.mark.parametrize(
    ("summary", "details", "description"),
    [
        ("Ship Order", "Hands the parcel to the courier.", "Hands the parcel to the courier."),
        ("Ship Order", "", "Ship order"),
        ("Cancel an order", "Cancels one unpaid order.", "Cancels one unpaid order."),
        ("Cancel an unpaid order", "Cancels an order.", "Cancel an unpaid order.\n\nCancels an order."),
        ("Cancel an order", "Never cancel a paid order.", "Cancel an order.\n\nNever cancel a paid order."),
        ("Cancel an order", "Cancels a cart. Orders stay.", "Cancel an order.\n\nCancels a cart. Orders stay."),
    ],
)
def test_a_summary_is_left_out_only_where_it_adds_nothing(summary, details, description):
    tool, _ = one(operationId="ship_order_a_post", summary=summary, description=details)
    assert tool["description"] == description


def test_a_title_that_repeats_its_definitions_name_is_dropped():
    schema, _ = field({"anyOf": [ref("Size"), {"type": "null"}]}, Size={"type": "string", "title": "Size"})
    assert schema == {"anyOf": [TEXT, {"type": "null"}]}


@pytest.mark.parametrize(
    ("old", "new"), [("openapi: ", "openapi:\xa0"), ("\n  /stock:", "\n\xa0\xa0/stock:"), (": ", ":\xa0")]
)
def test_no_break_spaces_that_break_the_yaml_are_read_as_spaces(old, new):
    text = "openapi: 3.0.3\npaths:\n  /stock:\n    get:\n      summary: Count 10\xa0kg bags\n      tags: [a]\n"
    tools, notices = read(text.replace(old, new))
    assert [(tool["name"], tool["description"]) for tool in tools] == [("get_stock", "Count 10\xa0kg bags")]
    assert notices.startswith("Read no-break spaces as spaces (line")


def test_no_break_spaces_in_valid_yaml_stay():
    tools, notices = read("openapi: 3.0.3\npaths:\n /a:\n  get:\n   summary: |\n    Counts.\n    Unit:\xa0kg\n")
    assert (tools[0]["description"], notices) == ("Counts.\nUnit:\xa0kg", "")
