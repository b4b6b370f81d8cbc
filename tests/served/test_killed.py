"""The server is killed in the middle of saves, imports and releases."""

import hashlib
import json
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice

import httpx2

from tests.support.builders import tool
from tests.support.people import Person, hidden
from tests.support.server import Server

KILLS, TOOLS = 50, 8


def marked(mark):
    return [tool(f"get_thing{place}", f"Mark {mark}") for place in range(TOOLS)]


def save(person, mark):
    return person.edit("/catalogs/1/tools/1/", description=f"Mark {mark}").json()["revision"]


def paste(person, mark):
    return int(person.paste(marked(mark)).split("/")[2])


def merge(person, mark):
    return person.http.post("/api/v1/catalogs/2/draft", json=marked(mark)).raise_for_status().status_code


def release(person, mark):
    person.edit("/catalogs/3/tools/17/", description=f"Mark {mark}").raise_for_status()
    digest = hidden(person.get("/catalogs/3/review/").text, "digest")
    assert person.post("/catalogs/3/review/release/", digest=digest, note=str(mark)).status_code == 302


def test_what_was_acknowledged_is_there_and_nothing_is_half_done(tmp_path):
    acknowledged, marks, chance = defaultdict(dict), count(1), random.Random(1)

    def work(job, person, under_way):
        try:
            for mark in marks:
                acknowledged[job][mark] = job(person, mark)
                under_way.set()
        except httpx2.TransportError:
            pass

    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        people = {job: Person(server) for job in (save, paste, merge, release)}
        for _ in range(3):
            paste(people[paste], 0)
        for awaited in islice(cycle(people), KILLS):
            under_way = {job: threading.Event() for job in people}
            workers = [pool.submit(work, job, person, under_way[job]) for job, person in people.items()]
            under_way[awaited].wait(60)
            time.sleep(chance.uniform(0, 0.15))
            server.stop()
            for worker in workers:
                worker.result()
            server.start()
        rows = json.loads(server.command("dumpdata", "editor").stdout)
        manifests = {
            row["pk"]: Person(server).get("/api/v1/catalogs/{catalog}/releases/{number}/mcp".format(**row["fields"]))
            for row in rows
            if row["model"] == "editor.release"
        }

    def stored(model):
        return {row["pk"]: row["fields"] for row in rows if row["model"] == f"editor.{model}"}

    assert all(len(acknowledged[job]) >= KILLS // 4 for job in people)
    texts = defaultdict(dict)
    for revision in stored("revision").values():
        texts[revision["entry"]][revision["number"]] = json.loads(revision["content"])["description"]
    entries = stored("entry")
    assert Counter(entry["catalog"] for entry in entries.values()) == dict.fromkeys(stored("catalog"), TOOLS)
    assert all(sorted(texts[key]) == list(range(1, entry["head_number"] + 1)) for key, entry in entries.items())

    assert all(texts[1][number] == f"Mark {mark}" for mark, number in acknowledged[save].items())
    firsts = {entry["catalog"]: texts[key][1] for key, entry in entries.items()}
    assert all(firsts[catalog] == f"Mark {mark}" for mark, catalog in acknowledged[paste].items())
    merged = [texts[key] for key, entry in entries.items() if entry["catalog"] == 2]
    assert merged == [merged[0]] * TOOLS
    assert {f"Mark {mark}" for mark in acknowledged[merge]} <= set(merged[0].values())

    releases = {int(made["note"]): made for made in stored("release").values()}
    assert acknowledged[release].keys() <= releases.keys()
    assert sorted(made["number"] for made in releases.values()) == list(range(1, len(releases) + 1))
    for key, made in stored("release").items():
        assert hashlib.sha256(manifests[key].content).hexdigest() == made["digest"]
        assert manifests[key].json()["tools"][0]["description"] == f"Mark {made['note']}"
