"""No way of submitting or retrying a question gets its side effect repeated unasked."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from project import until
from simulated import calls, error, says

from reactq.client import InputError
from reactq.models.intake import repeats

TOOLS = """
from reactq.tools import tool

@tool(from_row=["customer"])
def refund(customer: str) -> str:
    return f"refunded {customer}"

@tool(read_only=True, from_row=["city"])
def weather(city: str) -> str:
    return "fine"
"""
CHANGED = {"instructions": "Be brief."}
WAITING_FOR_A_LOCK = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()"


@pytest.fixture
def reactq(project, model, client):
    project.write("t.py", TOOLS)
    project.configure('tools = ["t.py:refund"]')

    def respond(request):
        if request.body["model"] == "bad":
            return error(400, "Content Exists Risk")
        return says(request.last) if request.turn else calls(("refund", {}))

    model.respond = respond
    return client()


@pytest.fixture
def file_of(project):
    def write(customers, name="q.csv"):
        project.write(name, "customer,city,question\n" + "".join(f"{each},Wuhan,Refund me\n" for each in customers))
        return name

    return write


def test_no_name_file_tool_or_trial_run_gets_round_it(reactq, file_of):
    reactq.run(file_of("a"))
    assert reactq.submit(file_of("ba"), name="trial", limit=1, **CHANGED).id == "b2"
    reactq.cancel("b2")
    more_tools = {"tools": ["t.py:refund", "t.py:weather"]}
    for file, options in [("q.csv", CHANGED), ("q.csv", {"name": "v2"}), (file_of("ca", "copy.csv"), more_tools)]:
        for submit in (reactq.preview, reactq.submit):
            with pytest.raises(InputError, match=r"number 2\) have had side effects in b1 \(see job 1\)"):
                submit(file, **options)

    assert reactq.submit(file_of("d"), name="another day").id == "b3"
    with pytest.raises(InputError, match="b3 has yet to finish"):
        reactq.submit("q.csv", **CHANGED)
    assert reactq.submit(file_of("ba"), fresh=True, limit=1).id == "b4" == reactq.submit("q.csv").id


def test_a_number_is_the_same_customer_as_its_text(project, reactq, file_of):
    reactq.run(file_of([1017]), name="refunds")
    project.write("q.jsonl", '{"customer": 1017, "question": "Refund me"}')
    assert reactq.submit("q.jsonl", name="refunds").counts["answered"] == 1
    for name in (None, "refunds"):
        with pytest.raises(InputError, match="side effects in b1"):
            reactq.submit("q.jsonl", name=name, **CHANGED)


def test_a_fork_waits_for_the_original_and_says_which_calls_that_made(project, reactq, file_of):
    reactq.run(file_of("ab"), limit=1)
    reactq.submit("q.csv")
    project.write("t.py", f"{TOOLS}# edited")
    assert "`reactq cancel b1` first" in project("fork", "b1", code=2).stderr
    reactq.cancel("b1")
    project("fork", "b1", code=4)
    assert "Job 1 has already made this call" in project("show", 3).stdout
    assert "Job 2 did not make this call" in project("show", 4).stdout


def test_a_row_that_comes_back_is_checked_again(reactq, file_of):
    reactq.submit(file_of("ab"))
    reactq.submit("q.csv", limit=1)
    reactq.run(file_of("b", "rest.csv"))
    with pytest.raises(InputError, match="side effects in b2"):
        reactq.submit("q.csv")


def test_a_retry_leaves_out_what_another_batch_has_done_since(reactq, file_of):
    reactq.run(file_of("ab"), model="lab:bad")
    reactq.run(file_of("a", "some.csv"))
    assert reactq.retry("b1") == 1
    assert [job.status for job in reactq.jobs("b1")] == ["failed", "queued"]
    with pytest.raises(InputError, match="job 1 asks what job 3 of b2 does"):
        reactq.retry(1)

    reactq.cancel(reactq.submit("some.csv", fresh=True))
    assert reactq.retry("b3", status="cancelled") == 1


def test_of_two_commands_at_once_the_second_sees_the_first(project, reactq, file_of):
    with ThreadPoolExecutor() as threads:
        with reactq.servers.transaction() as connection:
            repeats.lock_side_effects(connection)
            file = file_of("a")
            both = [threads.submit(reactq.submit, file, model=name) for name in ("lab:m", "lab:n")]
            until(lambda: len(project.sql(WAITING_FOR_A_LOCK)) == 2)
        assert sorted(type(each.exception()).__name__ for each in both) == ["Conflict", "NoneType"]


def test_after_fresh_the_advice_is_to_leave_it_out(project, model):
    model.respond = lambda request: error(401)
    assert "the same command without --fresh" in project("run", project.questions(1), "--fresh", code=4).stderr
