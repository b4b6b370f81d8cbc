"""Whatever is done to a catalog and to its server, no edit is lost, and once all has shipped nothing is listed.

The oracle knows nothing of names or of merging. It holds each side as facts about tools and parameters that keep an id
for life, and a pull takes each fact that the server alone has changed.
"""

import json
from itertools import count

import pytest
from django.db import transaction
from hypothesis import Phase
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from editor.core.formats import mcp
from editor.core.parsing import read_text
from editor.core.renames.upstream import records_in, upstream_arguments, with_records
from editor.services.draft import catalogs, tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing import imports
from editor.services.importing.import_kinds import Kind, recognise
from editor.services.importing.import_planning import plan_import
from editor.services.saving import Basis
from editor.services.source.shipping import changes_to_ship
from tests.support.builders import text, tool, toolset

places = st.integers(0, 5)
sides = st.sampled_from(["catalog", "server"])
EDITS = ["reword", "rename", "reword parameter", "rename parameter", "add parameter", "remove parameter", "require"]
edits = st.sampled_from([*EDITS, "reorder"])


def as_tool(facts):
    properties = {one["name"]: text(one["text"]) for one in facts["parameters"].values()}
    required = [one["name"] for one in facts["parameters"].values() if one["required"]]
    return tool(facts["name"], facts["text"], properties, **({"required": required} if required else {}))


def through_an_sdk(raw):
    """With a docstring's indentation, and the keywords in another order."""
    schema = raw["inputSchema"] | {"required": raw["inputSchema"].get("required", [])[::-1]}
    schema["properties"] = {name: dict(reversed(one.items())) for name, one in schema["properties"].items()}
    return raw | {
        "description": "\n    " + raw["description"].replace("\n", "\n    ") + "\n    ",
        "inputSchema": schema,
    }


def gist(raw):
    required = raw["inputSchema"].get("required", [])
    properties = raw["inputSchema"]["properties"]
    assert set(required) <= set(properties)
    return raw["description"].split(), {
        name: (one["description"], name in required) for name, one in properties.items()
    }


def cloned(value):
    return json.loads(json.dumps(value))


def merged_value(base, ours, theirs, takes):
    return theirs if theirs != base and (takes or ours == base) else ours


def merged_parameter(base, ours, theirs, takes):
    if base and ours and theirs:
        return {key: merged_value(base[key], ours[key], theirs[key], takes) for key in ours}
    if base and ours:  # Only its wording is worth a conflict.
        return None if takes or ours["text"] == base["text"] else ours
    if base and theirs:
        is_needed = theirs["text"] != base["text"] or theirs["required"] > base["required"]
        return theirs if takes and is_needed else None
    return ours or theirs


def merged_tool(base, ours, theirs, takes):
    facts = {key: merged_value(base[key], ours[key], theirs[key], takes) for key in ("name", "text")}
    sides = [side["parameters"] for side in (base, ours, theirs)]
    parameters = {key: merged_parameter(*(side.get(key) for side in sides), takes) for key in sides[1] | sides[2]}
    return facts | {"parameters": {key: one for key, one in parameters.items() if one}}


class BothSides(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.numbers = count()
        self.server = {self.word(): self.new_tool() for _ in range(2)}
        self.catalog = catalogs.create_catalog("Shop", toolset(*map(as_tool, self.server.values())))
        self.ours, self.base = cloned(self.server), cloned(self.server)
        self.entries = dict(zip(self.server, self.catalog.entries.all(), strict=True))
        self.deleted = {}
        self.has_edits = False

    def teardown(self):
        try:
            self.pull(takes=False)
            self.ship()
        finally:
            transaction.set_rollback(True)
            self.transaction.__exit__(None, None, None)

    def word(self):
        return "w" + "".join("bcdfghjklm"[int(digit)] for digit in str(next(self.numbers)))

    def new_parameter(self, is_required=False):
        return {"name": self.word(), "text": f"{self.word()} {self.word()}", "required": is_required}

    def new_tool(self):
        parameters = {self.word(): self.new_parameter(place == 0) for place in range(3)}
        return {"name": self.word(), "text": f"{self.word()}\n{self.word()}", "parameters": parameters}

    def snapshot(self):
        self.catalog.refresh_from_db()
        return snapshot_of(self.catalog)

    def change(self, facts, edit, place, known=None):
        """`known` is the version that this one will be compared with, if its renames have to be guessed.

        A guess needs something to go by, so there nothing is both renamed and reworded, or both removed and added.
        """
        parameters = facts["parameters"]
        key = list(parameters)[place % len(parameters)]
        one, was = parameters[key], (known or facts)["parameters"].get(key, parameters[key])
        if edit == "reword" and facts["name"] == (known or facts)["name"]:
            facts["text"] = f"{self.word()}\n{self.word()}"
        elif edit == "rename" and facts["text"] == (known or facts)["text"]:
            facts["name"] = self.word()
        elif edit == "reword parameter" and one["name"] == was["name"]:
            one["text"] = f"{self.word()} {self.word()}"
        elif edit == "rename parameter" and one["text"] == was["text"]:
            one["name"] = self.word()
        elif edit == "require":
            one["required"] = not one["required"]
        elif edit == "remove parameter" and len(parameters) > 2:
            del parameters[key]
        elif edit in ("add parameter", "reorder"):
            moved = (
                (key, parameters.pop(key)) if edit == "reorder" else (self.word(), self.new_parameter(place % 2 == 0))
            )
            listed = list(parameters.items())
            listed.insert((place + 1) % (len(listed) + 1), moved)
            facts["parameters"] = dict(listed)

    @rule(place=places, edit=edits, at=places)
    def edit_the_server(self, place, edit, at):
        key = list(self.server)[place % len(self.server)]
        if self.server[key]["parameters"]:
            self.change(self.server[key], edit, at, self.base.get(key))

    @rule(place=places, edit=edits, at=places)
    def edit_the_catalog(self, place, edit, at):
        key = list(self.ours)[place % len(self.ours)]
        if self.ours[key]["parameters"]:
            self.change(self.ours[key], edit, at)
            entry = self.catalog.entries.get(pk=self.entries[key].pk)
            tools.save_tool(None, entry, as_tool(self.ours[key]), {}, Basis(entry.head_number))
            self.has_edits = True

    @rule(side=sides)
    def add_a_tool(self, side):
        key, facts = self.word(), self.new_tool()
        if side == "server":
            self.server[key] = facts
        else:
            self.ours[key] = facts
            (self.entries[key],) = tools.append_tools(None, self.catalog, [as_tool(facts)])
            self.has_edits = True

    @rule(side=sides, place=places)
    def remove_a_tool(self, side, place):
        present = self.server if side == "server" else self.ours
        if len(present) == 1:
            return
        key = list(present)[place % len(present)]
        facts = present.pop(key)
        if side == "catalog":
            self.deleted[key] = facts
            tools.set_deleted(None, self.entries[key], True)
            self.has_edits = True

    @rule()
    def take_a_tool_back(self):
        if self.deleted:
            key, facts = self.deleted.popitem()
            self.ours[key] = facts
            tools.set_deleted(None, self.entries[key], False)
            self.has_edits = True

    @rule(takes=st.booleans())
    def pull(self, takes):
        incoming = toolset(*(through_an_sdk(as_tool(facts)) for facts in self.server.values()))
        plan = plan_import(self.catalog, incoming)
        assert self.has_edits or not plan.conflicts
        chosen = plan.automatic_choices(take_conflicts=takes, delete_absent=False)
        entry_ids = imports.apply_import(None, self.catalog, incoming, plan.digest, chosen)
        for (key, theirs), entry_id in zip(cloned(self.server).items(), entry_ids, strict=True):
            if key in self.deleted:
                assert entry_id is None
                continue
            assert self.entries.setdefault(key, self.catalog.entries.get(pk=entry_id)).pk == entry_id
            self.ours[key] = cloned(merged_tool(self.base.get(key, theirs), self.ours.get(key, theirs), theirs, takes))
            self.base[key] = theirs
            self.read_order(key)
            self.check_routing(key)
        self.has_edits = self.has_edits or self.ours.keys() != self.server.keys()
        assert self.has_edits or changes_to_ship(self.catalog) == []

    def read_order(self, key):
        """The order is not among the oracle's facts. If a merge gets it wrong, it is listed though nobody edited."""
        names = list(self.snapshot().tools[self.entries[key].pk].arguments)
        parameters = self.ours[key]["parameters"]
        assert sorted(names) == sorted(one["name"] for one in parameters.values())
        self.ours[key]["parameters"] = dict(sorted(parameters.items(), key=lambda pair: names.index(pair[1]["name"])))

    def check_routing(self, key):
        ours, theirs = self.ours[key], self.server[key]
        record = records_in(self.snapshot().toolset.envelope).get(ours["name"], {})
        shared = ours["parameters"].keys() & theirs["parameters"].keys()
        sent, wanted = ({side["parameters"][one]["name"]: one for one in shared} for side in (ours, theirs))
        assert (record.get("tool", ours["name"]), upstream_arguments(sent, record)) == (theirs["name"], wanted)

    @rule(place=places, edit=st.sampled_from([None, "reword", "reword parameter", "add parameter"]), at=places)
    def import_a_copy(self, place, edit, at):
        """An export, as it is or edited by a colleague, whose edit is wanted."""
        key = list(self.ours)[place % len(self.ours)]
        if edit and self.ours[key]["parameters"]:
            self.change(self.ours[key], edit, at)
            self.has_edits = True
        draft = self.snapshot().toolset
        copy = toolset(*map(as_tool, self.ours.values()))
        copy.envelope = with_records({}, records_in(draft.envelope))
        reading = read_text(mcp.export(copy).text)
        provenance = recognise(self.catalog, reading)
        plan = plan_import(self.catalog, reading.toolset, provenance)
        assert (provenance.kind, plan.shipped) == (Kind.COPY, [])
        chosen = plan.automatic_choices(take_conflicts=True, delete_absent=False)
        imports.apply_import(None, self.catalog, reading.toolset, plan.digest, chosen, provenance=provenance)

    @rule()
    def ship(self):
        self.pull(takes=False)
        self.server = cloned(self.ours)
        self.base = cloned(self.ours)
        self.has_edits = False
        self.pull(takes=False)
        assert records_in(self.snapshot().toolset.envelope) == {}
        self.deleted.clear()

    @invariant()
    def no_edit_is_lost(self):
        stored = {one.name: gist(one.raw) for one in self.snapshot().toolset.tools}
        assert stored == {facts["name"]: gist(as_tool(facts)) for facts in self.ours.values()}


@pytest.mark.slow
@pytest.mark.django_db
def test_no_edit_is_lost_and_what_has_shipped_is_not_listed():
    # Shrinking a failure would take minutes.
    options = hypothesis_settings(max_examples=12, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(BothSides, settings=options)
