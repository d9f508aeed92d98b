"""Listings and acts over several batches, and over a whole project."""

import pytest

from reactq.client import Client, InputError
from reactq.models.reading import listing
from reactq.models.selection import Selection
from reactq.operations import steering
from reactq.operations.selecting import WholeProject


@pytest.fixture
def reactq(client):
    """Has three queued batches: b1 of two jobs, and b2 and b3 of one."""
    opened = client()
    opened.submit([{"question": "q1", "customer": "C-1"}, {"question": "q2", "customer": "C-2"}])
    opened.submit(["q3"])
    opened.submit(["q4"])
    return opened


@pytest.fixture
def neighbour(reactq):
    """Is another project on the same database, whose one batch is b4, named `theirs`."""
    with Client(reactq.settings.model_copy(update={"project": "neighbour"})) as other:
        other.submit(["q5"], name="theirs")
        yield other


def statuses(reactq):
    return [batch.status for batch in reversed(reactq.batches())]


def test_a_listing_takes_several_batches(reactq):
    assert [job.question for job in reactq.jobs("b3", "b1")] == ["q1", "q2", "q4"]


def test_cancelling_several_batches_is_recorded_in_each(reactq):
    assert reactq.cancel("b1", "b3") == 3
    assert statuses(reactq) == ["cancelled", "queued", "cancelled"]
    last_acts = [reactq.acts(batch)[-1] for batch in ("b1", "b3")]
    assert [(act["kind"], act["details"]["jobs"]) for act in last_acts] == [("cancelled", 2), ("cancelled", 1)]


def test_several_batches_are_paused_whole(reactq):
    assert reactq.pause("b1", "b2") == 3
    assert statuses(reactq) == ["paused", "paused", "queued"]


def test_several_batches_are_resumed_with_new_limits(reactq):
    reactq.pause("b1", "b2")
    assert reactq.resume("b1", "b2", token_budget=500) == 3
    assert [batch.token_budget for batch in reversed(reactq.batches())] == [500, 500, None]


def test_several_batches_are_erased(reactq):
    assert reactq.erase("b1", "b2").jobs == [1, 2, 3]


def test_the_commands_take_several_batches(project, reactq):
    assert project.json("cancel", "b2", "b3") == {"jobs": 2}
    assert [job["id"] for job in project.json("jobs", "b1", "b2", "--status", "cancelled")] == [3]


def test_a_batch_that_is_named_twice_counts_once(reactq):
    assert reactq.pause("b1", reactq.batch("b1")) == 2


def test_a_batch_without_the_filters_column_has_no_match(reactq):
    assert [job.id for job in reactq.jobs("b1", "b2", where={"customer": "C-2"})] == [2]


def test_a_column_that_no_named_batch_has_is_refused(reactq):
    with pytest.raises(InputError, match="These batches have no column 'customer'"):
        reactq.cancel("b2", "b3", where={"customer": "C-2"})


def test_one_unknown_batch_stops_the_whole_act(reactq):
    with pytest.raises(InputError, match="There is no batch 'b9'"):
        reactq.cancel("b1", "b9")
    assert statuses(reactq) == ["queued"] * 3


def test_another_projects_batch_is_not_reached_by_name_among_others(reactq, neighbour):
    with pytest.raises(InputError, match="This project has no batch 'theirs'"):
        reactq.cancel("b1", "theirs")


@pytest.mark.parametrize("act, status", [(steering.cancel, "cancelled"), (steering.pause, "paused")])
def test_the_whole_project_leaves_other_projects_alone(reactq, neighbour, act, status):
    assert act(reactq.context, reactq.actor, [WholeProject()], {}, reason=None) == 4
    assert statuses(reactq) == [status, status, status, "queued"]


def test_an_act_without_a_target_is_refused(reactq):
    with pytest.raises(InputError, match="Name a batch"):
        reactq.cancel(status="queued")


def test_a_selection_that_names_nothing_selects_nothing(reactq):
    with reactq.servers.transaction() as connection:
        assert list(listing.read_jobs(connection, Selection(statuses=["queued"]))) == []
