"""Each hostile input through every command and the main pages, under a cap of 1 GB. Give names to run only those."""

import os
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import django

from editor.cli import main
from tests.support.hostile import BESIDE, COMMANDS, INPUTS, PAGES, SIZE

CAP_BYTES, CAP_SECONDS = 1024**3, 10


def capped(job):
    """Seconds, MB and whether it ended well, from a fork of this process. Start-up is thus not counted."""
    start = time.perf_counter()
    if not (child := os.fork()):
        resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        signal.alarm(CAP_SECONDS)
        errors = os.fdopen(os.dup(2), "w")
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        try:
            os._exit(0 if job() else 1)
        except Exception:
            print(traceback.format_exc(-2)[-600:], file=errors, flush=True)
            os._exit(1)
    _, status, usage = os.wait4(child, 0)
    return time.perf_counter() - start, usage.ru_maxrss / 1024, status == 0


def jobs(content):
    from django.db import connection
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    Path("FILE").write_text(content, "utf-8")
    for command in COMMANDS:
        yield " ".join(command[:4])[:30], lambda command=command: main(command) in (0, 1, 2)

    def paste():
        answer = client.post("/import/", {"text": content})
        Path("address").write_text(answer.get("Location", ""))
        return answer.status_code in (302, 422)

    yield "import", paste
    if address := Path("address").read_text():
        from editor.models import Entry

        entry = Entry.objects.filter(catalog=re.search(r"\d+", address)[0]).first().pk
        connection.close()
        for page in PAGES:
            url = address + page.replace("ENTRY", str(entry))
            yield f"/{page}", lambda url=url: client.get(url).status_code == 200


def measure():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.utils import timezone

    from editor.models import Catalog

    call_command("migrate", verbosity=0)
    Client(headers={"host": "localhost"}).post("/catalogs/", {"from": "sample"}, follow=True)
    for name, content in BESIDE.items():
        Path(name).write_text(content)
    for name in sys.argv[1:] or INPUTS:
        Path("address").write_text("")
        Catalog.objects.update(deleted_at=timezone.now())  # A refusal shows the start page, which lists them all.
        connection.close()
        runs = {label: capped(job) for label, job in jobs(INPUTS[name](SIZE))}
        slowest, failed = max(runs, key=runs.get), [label for label, (_, _, is_fine) in runs.items() if not is_fine]
        memory = max(megabytes for _, megabytes, _ in runs.values())
        print(
            f"{name}: {runs[slowest][0]:.1f} s ({slowest}), {memory:.0f} MB",
            *(f"FAILED {each}" for each in failed),
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        measure()
