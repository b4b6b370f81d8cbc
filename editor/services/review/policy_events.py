"""Records changes of a catalog's policy and roles, and puts them into words for History."""

from django.contrib.auth.models import User

from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json, JsonObject
from editor.models import Catalog, EventKind, Severity
from editor.models.labels import label_of
from editor.services.saving import record_event

RULE_PREFIX = "rule:"
"""A rule's level is part of the policy, since it decides whether the rule's hints block a release."""


def record_policy(actor: User | None, catalog: Catalog, old: JsonObject, new: JsonObject) -> None:
    """The caller holds the lock."""
    if old != new:
        record_event(actor, catalog, EventKind.POLICY, change=compact([old, new]))


def record_role(actor: User | None, catalog: Catalog, user: User, old: str, new: str) -> None:
    """An empty role means no access."""
    if old != new:
        record_event(actor, catalog, EventKind.ROLE, change=compact([{user.username: old}, {user.username: new}]))


def in_words(kind: str, old: JsonObject, new: JsonObject) -> list[tuple[str, str, str]]:
    """Each setting or person that an event changed, with its value before and after."""
    rows = []
    for key in new:
        if old[key] == new[key]:
            continue
        if kind == EventKind.ROLE:
            rows.append((key, _role(old[key]), _role(new[key])))
        else:
            rows.append((_setting(key), _value(key, old[key]), _value(key, new[key])))
    return rows


def _role(role: str) -> str:
    return label_of(role) if role else gettext("No access")


def _setting(key: str) -> str:
    labels = {
        "approvals_needed": gettext("Approvals for each change"),
        "blocking_level": gettext("Hints that block a release"),
        "releases_are_public": gettext("Who can read the releases"),
    }
    return labels.get(key) or gettext("Rule {rule}").format(rule=key.removeprefix(RULE_PREFIX))


def _value(key: str, value: Json) -> str:
    if key == "approvals_needed":
        return str(value)
    if key == "releases_are_public":
        return gettext("Anyone") if value else gettext("Members only")
    if key == "blocking_level":
        levels = {
            "": gettext("None"),
            Severity.ERROR: gettext("Errors"),
            Severity.WARNING: gettext("Errors and warnings"),
            Severity.INFO: gettext("All"),
        }
        return levels[value]
    return label_of(value) if value else gettext("The rule’s default")
