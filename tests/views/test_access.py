"""Every route, as every kind of person. A new route fails here until it is given its place."""

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from editor.models import Role
from editor.services.access import open_catalog
from editor.services.people import accounts
from editor.services.releasing import releases
from editor.services.review import threads
from editor.services.review.pending import Pending

# The least role on the catalog that each method of each route needs.
ON_A_CATALOG = {
    (
        "viewer",
        "GET",
    ): """catalog hints hint-next rules config overlap clients tokens catalog-settings history releases review
        export requests trials trial-run ship ship-brief connect download tool tool-history tool-list hint-count
        suggestions-try catalog-row ship-count thread-open outcome-open tool-state api-releases api-release api-draft
        release-page release-download ship-patch ship-tools suggestions suggest-progress""",
    ("viewer", "POST"): "tool-check tool-act tool-call return-line",
    ("reviewer", "GET"): "thread-start",
    ("reviewer", "POST"): "review-decide thread-start thread",
    (
        "editor",
        "GET",
    ): """fix-all tool-mentions tool-renames catalog-import release-restore refresh-progress refresh-conflicts
        suggest-question describe-parameters ship-shared""",
    (
        "editor",
        "POST",
    ): """fix-all tool-mentions batch-undo clients tokens catalog-import catalog-import-apply catalog-save
        review-ask release export-fix tool-create tool-save revision-restore hint-reinstate pair-settle
        tool-renames tool-duplicate tool-move catalog-duplicate client-fix release-restore
        refresh source-write source-undo describe-parameters ship-shared
        suggest-paste suggest-start suggest-cancel suggested-edit suggested-requests
        suggestions-try-start catalog-import-plan ship-errors ship-delete requests-undo
        tool-delete tool-restore api-propose request-add requests-import request-remove trial-start trial-cancel""",
    ("owner", "POST"): "rule-level catalog-policy catalog-role catalog-delete catalog-restore",
}
ELSEWHERE = {
    ("anyone", "GET"): "health sign-in join",
    ("anyone", "POST"): "language",
    ("account", "GET"): "start search guide rule inbox inbox-count account api-catalogs",
    ("account", "POST"): "import pull pull-progress catalog-create token-make token-revoke sign-out inbox-read",
    ("admin", "GET"): "people",
    ("admin", "POST"): "invite allow-host link-revoke adopt person password-reset",
}


def listed(table):
    return [(name, method, needs) for (needs, method), names in table.items() for name in names.split()]


@pytest.fixture
def visit(team, catalog, entry):
    owner = team["owner"].user
    owned, _ = open_catalog(owner, catalog.pk)
    owned.approvals_needed = 0
    owned.save()
    releases.make_release(owner, owned, Pending(owned).snapshot.digest)
    values = {"catalog_id": catalog.pk, "entry_id": entry.pk, "key": entry.pk, "user_id": team["viewer"].user.pk}
    values |= {"rule_id": "should-be-enum", "format_id": "mcp", "number": 1, "batch": "x", "side": "old"}
    values |= {"thread_id": threads.start_thread(owner, owned, entry, "", "", "Hello", None).pk}
    values |= {"run_id": catalog.runs.create(model="openai:x", repeats=1, release=0, requests="[]").pk}
    values |= {"secret": accounts.invitation_link(team["stranger"].user)}

    def visit(who, name, method):
        url = reverse(name, kwargs={key: values[key] for key in get_resolver().reverse_dict[name][0][0][1]})
        client, is_api = team[who], name.startswith("api-")
        token = (
            {"Authorization": f"Bearer {accounts.new_token(client.user, 'test')}"} if is_api and who != "no one" else {}
        )
        with transaction.atomic():
            answer = (
                client.get(url, headers=token) if method == "GET" else client.post(url, {"base": "{}"}, headers=token)
            )
            transaction.set_rollback(True)
        return (
            "sign in" if answer.status_code == 401 or "/sign-in/?" in answer.get("Location", "") else answer.status_code
        )

    return visit


def test_every_route_is_known():
    routes = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    assert routes == {name for name, _, _ in listed(ON_A_CATALOG | ELSEWHERE)}
    assert len(routes) == len([key for key in get_resolver().reverse_dict.lists() if callable(key[0]) for _ in key[1]])


@pytest.mark.parametrize(("name", "method", "needs"), listed(ON_A_CATALOG))
def test_a_catalogs_route(visit, name, method, needs):
    assert (visit("no one", name, method), visit("stranger", name, method)) == ("sign in", 404)
    for role in Role.values:
        allowed = Role.values.index(role) >= Role.values.index(needs)
        assert visit(role, name, method) in ((200, 204, 302, 400, 409, 422) if allowed else (403,)), role


@pytest.mark.parametrize(("name", "method", "needs"), listed(ELSEWHERE))
def test_another_route(visit, name, method, needs):
    assert visit("no one", name, method) in ((200, 302) if needs == "anyone" else ("sign in",))
    assert (visit("owner", name, method) == 403) == (needs == "admin")
    assert visit("stranger", name, method) in (200, 302, 400, 422)


def test_a_viewer_cannot_dismiss_a_hint(team, entry, open_editor):
    key = team["viewer"].get(entry.get_absolute_url()).text.split('data-dismiss="')[1][:16]
    assert open_editor(entry, browser=team["viewer"])("act", action=f"dismiss:{key}", reason="No").status_code == 403


def test_a_stranger_is_not_told_of_the_catalog(team):
    assert "Shop" not in team["stranger"].get("/").text + team["stranger"].get("/api/v1/catalogs").text


@pytest.mark.parametrize("headers", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}])
def test_alone_a_foreign_host_or_origin_is_refused(client, catalog, headers):
    url = f"/api/v1/catalogs/{catalog.pk}/draft"
    assert client.post(url, '{"name": "x"}', "text/plain", headers=headers).status_code in (400, 403)
    assert client.post(url, '{"name": "x"}', "text/plain").status_code == 200
