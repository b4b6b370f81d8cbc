"""An OpenAPI document's operations, as they are offered for picking before an import."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from editor.core.parsing.openapi import Api
from editor.core.parsing.openapi.groups import group_names
from editor.core.parsing.openapi.operations import Operation
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.services.importing.import_plans import Match, Plan

Standing = Literal["new", "imported", "unpicked", "deleted"]
# Some providers take no more tools than this, so nobody wants all of a larger API.
_MAX_TICKED_AT_FIRST = 128


@dataclass
class Row:
    operation: Operation
    tool: Tool
    standing: Standing
    """What the catalog knows of the operation."""
    is_ticked: bool = False

    @property
    def tokens(self) -> int:
        return tool_tokens(self.tool)

    @property
    def summary(self) -> str:
        return self.tool.description.partition("\n")[0]


class Group(NamedTuple):
    name: str
    rows: list[Row]

    @property
    def new_count(self) -> int:
        return sum(row.standing == "new" for row in self.rows)


def groups_to_pick(api: Api, plan: Plan | None) -> list[Group]:
    """`plan` is that of importing the whole document into a catalog, or None if the catalog is yet to be made."""
    standings: list[Standing] = [_standing(match) for match in plan.matches] if plan else ["new"] * len(api.tools)
    groups: dict[str, list[Row]] = {}
    for name, row in zip(group_names(api.operations), map(Row, api.operations, api.tools, standings), strict=True):
        groups.setdefault(name, []).append(row)
    are_few_new = standings.count("new") <= _MAX_TICKED_AT_FIRST
    for rows in groups.values():
        # A new operation follows its group: it is not wanted if all the others were turned down.
        known = {row.standing for row in rows} - {"new"}
        is_wanted = "imported" in known if known else are_few_new
        for row in rows:
            row.is_ticked = row.standing == "imported" or (row.standing == "new" and is_wanted)
    return [Group(name, rows) for name, rows in groups.items()]


def _standing(match: Match) -> Standing:
    if match.stays_deleted:
        return "deleted"
    if match.is_unpicked:
        return "unpicked"
    return "imported" if match.entry and not match.is_deleted else "new"
