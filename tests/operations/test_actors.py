"""Operations run without a client, and one context serves any number of people."""

import pytest

from reactq.operations import inspecting, steering
from reactq.operations.actor import Actor
from reactq.operations.agent_setup.preparing import prepare_agent
from reactq.operations.submitting.submit import submit_question, submit_to_fleet

ADA = Actor("ada")
BO = Actor("bo")


@pytest.fixture
def context(client):
    return client().context


def submit_one(context, connection):
    return submit_question(context, ADA, connection, prepare_agent(context, {}, fleet=True), "q1", {})


def test_each_act_is_recorded_under_its_own_actor(context):
    batch = submit_to_fleet(context, ADA, ["q1"], {})
    steering.cancel(context, BO, [1], {}, reason=None)
    assert batch.submitted_by == "ada"
    assert [act["by"] for act in inspecting.acts(context, batch)] == ["ada", "bo"]
    assert inspecting.steps(context, 1)[-1]["by"] == "bo"


def test_the_same_question_is_a_new_job_each_time(context):
    jobs = [context.servers.run(lambda connection: submit_one(context, connection)) for _ in range(2)]
    assert [(job.id, job.batch, job.status) for job in jobs] == [(1, "b1", "queued"), (2, "b2", "queued")]


def test_a_question_is_undone_with_its_callers_transaction(context):
    with pytest.raises(RuntimeError), context.servers.transaction() as connection:
        submit_one(context, connection)
        raise RuntimeError
    assert inspecting.list_batches(context) == []


def test_the_json_forms_are_those_that_the_commands_print(project, context):
    batch = submit_to_fleet(context, ADA, ["q1"], {"token_budget": 500})
    assert [inspecting.as_json(job) for job in inspecting.list_jobs(context, [batch], {})] == project.json("jobs")
    assert inspecting.as_json(inspecting.status(context, batch)) == project.json("status")
