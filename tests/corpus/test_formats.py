"""Every export of the real catalogs, against the providers' SDKs and against limits restated here."""

import json
import re
import sys

import anthropic.types
import anyio
import botocore.session
import botocore.validate
import google.genai.types
import openai.types.chat
import openai.types.responses
import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters
from pydantic import TypeAdapter

from editor.core.formats.mcp import served_tools
from editor.core.formats.registry import FORMATS
from editor.core.parsing import read_bytes, read_text
from editor.core.preview.harmony import namespace_text
from tests.corpus.shared import CATALOGS, SHARED, each_catalog, load, needs_shared
from tests.support import harmony_oracle
from tests.support.builders import toolset

pytestmark = needs_shared
BEDROCK = botocore.session.get_session().get_service_model("bedrock-runtime").shape_for("ToolConfiguration")
SDK_CHECKS = {
    "openai": TypeAdapter(list[openai.types.chat.ChatCompletionFunctionToolParam]).validate_python,
    "openai-responses": TypeAdapter(list[openai.types.responses.FunctionToolParam]).validate_python,
    "anthropic": TypeAdapter(list[anthropic.types.ToolParam]).validate_python,
    "gemini": TypeAdapter(list[google.genai.types.Tool]).validate_python,
    "bedrock": lambda body: botocore.validate.validate_parameters(body["toolConfig"], BEDROCK),
}
NAMES = {"anthropic": r"[\w-]{1,128}", "gemini": r"[a-zA-Z_][\w.:-]{0,127}"}
REFUSED_WHEN_STRICT = {
    "openai": {"allOf", "oneOf", "not", "if", "dependentRequired"},
    "anthropic": {
        "oneOf",
        "not",
        "minimum",
        "maximum",
        "exclusiveMinimum",
        "minLength",
        "maxLength",
        "maxItems",
        "uniqueItems",
    },
}


def nodes(schema):
    yield schema
    named = [member for key in ("properties", "$defs", "definitions") for member in schema.get(key, {}).values()]
    listed = [member for key in ("anyOf", "oneOf", "allOf") for member in schema.get(key, ())]
    for member in (*named, *listed, schema.get("items")):
        if isinstance(member, dict):
            yield from nodes(member)


def check_limits(provider, strict, tool):
    schema = tool.schema
    assert re.fullmatch(NAMES.get(provider, r"[\w-]{1,64}"), tool.name, re.ASCII)
    assert schema["type"] == "object"
    assert provider != "openai" or "properties" in schema
    if provider == "anthropic":
        Draft202012Validator.check_schema(schema)
        assert schema.keys().isdisjoint({"anyOf", "oneOf", "allOf"})
        assert all(re.fullmatch(r"[\w.-]{1,64}", name, re.ASCII) for name in schema.get("properties", ()))
    for node in nodes(schema) if strict else ():
        assert REFUSED_WHEN_STRICT[provider].isdisjoint(node)
        assert provider != "openai" or node.get("format") != "uri"
        if node.get("type") in ("object", ["object", "null"]):
            assert node["additionalProperties"] is False
            assert provider != "openai" or set(node.get("required", ())) == set(node["properties"])


@pytest.mark.parametrize("path", sorted((SHARED / "inputs").glob("*")), ids=lambda path: path.name)
def test_every_form_of_one_catalog_reads_alike(path):
    assert [tool.raw for tool in read_bytes(path.read_bytes()).toolset.tools] == load(path.with_name("expected.json"))[
        "tools"
    ]


@each_catalog
def test_harmony_equals_the_real_renderer(path):
    raws = load(path)["tools"]
    assert namespace_text(toolset(*raws).tools) == harmony_oracle.rendered(raws)


@pytest.mark.parametrize(
    ("name", "strict"), [*((name, False) for name in SDK_CHECKS), *((name, True) for name in list(SDK_CHECKS)[:3])]
)
def test_a_provider_export_is_refused_by_name_or_accepted_and_comes_back(name, strict):
    accepted = 0
    for raw in (raw for path in CATALOGS for raw in load(path)["tools"]):
        export = FORMATS[name].export(original := toolset(raw), strict)
        if export.refusals:
            assert (export.text, {refusal.tool for refusal in export.refusals}) == ("", {0})
            continue
        accepted += 1
        SDK_CHECKS[name](json.loads(export.text))
        (sent,), (before,) = read_text(export.text).toolset.tools, original.tools
        check_limits(name.removesuffix("-responses"), strict, sent)
        assert (sent.name, sent.description) == (before.name, before.description)
        assert (sent.schema != before.schema) == any(notice.startswith("Rewritten") for notice in export.notices)
    assert accepted > 600


def test_generated_python_serves_the_same_tools(tmp_path):
    raws = [raw for path in CATALOGS if path.stem != "cloudflare" for raw in load(path)["tools"]]
    (tmp_path / "server.py").write_text(FORMATS["python"].export(toolset(*raws)).text, "utf-8")

    async def listed():
        async with Client(StdioServerParameters(command=sys.executable, args=[str(tmp_path / "server.py")])) as client:
            return (await client.list_tools()).tools

    fields = ("name", "title", "description", "inputSchema", "outputSchema", "annotations")
    served = [tool.model_dump(by_alias=True, exclude_unset=True) for tool in anyio.run(listed)]
    wanted = served_tools(toolset(*raws))[0]
    assert [[tool.get(field) for field in fields] for tool in served] == [
        [raw.get(field) for field in fields] for raw in wanted
    ]
