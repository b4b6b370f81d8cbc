"""One live check of a tool in a large catalog, from request to rendered answer, inside the server's process."""

import os
import random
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
    from editor.services.catalogs import create_catalog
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


if __name__ == "__main__":
    main()
