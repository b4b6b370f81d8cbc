import re

import pytest

from editor.templatetags.toolbrief import rendered_markdown
from tests.support.lists import inbox_count, inbox_page
from tests.support.people import hidden


@pytest.fixture
def review(catalog):
    return f"{catalog.get_absolute_url()}review/"


@pytest.fixture
def ask(team, review):
    return lambda who, whom: team[who].post(f"{review}ask/", {"reviewer": whom}, follow=True).text


@pytest.fixture
def decide(team, review):
    def decide(who, decision):
        page = team[who].get(f"{review}").text
        fields = {name: hidden(page, name) for name in ("item", "since")} | {"decision": decision}
        answer = team[who].post(f"{review}decide/", fields, headers={"HX-Request": "true"})
        assert answer.status_code == 200
        return answer.text

    return decide


@pytest.fixture
def comment(team, review, catalog, entry):
    def comment(who, body, **fields):
        assert team[who].post(f"{review}{entry.pk}/threads/", {"body": body} | fields).status_code == 302
        return f"{catalog.get_absolute_url()}threads/{catalog.threads.latest('pk').pk}/"

    return comment


@pytest.fixture
def inbox(team):
    """The rows of someone's inbox: each link's address and text."""

    def inbox(who):
        links = re.findall(r'<a class="name" href="([^"]+)">(.*?)</a>', inbox_page(team[who]), re.S)
        return [(address, text.strip()) for address, text in links]

    return inbox


def test_asking_again_reaches_someone_who_requested_changes(ask, decide, inbox, team):
    ask("editor", "reviewer")
    decide("reviewer", "changes")
    assert (len(inbox("reviewer")), len(inbox("editor"))) == (0, 1)
    assert "Asked reviewer" in ask("editor", "reviewer")
    assert (len(inbox("reviewer")), len(inbox("editor"))) == (1, 0)
    answer = decide("reviewer", "approve")
    assert inbox_count(team["reviewer"], answer) == 0
    assert (len(inbox("reviewer")), len(inbox("editor"))) == (0, 1)


def test_a_comment_answers_a_second_request(ask, decide, comment, inbox, catalog, entry):
    catalog.entries.exclude(pk=entry.pk).delete()
    catalog.save()
    decide("reviewer", "changes")
    ask("editor", "reviewer")
    comment("reviewer", "Still too vague.")
    assert inbox("reviewer") == []


def test_the_asker_is_told_why_someone_was_not_asked(ask, decide, inbox):
    decide("reviewer", "approve")
    page = ask("editor", "reviewer")
    assert "already approved" in page and "Asked reviewer" not in page and inbox("reviewer") == []


def test_a_request_reaches_a_co_author_but_not_the_only_author(ask, decide, inbox, team, review, entry, open_editor):
    decide("reviewer", "approve")
    team["editor"].post(f"{review}release/", {"digest": hidden(team["editor"].get(review).text, "digest")})
    assert "no changes to review" in ask("editor", "owner")
    open_editor(entry, "owner", team["owner"])("save", description="Mine.")
    assert "the changes are their own" in ask("editor", "owner")
    open_editor(entry, "editor", team["editor"])("save", description="Ours.")
    assert "Asked owner" in ask("editor", "owner") and len(inbox("owner")) == 1


def test_the_outcome_reaches_everyone_who_asked_until_each_opens_it(ask, decide, inbox, team):
    ask("editor", "reviewer")
    ask("owner", "reviewer")
    assert len(inbox("reviewer")) == 1
    decide("reviewer", "changes")
    team["editor"].get(inbox("editor")[0][0])
    assert (len(inbox("editor")), len(inbox("owner"))) == (0, 1)
    decide("reviewer", "approve")
    assert (len(inbox("editor")), len(inbox("owner"))) == (1, 1)


def test_comments_reach_authors_and_participants(comment, inbox, team, entry, open_editor):
    open_editor(entry, "editor", team["editor"])("save", description="Mine.")
    thread = comment("reviewer", "", at="/description", quoted="Mine.", suggest="on", suggested="Yours.")
    assert "reviewer suggested wording" in inbox("editor")[0][1]
    team["editor"].post(thread, {"action": "reply", "body": "Why?"})
    assert "editor replied" in inbox("reviewer")[0][1]
    assert inbox("editor") == inbox("owner") == inbox("viewer") == []


def test_opening_one_row_clears_only_that_one(comment, inbox, team):
    comment("reviewer", "@viewer one")
    comment("reviewer", "@viewer two")
    opened, other = inbox("viewer")
    team["viewer"].get(opened[0], follow=True)
    assert inbox("viewer") == [other]
    shown = hidden(inbox_page(team["viewer"]), "up_to")
    late = comment("reviewer", "@viewer three")
    team["viewer"].post("/inbox/read/", {"up_to": shown})
    assert [address for address, _ in inbox("viewer")] == [f"{late}open/"]


def test_a_tools_page_shows_open_threads_and_a_request_for_changes(comment, decide, team, entry):
    comment("reviewer", "Still open")
    team["reviewer"].post(comment("reviewer", "Long settled"), {"action": "resolve"})
    decide("reviewer", "changes")
    page = team["editor"].get(entry.get_absolute_url()).text
    assert "Changes requested by reviewer" in page and "Still open" in page and "Long settled" not in page
    decide("reviewer", "approve")
    assert "Changes requested by" not in team["editor"].get(entry.get_absolute_url()).text


def test_a_new_comment_on_a_removed_tool_is_not_outdated(comment, team, entry, review):
    team["editor"].post(f"{entry.get_absolute_url()}delete/")
    comment("reviewer", "Why remove it?", at="/description", quoted="Search orders.")
    page = team["editor"].get(review).text
    assert "Why remove it?" in page and "Text has changed" not in page


@pytest.mark.parametrize(
    ("source", "items"),
    [("Two:\n- a\n- b", 2), ("Two:\n1. a\n2. b", 2), ("It gives\n404. Why?", 0), ("```\nx\n- a\n```", 0)],
)
def test_a_list_needs_no_blank_line_before_it(source, items):
    html = rendered_markdown(source)
    assert html.count("<li>") == items and "<li>\n<p>" not in html


def test_opening_a_request_for_changes_reads_its_reason_and_no_other_comment(ask, decide, comment, inbox, team):
    ask("editor", "reviewer")
    decide("reviewer", "changes")
    comment("reviewer", "@editor too vague")
    other = comment("owner", "@editor another matter")
    outcome, *threads = inbox("editor")
    assert len(threads) == 2
    team["editor"].get(outcome[0])
    assert [address for address, _ in inbox("editor")] == [f"{other}open/"]


def test_the_asker_sees_that_a_request_stands(ask):
    page = ask("editor", "reviewer")
    assert "covers later edits too" in page and "Ask again" not in page
    assert "Ask again" in ask("editor", "owner")
