"""Everything that a catalog goes through, at the limits and under a cap of 1 GB. Name catalogs to run only those.

The cap is on address space, which is stricter than a container's. It needs Linux.
"""

import re
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from editor.core.formats.registry import FORMATS
from tests.benchmarks.at_the_limits import CATALOGS, write_versions
from tests.benchmarks.measuring import whole_process
from tests.support.people import Person, hidden
from tests.support.server import COMMAND, Server
from tests.support.stored import CATALOG_PAGES

CAP = (1024**3, 1024**3)
API = "/api/v1/catalogs/1"
STORE_WITHOUT_LIMITS = """
from editor.core import limits, parsing
from editor.services.draft.catalogs import create_catalog
limits.MAX_FILE_BYTES = limits.MAX_CATALOG_BYTES = 50 * 1024**2
create_catalog("Large", parsing.read_bytes(open({path!r}, "rb").read()).toolset)
"""


def command(*arguments, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, CAP)

    with tempfile.TemporaryFile() as errors:
        _, megabytes = whole_process([*COMMAND, *arguments], stderr=errors, preexec_fn=cap, **options)
        errors.seek(0)
        # A traceback ends with status 1, as findings do.
        assert b"Traceback" not in (notices := errors.read()), notices[-2000:]
    print(f"  {arguments[0]}: {megabytes:.0f} MB", flush=True)


def checked(response):
    assert response.status_code in (200, 302), (response.url, response.status_code, response.text[:2000])
    return response


def upload(person, url, content, **fields):
    person.get("/")
    headers = {"X-CSRFToken": person.http.cookies["toolbrief_csrf"]}
    return checked(person.http.post(url, data=fields, files={"file": content}, headers=headers))


def release(person):
    checked(person.post("/catalogs/1/settings/policy/", approvals=0, blocking=""))
    digest = hidden(checked(person.get("/catalogs/1/review/")).text, "digest")
    checked(person.post("/catalogs/1/review/release/", digest=digest))


def export_all(person, version):
    for format_id in FORMATS:
        response = person.get(f"{API}/{version}/{format_id}")
        # A provider may refuse so many tools.
        if format_id == "mcp" or response.status_code != 422:
            checked(response)


def import_again(person, path):
    plan = upload(person, "/catalogs/1/import/", path.read_bytes()).text
    fields = {name: hidden(plan, name) for name in ("incoming", "digest", "carrier")}
    upload(person, "/catalogs/1/import/apply/", b"", **fields)


def steps_at_the_limits(person, old, new):
    """Does each step, and then gives its name."""
    upload(person, "/import/", old.read_bytes())
    yield "import"
    for page in (*CATALOG_PAGES, "tools/1/"):
        checked(person.get(f"/catalogs/1/{page}"))
    yield "every page"
    export_all(person, "draft")
    yield "every export"
    release(person)
    yield "release"
    checked(person.http.post(f"{API}/draft", content=new.read_bytes()))
    yield "push"
    release(person)
    checked(person.get("/catalogs/1/releases/2/"))
    export_all(person, "releases/latest")
    yield "second release, fetched in every format"
    import_again(person, old)
    yield "import into the catalog"


def steps_past_the_limits(person):
    for page in ("", "tools/1/", "export/"):
        checked(person.get(f"/catalogs/1/{page}"))
    yield "its Tools, editor and Export pages"
    checked(person.get(f"{API}/draft/mcp"))
    for format_id in FORMATS:
        status = person.get(f"{API}/draft/{format_id}").status_code
        yield f"the export to {format_id}, which answered {status}"


def serve(server, steps, *files):
    with server:
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, CAP)
        person = Person(server)
        person.http.timeout = None
        for step in steps(person, *files):
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            used, reserved = (int(re.search(rf"{name}:\s*(\d+)", status)[1]) // 1024 for name in ("VmHWM", "VmPeak"))
            print(f"  the server's peak after {step}: {used} MB, in {reserved} MB of address space", flush=True)


def measure(name, folder):
    old, new, server = folder / "old", folder / "new", Server(folder / "served", DATABASE_URL="")
    print(f"{name}: {in_another_process(write_versions, name, old, new)}", flush=True)
    if name == "earlier":
        for arguments in (["migrate"], ["shell", "-c", STORE_WITHOUT_LIMITS.format(path=str(old))]):
            server.command(*arguments).check_returncode()
        in_another_process(serve, server, steps_past_the_limits)
    else:
        command("convert", old, "--to", "mcp")
        command("diff", old, new)
        command("lint", old, "--no-config", "--format", "json")
        in_another_process(serve, server, steps_at_the_limits, old, new)
    command("backup", folder / "backup", env=server.environment)
    command("restore", folder / "backup", env=Server(folder / "restored", DATABASE_URL="").environment)


def in_another_process(function, *arguments):
    """Keeps this one small, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


if __name__ == "__main__":
    for name in sys.argv[1:] or CATALOGS:
        with tempfile.TemporaryDirectory() as scratch:
            measure(name, Path(scratch))
