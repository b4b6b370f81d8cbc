"""What an import is: the server's own tools, or an edited copy. Only the first tells what the server has now."""

from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy

from editor.core.formats import mcp
from editor.core.i18n import gettext
from editor.core.jsondoc.values import JsonObject
from editor.core.parsing import Reading
from editor.core.parsing.shapes import Carrier
from editor.core.renames.upstream import records_in
from editor.core.tool import ERRORS, Tool
from editor.core.toolset import Toolset
from editor.models import Catalog
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of

_MCP_ONLY = ("title", "annotations", "outputSchema", "icons", "execution", "_meta")


class Kind(TextChoices):
    SERVER = "server", gettext_lazy("The server’s own tools")
    PART = "part", gettext_lazy("Some of the server’s tools")
    COPY = "copy", gettext_lazy("An edited copy")


class Provenance(NamedTuple):
    """Where an import comes from. The default is a pull."""

    kind: Kind = Kind.SERVER
    carrier: Carrier = "pull"
    reason: str = ""
    """Why it was taken for that kind, if nobody chose."""
    unpicked: frozenset[str] | None = None
    """The operations of an OpenAPI document that a person has just unticked. None if nobody was asked."""


PULL = Provenance()


def recognise(catalog: Catalog, reading: Reading, *, is_pushed: bool = False, is_whole: bool = False) -> Provenance:
    """Guesses the kind of an import. A push usually comes from the server, so it is less readily called a copy."""
    if reading.carrier == "pull":
        return Provenance(Kind.SERVER, "pull", gettext("It is the output of `toolbrief pull`."))
    if reason := _why_a_copy(catalog, reading, is_pushed):
        return Provenance(Kind.COPY, reading.carrier, reason)
    if reading.api and not is_whole and _lacks_most(catalog, reading.toolset):
        return Provenance(Kind.PART, reading.carrier, gettext("It lacks most of the tools that the server had."))
    if is_whole or covers_most(catalog, reading.toolset):
        return Provenance(Kind.SERVER, reading.carrier)
    return Provenance(Kind.PART, reading.carrier, gettext("It has at most half as many tools as the server had."))


def covers_most(catalog: Catalog, incoming: Toolset) -> bool:
    """Tools that were deleted here are not counted, since the server may have followed."""
    return 2 * len(incoming.tools) > catalog.entries.filter(deleted_at=None).exclude(upstream="").count()


def _lacks_most(catalog: Catalog, incoming: Toolset) -> bool:
    """A catalog holds few of an API's operations, so their number alone cannot tell one API from another."""
    served = catalog.entries.filter(deleted_at=None).exclude(upstream="")
    names = [Tool(entry.upstream_raw or {}).name for entry in served]
    return 2 * sum(name in incoming.names for name in names) < len(names)


def _why_a_copy(catalog: Catalog, reading: Reading, is_pushed: bool) -> str:
    if release := catalog.releases.filter(digest=reading.digest).values_list("number", flat=True).first():
        return gettext("It is release {number} of this catalog.").format(number=release)
    if reading.carrier == "export" and reading.digest == digest_of(mcp.export(snapshot_of(catalog).toolset).text):
        return gettext("It is an export of this catalog.")
    if records_in(reading.toolset.envelope):
        return gettext("It lists renames that the server does not have.")
    if reading.carrier == "export" and not is_pushed:
        return gettext("It looks like an export from Toolbrief.")
    if reading.carrier in ("provider", "mcpb") and (not is_pushed or _is_an_mcp_server(catalog)):
        return gettext("It is not in the format in which an MCP server lists its tools.")
    return ""


def _is_an_mcp_server(catalog: Catalog) -> bool:
    """Other code may declare its tools in a provider's format, so there that format is no sign of a copy."""
    raws = (entry.upstream_raw or {} for entry in catalog.entries.exclude(upstream=""))
    return bool(catalog.source_url) or any(raw.get(key) for raw in raws for key in _MCP_ONLY)


def completed(incoming: Tool, known: JsonObject, carrier: Carrier) -> Tool:
    """Fills in, from the known tool, the fields that the format cannot hold, so that they do not seem removed."""
    lacking = [ERRORS, *_MCP_ONLY] if carrier in ("provider", "mcpb") else [ERRORS]
    filled = {key: known[key] for key in lacking if key in known and key not in incoming.raw}
    if carrier == "mcpb" and "inputSchema" in known and not incoming.arguments:
        filled["inputSchema"] = known["inputSchema"]
    return Tool(incoming.raw | filled) if filled else incoming
