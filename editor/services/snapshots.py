"""A stored catalog as a Toolset. Tools that have not changed are reused, together with their analyses."""

import json
import threading
from collections import OrderedDict
from functools import cached_property

from django.db.models import F, QuerySet

from editor.core import limits
from editor.core.engine import check_catalog, check_tool
from editor.core.findings import Finding
from editor.core.tool import Tool, Toolset
from editor.models import Catalog, Revision

_MOST_REMEMBERED_TOOLS = limits.MAX_TOOLS + 2000
_remembered: OrderedDict[int, "Snapshot"] = OrderedDict()
_remembering = threading.Lock()


class Snapshot:
    def __init__(self, heads: dict[int, str], toolset: Toolset, details: tuple[str, ...]) -> None:
        self.heads = heads
        """Each entry's content digest by its id, in the catalog's order."""
        self.toolset = toolset
        self.details = details
        self.ids = list(heads)

    @cached_property
    def findings(self) -> list[list[Finding]]:
        checked = zip(self.toolset.tools, check_catalog(self.toolset), strict=True)
        return [[] if is_blank(tool) else findings for tool, findings in checked]

    def with_draft(self, entry_id: int, tool: Tool) -> Toolset:
        """The catalog as it would be with this version of one tool."""
        if entry_id in self.heads:
            return self.toolset.replacing(self.ids.index(entry_id), tool)
        return self.toolset.with_tools((*self.toolset.tools, tool))

    def check_draft(self, tool: Tool, toolset: Toolset) -> list[Finding]:
        return [] if is_blank(tool) else check_tool(tool, toolset)


def is_blank(tool: Tool) -> bool:
    """A tool that no one has begun is greeted with guidance, not hints."""
    return not (tool.name or tool.description or tool.parameters) and tool.schema.get("type") == "object"


def head_revisions(catalog: Catalog) -> QuerySet[Revision]:
    return Revision.objects.filter(entry__catalog=catalog, number=F("entry__head_number"))


def snapshot_of(catalog: Catalog) -> Snapshot:
    heads = dict(catalog.entries.filter(deleted_at=None).values_list("pk", "head_digest"))
    details = (catalog.server_name, catalog.instructions, catalog.envelope)
    last = _remembered.get(catalog.pk)
    if last and last.details == details and last.heads == heads and last.ids == list(heads):
        return last
    tools = dict(zip(last.heads.values(), last.toolset.tools, strict=True)) if last else {}
    if missing := {entry_id: digest for entry_id, digest in heads.items() if digest not in tools}:
        revisions = Revision.objects.filter(entry__in=missing, digest__in=missing.values())
        tools |= {digest: Tool(json.loads(content)) for digest, content in revisions.values_list("digest", "content")}
    toolset = Toolset(map(tools.__getitem__, heads.values()), *details[:2], json.loads(catalog.envelope))
    return _remember(catalog.pk, Snapshot(heads, toolset, details))


def _remember(catalog_id: int, snapshot: Snapshot) -> Snapshot:
    with _remembering:
        _remembered[catalog_id] = snapshot
        _remembered.move_to_end(catalog_id)
        while sum(len(kept.ids) + 1 for kept in _remembered.values()) > _MOST_REMEMBERED_TOOLS:
            _remembered.popitem(last=False)
    return snapshot
