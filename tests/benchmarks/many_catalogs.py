"""A team's real server with 50,000 tools in 200 catalogs, of which five have 2,000 tools and two have 6,100."""

import json
import os
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

import django

from editor.core.form.tool_form import ToolForm
from tests.benchmarks.catalogs import real_tools
from tests.benchmarks.measuring import peak_megabytes, spread, timed
from tests.corpus.shared import WIDE_CATALOGS
from tests.support.lists import ROW_REQUEST
from tests.support.people import PASSWORD, Person, hidden
from tests.support.server import Server

SIZES = [2000] * 5 + [6100] * 2 + [145] * 8 + [144] * 185
MIDDLING, LARGE = range(1, 6), range(6, 8)
SECONDS = 20
CHECKS_A_SECOND = 2


def fill_database(server):
    """Through the services, which is quicker than 200 imports. Every tenth catalog waits for the reader's review."""
    os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="editor.settings")
    django.setup()
    from django.contrib.auth.models import User

    from editor.services.draft.catalogs import create_catalog
    from tests.support.builders import toolset

    owner, reader = (User.objects.create_user(name, password=PASSWORD) for name in ("owner", "reader"))
    tools = iter(real_tools(sum(SIZES), WIDE_CATALOGS))
    for number, size in enumerate(SIZES):
        catalog = create_catalog(f"Catalog {number + 1}", toolset(*islice(tools, size)), owner)
        catalog.memberships.create(user=reader, role="editor")
        if number % 10 == 0:
            catalog.review_requests.create(reviewer=reader, author=owner)


def get(person, path):
    return person.http.get(path, timeout=None).raise_for_status().text


def count_the_list(person):
    """Asks for each row that is out of date, as a browser does that is scrolled to the end of the list."""
    for path in ROW_REQUEST.findall(get(person, "/")):
        get(person, path)
    assert not ROW_REQUEST.search(get(person, "/"))


def page_times(person, paths):
    return [timed(partial(get, person, path)) for path in paths]


def sit_down(server, cookies, catalog):
    """Opens the catalog's hints, which analyses all of it, and then one of its tools."""
    person = Person(server, cookies)
    get(person, f"/catalogs/{catalog}/hints/")
    entry = sum(SIZES[: catalog - 1]) + random.Random(catalog).randint(1, SIZES[catalog - 1])
    url = f"/catalogs/{catalog}/tools/{entry}/"
    page = get(person, url)
    fields = {name: hidden(page, name)[0] for name in ("base", "revision", "page")}
    return person, url, ToolForm(json.loads(fields["base"])).fields | fields


def typing_times(seats):
    """Each person types into the first sentence, which changes look-alikes, and saves after every sixth check."""

    def type_on(seat, delay):
        person, url, fields = seat
        times, rest = [], fields["description"]
        for key in range(SECONDS * CHECKS_A_SECOND):
            time.sleep(max(0, start + delay + key / CHECKS_A_SECOND - time.monotonic()))
            fields["description"] = ("Finds every open order " * SECONDS)[: key + 1] + " " + rest
            times.append(timed(lambda: person.post(url + "check/", **fields).raise_for_status()))
            if key % 6 == 5:
                person.post(url + "save/", **fields).raise_for_status()
        return times

    chance, start = random.Random(1), time.monotonic()
    with ThreadPoolExecutor(len(seats)) as pool:
        by_person = pool.map(type_on, seats, [3 * chance.random() for _ in seats])
        return [each for times in by_person for each in times]


def cpu_milliseconds(server):
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def report(server, label, action):
    """`action` gives the times of its requests. The server's CPU time is the steadier figure on a busy machine."""
    before = cpu_milliseconds(server)
    times = action()
    cpu = (cpu_milliseconds(server) - before) / len(times)
    waited = spread(times) if len(times) > 1 else f"{times[0]:,.0f} ms"
    print(f"  {label}: {waited}; {cpu:,.0f} ms of CPU each; peak memory so far {peak_megabytes(server):.0f} MB")


def measure(server):
    reader = Person(server).sign_in("reader")
    print(f"{sum(SIZES):,} tools in {len(SIZES)} catalogs")
    report(server, "Start page, with nothing counted yet", lambda: page_times(reader, ["/"] * 20))
    for catalogs, label in ((MIDDLING, "five catalogs of 2,000"), (LARGE, "two catalogs of 6,100")):
        seats = [sit_down(server, reader.http.cookies, catalog) for catalog in catalogs]
        report(server, f"Typing in {label} tools", partial(typing_times, seats))
    report(server, "Counting every row, once after an upgrade", lambda: [timed(lambda: count_the_list(reader))])
    report(server, "Start page", lambda: page_times(reader, ["/"] * 20))
    report(server, "Inbox", lambda: page_times(reader, ["/inbox/"] * 20))
    reader.http.headers["X-Requested-With"] = "fetch"
    report(server, "First search, once after an upgrade", lambda: page_times(reader, ["/search/?q=file"]))
    queries = [f"/search/?q={'create pull request'[:length]}" for length in range(1, 20)]
    report(server, "Search, at each key", lambda: page_times(reader, queries))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch), TOOLBRIEF_TEAM="1") as running:
        fill_database(running)
        measure(running)
