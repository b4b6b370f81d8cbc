import json
import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.builders import tool
from tests.support.people import Person, hidden
from tests.support.server import Server

REVIEW = "/catalogs/1/review/"
ROUNDS = 6


def test_sixteen_people_edit_approve_and_release_at_once(tmp_path):
    with Server(tmp_path, TOOLBRIEF_TEAM="1") as server:
        owner = Person(server).join(server.setup_link, "owner")
        owner.paste([tool(f"get_thing{number}", "First") for number in range(4)])
        reviewer = Person(server).join(owner.invitation("reviewer"), "reviewer")
        statuses, saved, approved = [], [], set()

        def edit(person, mark):
            entry = hash(mark) % 4 + 1
            answer = person.edit(f"/catalogs/1/tools/{entry}/", description=mark)
            saved.extend([(entry, answer.json()["revision"], mark)] if answer.status_code == 200 else [])
            return answer

        def approve(person, _):
            page = person.get(REVIEW + "?whole=1").text
            answer = person.post(
                REVIEW + "decide/", item=hidden(page, "item"), since=hidden(page, "since"), decision="approve"
            )
            approved.update(
                re.findall(r"First|Mark\d+x\d+", "".join(re.findall(r"<ins>(.*?)</ins>", page, re.S)))
                * (answer.status_code == 302)
            )
            return answer

        def release(person, _):
            return person.post(REVIEW + "release/", digest=hidden(person.get(REVIEW).text, "digest"))

        def work(number):
            job, account = [(edit, owner), (edit, owner), (approve, reviewer), (release, owner)][number % 4]
            person = Person(server, {"toolbrief_session": account.http.cookies["toolbrief_session"]})
            for turn in range(ROUNDS if job is edit else 2 * ROUNDS):
                statuses.append(job(person, f"Mark{number}x{turn}").status_code)

        approve(reviewer, None)
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(work, range(16)))
        approve(reviewer, None)
        release(owner, None)

        assert set(statuses) <= {200, 302, 400, 409, 422}
        assert len({(entry, revision) for entry, revision, _ in saved}) == len(saved) > 4
        for entry, revision, mark in saved:
            assert mark in owner.get(f"/catalogs/1/tools/{entry}/history/?from=0&to={revision}").text
        numbers = [made["number"] for made in owner.get("/api/v1/catalogs/1/releases").json()["releases"]]
        assert numbers == list(range(len(numbers), 0, -1)) != []
        for number in numbers:
            manifest = json.loads(owner.get(f"/api/v1/catalogs/1/releases/{number}/mcp").text)
            assert {raw["description"] for raw in manifest["tools"]} <= approved
