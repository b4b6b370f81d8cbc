"""Approving changes, and requesting more."""

from collections.abc import Mapping

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.models import Catalog, Decision, Role
from editor.services.review.items import SERVER, Item
from editor.services.review.pending import Pending
from editor.services.saving import StaleError, writing


def decide(actor: User | None, catalog: Catalog, since: int, versions: Mapping[int, str], approves: bool) -> None:
    """Decides on all of the items or on none. `since` and `versions` are what the reviewer's page showed."""
    with writing(actor, catalog, Role.REVIEWER):
        if actor is None:
            raise InputError(gettext("Working alone, a release needs no approval."))
        pending = Pending(catalog)
        decisions = []
        for key, version in versions.items():
            item = _item_as_shown(pending, since, key, version)
            if not item.may_approve(actor.pk):
                message = gettext("You changed {name}, so someone else must approve it.")
                raise InputError(message.format(name=pending.name_of(item)))
            decision = Decision(
                catalog=catalog,
                entry_id=None if key == SERVER else key,
                reviewer=actor,
                approves=approves,
                since_release=since,
                version=version,
                seen=item.seen,
            )
            decisions.append(decision)
        Decision.objects.bulk_create(decisions)


def _item_as_shown(pending: Pending, since: int, key: int, version: str) -> Item:
    """Raises StaleError if the item has changed, or a release has been made, since the page was shown."""
    item = pending.items.get(key)
    if item is None or item.version != version or since != pending.since:
        message = gettext("{subject} has changed since this page was shown. Reload, and look at what is new.")
        raise StaleError(message.format(subject=pending.name_of(item) if item else gettext("A tool")))
    return item
