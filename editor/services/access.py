"""Who may do what. Working alone there are no accounts: the actor is None, and owns everything."""

from collections.abc import Collection

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from editor.core.i18n import gettext
from editor.models import Catalog, Entry, Membership, Role
from editor.models.labels import label_of

_ROLES_WEAKEST_FIRST = tuple(Role.values)


def visible_catalogs(user: User | None) -> QuerySet[Catalog]:
    if not settings.TEAM:
        return Catalog.objects.all()
    if user is None:
        return Catalog.objects.none()
    return Catalog.objects.filter(memberships__user=user)


def owned_catalogs(user: User | None) -> QuerySet[Catalog]:
    if not settings.TEAM:
        return Catalog.objects.all()
    return Catalog.objects.filter(memberships__user=user, memberships__role=Role.OWNER)


def open_catalog(
    user: User | None, catalog_id: int, needs: str = Role.VIEWER, *, deleted_too: bool = False
) -> tuple[Catalog, str]:
    """The catalog, and the user's role on it. Raises as `require_role` does."""
    catalog = Catalog.objects.filter(pk=catalog_id).first()
    if catalog is None or (catalog.deleted_at and not deleted_too):
        raise Http404
    return catalog, require_role(user, catalog, needs)


def open_entry(user: User | None, catalog_id: int, entry_id: int, needs: str = Role.VIEWER) -> tuple[Entry, str]:
    """An entry with its catalog, in one query, and the user's role on that catalog."""
    try:
        entry = Entry.objects.select_related("catalog").get(pk=entry_id)
    except Entry.DoesNotExist:
        raise Http404 from None
    if entry.catalog_id != catalog_id or entry.catalog.deleted_at:
        raise Http404
    return entry, require_role(user, entry.catalog, needs)


def role_of(user: User | None, catalog: Catalog) -> str:
    """The user's role as the database has it now, or an empty string for none."""
    if not settings.TEAM:
        return Role.OWNER
    if user is None:
        return ""
    memberships = Membership.objects.filter(catalog=catalog, user__pk=user.pk, user__is_active=True)
    return memberships.values_list("role", flat=True).first() or ""


def require_role(user: User | None, catalog: Catalog, needs: str) -> str:
    """Returns the user's role. Too weak a role is a 403; to someone without one, the catalog does not exist."""
    role = role_of(user, catalog)
    if not role:
        raise Http404
    if not may(role, needs):
        message = gettext("This needs the role of {needed}, and yours on this catalog is {held}.")
        raise PermissionDenied(message.format(needed=label_of(needs).lower(), held=label_of(role).lower()))
    return role


def may(role: str, needs: str) -> bool:
    return role in _roles_from(needs)


def people_who_may(catalog: Catalog, needs: str) -> QuerySet[User]:
    people = User.objects.filter(is_active=True, memberships__catalog=catalog, memberships__role__in=_roles_from(needs))
    return people.order_by("username")


def ids_of_people_who_may(catalogs: Collection[Catalog], needs: str) -> dict[int, list[int]]:
    """As `people_who_may`, for many catalogs in one query, by catalog id."""
    ids: dict[int, list[int]] = {catalog.pk: [] for catalog in catalogs}
    memberships = Membership.objects.filter(catalog__in=ids, role__in=_roles_from(needs), user__is_active=True)
    for catalog_id, user_id in memberships.values_list("catalog", "user"):
        ids[catalog_id].append(user_id)
    return ids


def require_admin(user: User | None) -> User:
    if not (user and user.is_superuser):
        raise PermissionDenied(gettext("Only an admin can do this."))
    return user


def _roles_from(weakest: str) -> tuple[str, ...]:
    return _ROLES_WEAKEST_FIRST[_ROLES_WEAKEST_FIRST.index(weakest) :]
