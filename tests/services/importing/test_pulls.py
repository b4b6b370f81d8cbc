"""No server is pulled from here: each test says what the reading gives."""

import threading
from datetime import timedelta

import anyio
import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from editor.core.errors import InputError
from editor.models import Catalog, Pull
from editor.services.importing import pulls
from editor.services.jobs import wait_for_jobs
from tests.support.builders import tool, toolset

pytestmark = pytest.mark.django_db(transaction=True)


def started(read, credentials=()):
    pull = Pull(plain_url="https://shop.test/mcp", arguments="[]")
    pulls.start(pull, read, credentials)
    return pull.key


def ended(read=lambda _: (toolset(tool()), []), credentials=()):
    key = started(read, credentials)
    wait_for_jobs(20)
    return key


def test_a_count_from_an_event_loop_is_stored_while_the_pull_runs():
    counted, may_end = threading.Event(), threading.Event()

    def read(record_count):
        async def first_page():
            record_count(7)

        anyio.run(first_page)
        counted.set()
        may_end.wait(20)
        return toolset(tool()), ["A notice."]

    key = started(read)
    assert counted.wait(20)
    pull, outcome = pulls.find(None, key)
    assert (pull.count, outcome) == (7, None)
    may_end.set()
    wait_for_jobs(20)
    _, outcome = pulls.find(None, key)
    assert (outcome.tools, outcome.notices) == ([tool()], ["A notice."])


def test_two_requests_that_both_saw_the_outcome_make_one_catalog():
    key = ended()
    seen = [pulls.find(None, key), pulls.find(None, key)]
    made = [pulls.make_catalog(pull, outcome.toolset()) for pull, outcome in seen]
    assert made == [Catalog.objects.get()] * 2


def test_a_stored_error_holds_no_credential():
    def read(_):
        raise InputError("The server says: swordfish is wrong.")

    with pytest.raises(InputError, match=r"says: \*\*\* is wrong"):
        pulls.find(None, ended(read, ["swordfish"]))
    assert "swordfish" not in Pull.objects.get().outcome


def test_a_pull_is_lost_to_other_people_and_when_its_process_has_died():
    key = ended()
    with pytest.raises(InputError, match="lost"):
        pulls.find(User.objects.create_user("stranger"), key)
    Pull.objects.update(outcome="", created_at=timezone.now() - timedelta(minutes=2))
    with pytest.raises(InputError, match="lost"):
        pulls.find(None, key)


def test_a_new_pull_clears_old_ones_away():
    ended()
    Pull.objects.update(created_at=timezone.now() - timedelta(hours=1))
    key = ended()
    assert Pull.objects.get().key == key
