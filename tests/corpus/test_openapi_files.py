"""Public OpenAPI documents, from import to a manifest."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from jsonschema.validators import validator_for

from editor.core.formats.registry import FORMATS
from editor.core.parsing import read_bytes
from editor.core.rules import schema_invalid
from editor.models import Catalog
from editor.services.draft.snapshots import snapshot_of
from tests.corpus.shared import SHARED, load, needs_shared
from tests.support.people import hidden

pytestmark = needs_shared
METHODS = {"get", "put", "post", "delete", "options", "head", "patch", "trace"}
every_file = pytest.mark.parametrize("path", sorted((SHARED / "openapi").glob("[23].*")), ids=lambda path: path.name)


@every_file
def test_the_start_page_imports_it_and_says_what_was_left_out(path, client, db):
    page = client.post("/import/", {"file": SimpleUploadedFile(path.name, path.read_bytes())}, follow=True).text
    document = load(path.with_suffix(".json"))
    schemes = document.get("securityDefinitions") or document.get("components", {}).get("securitySchemes")
    assert not schemes or "Left out credentials" in page
    assert not document.get("webhooks") or "Left out webhooks" in page
    if picks := re.findall(r'name="pick"\s+value="([^"]+)"', page):
        client.post("/import/", {"text": hidden(page, "text"), "has_picked": 1, "pick": picks})
    imported = snapshot_of(Catalog.objects.get()).toolset
    assert [tool.raw for tool in imported.tools] == [tool.raw for tool in read_bytes(path.read_bytes()).toolset.tools]


@every_file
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
