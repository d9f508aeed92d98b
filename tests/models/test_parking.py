"""Jobs that are parked until a time. Approval and children are tested with the moves that park for them."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from simulated import says

from reactq.agent.state import State
from reactq.models import parking
from reactq.models.queue import claims, commits
from reactq.trail.chain import Chain
from reactq.trail.reasons import Reason
from reactq.upstream.grouping import Grouped
from reactq.worker.journal import Journal


@pytest.fixture
def reactq(client):
    opened = client()
    opened.submit(["q"])
    return opened


def park(reactq, seconds):
    """Claim job 1, and park it as an attempt does."""
    [(claimed, _)] = reactq.servers.run(claims.claim_one, 1, 0, 1)

    async def write(group):
        return reactq.servers.run(commits.append, group)

    async def attempt():
        chain = Chain("job:1", claimed.length, claimed.head, reactq.redactor)
        journal = Journal(claimed, chain, State(), Grouped(write, commits.JobCommit.size), on_stop=print)
        wake_at = None if seconds is None else datetime.now(UTC) + timedelta(seconds=seconds)
        await journal.park(Reason("approval", detail="Not yet."), wake_at)

    asyncio.run(attempt())


def test_a_job_stays_parked_until_its_time(reactq):
    park(reactq, 3600)
    assert reactq.servers.run(parking.wake_due) == 0
    assert (reactq.job(1).status, reactq.job(1).error) == ("waiting", "Not yet.")


def test_a_job_whose_time_has_come_is_queued_without_its_reason(reactq):
    park(reactq, -1)
    assert reactq.servers.run(parking.wake_due) == 1
    assert (reactq.job(1).status, reactq.job(1).error) == ("queued", None)


def test_a_cancelled_job_is_not_woken(reactq):
    park(reactq, -1)
    reactq.cancel(1)
    assert reactq.servers.run(parking.wake_due) == 0
    assert reactq.job(1).status == "cancelled"


@pytest.mark.parametrize(("seconds", "needs_a_person"), [(None, True), (3600, False)])
def test_a_batch_is_settled_only_if_what_is_parked_needs_a_person(reactq, seconds, needs_a_person):
    park(reactq, seconds)
    assert reactq.batch("b1").settled == needs_a_person
    assert reactq.servers.run(parking.is_stuck, 1) == needs_a_person


def test_a_paused_batch_is_settled_though_a_job_has_a_time(reactq):
    park(reactq, 3600)
    reactq.pause("b1")
    assert reactq.batch("b1").status == "paused"


def test_a_worker_wakes_a_job_at_its_time_and_carries_it_on(reactq, project, model):
    model.script(says("Awake"))
    park(reactq, 1)
    [parked] = project.sql("SELECT wake_at FROM jobs")
    project.start_worker()
    project("wait", "b1")
    assert reactq.job(1).answer == "Awake"
    assert reactq.job(1).finished_at > parked["wake_at"]
