import json
from functools import cache

from hypothesis import given
from jsonschema.validators import validator_for
from playwright.sync_api import expect

from editor.core.formats import mcp
from editor.core.jsondoc.codec import same
from tests.corpus.shared import SHARED, each_catalog, load, needs_shared
from tests.support.builders import toolset
from tests.support.strategies import broken_tools

pytestmark = needs_shared

# The browser's own parser and form encoding, without the cost of laying out 710 pages.
SUBMIT_EVERY_FORM = """async () => {
    const revisions = [];
    for (const link of document.querySelectorAll("#tools a.name")) {
        const html = await (await fetch(link.href)).text();
        const form = new DOMParser().parseFromString(html, "text/html").querySelector("#tool-form");
        const body = new URLSearchParams(new FormData(form));
        const answer = await fetch(form.dataset.saveUrl, {method: "POST", body});
        revisions.push((await answer.json()).revision);
    }
    return revisions;
}"""


@cache
def official_validators():
    schemas = [load(path) for path in sorted((SHARED / "reference" / "mcp-schema").glob("*.json"))]
    assert len(schemas) == 3
    roots = [s | {"$ref": f"#/{'$defs' if '$defs' in s else 'definitions'}/ListToolsResult"} for s in schemas]
    return [validator_for(root)(root) for root in roots]


def as_exported(raw):
    raw = {key: value for key, value in raw.items() if value is not None}
    if "annotations" in raw:
        raw["annotations"] = {key: value for key, value in raw["annotations"].items() if value is not None}
    return raw if "type" in raw["inputSchema"] else raw | {"inputSchema": {"type": "object"} | raw["inputSchema"]}


@each_catalog
def test_a_real_catalog_comes_out_as_it_went_in(path, page):
    tools = load(path)["tools"]
    page.goto("/")
    page.set_input_files("[type=file]", path)
    page.wait_for_url("**/catalogs/*/")
    assert page.evaluate(SUBMIT_EVERY_FORM) == [1] * len(tools)

    page.goto(page.url + "export/")
    if path.stem == "cloudflare":
        # Only a person can say that a tool with an empty schema takes no arguments, so each has its own button.
        fixes = page.locator("button[name=only]")
        for left in (4, 3, 2, 1):
            expect(fixes).to_have_count(left)
            fixes.first.click()
    manifest = page.request.get(page.get_by_role("link", name="Download").get_attribute("href")).json()
    assert same(manifest["tools"], [as_exported(raw) for raw in tools])
    for validator in official_validators():
        validator.validate(manifest)


@given(broken_tools)
def test_whatever_is_exported_the_official_schemas_accept(raw):
    export = mcp.export(toolset(raw))
    assert export.refusals or all(validator.is_valid(json.loads(export.text)) for validator in official_validators())
