"""Roles on a catalog."""

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.models import Catalog, Role
from editor.services.access import people_who_may
from editor.services.review.policy_events import record_role
from editor.services.saving import writing


def set_role(actor: User | None, catalog: Catalog, user: User, role: str) -> None:
    """An empty role takes the person off the catalog."""
    if role not in ("", *Role.values):
        raise InputError(gettext("There is no such role."))
    with writing(actor, catalog, Role.OWNER):
        store_role(actor, catalog, user, role)
        if not people_who_may(catalog, Role.OWNER).exists():
            raise InputError(gettext("A catalog needs an owner. Make someone else one first."))


def store_role(actor: User | None, catalog: Catalog, user: User, role: str) -> None:
    """Sets the role and records the change. The caller has checked that the actor may give it, in a transaction."""
    membership = catalog.memberships.filter(user=user)
    record_role(actor, catalog, user, membership.values_list("role", flat=True).first() or "", role)
    membership.delete()
    if role:
        catalog.memberships.create(user=user, role=role)
