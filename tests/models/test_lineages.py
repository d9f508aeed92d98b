"""The database, `show` and a bundle agree on what a retry inherits."""

import pytest
from simulated import error, says

from reactq.client import BundleReader
from reactq.models import lineages


@pytest.fixture
def retried(client, model):
    """Job 1 fails and is rated. Job 2 retries it, and answers."""
    reactq = client()
    model.respond = lambda _: error(400, "No", code="content_filter")
    reactq.run(["q"], name="once", processes=1)
    reactq.feedback(1, "bad")
    reactq.retry("b1")
    model.respond = lambda _: says("done")
    reactq.run(["q"], name="once", processes=1)
    return reactq


def test_feedback_on_an_earlier_try_is_shown_but_not_inherited(retried):
    shown = [step["kind"] for step in retried.steps(2)]
    folded = [step.kind for step in retried.servers.run(lineages.read, [2])[2]]
    assert shown == ["question", "failure", "feedback", "retried", "thought", "answer"]
    assert folded == ["question", "failure", "retried", "thought", "answer"]


def test_a_bundle_and_the_database_give_a_replay_the_same_steps(retried, project):
    bundle = BundleReader(retried.export_bundle("b1", project.folder / "b1.bundle"))
    with retried.servers.transaction() as connection:
        assert list(bundle.recorded_jobs([])) == list(lineages.recorded_jobs(connection, [1, 2]))
