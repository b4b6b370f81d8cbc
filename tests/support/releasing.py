"""Short ways to edit, release and restore without a page."""

from editor.services.draft import tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.releasing import releases
from editor.services.releasing.restoring import restore_release
from editor.services.saving import Basis


def edit(entry, **changes):
    entry.refresh_from_db()
    tools.save_tool(None, entry, entry.head().raw | changes, {}, Basis(entry.head_number))


def release(catalog, actor=None):
    catalog.refresh_from_db()
    return releases.make_release(actor, catalog, snapshot_of(catalog).digest)


def restore(catalog, earlier, actor=None):
    catalog.refresh_from_db()
    restore_release(actor, catalog, earlier, snapshot_of(catalog).digest)
