import json
import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.builders import tool
from tests.support.people import Person, hidden
from tests.support.server import Server

REVIEW = "/catalogs/1/review/"
ROUNDS = 6
TOOLS = 4
# An action succeeds or finds that its page is stale (409). A release may also still lack an approval (422).
EXPECTED_STATUSES = {"edit": {200, 409}, "approve": {302, 409}, "release": {302, 409, 422}}


class Team:
    """The actions that people take at once, and a record of what the server answered."""

    def __init__(self):
        self.saved, self.approved, self.statuses = [], set(), set()

    def edit(self, person, number, turn):
        # Each round moves everyone to the next tool, and two people always share one.
        entry = (number // 4 + turn) % TOOLS + 1
        mark = f"Mark{number}x{turn}"
        answer = person.edit(f"/catalogs/1/tools/{entry}/", description=mark)
        self.statuses.add(("edit", answer.status_code))
        if answer.status_code == 200:
            self.saved.append((entry, answer.json()["revision"], mark))

    def approve(self, person, *_):
        page = self.review_page(person, "?whole=1")
        if not (items := hidden(page, "item")):
            return  # Just after a release, the page offers nothing to approve.
        answer = person.post(REVIEW + "decide/", item=items, since=hidden(page, "since"), decision="approve")
        self.statuses.add(("approve", answer.status_code))
        if answer.status_code == 302:
            inserted = "".join(re.findall(r"<ins>(.*?)</ins>", page, re.S))
            self.approved.update(re.findall(r"First|Mark\d+x\d+", inserted))

    def release(self, person, *_):
        if digest := hidden(self.review_page(person), "digest"):
            self.statuses.add(("release", person.post(REVIEW + "release/", digest=digest).status_code))

    def review_page(self, person, query=""):
        answer = person.get(REVIEW + query)
        assert answer.status_code == 200
        return answer.text


def test_sixteen_people_edit_approve_and_release_at_once(tmp_path):
    with Server(tmp_path, TOOLBRIEF_TEAM="1") as server:
        owner = Person(server).join(server.setup_link, "owner")
        owner.paste([tool(f"get_thing{number}", "First") for number in range(TOOLS)])
        reviewer = Person(server).join(owner.invitation("reviewer"), "reviewer")
        team = Team()
        parts = [
            (team.edit, owner, ROUNDS),
            (team.edit, owner, ROUNDS),
            (team.approve, reviewer, 2 * ROUNDS),
            (team.release, owner, 2 * ROUNDS),
        ]

        def work(number):
            action, account, rounds = parts[number % len(parts)]
            person = Person(server, {"toolbrief_session": account.http.cookies["toolbrief_session"]})
            for turn in range(rounds):
                action(person, number, turn)

        team.approve(reviewer)
        with ThreadPoolExecutor(16) as pool:
            list(pool.map(work, range(16)))
        team.approve(reviewer)
        team.release(owner)

        assert [(action, status) for action, status in team.statuses if status not in EXPECTED_STATUSES[action]] == []
        assert len({(entry, revision) for entry, revision, _ in team.saved}) == len(team.saved) > TOOLS
        for entry, revision, mark in team.saved:
            assert mark in owner.get(f"/catalogs/1/tools/{entry}/history/?from=0&to={revision}").text
        numbers = [made["number"] for made in owner.get("/api/v1/catalogs/1/releases").json()["releases"]]
        assert numbers == list(range(len(numbers), 0, -1)) != []
        for number in numbers:
            manifest = json.loads(owner.get(f"/api/v1/catalogs/1/releases/{number}/mcp").text)
            assert {raw["description"] for raw in manifest["tools"]} <= team.approved
