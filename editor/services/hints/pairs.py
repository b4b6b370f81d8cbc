"""Settling whether two look-alike tools can be confused."""

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.edits import edited
from editor.core.siblings.line import point_to
from editor.core.siblings.mentions import pointed_to
from editor.models import Catalog, SettledPair
from editor.services.draft import batches
from editor.services.draft.snapshots import snapshot_of
from editor.services.saving import writing


def settle(actor: User | None, catalog: Catalog, one: int, other: int, is_confusable: bool | None) -> None:
    """`one` and `other` are entry ids. None opens the question again."""
    first, second = sorted((one, other))
    with writing(actor, catalog):
        if catalog.entries.filter(pk__in=[one, other], deleted_at=None).count() != 2:
            raise InputError(gettext("One of these tools has been deleted. Reload the page."))
        if is_confusable is None:
            SettledPair.objects.filter(first=first, second=second).delete()
        else:
            SettledPair.objects.update_or_create(
                first_id=first, second_id=second, defaults={"is_confusable": is_confusable}
            )


def point_to_each_other(actor: User | None, catalog: Catalog, one: int, other: int) -> str:
    """Adds a line to each tool that does not name the other yet. Returns the batch's name, for undoing it."""
    with writing(actor, catalog):
        settle(actor, catalog, one, other, is_confusable=True)
        snapshot = snapshot_of(catalog)
        steps = []
        for entry_id, sibling_id in ((one, other), (other, one)):
            tool, sibling = snapshot.tools[entry_id], snapshot.tools[sibling_id]
            if sibling.name not in pointed_to(tool, snapshot.toolset):
                steps.append(batches.Step(entry_id, tool.raw, edited(tool.raw, point_to(tool, sibling).edits)))
        return batches.apply_steps(actor, catalog, steps)
