"""How time and memory follow the size of the input: of a file in each notation, and of one field.

Also what a release stores, and how long it takes to fetch one after many.
"""

import json
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from multiprocessing import Process
from pathlib import Path

import yaml

from tests.benchmarks.at_the_limits import TOOLS, TOOLS_AS_YAML, real
from tests.benchmarks.catalogs import real_tools
from tests.benchmarks.measuring import timed, whole_process
from tests.benchmarks.memory import API, checked, release
from tests.support.hostile import INPUTS, SIZE
from tests.support.people import Person
from tests.support.server import COMMAND, Server
from tests.support.stored import database_path

RELEASES = 20

NOTATIONS = {
    "JSON": lambda tools: json.dumps(tools, ensure_ascii=False, indent=2),
    "Python": repr,
    "YAML": lambda tools: yaml.dump(json.loads(json.dumps(tools)), Dumper=yaml.CSafeDumper, allow_unicode=True),
}


def measured(path, *arguments):
    seconds, megabytes = whole_process([*COMMAND, arguments[0], path, *arguments[1:]], stderr=subprocess.DEVNULL)
    return f"{path.stat().st_size / 1024**2:.2f} MB in {seconds:.1f} s and {megabytes:.0f} MB"


def write(path, name, size):
    content = NOTATIONS[name](real_tools(size)) if name in NOTATIONS else INPUTS[name](size)
    path.write_text(content, "utf-8")


def made(path, name, size):
    """In another process, since a child's peak memory starts from its parent's."""
    writer = Process(target=write, args=(path, name, size))
    writer.start()
    writer.join()
    return path


def releases(folder):
    def stored_kilobytes():
        with closing(sqlite3.connect(database_path(folder))) as database:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return database.execute(query).fetchone()[0] / 1024

    def fetch():
        return min(timed(lambda: checked(person.get(f"{API}/releases/latest/mcp"))) for _ in range(10))

    tools, added = real(1000), []
    with Server(folder, DATABASE_URL="") as server:
        person = Person(server)
        person.paste(tools)
        for number in range(RELEASES):
            if number:
                changed = number * 37
                checked(
                    person.edit(
                        f"/catalogs/1/tools/{changed + 1}/", description=f"{tools[changed]['description']} Now."
                    )
                )
            before = stored_kilobytes()
            release(person)
            added.append(stored_kilobytes() - before)
            if number in (0, RELEASES - 1):
                print(f"fetching release {number + 1} of 1,000 tools: {fetch():.0f} ms", flush=True)
    first, *later = added
    print(f"the first adds {first:.0f} KB; one of a word {sum(later) / len(later):.1f} KB, at most {max(later):.0f} KB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "tools")
        for notation in NOTATIONS:
            most = TOOLS if notation == "JSON" else TOOLS_AS_YAML
            runs = (measured(made(file, notation, size), "convert", "--to", "mcp") for size in (1000, most))
            print(f"convert, 1,000 and {most:,} tools as {notation}:", "; ".join(runs), flush=True)
        for kind in ("sentences", "bullets", "line breaks"):
            runs = (measured(made(file, kind, size), "lint", "--no-config") for size in (SIZE // 10, SIZE))
            print(f"lint, fields of 10,000 and 100,000 characters of {kind}:", "; ".join(runs), flush=True)
        releases(Path(scratch))
