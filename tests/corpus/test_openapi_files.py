"""Public OpenAPI documents, from import to a manifest."""

import json

import pytest
from jsonschema.validators import validator_for

from editor.core.formats.registry import FORMATS
from editor.core.parsing import read_bytes
from editor.core.rules import schema_invalid
from tests.corpus.shared import SHARED, load, needs_shared

pytestmark = needs_shared
METHODS = {"get", "put", "post", "delete", "options", "head", "patch", "trace"}


@pytest.mark.parametrize("path", sorted((SHARED / "openapi").glob("[23].*")), ids=lambda path: path.name)
def test_every_operation_becomes_a_valid_tool_of_a_valid_manifest(path):
    toolset = read_bytes(path.read_bytes()).toolset
    paths = load(path.with_suffix(".json")).get("paths", {})
    assert len(toolset.names) == sum(len(item.keys() & METHODS) for item in paths.values())
    assert [hint for tool in toolset.tools for hint in schema_invalid.check.tool_check(tool)] == []
    manifest = json.loads(FORMATS["mcp"].export(toolset).text)
    assert len(manifest["tools"]) == len(toolset.tools)
    for version in ("2025-06-18", "2025-11-25", "2026-07-28"):
        schema = load(SHARED / "reference" / "mcp-schema" / f"{version}.json")
        definitions = "$defs" if "$defs" in schema else "definitions"
        validator_for(schema)(schema | {"$ref": f"#/{definitions}/ListToolsResult"}).validate(manifest)
