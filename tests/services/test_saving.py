import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from editor.models import Role
from editor.services.access import open_catalog
from editor.services.draft import catalogs, tools
from editor.services.saving import Basis


def test_a_write_checks_the_role_that_the_actor_has_by_then(team, catalog):
    actor = team["editor"].user
    opened, role = open_catalog(actor, catalog.pk, Role.EDITOR)
    assert role == Role.EDITOR
    catalog.memberships.filter(user=actor).update(role=Role.VIEWER)
    with pytest.raises(PermissionDenied):
        catalogs.set_token_budget(actor, opened, 100)
    catalog.memberships.filter(user=actor).delete()
    with pytest.raises(Http404):
        catalogs.set_token_budget(actor, opened, 100)


def test_a_team_takes_no_write_without_an_actor(team, catalog):
    with pytest.raises(Http404):
        catalogs.set_token_budget(None, catalog, 100)


def test_the_actor_is_the_author(team, catalog, entry):
    actor = team["editor"].user
    assert tools.save_tool(actor, entry, entry.head().raw | {"title": "New"}, {}, Basis(1)).author == actor
    tools.set_deleted(actor, entry, True)
    assert catalog.events.latest("pk").author == actor
