"""What an approval covers, and what the gate says meanwhile."""

import json

import pytest
from django.utils.html import strip_tags

from editor.core.errors import InputError
from editor.core.jsondoc.codec import compact
from editor.core.parsing import read_text
from editor.services.draft import catalogs, tools
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing import pushes
from editor.services.releasing import releases
from editor.services.review import reviews, threads
from editor.services.review.history import history_of
from editor.services.review.items import SERVER
from editor.services.review.pending import Pending
from editor.services.saving import Basis
from tests.support.builders import tool


class Desk:
    """A team at work on the catalog. People are named after their roles."""

    def __init__(self, team, catalog):
        self.team, self.catalog = team, catalog
        self.first, self.second, self.third = catalog.entries.all()

    def user(self, who):
        return self.team[who].user

    def pending(self):
        self.catalog.refresh_from_db()
        return Pending(self.catalog)

    def gate(self):
        return " ".join(releases.obstacles(self.pending()))

    def page(self, who="reviewer"):
        return strip_tags(self.team[who].get(f"{self.catalog.get_absolute_url()}review/").text).replace("&#x27;", "'")

    def approve(self, who="reviewer"):
        pending, user = self.pending(), self.user(who)
        versions = {key: item.version for key, item in pending.items.items() if item.awaits(user.pk)}
        reviews.decide(user, self.catalog, pending.since, versions, True)

    def release(self):
        self.approve()
        return releases.make_release(self.user("editor"), self.catalog, self.pending().snapshot.digest)

    def edit(self, entry, who="editor", **changes):
        entry.refresh_from_db()
        tools.save_tool(self.user(who), entry, entry.head().raw | changes, {}, Basis(entry.head_number))

    def set_details(self, who="editor", **details):
        self.catalog.refresh_from_db()
        catalogs.save_details(self.user(who), self.catalog, details, {}, Basis(self.catalog.details_revision))

    def draft(self):
        return [one.raw for one in self.pending().snapshot.toolset.tools]

    def push(self, raws, **routing):
        manifest = {"tools": raws, "_meta": {"toolbrief/server": {"renamed": routing}}}
        pushes.push(self.user("editor"), self.catalog, read_text(json.dumps(manifest)), "take", True)

    def approve_as_before(self):
        """Stores approvals with the versions that earlier releases of Toolbrief gave."""
        self.approve()
        for decision in self.catalog.decisions.all():
            if decision.entry:
                decision.version = f"{decision.entry.head_number}:{decision.entry.head_digest}"
                decision.seen = decision.entry.head().content
            else:
                decision.version = f"2:{digest_of(compact({'instructions': self.catalog.instructions}))}"
            decision.save()


@pytest.fixture
def desk(team, catalog):
    return Desk(team, catalog)


def test_a_move_and_a_deletion_before_the_first_release_need_approval(desk):
    desk.approve()
    tools.move_tool(desk.user("editor"), desk.third, None)
    tools.set_deleted(desk.user("editor"), desk.second, True)
    assert desk.gate() == "Waiting for 1 approval of `Server`, `list_orders`. Who can approve: owner, reviewer."
    assert "An approved change was withdrawn" in desk.page() and "moved here" in desk.page()
    assert "Breaks callers" not in desk.page()
    assert json.loads(desk.release().summary)["removed"] == []


def test_a_push_that_drops_an_approved_new_tool_needs_approval(desk):
    desk.release()
    released = desk.draft()
    desk.push([*released, tool("get_shop"), tool("get_cart")])
    desk.approve()
    desk.push([*released, tool("get_shop")])
    assert "approval of `get_cart`." in desk.gate()


@pytest.mark.parametrize("is_approved", [True, False])
def test_restoring_the_released_text_needs_approval_only_if_the_edit_had_one(desk, is_approved):
    desk.release()
    desk.edit(desk.second, description="List all orders.")
    desk.approve()
    desk.edit(desk.first, description="Find orders.")
    if is_approved:
        desk.approve()
    tools.restore_revision(desk.user("editor"), desk.first, 1)
    assert ("approval of `search_orders`." in desk.gate()) == is_approved
    assert json.loads(desk.release().summary)["changed"] == ["list_orders"]


def test_withdrawing_the_only_change_leaves_nothing_to_review(desk):
    desk.release()
    tools.set_deleted(desk.user("editor"), desk.first, True)
    desk.approve()
    tools.set_deleted(desk.user("editor"), desk.first, False)
    assert desk.gate() == "Nothing has changed since the last release."


@pytest.mark.parametrize("is_released", [True, False])
def test_pushed_routing_is_shown_in_words_and_needs_another_persons_approval(desk, is_released):
    desk.release() if is_released else desk.approve()
    desk.push(desk.draft(), search_orders={"tool": "delete_orders", "parameters": {"/sort": "force"}})
    assert desk.gate() == "Waiting for 1 approval of `search_orders`. Who can approve: owner, reviewer."
    assert "“delete_orders”" in desk.page() and "The argument “sort” is sent as “force”." in desk.page()
    assert history_of(desk.catalog)[0].verb == "routed"
    assert "delete_orders" in desk.release().manifest
    assert not desk.pending().items


def test_renaming_the_catalog_or_a_tool_leaves_the_servers_approval(desk):
    desk.set_details(instructions="Search first.")
    tools.move_tool(desk.user("editor"), desk.third, None)
    desk.approve("owner")
    desk.set_details("owner", name="Store")
    assert desk.gate() == ""
    desk.edit(desk.first, name="find_orders")
    assert "approval of `find_orders`." in desk.gate()


def test_approvals_stored_by_an_earlier_version_stand_until_their_content_changes(desk):
    desk.set_details(instructions="Search first.")
    desk.edit(desk.first, name="find_orders")
    desk.approve_as_before()
    desk.set_details(name="Store")
    assert desk.gate() == ""
    desk.push(desk.draft(), list_orders={"tool": "delete_orders"}, find_orders={"tool": "search_orders"})
    tools.move_tool(desk.user("editor"), desk.third, None)
    waiting = {key for key, item in desk.pending().items.items() if not item.is_approved}
    assert waiting == {SERVER, desk.second.pk}


def test_two_authors_approve_each_other_after_a_suggestion(desk):
    desk.release()
    desk.catalog.memberships.filter(role="reviewer").delete()
    desk.edit(desk.first, description="Find orders.")
    thread = threads.start_thread(
        desk.user("editor"), desk.catalog, desk.first, "/description", "Find orders.", "", "Find all orders."
    )
    threads.apply_suggestion(desk.user("owner"), thread)
    assert desk.gate() == "Waiting for 2 approvals of `search_orders`. Who can approve: editor, owner."
    assert "Your approval covers the others' edits" in desk.page("owner")
    desk.approve("owner")
    assert desk.gate() == "Waiting for 1 approval of `search_orders`. Who can approve: editor."
    desk.approve("editor")
    made = releases.make_release(desk.user("editor"), desk.catalog, snapshot_of(desk.catalog).digest)
    assert json.loads(made.approvers) == ["editor", "owner"]


def test_a_sole_author_cannot_block_a_change_that_they_could_never_approve(desk):
    desk.edit(desk.first, description="Find orders.")
    version = desk.pending().items[desk.first.pk].version
    with pytest.raises(InputError, match="someone else must approve"):
        reviews.decide(desk.user("editor"), desk.catalog, 0, {desk.first.pk: version}, False)
    # Earlier versions stored such a request.
    desk.catalog.decisions.create(
        entry=desk.first, reviewer=desk.user("editor"), approves=False, since_release=0, version=version, seen="null"
    )
    assert desk.release().number == 1


def test_the_gate_counts_down_and_says_when_too_few_can_approve(desk):
    desk.release()
    desk.edit(desk.first, description="Find orders.")
    catalogs.set_policy(desk.user("owner"), desk.catalog, 2, "", False)
    assert desk.gate() == "Waiting for 2 approvals of `search_orders`. Who can approve: owner, reviewer."
    desk.approve()
    assert desk.gate() == "Waiting for 1 approval of `search_orders`. Who can approve: owner."
    catalogs.set_policy(desk.user("owner"), desk.catalog, 3, "", False)
    assert "Too few people can approve `search_orders`" in desk.gate()
