import gzip
import time

from tests.support.builders import number, tool
from tests.support.mcp_servers.running import eventually
from tests.support.people import Person, hidden
from tests.support.provider import KEY, provider
from tests.support.server import Server

TRIALS = "/catalogs/1/trials/"


def test_runs_are_compared_cancelled_and_outlast_a_restart(tmp_path):
    with provider() as (environment, bodies), Server(tmp_path, TOOLBRIEF_MODELS="openai:m", **environment) as server:
        person = Person(server)

        def run(repeats, until, **more):
            url = person.post(TRIALS + "start/", model="openai:m", repeats=repeats, **more).headers["Location"]
            eventually(lambda: until in person.get(url).text)
            return url

        person.paste([tool("get_shop"), tool(properties={"n": number()})])
        person.post("/catalogs/1/requests/import/", text="steady | get_order\n400 | get_shop")
        person.post("/catalogs/1/review/release/", digest=hidden(person.get("/catalogs/1/review/").text, "digest"))
        assert "0 of 2 answers; 2 errors" in person.get(run(2, "Finished", of="release")).text
        person.post("/catalogs/1/tools/2/move/", after=0)  # The stand-in always calls the first tool.
        run(2, "Finished")
        assert "1 fixed, 0 broken" in person.get("/catalogs/1/review/").text
        person.edit("/catalogs/1/tools/2/", description="Other words.")
        assert "The tools have changed since" in person.get("/catalogs/1/review/").text

        cancelled = run(20, "Running")
        person.post(cancelled + "cancel/")
        eventually(lambda: "Cancelled" in person.get(cancelled).text)
        cut = run(20, "errors from the provider")
        server.stop()
        person = Person(server.start())
        eventually(lambda: "Interrupted" in person.get(cut).text)
        assert ("errors from the provider" in person.get(cut).text, len(bodies) < 88) == (True, True)
        server.command("backup", tmp_path / "all")
        kept = (
            gzip.decompress((tmp_path / "all").read_bytes()).decode()
            + server.log.read_text()
            + Person(server).get(TRIALS).text
        )
        assert (KEY in kept, environment["OPENAI_BASE_URL"] in kept) == (False, False)


def test_two_processes_share_a_run(tmp_path):
    with provider() as (environment, bodies), Server(tmp_path, TOOLBRIEF_MODELS="openai:m", **environment) as first:
        shared = {name: first.environment[name] for name in ("TOOLBRIEF_DATA", "DATABASE_URL", "TOOLBRIEF_MODELS")}
        with Server(tmp_path / "second", **shared, **environment) as second:
            here, there = Person(first), Person(second)
            here.paste([tool()])
            here.post("/catalogs/1/requests/import/", text="slow | get_order")
            url = here.post(TRIALS + "start/", model="openai:m", repeats=20).headers["Location"]
            assert "Running" in there.get(url).text
            assert "Another run is under way" in there.post(TRIALS + "start/", model="openai:m", repeats=1).text

            eventually(lambda: bodies)
            there.post(url + "cancel/")
            assert "Cancelled" in here.get(url).text
            time.sleep(0.5)  # For requests that were already on their way.
            sent = len(bodies)
            # This run takes as long as the cancelled one needed to send its next requests.
            again = there.post(TRIALS + "start/", model="openai:m", repeats=1).headers["Location"]
            eventually(lambda: "Finished" in here.get(again).text)
            assert len(bodies) == sent + 1
