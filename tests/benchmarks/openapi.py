"""CPU time and memory to read an OpenAPI document and count its tokens, at its most costly."""

import resource
import subprocess
import sys
import time

from editor.core.errors import InputError
from editor.core.parsing import read_text
from editor.core.tokens import count_tokens, tool_tokens
from tests.support.openapi import api, content, ref

TEXT = {"type": "string"}


def document(operations, schemas):
    operation = {"requestBody": content(ref("S0")), "responses": {"200": content(ref("S0"))}}
    return api({f"/things{n}": {"post": operation} for n in range(operations)}, schemas)


def levels(make, count=60):
    """Schemas that each lead to the next."""
    return {f"S{n}": make(ref(f"S{n + 1}")) for n in range(count)} | {f"S{count}": TEXT}


def fields(schema, count=30):
    return {"properties": {f"p{n}": schema for n in range(count)}}


DOCUMENTS = {
    "1,000 plain operations": lambda: document(1000, {"S0": fields(TEXT, 10)}),
    "fan-out": lambda: document(1, levels(fields)),
    "allOf fan-out": lambda: document(1, levels(lambda below: {"allOf": [fields(below), below, below]})),
    "anyOf fan-out": lambda: document(1, levels(lambda below: {"anyOf": [below] * 30})),
    "wide allOf fan-out": lambda: document(1, levels(lambda below: {"allOf": [fields(below, 300), below, below]})),
    "fan-out in 1,000 operations": lambda: document(1000, levels(fields)),
    "2,000 fields in 1,000 operations": lambda: document(1000, {"S0": fields(TEXT, 2000)}),
    "long enum in 1,000 operations": lambda: document(1000, {"S0": fields({"enum": list(range(20_000))}, 1)}),
}


def measure(name):
    text = DOCUMENTS[name]()
    count_tokens("")
    start = time.process_time()
    try:
        outcome = f"{sum(map(tool_tokens, read_text(text).toolset.tools)):,} tokens"
    except InputError as error:
        outcome = f"refused: {error.cause}"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name}: {time.process_time() - start:.1f} s, {megabytes:.0f} MB, {outcome}")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for name in DOCUMENTS:
            subprocess.run([sys.executable, "-m", "tests.benchmarks.openapi", name], check=True)
