"""The server that `toolbrief serve -- COMMAND` was started on, and keeping its catalog up to date with it.

Its command and its folder are held in this process's memory alone. No page can set them, and neither is stored.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from editor.core.jsondoc.codec import compact
from editor.core.toolset import Toolset
from editor.models import Catalog
from editor.services.draft import catalogs
from editor.services.importing import imports
from editor.services.importing.import_planning import plan_import
from editor.services.saving import writing

if TYPE_CHECKING:
    from editor.services.source.source_writes import Write


@dataclass
class LocalServer:
    command: Sequence[str]
    folder: Path | None
    """Where its source code is, if `--source` was given."""
    pull: Callable[[], tuple[Toolset, list[str]]]
    """Starts the command, and returns its tools and any notices. Raises InputError."""
    pulled: Toolset = field(default_factory=lambda: Toolset([]))
    """What it gave at the last pull."""
    has_conflicts: bool = False
    """Whether that pull was kept out of the catalog, because a person has to choose."""
    last_write: "Write | None" = None


_by_catalog_id: dict[int, LocalServer] = {}


def server_of(catalog: Catalog) -> LocalServer | None:
    return _by_catalog_id.get(catalog.pk)


def pull_into_catalog(server: LocalServer) -> tuple[Catalog, list[str]]:
    """Pulls the server into the catalog that its command had before, or a new one. Returns that and the notices."""
    toolset, notices = server.pull()
    digest = _command_digest(server.command)
    catalog = Catalog.objects.filter(command_digest=digest, deleted_at=None).order_by("pk").last()
    if catalog:
        take_pull(server, catalog, toolset)
    else:
        server.pulled = toolset
        catalog = catalogs.create_catalog(catalogs.unused_name(None, toolset.server or Path.cwd().name), toolset)
        with writing(None, catalog):
            catalog.command_digest = digest
            catalog.save(update_fields=["command_digest"])
    _by_catalog_id[catalog.pk] = server
    return catalog, notices


def _command_digest(command: Sequence[str]) -> str:
    """The working folder counts, since many servers are `python server.py`. A command may hold a credential."""
    return hashlib.sha256(compact([str(Path.cwd()), *command]).encode(errors="backslashreplace")).hexdigest()


def take_pull(server: LocalServer, catalog: Catalog, toolset: Toolset) -> None:
    """Merges the server's tools into the catalog. If both have changed one field, nothing is merged."""
    server.pulled = toolset
    with writing(None, catalog):
        plan = plan_import(catalog, toolset)
        server.has_conflicts = bool(plan.conflicts)
        if server.has_conflicts:
            return
        chosen = plan.automatic_choices(take_conflicts=False, delete_absent=False)
        # A tool that the server has dropped goes too, unless that would take someone's edits with it.
        chosen.update(f"delete.{entry.pk}" for entry, ours in plan.absent if ours.raw == entry.upstream_raw)
        imports.apply_import(None, catalog, toolset, plan.digest, chosen)


def waits_for_choices(server: LocalServer, catalog: Catalog) -> bool:
    """Whether the last pull is still to be merged. The import page merges it, and does not tell this module."""
    return server.has_conflicts and bool(plan_import(catalog, server.pulled).conflicts)
