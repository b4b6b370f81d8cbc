"""How time and memory follow the size of the input: of a file in each notation, and of one field."""

import json
import subprocess
import tempfile
from multiprocessing import Process
from pathlib import Path

import yaml

from tests.benchmarks.catalogs import real_tools
from tests.benchmarks.measuring import whole_process
from tests.support.hostile import INPUTS, SIZE
from tests.support.server import COMMAND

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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "tools")
        for notation in NOTATIONS:
            runs = (measured(made(file, notation, size), "convert", "--to", "mcp") for size in (1000, 10_000))
            print(f"convert, 1,000 and 10,000 tools as {notation}:", "; ".join(runs), flush=True)
        for kind in ("sentences", "bullets", "line breaks"):
            runs = (measured(made(file, kind, size), "lint", "--no-config") for size in (SIZE // 10, SIZE))
            print(f"lint, fields of 10,000 and 100,000 characters of {kind}:", "; ".join(runs), flush=True)
