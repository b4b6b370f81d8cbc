from editor.core.trials.sending import CONCURRENT_REQUESTS
from tests.support.builders import tool
from tests.support.mcp_servers.running import eventually
from tests.support.people import Person
from tests.support.provider import provider
from tests.support.server import Server


def test_cancel_and_stop_do_not_wait_for_a_stalled_provider(tmp_path):
    with provider() as (environment, bodies), Server(tmp_path, TOOLBRIEF_MODELS="openai:m", **environment) as server:
        person = Person(server)
        person.paste([tool("get_order", "Gets an order. " * 300)])
        lines = "small context | get_order\nhang | get_order\ntrickle | get_order"
        person.post("/catalogs/1/requests/import/", text=lines)
        # Two requests are answered before the stalled ones take every place.
        sent_by_a_run = CONCURRENT_REQUESTS + 2

        def stalled_run():
            sent = len(bodies)
            url = person.post("/catalogs/1/trials/start/", model="openai:m", repeats=20).headers["Location"]
            eventually(lambda: len(bodies) == sent + sent_by_a_run)
            return url

        cancelled = stalled_run()
        person.post(cancelled + "cancel/")
        eventually(lambda: "Cancelled" in person.get(cancelled).text)
        assert "The model may not have seen every tool" in person.get(cancelled).text

        interrupted = stalled_run()
        server.process.terminate()
        assert server.process.wait(5) == 0
        assert (len(bodies), "Traceback" in server.log.read_text()) == (2 * sent_by_a_run, False)
        assert "Interrupted" in Person(server.start()).get(interrupted).text
