"""Accounts, and the one-time links that make and recover them."""

import re
import secrets
import unicodedata
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.models import AllowedHost, ApiToken, Catalog, Link, LinkPurpose, Role, SignInAttempt
from editor.services.access import may, require_admin, require_role, role_of
from editor.services.draft.revisions import digest_of
from editor.services.people.members import set_role, store_role
from editor.services.saving import check_text

_LINK_LIFETIMES = {
    LinkPurpose.SETUP: timedelta(days=1),
    LinkPurpose.INVITE: timedelta(days=7),
    LinkPurpose.RESET: timedelta(days=1),
}
_SECRET_BYTES = 32
_HOST_NAME_OR_IPV6 = re.compile(r"[a-z0-9._-]{1,255}|[0-9a-f]*:[0-9a-f:]*:[0-9a-f.:]*")

# How many sign-in attempts are allowed within the window.
_THROTTLE_WINDOW = timedelta(minutes=10)
_MAX_FROM_ONE_ADDRESS = 50
_MAX_FOR_ONE_ACCOUNT = 25
_MAX_FOR_ONE_ACCOUNT_FROM_ONE_ADDRESS = 5


def setup_link() -> str | None:
    """A fresh link for making the first admin, or None if there is an admin already.

    Earlier links go on working, because each server process prints its own.
    """
    if _has_admin():
        Link.objects.filter(purpose=LinkPurpose.SETUP).delete()
        return None
    return _create_link(LinkPurpose.SETUP)


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def invitation_link(admin: User | None, catalog: Catalog | None = None, role: str = "") -> str:
    if catalog:
        require_role(admin, catalog, Role.OWNER)
        if role not in Role.values:
            raise InputError(gettext("There is no such role."))
    return _create_link(LinkPurpose.INVITE, issuer=require_admin(admin), catalog=catalog, role=role)


def reset_link(admin: User | None, user: User) -> str:
    issuer = require_admin(admin)
    Link.objects.filter(user=user).delete()
    return _create_link(LinkPurpose.RESET, issuer=issuer, user=user)


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(expires_at__gt=timezone.now()).exclude(
        Q(issuer__is_active=False) | Q(issuer__is_superuser=False) | Q(user__is_active=False)
    )


def find_link(secret: str) -> Link | None:
    link = live_links().filter(digest=digest_of(secret)).first()
    if link and link.purpose == LinkPurpose.SETUP and _has_admin():
        return None
    return link


@transaction.atomic
def use_link(link: Link, user: User) -> None:
    """Saves the new account, or the new password. Of two people with the same link, only the first succeeds."""
    _use_up(link)
    is_first_admin = link.purpose == LinkPurpose.SETUP
    if is_first_admin:
        user.is_superuser = True
    user.save()
    # An invitation gives no more than its issuer could give today.
    if link.catalog and role_of(link.issuer, link.catalog) == Role.OWNER:
        store_role(link.issuer, link.catalog, user, link.role)
    if is_first_admin:
        for catalog in ownerless_catalogs():
            adopt(user, catalog)


def gives_more(link: Link, user: User) -> bool:
    """Whether an invitation would give someone who has an account a role, or a higher one."""
    return link.catalog is not None and not may(role_of(user, link.catalog), link.role)


@transaction.atomic
def accept_invitation(link: Link, user: User) -> None:
    """For someone who has an account. It never lowers a role, and stays unused if it gives nothing."""
    if link.catalog is None or not gives_more(link, user):
        return
    if link.catalog.deleted_at or role_of(link.issuer, link.catalog) != Role.OWNER:
        raise InputError(gettext("The catalog is deleted, or whoever invited you no longer owns it. Ask its owner."))
    _use_up(link)
    set_role(link.issuer, link.catalog, user, link.role)


def _use_up(link: Link) -> None:
    # Using one link for the first admin uses up all of them.
    same = Q(purpose=link.purpose) if link.purpose == LinkPurpose.SETUP else Q(pk=link.pk)
    deleted_count, _ = Link.objects.filter(same).delete()
    if not deleted_count:
        raise InputError(gettext("This link has just been used."))


def ownerless_catalogs() -> QuerySet[Catalog]:
    """The catalogs that were made while working alone, or whose owners have all been deactivated."""
    owned = Catalog.objects.filter(memberships__role=Role.OWNER, memberships__user__is_active=True)
    return Catalog.objects.exclude(pk__in=owned)


@transaction.atomic
def adopt(admin: User | None, catalog: Catalog) -> None:
    store_role(admin, catalog, require_admin(admin), Role.OWNER)


def change_account(admin: User | None, user: User, *, is_active: bool, is_admin: bool) -> None:
    if require_admin(admin) == user:
        raise InputError(gettext("Another admin must change your own account."))
    user.is_active = is_active
    user.is_superuser = is_admin
    user.save(update_fields=["is_active", "is_superuser"])


def set_host_allowed(admin: User | None, host: str, allowed: bool) -> None:
    require_admin(admin)
    name = host.strip().lower()
    if not _HOST_NAME_OR_IPV6.fullmatch(name):
        raise InputError(gettext("Give a host's name or address alone, without a scheme, port or path."))
    if allowed:
        AllowedHost.objects.get_or_create(name=name)
    else:
        AllowedHost.objects.filter(name=name).delete()


def may_try_password(username: str, address: str) -> bool:
    """Counts the attempt before the password is checked, so that parallel guesses gain nothing."""
    SignInAttempt.objects.filter(created_at__lt=timezone.now() - _THROTTLE_WINDOW).delete()
    attempt = SignInAttempt.objects.create(
        username=_attempted_name(username), address=address[: SignInAttempt.MAX_ADDRESS_LENGTH]
    )
    for_account = SignInAttempt.objects.filter(username=attempt.username)
    allowed = (
        for_account.count() <= _MAX_FOR_ONE_ACCOUNT
        and for_account.filter(address=attempt.address).count() <= _MAX_FOR_ONE_ACCOUNT_FROM_ONE_ADDRESS
        and SignInAttempt.objects.filter(address=attempt.address).count() <= _MAX_FROM_ONE_ADDRESS
    )
    if not allowed:
        attempt.delete()  # Otherwise one address could keep an account locked for everyone.
    return allowed


def forget_attempts(username: str) -> None:
    SignInAttempt.objects.filter(username=_attempted_name(username)).delete()


def new_token(user: User, name: str) -> str:
    check_text(name)
    secret = f"tb_{secrets.token_urlsafe(_SECRET_BYTES)}"
    user.api_tokens.create(name=name.strip() or gettext("Unnamed"), digest=digest_of(secret))
    return secret


def token_holder(secret: str) -> User | None:
    token = ApiToken.objects.filter(digest=digest_of(secret), user__is_active=True).select_related("user").first()
    return token.user if token else None


def _create_link(purpose: LinkPurpose, **fields: object) -> str:
    """Returns the secret that goes into the link's URL. Only its hash is stored."""
    secret = secrets.token_urlsafe(_SECRET_BYTES)
    Link.objects.create(
        purpose=purpose, digest=digest_of(secret), expires_at=timezone.now() + _LINK_LIFETIMES[purpose], **fields
    )
    return secret


def _attempted_name(username: str) -> str:
    """The name is hashed, since people sometimes type their password into this field."""
    return digest_of(unicodedata.normalize("NFKC", username).strip().lower())
