"""Accounts, and the one-time links that make and recover them."""

import hashlib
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
from editor.models import AllowedHost, ApiToken, Catalog, Link, Role, SignInAttempt
from editor.services.access import require_admin, require_role
from editor.services.saving import check_text

_LIFETIMES = {"setup": timedelta(days=1), "invite": timedelta(days=7), "reset": timedelta(days=1)}
_THROTTLE_WINDOW = timedelta(minutes=10)
_MOST_FROM_ONE_ADDRESS, _MOST_FOR_ONE_PAIR, _MOST_FOR_ONE_ACCOUNT = 50, 5, 25


def setup_link() -> str | None:
    """A fresh link for making the first admin, while there is none."""
    Link.objects.filter(purpose="setup").delete()
    return None if User.objects.filter(is_superuser=True, is_active=True).exists() else _issue("setup")


def invitation_link(admin: User | None, catalog: Catalog | None = None, role: str = "") -> str:
    if catalog:
        require_role(admin, catalog, Role.OWNER)
        if role not in Role.values:
            raise InputError(gettext("There is no such role."))
    return _issue("invite", issuer=require_admin(admin), catalog=catalog, role=role)


def reset_link(admin: User | None, user: User) -> str:
    issuer = require_admin(admin)
    Link.objects.filter(user=user).delete()
    return _issue("reset", issuer=issuer, user=user)


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(expires_at__gt=timezone.now()).exclude(
        Q(issuer__is_active=False) | Q(issuer__is_superuser=False) | Q(user__is_active=False)
    )


def find_link(secret: str) -> Link | None:
    return live_links().filter(digest=_digest(secret)).first()


@transaction.atomic
def use_link(link: Link, user: User) -> None:
    """Saves the new account, or the new password. Of two people with the same link, one is refused."""
    if not Link.objects.filter(pk=link.pk).delete()[0]:
        raise InputError(gettext("This link has just been used."))
    user.is_superuser |= link.purpose == "setup"
    user.save()
    # An invitation gives no more than its issuer could give today.
    if link.catalog and link.catalog.memberships.filter(user=link.issuer_id or 0, role="owner").exists():
        link.catalog.memberships.create(user=user, role=link.role)
    for catalog in ownerless_catalogs() if link.purpose == "setup" else ():
        adopt(user, catalog)


def ownerless_catalogs() -> QuerySet[Catalog]:
    """Made while working alone, or left by an account that was deactivated."""
    owned = Catalog.objects.filter(memberships__role="owner", memberships__user__is_active=True)
    return Catalog.objects.exclude(pk__in=owned)


def adopt(admin: User | None, catalog: Catalog) -> None:
    catalog.memberships.update_or_create(user=require_admin(admin), defaults={"role": "owner"})


def change_account(admin: User | None, user: User, *, is_active: bool, is_admin: bool) -> None:
    if require_admin(admin) == user:
        raise InputError(gettext("Another admin must change your own account."))
    user.is_active, user.is_superuser = is_active, is_admin
    user.save(update_fields=["is_active", "is_superuser"])


def set_host_allowed(admin: User | None, host: str, allowed: bool) -> None:
    require_admin(admin)
    if not re.fullmatch(r"[a-z0-9._-]{1,255}|[0-9a-f]*:[0-9a-f:]*:[0-9a-f.:]*", name := host.strip().lower()):
        raise InputError(gettext("Give a host's name or address alone, without a scheme, port or path."))
    if allowed:
        AllowedHost.objects.get_or_create(name=name)
    else:
        AllowedHost.objects.filter(name=name).delete()


def may_try_password(username: str, address: str) -> bool:
    """Counts the attempt before the password is checked, so that parallel guesses gain nothing."""
    SignInAttempt.objects.filter(created_at__lt=timezone.now() - _THROTTLE_WINDOW).delete()
    attempt = SignInAttempt.objects.create(username=_attempted_name(username), address=address[:64])
    for_account = SignInAttempt.objects.filter(username=attempt.username)
    allowed = (
        for_account.count() <= _MOST_FOR_ONE_ACCOUNT
        and for_account.filter(address=attempt.address).count() <= _MOST_FOR_ONE_PAIR
        and SignInAttempt.objects.filter(address=attempt.address).count() <= _MOST_FROM_ONE_ADDRESS
    )
    if not allowed:
        attempt.delete()  # Otherwise one address could keep an account locked for everyone.
    return allowed


def forget_attempts(username: str) -> None:
    SignInAttempt.objects.filter(username=_attempted_name(username)).delete()


def new_token(user: User, name: str) -> str:
    check_text(name)
    secret = f"tb_{secrets.token_urlsafe(32)}"
    user.api_tokens.create(name=name.strip() or gettext("Unnamed"), digest=_digest(secret))
    return secret


def token_holder(secret: str) -> User | None:
    token = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True).select_related("user").first()
    return token.user if token else None


def _issue(purpose: str, **fields: object) -> str:
    secret = secrets.token_urlsafe(32)
    Link.objects.create(
        purpose=purpose, digest=_digest(secret), expires_at=timezone.now() + _LIFETIMES[purpose], **fields
    )
    return secret


def _attempted_name(username: str) -> str:
    """Hashed, since people type their password into this field too."""
    return _digest(unicodedata.normalize("NFKC", username).strip().lower())


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
