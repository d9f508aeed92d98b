"""One batch, job or row that cannot be read or stored stops only itself, and says why."""

import signal

import pytest
from project import until
from simulated import calls, says, two_sums


def outcomes(project):
    return [row["status"] for row in project.sql("SELECT status FROM jobs WHERE position IS NOT NULL ORDER BY id")]


def error_of(project, job):
    return project.sql("SELECT error FROM jobs WHERE id = %s", job)[0]["error"]


def test_a_snapshot_that_cannot_be_read_stops_only_its_batch(project):
    project("submit", project.questions(1), "--instructions", "Odd.")
    project("submit", project.questions(2, "other.csv"))
    project.sql("UPDATE snapshots SET body = '{}' WHERE body LIKE '%Odd.%'")
    worker = project.start_worker()
    project("wait", "b2")
    [report] = project.sql("SELECT report FROM workers")
    assert "cannot read the batch" in report["report"]
    assert worker.messages.count("cannot serve a batch") == 1


def test_a_step_or_a_job_that_cannot_be_read_fails_only_its_job(project):
    project("submit", project.questions(4))
    project("pause", 1)
    project("resume", 1)
    project.sql("SET session_replication_role = replica; UPDATE steps SET kind = 'novel' WHERE job = 1 AND seq = 2")
    project.sql("UPDATE jobs SET question = '{not json' WHERE id = 2")
    project.sql("UPDATE jobs SET agent = 'nobody' WHERE id = 3")
    project.start_worker()
    until(lambda: outcomes(project) == ["failed", "failed", "failed", "answered"])
    assert all("cannot be read" in error_of(project, job) for job in (1, 2, 3))
    assert len(project.sql("SELECT id FROM workers")) == 1


def test_a_row_that_postgres_refuses_fails_only_its_job(project, model):
    project.sql("ALTER TABLE steps ADD CHECK (payload NOT LIKE '%poison%')")
    project.sql("ALTER TABLE jobs ADD CHECK (id <> 5 OR status <> 'running')")
    model.respond = lambda request: says("poison") if request.question == "q2" else two_sums(request)
    project("run", project.questions(8), "-o", "out.csv", code=3)

    errors = {row["question"]: row["agent_error"] for row in project.results() if row["agent_status"] != "answered"}
    assert errors.keys() == {"q2", "q4"}
    assert "Postgres refused its latest steps" in errors["q2"]
    assert "Postgres refused to start it" in errors["q4"]
    assert project.json("status", "b1")["unrecorded_tokens"] == 120
    project("verify", "--require-seal")


def test_a_child_that_postgres_refuses_fails_only_its_parent(project, model):
    def respond(request):
        if request.turn or request.question.startswith("about"):
            return says("done")
        return calls(("helper", {"question": f"about {request.question}"}))

    project.sql("ALTER TABLE jobs ADD CHECK (question NOT LIKE '%about q1%')")
    helper = '[agents.helper]\nmodel = "lab:m"\ndescription = "Helps."'
    project.configure('tools = ["agent:helper"]', more=helper)
    model.respond = respond
    project("run", project.questions(3), "-o", "out.csv", code=3)
    assert outcomes(project) == ["answered", "failed", "answered"]
    assert "delegates to cannot be stored" in error_of(project, 2)


def test_a_job_that_is_dropped_again_and_again_has_an_end(project, model):
    # The tool's module stands in for a fault that escapes the job's own handling.
    faulty = """
        from reactq.tools import tool
        from reactq.worker.attempt import Attempt

        async def run(attempt):
            raise SystemExit("escaped")

        Attempt.run = run

        @tool
        def idle() -> str:
            return ""
    """
    project.write("t.py", faulty)
    project.configure('tools = ["t.py:idle"]')
    run = project.start("run", project.questions(1), "-o", "out.csv")
    assert run.wait(60) == 3
    assert project.results()[0]["agent_error"] == "It broke off 3 times: SystemExit: escaped"


@pytest.fixture
def full_disk(project):
    """Postgres gives this error for steps until the trigger is dropped."""
    project.sql("""
        CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
        CREATE TRIGGER no_space BEFORE INSERT ON steps FOR EACH ROW EXECUTE FUNCTION no_space()
    """)


def test_a_full_disk_is_named_and_costs_nothing_once_there_is_room(project, model, full_disk):
    run = project.start("run", project.questions(3), "-o", "out.csv")
    until(lambda: "No space left on device" in run.messages)
    project.sql("DROP TRIGGER no_space ON steps")
    run.finish()
    assert len(model.requests) == 9


def test_abandoning_replies_that_are_not_stored_is_called_a_loss(project, full_disk):
    run = project.start("run", project.questions(3), "-o", "out.csv")
    until(lambda: "No space left on device" in run.messages)
    run.signal_group(signal.SIGINT)
    until(lambda: "not stored yet" in run.messages)
    run.signal_group(signal.SIGINT)
    run.finish(130)
    assert "paid for, again" in run.messages
    assert "Nothing is lost" not in run.messages


def test_a_cancelled_job_whose_worker_dies_has_a_finishing_time(project, model, client):
    model.respond = lambda request: model.closing.wait()
    worker = project.start_worker()
    project("submit", project.questions(1))
    until(lambda: model.requests)
    project("cancel", 1)
    worker.crash()
    with client().workers(processes=1):
        until(lambda: outcomes(project) == ["cancelled"])
    assert project.sql("SELECT finished_at FROM jobs")[0]["finished_at"]
