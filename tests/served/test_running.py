import re
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

from tests.support.builders import tool
from tests.support.people import Person, hidden
from tests.support.server import ROOT, Server

STORED = ROOT / "tests" / "stored"
PAGES = ("history/", "tools/1/history/?from=1&to=2", "review/", "releases/")
EXPORTS = ("/api/v1/catalogs/1/releases", "/api/v1/catalogs/1/releases/1/mcp", "/api/v1/catalogs/1/draft/openai")


def everything(person):
    pages = [person.get(f"/catalogs/1/{page}").text.partition("<main")[2].partition("</main>")[0] for page in PAGES]
    steady = [re.sub(r'value="\w{64}"|just now|\d+ min ago|127.0.0.1:\d+', "", page) for page in pages]
    return steady + [person.get(url).content for url in EXPORTS]


def test_a_backup_of_a_running_server_restores_whole(tmp_path):
    """From SQLite, into whichever database the suite runs on; and from that, back."""
    with Server(tmp_path / "first", DATABASE_URL="") as first:
        person = Person(first)
        person.paste([tool(description="Ищет заказ\u2028\0.", z=1.0, a=2)])
        person.post("/catalogs/1/review/release/", digest=hidden(person.get("/catalogs/1/review/").text, "digest"))
        person.edit("/catalogs/1/tools/1/", title="Later")
        person.post("/catalogs/1/review/1/threads/", body="A **thread**")
        before = everything(person)
        assert first.command("backup", tmp_path / "one").returncode == 0
        assert "already holds work" in first.command("restore", tmp_path / "one").stderr
    assert "<strong>thread" in before[2]

    second, third = Server(tmp_path / "second"), Server(tmp_path / "third", DATABASE_URL="")
    (tmp_path / "cut").write_bytes((tmp_path / "one").read_bytes()[:-20])
    assert "damaged" in second.command("restore", tmp_path / "cut").stderr
    assert second.command("restore", tmp_path / "one").returncode == 0
    with second:
        assert everything(Person(second)) == before
        assert second.command("backup", tmp_path / "two").returncode == 0
        assert Person(second).paste([tool()]) == "/catalogs/2/"
    assert third.command("restore", tmp_path / "two").returncode == 0
    with third:
        assert everything(Person(third)) == before


def test_an_earlier_database_opens_whole_and_passes_to_the_first_admin(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "toolbrief.sqlite3")) as database:
        database.executescript((STORED / "schema-0003.sql").read_text("utf-8"))
    with Server(tmp_path, DATABASE_URL="", TOOLBRIEF_TEAM="1") as server:
        admin = Person(server).join(server.setup_link, "admin")
        assert admin.get("/api/v1/catalogs/1/draft/mcp").content == (STORED / "manifest.json").read_bytes()
        assert all(text in admin.get("/catalogs/1/tools/1/").text for text in ("Said elsewhere", "{&quot;half"))
        assert all(text in admin.get("/catalogs/1/toolbrief.toml").text for text in ("openai", "missing-example"))
        assert "cancel_order" in admin.get("/catalogs/1/settings/").text
        assert Person(server).get(server.setup_link).status_code == 404
    assert len(list((tmp_path / "data").glob("*.before-upgrade"))) == 1


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    server = Server(tmp_path, DATABASE_URL="")
    server.command("migrate")
    with closing(sqlite3.connect(tmp_path / "data" / "toolbrief.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('editor', '9999_future', '2099-01-01')"
        )
    assert "newer Toolbrief" in server.command("serve").stderr


def test_the_documented_set_up_is_fit_to_deploy(tmp_path):
    server = Server(tmp_path, TOOLBRIEF_TEAM="1", TOOLBRIEF_URL="https://tools.example.com")
    assert "no issues (0 silenced)" in server.command("check", "--deploy", "--fail-level", "WARNING").stdout
    with server:
        answer = Person(server).http.get("/sign-in/", headers={"Host": "tools.example.com"})
        assert (answer.status_code, "Secure" in answer.headers["Set-Cookie"]) == (200, True)
        assert server.setup_link.startswith("https://tools.example.com/join/")


def test_alone_it_binds_only_loopback(tmp_path):
    refused = Server(tmp_path).command("serve", "--host", "192.0.2.1")
    assert (refused.returncode, "TOOLBRIEF_TEAM=1" in refused.stderr) == (2, True)


def test_a_body_that_the_server_will_not_read_names_the_limit(tmp_path):
    with Server(tmp_path) as server, closing(HTTPConnection("127.0.0.1", int(server.port))) as connection:
        connection.request("POST", "/api/v1/catalogs/1/draft", headers={"Content-Length": str(10**9)})
        answer = connection.getresponse()
        assert (answer.status, b"limit of 20 MB" in answer.read()) == (413, True)


def test_a_teams_data_started_without_accounts_warns(tmp_path):
    with Server(tmp_path, TOOLBRIEF_TEAM="1") as team:
        Person(team).join(team.setup_link, "admin")
        assert "Warning" not in team.log.read_text()
    with Server(tmp_path, DATABASE_URL=team.environment["DATABASE_URL"]) as alone:
        assert "TOOLBRIEF_TEAM is not set" in alone.log.read_text()
