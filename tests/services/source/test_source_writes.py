"""Writing to a server's code. The server here is a Python file that is run in this process."""

import json
import re
import threading

import pytest
from django.urls import reverse

from editor.core.errors import InputError
from editor.core.jsondoc.edits import SetValue, edited
from editor.services.draft import tools
from editor.services.draft.catalogs import set_deleted
from editor.services.draft.snapshots import snapshot_of
from editor.services.saving import writing
from editor.services.source import local_servers, server_jobs, source_writes
from editor.services.source.local_servers import LocalServer
from editor.services.source.source_patches import patch_for
from tests.support.authors import edit_file
from tests.support.builders import toolset
from tests.support.mcp_servers.running import eventually

CODE = """\
TOOLS = [
    {"name": "get_order", "description": "Gets an order.", "inputSchema": {"type": "object"}},
    {"name": "list_orders", "description": "Lists orders.", "inputSchema": {"type": "object"}},
]
"""


class Author:
    def __init__(self, folder):
        self.folder, self.file = folder, folder / "server.py"
        self.file.write_text(CODE)
        self.runs = self.file
        self.start()

    def start(self, command=("python", "server.py")):
        self.server = LocalServer(command, self.folder, self.pull)
        self.catalog, _ = local_servers.pull_into_catalog(self.server)

    def pull(self):
        try:
            exec(self.runs.read_text(), scope := {})
        except AssertionError as error:
            raise InputError(f"It failed: {error}") from None
        return toolset(*scope["TOOLS"]), []

    def edit(self, value, at="/description", index=0):
        entry = self.catalog.entries.all()[index]
        with writing(None, self.catalog):
            tools.replace_content(None, entry, edited(entry.head().raw, [SetValue(at, value)]))

    def patch(self):
        self.catalog.refresh_from_db()
        return patch_for(self.catalog, self.folder)

    def write(self, digest=None):
        source_writes.write(self.server, self.catalog, digest or self.patch().digest)
        return self.server.last_write

    def undo(self, write):
        source_writes.undo(self.server, self.catalog, write.digest)

    def refresh(self):
        source_writes.refresh(self.server, self.catalog)

    def descriptions(self):
        self.catalog.refresh_from_db()
        return [tool.raw["description"] for tool in snapshot_of(self.catalog).toolset.tools]


@pytest.fixture
def author(db, tmp_path, monkeypatch):
    monkeypatch.setattr(local_servers, "_by_catalog_id", {})
    author = Author(tmp_path)
    author.edit("Ours.")
    return author


def test_a_command_opens_the_same_catalog_with_its_edits_and_the_servers(author, monkeypatch):
    first = author.catalog
    edit_file(author.file, "Lists orders.", "Theirs.")
    author.start()
    assert (author.catalog, author.descriptions()) == (first, ["Ours.", "Theirs."])
    author.start(["python", "other.py"])
    assert author.catalog != first
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(author.folder)
        author.start()
        assert author.catalog != first
    set_deleted(None, first, True)
    author.start()
    assert author.catalog != first


@pytest.mark.parametrize(("dropped", "kept"), [("list_orders", ["Ours."]), ("get_order", ["Ours.", "Lists orders."])])
def test_a_tool_that_the_server_drops_goes_unless_it_has_edits(author, dropped, kept):
    author.file.write_text("".join(line for line in CODE.splitlines(True) if dropped not in line))
    author.refresh()
    assert author.descriptions() == kept


def test_a_write_lands_once_and_its_undo_keeps_the_edits(author):
    digest = author.patch().digest
    write = author.write(digest)
    assert author.write(digest) is write
    assert author.file.read_text() == CODE.replace("Gets an order.", "Ours.")
    assert (len(write.landed), write.missing, write.other_changes) == (1, [], [])
    assert author.patch()[:3] == ([], [], [])
    author.undo(write)
    author.undo(write)
    author.refresh()
    assert (author.file.read_text(), author.descriptions()) == (CODE, ["Ours.", "Lists orders."])
    assert len(author.write().landed) == 1


def test_an_undo_keeps_what_was_typed_since(author):
    write = author.write()
    author.edit("Ours again.")
    author.undo(write)
    assert (author.descriptions()[0], author.server.has_conflicts) == ("Ours again.", False)


def test_an_undo_never_overwrites_the_authors_later_work(author):
    write = author.write()
    edit_file(author.file, "TOOLS = [", "# Mine.\nTOOLS = [")
    later = author.file.read_text()
    with pytest.raises(InputError, match=r"server\.py has been edited since"):
        author.undo(write)
    assert author.file.read_text() == later


def test_an_older_tab_cannot_undo_a_newer_write(author):
    first = author.write()
    author.edit("Ours again.")
    author.write()
    with pytest.raises(InputError, match="another write"):
        author.undo(first)


@pytest.mark.parametrize("changed", ["file", "catalog"])
def test_only_the_patch_that_was_shown_is_written(author, changed):
    digest = author.patch().digest
    if changed == "file":
        edit_file(author.file, "TOOLS = [", "# Mine.\nTOOLS = [")
    else:
        author.edit("From another tab.", index=1)
    with pytest.raises(InputError, match="since this patch was shown"):
        author.write(digest)
    assert "Ours." not in author.file.read_text()


def test_the_files_go_back_if_the_server_no_longer_starts(author):
    code = CODE + 'assert TOOLS[0]["description"].startswith("Gets"), "bad wording"\n'
    author.file.write_text(code)
    with pytest.raises(InputError, match=r"put back\. It failed: bad wording"):
        author.write()
    assert (author.file.read_text(), author.descriptions()[0], author.server.last_write) == (code, "Ours.", None)


def test_a_side_effect_is_reported_and_undone(author):
    author.file.write_text(CODE + 'TOOLS[1]["description"] += " Unlike: " + TOOLS[0]["description"]\n')
    author.refresh()
    write = author.write()
    assert [(diff.name, diff.changes[0].field.new) for diff in write.other_changes] == [
        ("list_orders", "Lists orders. Unlike: Ours.")
    ]
    author.undo(write)
    assert author.descriptions() == ["Ours.", "Lists orders. Unlike: Gets an order."]


def test_an_edit_to_a_built_server_lands_with_the_next_build(author):
    author.runs = author.folder / ".built"
    author.runs.write_text(CODE)
    write = author.write()
    assert (write.landed, len(write.missing), author.patch().files) == ([], 1, [])
    author.runs.write_text(author.file.read_text())
    author.refresh()
    assert (len(write.landed), author.patch().carried) == (1, [])


def test_the_page_and_the_brief_say_where_and_why_a_change_is_left(author, client):
    author.edit("find_orders", "/name", index=1)
    url = author.catalog.get_absolute_url()
    page, brief = client.get(url + "ship/").text, client.get(url + "ship/brief/").text
    for text in (page, brief):
        assert "server.py:3" in text and "A rename changes the handler" in text
    assert "Ours." in page.partition('id="left"')[0] and "Ours." not in brief
    assert '\n+    {"name": "get_order", "description": "Ours."' in client.get(url + "ship/patch/").text


def test_without_a_folder_the_pages_files_and_command_do_the_same(author, client, run):
    author.server.folder = None
    url = author.catalog.get_absolute_url()
    command = client.get(url + "ship/").text.partition("<code>toolbrief ")[2].partition("</code>")[0]
    for name in ("old.json", "new.json"):
        (author.folder / name).write_text(json.dumps(client.get(f"{url}ship/{name}").json()))
    with pytest.raises(InputError, match="without --source"):
        author.write()
    assert run(*command.split())[0] == 0
    assert author.file.read_text() == CODE.replace("Gets an order.", "Ours.")


@pytest.mark.parametrize("path", ["refresh/", "ship/write/", "ship/undo/"])
def test_a_page_cannot_give_another_catalog_a_command(author, catalog, client, path):
    answer = client.post(catalog.get_absolute_url() + path, {"command": "python server.py", "source": author.folder})
    assert answer.status_code == 422 and "no command to run" in answer.text


def test_one_job_runs_at_a_time(catalog):
    may_end = threading.Event()
    first = server_jobs.start(catalog, "write", lambda: str(may_end.wait(10)))
    assert server_jobs.start(catalog, "write", lambda: "again") is first
    assert server_jobs.start(catalog, "refresh", lambda: "other") is None
    may_end.set()
    eventually(lambda: not server_jobs.is_running(catalog))
    assert first.summary == "True"


PYDANTIC_CODE = """\
from pydantic import TypeAdapter

TOOLS = []

class mcp:
    def tool(f):
        TOOLS.append({"name": f.__name__, "description": f.__doc__, "inputSchema": TypeAdapter(f).json_schema()})

@mcp.tool
def get_order(sort: str | None = None):
    "Gets an order."
"""


@pytest.fixture
def typed_author(author):
    author.file.write_text(PYDANTIC_CODE)
    author.start(["python", "typed.py"])
    return author


def test_an_enum_beside_an_any_of_lands_inside_it(typed_author):
    typed_author.edit(["new", "old"], "/inputSchema/properties/sort/enum")
    write = typed_author.write()
    assert (len(write.landed), write.missing, write.other_changes) == (1, [], [])
    assert typed_author.patch()[:3] == ([], [], [])
    typed_author.undo(write)
    assert len(typed_author.write().landed) == 1


def test_generated_titles_are_counted_and_not_left_to_do_by_hand(typed_author, client):
    sort = {"anyOf": [{"type": "string"}, {"type": "null"}], "default": None}
    typed_author.edit(sort, "/inputSchema/properties/sort")
    patch = typed_author.patch()
    assert (patch.files, patch.left, patch.generated_titles) == ([], [], 1)
    assert "not in the code: 1." in client.get(typed_author.catalog.get_absolute_url() + "ship/").text


def test_a_conflict_says_why_it_is_shown_and_does_not_mark_a_docstrings_margin(author, client):
    author.edit("Ours.\n\nReturns the order.")
    edit_file(author.file, "Gets an order.", r"Theirs.\n\n    Returns the order.\n    ")
    author.refresh()
    page = client.get(reverse("refresh-conflicts", args=[author.catalog.pk]), headers={"HX-Request": "true"}).text
    assert "have changed the same fields" in page
    assert page.partition('class="versions"')[2].count("\n\nReturns the order.") == 2


SHARING = """\
TEXT = "Gets an order."
TOOLS = [
    {"name": "get_order", "description": TEXT, "inputSchema": {"type": "object"}},
    {"name": "read_order", "description": TEXT, "inputSchema": {"type": "object"}},
    {"name": "show_order", "description": TEXT, "inputSchema": {"type": "object"}},
]
"""


@pytest.fixture
def sharer(author):
    author.file.write_text(SHARING)
    author.start(("python", "sharing.py"))
    author.edit("Ours.")
    return author


def test_an_edit_to_shared_code_is_written_once_the_other_tools_get_it(sharer, client):
    url = reverse("ship-shared", args=[sharer.catalog.pk])
    assert not sharer.patch().files
    assert url in client.get(reverse("ship", args=[sharer.catalog.pk])).text
    client.post(url, {"step": re.findall(r'name="step"\s+value="(\w+)"', client.get(url).text)})
    assert sharer.descriptions() == ["Ours."] * 3
    assert len(sharer.write().landed) == 3
    assert sharer.file.read_text() == SHARING.replace("Gets an order.", "Ours.")


def test_a_sharer_with_its_own_edit_is_not_written_over(sharer):
    sharer.edit("Theirs.", index=1)
    assert sharer.patch().left_count == 2
    assert not sharer.patch().shared_edits
