import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from editor.models import Link
from editor.services.people.accounts import new_token

NEW = {"username": "newcomer", "password1": "another long phrase", "password2": "another long phrase"}


def link_from(answer):
    return re.search(r"/join/[^<]+", answer.text)[0]


def sign_in(password, query=""):
    return Client().post(f"/sign-in/{query}", {"username": "viewer", "password": password})


def test_an_invitation_works_once_and_expires(team):
    used, stale = (link_from(team["stranger"].post("/people/invite/")) for _ in range(2))
    assert [Client().post(used, NEW).status_code for _ in range(2)] == [302, 404]
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(stale).status_code == 404


def test_a_reset_link_sets_the_password_and_ends_old_sessions(team):
    link = link_from(team["stranger"].post(f"/people/{team['viewer'].user.pk}/reset/"))
    Client().post(link, {"new_password1": "another long phrase", "new_password2": "another long phrase"})
    assert (team["viewer"].get("/").status_code, sign_in("another long phrase").status_code) == (302, 302)


def test_a_deactivated_account_loses_its_sessions_and_tokens(team, catalog):
    token = {"Authorization": f"Bearer {new_token(team['owner'].user, 'CI')}"}
    team["stranger"].post(f"/people/{team['owner'].user.pk}/", {"active": 0})
    assert (team["owner"].get("/").status_code, Client().get("/api/v1/catalogs", headers=token).status_code) == (
        302,
        401,
    )
    team["stranger"].post("/people/adopt/", {"catalog": catalog.pk})
    assert team["stranger"].get(catalog.get_absolute_url()).status_code == 200


def test_sign_ins_are_throttled(team):
    assert [sign_in("wrong").status_code for _ in range(6)] == [200] * 5 + [429]
    assert sign_in("a long enough phrase").status_code == 429


def test_signing_in_does_not_lead_to_another_site(team):
    assert sign_in("a long enough phrase", "?next=//evil.example/").url == "/"


def test_the_last_owner_cannot_leave(team, catalog):
    answer = team["owner"].post(
        f"{catalog.get_absolute_url()}settings/role/", {"user": team["owner"].user.pk, "role": "viewer"}
    )
    assert (answer.status_code, catalog.memberships.filter(role="owner").count()) == (422, 1)


def test_links_give_no_more_than_their_issuer_still_may(team, catalog):
    admin = team["stranger"]
    role = catalog.memberships.create(user=admin.user, role="owner")
    invitation = link_from(admin.post("/people/invite/", {"catalog": catalog.pk, "role": "owner"}))
    reset = link_from(admin.post(f"/people/{team['owner'].user.pk}/reset/"))
    role.delete()
    assert Client().post(invitation, NEW).status_code == 302
    assert not catalog.memberships.filter(user__username="newcomer").exists()
    admin.user.is_superuser = False
    admin.user.save()
    assert Client().get(reset).status_code == 404


def test_changing_one_flag_of_an_account_keeps_the_other(team):
    admin, user = team["stranger"], team["viewer"].user
    for posted, expected in (
        ({"admin": 1}, (True, True)),
        ({"active": 0}, (False, True)),
        ({"admin": 0}, (False, False)),
    ):
        admin.post(f"/people/{user.pk}/", posted)
        user.refresh_from_db()
        assert (user.is_active, user.is_superuser) == expected


def test_an_invitation_to_a_blank_catalog_is_malformed(team):
    assert team["stranger"].post("/people/invite/", {"catalog": "", "role": "viewer"}).status_code == 400
    assert not Link.objects.exists()


def test_someone_with_an_account_accepts_an_invitation_but_loses_nothing_by_it(team, catalog):
    catalog.memberships.create(user=team["stranger"].user, role="owner")
    link = link_from(team["stranger"].post("/people/invite/", {"catalog": catalog.pk, "role": "reviewer"}))
    assert f"/sign-in/?next={link}" in Client().get(link).text
    assert "stays unused" in team["editor"].get(link).text
    team["editor"].post(link)
    assert "Accept as viewer" in team["viewer"].get(link).text
    assert team["viewer"].post(link).url == catalog.get_absolute_url()
    roles = dict(catalog.memberships.values_list("user__username", "role"))
    assert (roles["editor"], roles["viewer"], Client().get(link).status_code) == ("editor", "reviewer", 404)


def test_an_invitation_cannot_be_accepted_once_its_issuer_owns_nothing(team, catalog):
    membership = catalog.memberships.create(user=team["stranger"].user, role="owner")
    link = link_from(team["stranger"].post("/people/invite/", {"catalog": catalog.pk, "role": "owner"}))
    membership.delete()
    assert team["viewer"].post(link).status_code == 422


def test_an_owner_who_is_no_admin_is_told_whom_to_ask(team, catalog):
    assert "ask an admin (stranger)" in team["owner"].get(f"{catalog.get_absolute_url()}settings/").text
