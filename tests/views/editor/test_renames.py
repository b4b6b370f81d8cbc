"""The offer to update mentions lasts until it is taken or declined."""

import html
import re

import pytest
from django.urls import reverse

from editor.core.form.tool_form import ToolForm
from editor.core.jsondoc.codec import compact
from editor.models import Entry
from editor.services.draft import renames, tools
from editor.services.draft.catalogs import create_catalog
from tests.support.builders import text, tool, toolset

ASK = "Ask. Continue with chat_id. Later call read_chat with chat_id."
READ = "Read the `chat` with this chat_id. To go on, call ask_bot with chat_id, or `ask` a person."


@pytest.fixture
def ask(db):
    raws = [tool("ask_bot", ASK, {"chat_id": text()}), tool("read_chat", READ, {"chat_id": text()})]
    return create_catalog("Bot", toolset(*raws)).entries.first()


def fresh(entry):
    return Entry.objects.get(pk=entry.pk)


def reader(ask):
    return ask.catalog.entries.last()


def save(client, entry, page="one", **typed):
    head = fresh(entry).head()
    typed = {name.replace("_", "."): value for name, value in typed.items()}
    fields = ToolForm(head.raw).fields | typed | {"base": compact(head.raw), "revision": head.number, "page": page}
    assert client.post(f"{entry.get_absolute_url()}save/", fields).status_code == 200


def offered(entry):
    return [(offer.old, offer.new, offer.mention_count) for offer in renames.offers_for(fresh(entry))]


def take(client, entry, query, most=None):
    url = f"{entry.get_absolute_url()}mentions/?{query}"
    steps = re.findall(r'name="step"\s+value="(\w+)"\s+checked', client.get(url).text)
    return client.post(url, {"step": steps[:most]}, follow=True)


def test_taking_one_offer_leaves_the_other(client, ask):
    save(client, ask, name="ask_agent", p0_name="thread_id")
    assert offered(ask) == [("ask_bot", "ask_agent", 1), ("chat_id", "thread_id", 2)]
    take(client, ask, "old=ask_bot")
    save(client, ask, page="two", title="Ask")
    assert "?old=chat_id&parameter=thread_id" in html.unescape(client.get(ask.get_absolute_url()).text)
    assert "?old=chat_id" in client.get(f"{ask.catalog.get_absolute_url()}export/").text
    take(client, ask, "old=chat_id&parameter=thread_id")
    assert offered(ask) == []
    assert [entry.head().raw["description"] for entry in ask.catalog.entries.all()] == [
        "Ask. Continue with thread_id. Later call read_chat with chat_id.",
        "Read the `chat` with this chat_id. To go on, call ask_agent with thread_id, or `ask` a person.",
    ]


def test_half_typed_names_are_not_former_names(client, ask):
    for name in ("ask_", "ask", "", "read_chat", "ask_agent"):
        save(client, ask, name=name)
    for name in ("chat", "t", "thread_id"):
        save(client, ask, p0_name=name)
    assert offered(ask) == [("ask_bot", "ask_agent", 1), ("chat_id", "thread_id", 2)]


def test_each_name_that_was_in_use_leads_to_the_last(client, ask):
    save(client, ask, name="ask_b")
    save(client, ask, description="Call ask_b twice.")
    save(client, ask, name="ask_c")
    assert offered(ask) == [("ask_bot", "ask_c", 1), ("ask_b", "ask_c", 1)]


def test_renaming_back_withdraws_the_offer_or_reverses_it(client, ask):
    save(client, ask, name="ask_b")
    save(client, ask, name="ask_bot")
    assert fresh(ask).former == []
    save(client, ask, name="ask_b")
    take(client, ask, "old=ask_bot")
    save(client, ask, page="two", name="ask_bot")
    assert offered(ask) == [("ask_b", "ask_bot", 1)]


def test_a_name_that_another_tool_takes_is_changed_only_where_ticked(client, ask):
    save(client, ask, name="ask_agent")
    tools.append_tools(None, ask.catalog, [tool("ask_bot", "Call ask_bot once.")])
    assert offered(ask) == [("ask_bot", "ask_agent", 1)]
    take(client, ask, "old=ask_bot")
    assert ask.catalog.entries.all()[1].head().raw["description"] == READ
    assert offered(ask) == []


def test_declining_lasts_and_leaves_the_other_offer(client, ask):
    save(client, ask, name="ask_agent", p0_name="thread_id")
    client.post(f"{ask.get_absolute_url()}renames/?old=chat_id&parameter=thread_id")
    save(client, ask, title="Ask")
    assert offered(ask) == [("ask_bot", "ask_agent", 1)]


def test_what_is_unticked_is_declined(client, ask):
    save(client, ask, p0_name="thread_id")
    take(client, ask, "old=chat_id&parameter=thread_id", most=1)
    assert (offered(ask), reader(ask).head().raw["description"]) == ([], READ)


def test_the_offer_returns_with_an_undo_or_a_restored_tool(client, ask):
    save(client, ask, name="ask_agent")
    take(client, ask, "old=ask_bot")
    client.post(reverse("batch-undo", args=[ask.catalog_id, reader(ask).head().page]))
    tools.set_deleted(None, ask, True)
    assert offered(ask) == []
    tools.set_deleted(None, ask, False)
    assert offered(ask) == [("ask_bot", "ask_agent", 1)]
