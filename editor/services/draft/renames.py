"""Offers to update the text that still uses a former name of a tool or of a parameter."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import User

from editor.core.jsondoc.edits import ReplaceText, edited
from editor.core.renames.former_names import TOOL, name_at
from editor.core.renames.mentions import mentions, tool_mention_edits
from editor.core.renames.owners import Owners
from editor.core.renames.upstream import paths_in
from editor.core.tool import Tool
from editor.models import Catalog, Entry
from editor.services.draft.batches import Step
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.review.items import SERVER
from editor.services.saving import writing

_INSTRUCTIONS = "/instructions"


class RenameOffer(NamedTuple):
    entry: Entry
    old: str
    new: str
    is_parameter: bool
    is_reused: bool
    """Whether another tool, or another parameter of this tool, has the old name now. A mention may mean either."""
    steps: list[Step]
    mention_count: int

    @property
    def query(self) -> str:
        """The query string that names this offer."""
        return urlencode({"old": self.old, "parameter": self.new} if self.is_parameter else {"old": self.old})


def offers_for(entry: Entry) -> list[RenameOffer]:
    """An offer for each former name that some text still uses."""
    if not entry.former_names or entry.deleted_at:
        return []
    tool = snapshot_of(entry.catalog).tools.get(entry.pk)
    if tool is None:
        return []
    paths = paths_in(tool.schema)
    renames = [
        (one.name, "" if one.path == TOOL else name_at(tool, one.path))
        for one in entry.former
        if not one.is_declined and (one.path == TOOL or one.path in paths)
    ]
    offers = (offer_for(entry, old, parameter) for old, parameter in dict.fromkeys(renames))
    return [offer for offer in offers if offer.steps]


def offers_in(catalog: Catalog) -> list[RenameOffer]:
    return [offer for entry in catalog.entries.exclude(former_names="") for offer in offers_for(entry)]


def offer_for(entry: Entry, old: str, parameter: str = "") -> RenameOffer:
    """`parameter` is the present name of the parameter that was called `old`, or empty if the tool itself was."""
    snapshot = snapshot_of(entry.catalog)
    tool = snapshot.tools.get(entry.pk) or Tool(entry.head().raw)
    new = parameter or tool.name
    if not old or not new or old == new:
        edits = {}
    elif parameter:
        edits = _parameter_edits(entry.catalog, snapshot, tool, old, new)
    else:
        edits = _tool_edits(snapshot, old, new)
    is_reused = any(one.name == old for one in tool.properties) if parameter else old in snapshot.toolset.names
    server = {"instructions": snapshot.toolset.instructions}
    steps = []
    for entry_id, found in edits.items():
        if found:
            raw = server if entry_id == SERVER else snapshot.tools[entry_id].raw
            steps.append(Step(entry_id, raw, edited(raw, found)))
    return RenameOffer(entry, old, new, bool(parameter), is_reused, steps, sum(map(len, edits.values())))


def decline(actor: User | None, entry: Entry, old: str, parameter: str = "") -> None:
    """Ends an offer, for everyone. The arguments are those of `offer_for`."""
    with writing(actor, entry.catalog):
        entry.refresh_from_db(fields=["former_names", "head_number"])
        tool = Tool(entry.head().raw)
        names = entry.former
        for place, one in enumerate(names):
            its_parameter = "" if one.path == TOOL else name_at(tool, one.path)
            if (one.name, its_parameter) == (old, parameter):
                names[place] = one._replace(is_declined=True)
        entry.set_former(names)
        entry.save(update_fields=["former_names"])


def _tool_edits(snapshot: Snapshot, old: str, new: str) -> dict[int, list[ReplaceText]]:
    # A tool that has the old name now means itself by it.
    edits = {key: tool_mention_edits(tool, old, new) for key, tool in snapshot.tools.items() if tool.name != old}
    found = mentions(snapshot.toolset.instructions, old)
    edits[SERVER] = [ReplaceText(_INSTRUCTIONS, *match.span(), new) for match in found]
    return edits


def _parameter_edits(
    catalog: Catalog, snapshot: Snapshot, owner: Tool, old: str, new: str
) -> dict[int, list[ReplaceText]]:
    renamed = catalog.entries.exclude(former_names="").only("catalog", "former_names")
    former = {snapshot.tools[entry.pk]: entry.former for entry in renamed if entry.pk in snapshot.tools}
    owners = Owners(old, snapshot.toolset.tools, former)
    edits = {entry_id: owners.edits(tool, owner, new) for entry_id, tool in snapshot.tools.items()}
    spans = owners.spans(snapshot.toolset.instructions, None, owner)
    edits[SERVER] = [ReplaceText(_INSTRUCTIONS, *span, new) for span in spans]
    return edits
