"""Who may do what. Working alone there are no accounts, and the one user owns everything."""

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from editor.core.i18n import gettext
from editor.models import ROLES, Catalog, Membership
from editor.models.labels import term


def visible_catalogs(user: User | None) -> QuerySet[Catalog]:
    if not settings.TEAM:
        return Catalog.objects.all()
    return Catalog.objects.filter(memberships__user=user) if user else Catalog.objects.none()


def open_catalog(user: User | None, catalog_id: int, needs: str = "viewer", *, deleted_too: bool = False) -> Catalog:
    """A catalog that acts for this user from here on. To anyone without a role, it does not exist."""
    catalog = Catalog.objects.filter(pk=catalog_id).first()
    if catalog is None or (catalog.deleted_at and not deleted_too):
        raise Http404
    catalog.actor = user
    require(catalog, needs)
    return catalog


def require(catalog: Catalog, needs: str) -> None:
    """Reads the role afresh, so that under the write lock a change of roles cannot be overtaken."""
    catalog.role = "owner"
    if settings.TEAM:
        held = Membership.objects.filter(
            catalog=catalog, user__pk=catalog.actor.pk if catalog.actor else 0, user__is_active=True
        )
        catalog.role = held.values_list("role", flat=True).first() or ""
    if not catalog.role:
        raise Http404
    if not may(catalog.role, needs):
        raise PermissionDenied(
            gettext("This needs the role of {needed}, and yours on this catalog is {held}.").format(
                needed=term(needs).lower(), held=term(catalog.role).lower()
            )
        )


def may(role: str, needs: str) -> bool:
    return role in ROLES[ROLES.index(needs) :]


def people_who_may(catalog: Catalog, needs: str) -> QuerySet[User]:
    roles = ROLES[ROLES.index(needs) :]
    return User.objects.filter(is_active=True, memberships__catalog=catalog, memberships__role__in=roles).order_by(
        "username"
    )


def require_admin(user: User | None) -> User:
    if not (user and user.is_superuser):
        raise PermissionDenied(gettext("Only an admin can do this."))
    return user
