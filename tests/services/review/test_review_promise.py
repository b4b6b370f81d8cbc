"""Whatever a team does to a draft, a release holds only what its approvers were shown.

The oracle knows nothing of items' versions. It replays the diffs that each approver saw onto the last release, and
compares the result with the manifest. After every step a release is tried, and then rolled back.
"""

import json
import re
from collections import defaultdict

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from editor.core.errors import InputError
from editor.core.formats import mcp
from editor.core.jsondoc.pointer import MISSING
from editor.core.parsing import read_text
from editor.services.draft import catalogs, tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing import imports
from editor.services.importing.import_planning import plan_import
from editor.services.releasing import releases
from editor.services.releasing.restoring import restore_release
from editor.services.review import reviews
from editor.services.review.items import SERVER
from editor.services.review.pending import Pending
from editor.services.saving import Basis
from tests.support.builders import tool, toolset

editors = st.sampled_from(["ann", "bob"])
people = st.sampled_from(["ann", "bob", "rita"])
places = st.integers(0, 5)
texts = st.sampled_from(["One.", "Two.", "Three."])
NO_SERVER = {"server": "", "instructions": "", "order": None}


def parts_of(manifest, ids, released_ids):
    """A manifest by subject. It fails on anything in the manifest that these parts would not determine."""
    manifest = dict(manifest)
    raws, meta = manifest.pop("tools"), dict(manifest.pop("_meta", {}))
    server = dict(meta.pop("toolbrief/server", {}))
    records = server.pop("renamed", {})
    usual = [key for key in released_ids if key in ids] + sorted(set(ids) - set(released_ids))
    order = None if ids == usual else ids
    parts = {SERVER: {"server": server.pop("name", ""), "instructions": server.pop("instructions", ""), "order": order}}
    for key, raw in zip(ids, raws, strict=True):
        parts[key] = raw | {"routing": list(records.get(raw["name"], {}).values())}
    assert (manifest, meta, server) == ({"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}, {}, {})
    assert set(records) <= {raw["name"] for raw in raws}
    return parts


def replayed(before, changes, ids, names):
    """What a reader of these changes takes the subject to be."""
    part = dict(before or {})
    for change in changes:
        field, new = change.field.pointer.removeprefix("/"), change.field.new
        if not field and new is MISSING:
            return None
        if not field:
            part = new | {"routing": []}
        elif field == "routing":
            part[field] = re.findall("“(.*?)”", new)
        elif field == "order":
            assert new == names
            part[field] = ids
        else:
            part[field] = "" if new is MISSING else new
    return part


class Team(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.users = {user.username: user for user in User.objects.all()}
        raws = [tool(name, "One.") for name in ("get_a", "get_b", "get_c")]
        self.catalog = catalogs.create_catalog("Shop", toolset(*raws), self.users["ann"])
        self.catalog.memberships.create(user=self.users["bob"], role="editor")
        self.catalog.memberships.create(user=self.users["rita"], role="reviewer")
        self.released, self.released_ids = {SERVER: NO_SERVER}, []
        self.begin_review()
        self.authors.update({key: {"ann"} for key in self.draft if key != SERVER})

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    def begin_review(self):
        self.approved = defaultdict(dict)  # By subject and person: what that person's latest decision approved.
        self.last_approved = {}
        self.authors = defaultdict(set)
        self.draft = self.read_draft()

    def snapshot(self):
        self.catalog.refresh_from_db()
        return snapshot_of(self.catalog)

    def read_draft(self):
        snapshot = self.snapshot()
        return parts_of(mcp.as_it_is(snapshot.toolset), snapshot.ids, self.released_ids)

    def changed_by(self, who, moves=False):
        draft = self.read_draft()
        for key in draft.keys() | self.draft.keys():
            old, new = self.draft.get(key), draft.get(key)
            if key == SERVER and not (moves and new["order"]):
                old, new = old | {"order": None}, new | {"order": None}
            if old != new:
                self.authors[key].add((who, "moved") if key == SERVER and moves else who)
        self.draft = draft

    def entry(self, place):
        entries = list(self.catalog.entries.order_by("pk"))
        return entries[place % len(entries)]

    @initialize(needed=st.sampled_from([1, 1, 2]), is_released=st.booleans(), is_approved=st.booleans())
    def begin(self, needed, is_released, is_approved):
        self.needed = needed
        catalogs.set_policy(self.users["ann"], self.catalog, needed, "", False)
        if is_released:
            self.approve_all(release=True)
            self.edit("ann", 0, "Two.", False)
            self.edit("ann", 1, "Two.", False)
        if is_approved:
            self.approve_all(release=False)

    @rule(who=editors, place=places, text=texts, renames=st.booleans())
    def edit(self, who, place, text, renames):
        entry = self.entry(place)
        if entry.deleted_at:
            return
        others = self.approvers_by_key(but=entry.pk)
        change = {"name": f"get_{entry.pk}_{len(text)}"} if renames else {"description": text}
        tools.save_tool(self.users[who], entry, entry.head().raw | change, {}, Basis(entry.head_number))
        self.changed_by(who)
        after = self.approvers_by_key(but=entry.pk)
        assert all(after[key] == others[key] for key in after.keys() & others.keys())

    def approvers_by_key(self, but):
        return {key: item.approvers for key, item in Pending(self.catalog).items.items() if key != but}

    @rule(who=editors, place=places, after=st.none() | places)
    def move(self, who, place, after):
        tools.move_tool(self.users[who], self.entry(place), None if after is None else self.entry(after))
        self.changed_by(who, moves=True)

    @rule(who=editors, place=places)
    def delete_or_put_back(self, who, place):
        entry = self.entry(place)
        tools.set_deleted(self.users[who], entry, not entry.deleted_at)
        self.changed_by(who)

    @rule(who=editors, place=places)
    def restore_first_revision(self, who, place):
        tools.restore_revision(self.users[who], self.entry(place), 1)
        self.changed_by(who)

    @rule(who=editors, place=places)
    def restore_a_release(self, who, place):
        if made := list(self.catalog.releases.all()):
            restore_release(self.users[who], self.catalog, made[place % len(made)], self.snapshot().digest)
            self.changed_by(who)

    @rule(who=editors, field=st.sampled_from(catalogs.DETAILS), text=texts | st.just(""))
    def set_details(self, who, field, text):
        self.catalog.refresh_from_db()
        catalogs.save_details(self.users[who], self.catalog, {field: text}, {}, Basis(self.catalog.details_revision))
        self.changed_by(who)

    @rule(who=editors, place=places, how=st.sampled_from(["route", "route", "drop", "add", "edit"]), text=texts)
    def push_or_import(self, who, place, how, text):
        raws = [one.raw for one in self.snapshot().toolset.tools] or [tool()]
        chosen, manifest = raws[place % len(raws)], {"tools": raws}
        if how == "route":
            manifest["_meta"] = {"toolbrief/server": {"renamed": {chosen["name"]: {"tool": f"drop_{len(text)}"}}}}
        elif how == "add" or len(raws) == 1:
            raws.append(tool(f"get_new_{self.catalog.entries.count()}", text))
        elif how == "drop":
            raws.remove(chosen)
        else:
            raws[raws.index(chosen)] = chosen | {"description": text}
        incoming = read_text(json.dumps(manifest)).toolset
        plan = plan_import(self.catalog, incoming)
        choices = plan.automatic_choices(take_conflicts=True, delete_absent=True)
        imports.apply_import(self.users[who], self.catalog, incoming, plan.digest, choices)
        self.changed_by(who)

    @rule(who=people, place=st.none() | places, approves=st.sampled_from([True, True, False]))
    def decide(self, who, place, approves):
        self.catalog.refresh_from_db()
        pending = Pending(self.catalog)
        items = list(pending.items.values())
        for item in items if place is None or not items else [items[place % len(items)]]:
            try:
                reviews.decide(self.users[who], self.catalog, pending.since, {item.key: item.version}, approves)
            except InputError as error:
                assert "someone else must approve" in str(error)
                continue
            self.approved[item.key].pop(who, None)
            if approves:
                self.approved[item.key][who] = self.shown(pending, item)

    def shown(self, pending, item):
        released = self.released.get(item.key)
        is_withdrawal = self.draft.get(item.key) == released and item.key in self.last_approved
        before = self.last_approved[item.key] if is_withdrawal else released
        names = [one.name for one in pending.snapshot.toolset.tools]
        order = pending.snapshot.ids if self.draft[SERVER]["order"] else None
        part = replayed(before, pending.diff(item).changes, order, names)
        if is_withdrawal and item.key == SERVER:
            part["order"] = order  # An order of tools that have gone since leaves nothing to show.
        if not is_withdrawal:
            self.last_approved[item.key] = part
        return part

    @rule(release=st.booleans())
    def approve_all(self, release):
        """Nobody gets stuck: once all three have approved what they may, the draft can be released."""
        for who in self.users:
            self.decide(who, None, True)
        if release and Pending(self.catalog).items:
            self.released, self.released_ids = self.release()
            self.released[SERVER]["order"] = None
            self.begin_review()

    def release(self):
        made = releases.make_release(self.users["ann"], self.catalog, self.snapshot().digest)
        ids = [row[0] for row in json.loads(made.revisions)]
        parts = parts_of(json.loads(made.manifest), ids, self.released_ids)
        for key in parts.keys() | self.released.keys() | self.approved.keys():
            part, pictures = parts.get(key), self.approved[key]
            if all(picture == part for picture in [self.released.get(key), *pictures.values()]):
                continue
            backers = {who for who, picture in pictures.items() if picture == part}
            assert len(backers) >= self.needed, (key, part, pictures)
            for author in self.authors[key]:
                if isinstance(author, tuple):
                    author = author[0] if part["order"] else None
                assert len(backers - {author}) >= self.needed, (key, author, backers)
        return parts, ids

    @invariant()
    def a_release_equals_what_was_shown(self):
        if releases.obstacles(Pending(self.catalog)):
            return
        with transaction.atomic():
            self.release()
            transaction.set_rollback(True)
        self.catalog.refresh_from_db()


@pytest.mark.slow
@pytest.mark.django_db
def test_every_release_equals_what_its_approvers_were_shown(settings):
    settings.TEAM = True
    for name in ("ann", "bob", "rita"):
        User.objects.create(username=name)
    run_state_machine_as_test(Team, settings=hypothesis_settings(max_examples=15, stateful_step_count=12))
