"""Which of a catalog's entries each incoming tool is a version of."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable

from editor.core.diff.alike import alike
from editor.core.jsondoc.codec import compact
from editor.core.renames.detection import renamed_tools
from editor.core.renames.upstream import records_in
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Entry
from editor.services.importing.server_versions import as_served, server_versions


def match_entries(
    incoming: Toolset,
    entries: list[Entry],
    ours: dict[int, Tool],
    *,
    follows_renames: bool,
    unpicked: Container[str] = (),
) -> list[Entry | None]:
    """An entry or None for each incoming tool, using no entry twice. `ours` has deleted entries' tools too.

    `unpicked` names tools that the server had before, and so none of them is another's new name.
    """
    # Live tools first. Of several deleted tools with one name, the one that went last is meant.
    entries = sorted(entries, key=lambda entry: (1, -entry.deleted_at.timestamp()) if entry.deleted_at else (0, 0))
    live = [entry for entry in entries if not entry.deleted_at]
    versions = server_versions(entries, ours)
    served = [entry for entry in entries if entry.pk in versions]
    dropped = [entry for entry in entries if entry.dropped_upstream]
    records = records_in(incoming.envelope)

    def our_name(entry: Entry) -> str:
        return ours[entry.pk].name

    def routed_name(entry: Entry) -> str:
        return str(entry.upstream_names.get("tool", our_name(entry)))

    def has_shipped(entry: Entry, tool: Tool) -> bool:
        """It is our tool word for word, and not the one that the server had under that name."""
        return alike(as_served(ours[entry.pk]), as_served(tool)) and not any(
            version.name == tool.name and version.json == tool.json for version in versions.values()
        )

    matcher = _Matcher(incoming)
    # A tool that was renamed here still has its old name on the server, so the server's names are tried before ours.
    # The exception comes first: the rename has shipped, and another tool has taken the old name.
    server_names = {version.name: key for key, version in versions.items()}
    reusing = [entry for entry in live if server_names.get(our_name(entry), entry.pk) != entry.pk]
    matcher.pair(reusing, our_name, accepts=has_shipped)
    matcher.pair(served, lambda entry: versions[entry.pk].name)
    matcher.pair(live, our_name)
    matcher.pair(dropped, lambda entry: Tool(entry.last_upstream or {}).name)
    matcher.pair(entries, our_name)
    matcher.pair(served, routed_name, lambda tool: records.get(tool.name, {}).get("tool", tool.name))
    if follows_renames:
        matcher.pair_renamed({versions[entry.pk]: entry for entry in served}, unpicked)
    return matcher.found


def _distinct(tools: list[Tool]) -> list[Tool]:
    """Tools that differ only in their names give no sign of which became which."""
    counts = Counter((tool.description, compact(tool.schema)) for tool in tools)
    return [tool for tool in tools if counts[tool.description, compact(tool.schema)] == 1]


class _Matcher:
    def __init__(self, incoming: Toolset) -> None:
        self.tools = incoming.tools
        self.found: list[Entry | None] = [None] * len(self.tools)
        self.used: set[int] = set()

    def pair(
        self,
        entries: Iterable[Entry],
        name_of: Callable[[Entry], str],
        incoming_name: Callable[[Tool], str] = lambda tool: tool.name,
        accepts: Callable[[Entry, Tool], bool] = lambda entry, tool: True,
    ) -> None:
        """Gives each tool that is still alone the first free entry of its name."""
        by_name = defaultdict(list)
        for entry in entries:
            by_name[name_of(entry)].append(entry)
        for tool, place in self._alone():
            free = (entry for entry in by_name[incoming_name(tool)] if entry.pk not in self.used)
            if entry_found := next((entry for entry in free if accepts(entry, tool)), None):
                self._join(place, entry_found)

    def pair_renamed(self, by_version: dict[Tool, Entry], unpicked: Container[str]) -> None:
        places = {tool: place for tool, place in self._alone() if tool.name not in unpicked}
        gone = [version for version, entry in by_version.items() if entry.pk not in self.used]
        for old, new in renamed_tools(_distinct(gone), _distinct(list(places))).items():
            self._join(places[new], by_version[old])

    def _alone(self) -> list[tuple[Tool, int]]:
        return [(tool, place) for place, tool in enumerate(self.tools) if self.found[place] is None]

    def _join(self, place: int, entry: Entry) -> None:
        self.found[place] = entry
        self.used.add(entry.pk)
