"""`reactq.ask` and `reactq.wait`, as another Celery app calls them."""

import uuid

import pytest
from celery import chain, chord
from celery_site import KEY, shared_site
from project import PATIENCE, until

SLOTS = 3


@pytest.fixture(scope="module")
def site(tmp_path_factory, servers, migrated):
    with shared_site(tmp_path_factory.mktemp("site"), servers, migrated) as site:
        site.start_other_worker()
        site.start_worker("--concurrency", SLOTS)
        yield site


def get(result):
    return result.get(timeout=PATIENCE)


def test_ask_gives_the_job_as_the_command_line_does(site):
    job = get(site.ask("q20").delay())
    assert job["answer"] == "41"
    assert [job] == site.project.json("jobs", job["id"])


def test_a_chain_goes_on_in_the_callers_own_queue(site):
    job = get(chain(site.ask("q1"), site.note("first"), site.note("second"), app=site.caller).delay())
    assert job["answer"] == "3"
    assert site.noted("first") == site.noted("second") == [job]


def test_ask_can_follow_another_task(site):
    question = site.caller.signature("shop.note", ["q2", "question"])
    ask = site.caller.signature("reactq.ask", queue="reactq")
    assert get(chain(question, ask, app=site.caller).delay())["answer"] == "5"


def test_a_chord_gets_its_jobs_in_order(site):
    asks = [site.ask(f"q{n}") for n in range(100, 110)]
    jobs = get(chord(asks, site.note("chord"), app=site.caller).delay())
    assert [job["answer"] for job in jobs] == [str(2 * n + 1) for n in range(100, 110)]


def test_a_full_worker_takes_asks_in_and_they_hold_no_slot(site):
    questions = [f"q{n}" for n in range(200, 200 + 3 * SLOTS)]
    with site.script.holding(*questions):
        results = [site.ask(question).delay() for question in questions]
        until(lambda: all(site.jobs_of(question) for question in questions))
        until(lambda: {task["name"] for tasks in site.inspect().active().values() for task in tasks} == {"reactq.work"})
    assert [get(result)["status"] for result in results] == ["answered"] * len(questions)


def test_a_job_that_waits_for_a_person_keeps_its_chain_waiting(site):
    ask = site.ask("refund me", row={"customer": "C-17"}, agent="support")
    result = chain(ask, site.note("refund"), app=site.caller).delay()
    [job] = until(lambda: [job for job in site.jobs_of("refund me") if job["status"] == "waiting"])
    get(site.ask("q3").delay())  # by which time the outbox has been looked at again
    assert not result.parent.ready()
    site.project("approve", job["id"])
    assert get(result)["answer"] == "refunded C-17"


def test_a_failed_job_fails_its_chain_and_calls_its_errback(site):
    ask = site.ask("fail now").on_error(site.note("errback"))
    result = chain(ask, site.note("after failure"), app=site.caller).delay()
    with pytest.raises(Exception, match=r"Job \d+ failed") as raised:
        get(result)
    assert type(raised.value).__name__ == "JobFailed"
    assert until(lambda: site.noted("errback")) == [result.parent.id]
    assert site.noted("after failure") == []


def test_a_failed_job_fails_its_chord(site):
    result = chord([site.ask("q4"), site.ask("fail too")], site.note("failed chord"), app=site.caller).delay()
    with pytest.raises(Exception, match=r"Job \d+ failed"):
        get(result)


def test_a_cancelled_job_fails_its_task(site):
    result = site.ask("refund later", row={"customer": "C-18"}, agent="support").delay()
    [job] = until(lambda: site.jobs_of("refund later"))
    site.project("cancel", job["id"])
    with pytest.raises(Exception, match="was cancelled"):
        get(result)


def test_a_job_that_cannot_be_read_fails_its_own_task(site):
    result = site.ask("refund damaged", row={"customer": "C-19"}, agent="support").delay()
    [job] = until(lambda: [job for job in site.jobs_of("refund damaged") if job["status"] == "waiting"])
    site.project.sql("UPDATE jobs SET status = 'cancelled', warnings = '{' WHERE id = %s", job["id"])
    with pytest.raises(Exception, match="cannot be read"):
        get(result)


def test_a_message_that_is_delivered_twice_makes_one_job(site):
    task_id = str(uuid.uuid4())
    for _ in range(2):
        result = site.ask("q5").apply_async(task_id=task_id, link=site.note("twice"))
    job = get(result)
    until(lambda: site.project.sql("SELECT 1 FROM outbox WHERE key = %s AND taken", task_id))
    result.forget()
    assert get(site.ask("q5").apply_async(task_id=task_id, link=site.note("twice"))) == job
    assert len(site.jobs_of("q5")) == 1
    assert until(lambda: site.noted("twice")) == [job]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"question": " "}, "The question is empty"),
        ({"question": 7}, "A question is text"),
        ({"question": "q6", "row": ["a"]}, "row takes columns"),
        ({"question": "q6", "agent": "suport"}, "Did you mean"),
        ({"question": "q6", "agent": "support"}, "column 'customer'"),
    ],
)
def test_bad_input_fails_the_task_and_makes_no_job(site, arguments, message):
    with pytest.raises(Exception, match=message):
        get(site.caller.send_task("reactq.ask", kwargs=arguments, queue="reactq"))
    assert site.jobs_of("q6") == []


def test_wait_gives_the_batch_once_its_last_job_has_ended(site):
    with site.script.holding("q301"):
        site.project("submit", site.project.questions([300, 301]), "--name", "night")
        result = site.wait("night").delay()
        until(lambda: site.jobs_of("q300")[0]["status"] == "answered")
        get(site.ask("q7").delay())
        assert not result.ready()
    batch = get(result)
    assert batch["counts"]["answered"] == 2
    assert batch.items() <= site.project.json("status", "night").items()


def test_wait_refuses_a_batch_that_is_not_there(site):
    with pytest.raises(Exception, match="There is no batch 'b999'"):
        get(site.wait("b999").delay())


def test_a_chord_outlasts_redis_being_emptied_between_its_parts(site):
    with site.script.holding("q401"):
        result = chord([site.ask("q400"), site.ask("q401")], site.note("emptied"), app=site.caller).delay()
        get(result.parent.results[0])
        until(lambda: site.jobs_of("q401"))
        site.redis.flushall()
    [jobs] = until(lambda: site.noted("emptied"))
    assert [job["answer"] for job in jobs] == ["801", "803"]


def test_a_callback_that_redis_loses_before_anyone_takes_it_is_sent_again(site):
    site.ask("q8").apply_async(link=site.note("lost").set(queue="unread"))
    until(lambda: site.redis.llen("unread"))
    get(site.ask("q9").delay())
    site.redis.flushall()
    assert until(lambda: site.redis.llen("unread")) == 1


def test_after_redis_is_emptied_a_result_is_stored_again_and_a_taken_callback_is_not_repeated(site):
    result = site.ask("q10").apply_async(link=site.note("taken"))
    job = get(result)
    until(lambda: site.project.sql("SELECT 1 FROM outbox WHERE key = %s AND taken", result.id))
    site.redis.flushall()
    assert get(site.caller.AsyncResult(result.id)) == job
    get(site.caller.send_task("shop.note", [0, "last in the queue"]))
    assert site.noted("taken") == [job]


def test_a_failed_chord_is_done_with_once_its_errback_is_taken(site):
    body = site.note("never").on_error(site.note("chord errback"))
    result = chord([site.ask("q12"), site.ask("fail again")], body, app=site.caller).delay()
    until(lambda: site.noted("chord errback"))
    assert until(lambda: site.project.sql("SELECT 1 FROM outbox WHERE chord = %s AND taken", result.parent.id))


def test_an_error_that_quotes_a_secret_does_not_show_it(site):
    with pytest.raises(Exception, match=r"no \[agents.\[redacted\]\]"):
        get(site.ask("q13", agent=KEY).delay())


def test_a_task_that_could_be_any_of_two_projects_is_refused_and_a_project_s_own_queue_is_not(site):
    stranger = """
        INSERT INTO workers (host, pid, pid_space, version, lease_until, report, project)
        VALUES ('elsewhere', 1, 'elsewhere', '', now() + interval '1 hour', '{}', '"other"') RETURNING id
    """
    [worker] = site.project.sql(stranger)
    try:
        with pytest.raises(Exception, match="Send the task to 'reactq:' or 'reactq:other'"):
            get(site.ask("q11").delay())
        assert get(site.ask("q11").apply_async(queue="reactq:"))["answer"] == "23"
    finally:
        site.project.sql("UPDATE workers SET lease_until = NULL WHERE id = %s", worker["id"])


def test_each_app_sees_and_commands_only_its_own_workers(site):
    assert [list(reply) for reply in site.caller.control.ping(timeout=1)] == [["shop@here"]]
    [queues] = site.inspect().active_queues().values()
    assert [queue["name"] for queue in queues if not queue["name"].startswith("reactq")] == []
