"""One live check of a tool in a large catalog, from request to rendered answer, inside the server's process."""

import os
import random
import re
import time
from functools import partial
from urllib.parse import urlencode

import django

from editor.cli.serve import tune_garbage_collector
from tests.benchmarks.catalogs import real_tools
from tests.benchmarks.measuring import spread, timed


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from editor.core.form.tool_form import ToolForm
    from editor.core.jsondoc.codec import compact
    from editor.services.draft.catalogs import create_catalog
    from tests.support.builders import toolset

    call_command("migrate", verbosity=0)
    tune_garbage_collector()
    catalog = create_catalog("Large", toolset(*real_tools(1000)))
    client, times = Client(headers={"host": "localhost"}), []
    for entry in random.Random(1).sample(list(catalog.entries.all()), 60):
        assert client.get(entry.get_absolute_url()).status_code == 200
        raw = entry.head().raw
        fields = ToolForm(raw).fields | {"base": compact(raw)}
        for letter in " word":
            fields["description"] += letter
            url, body = f"{entry.get_absolute_url()}check/", urlencode(fields)
            times.append(timed(partial(client.post, url, body, "application/x-www-form-urlencoded")))
    print(f"{len(times)} checks in a catalog of 1,000 tools: {spread(times)}")
    check_a_wide_tool(client)


def check_a_wide_tool(client):
    """A tool with 500 real parameters, and the hints that they get."""
    from editor.core.form.tool_form import ToolForm
    from editor.core.jsondoc.codec import compact
    from editor.services.draft.catalogs import create_catalog
    from tests.support.builders import tool, toolset

    schemas = [each for raw in real_tools(2000) for each in raw["inputSchema"].get("properties", {}).items()]
    plain = {
        name: schema for name, schema in schemas if schema.get("type") in ("string", "integer", "number", "boolean")
    }
    raw = tool(properties=dict(list(plain.items())[:500]))
    entry = create_catalog("Wide", toolset(raw)).entries.get()
    page = client.get(entry.get_absolute_url()).text
    # A browser leaves out the rows that are untouched.
    fields = {name: text for name, text in ToolForm(raw).fields.items() if not re.match(r"p(?!7\.)\d", name)}
    fields["base"] = compact(raw)
    times = []
    for letter in " word" * 8:
        fields["p7.description"] += letter
        body, start = urlencode(fields), time.process_time()
        client.post(f"{entry.get_absolute_url()}check/", body, "application/x-www-form-urlencoded")
        times.append((time.process_time() - start) * 1000)
    count, megabytes = len(raw["inputSchema"]["properties"]), len(page.encode()) / 1e6
    print(f"{len(times)} checks of a tool with {count} parameters ({megabytes:.1f} MB page), CPU time: {spread(times)}")


if __name__ == "__main__":
    main()
