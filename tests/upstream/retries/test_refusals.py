"""A refusal in unknown words fails a job only if the provider serves a small request."""

import time

import pytest
from simulated import error, says

from reactq.upstream.faults import classify


@pytest.mark.usefixtures("short_waits")
def test_a_provider_that_refuses_everything_pauses_the_batch_in_its_own_words(project, model):
    model.respond = lambda _: error(400, f"Budget has been exceeded! Current cost: {len(model.requests)}.2")
    said = project("run", project.questions(30), "--processes", 1, code=4).stderr
    assert "Budget has been exceeded" in said
    assert "Nothing is lost" in said
    assert project.count("failed") == 0


def test_a_spell_of_refusals_is_waited_out(project, model):
    model.respond = lambda r: (
        error(400, "Model unloaded.") if time.monotonic() - model.requests[0].at < 1 else says("x")
    )
    project("run", project.questions(20), "--token-budget", 10**7)


@pytest.mark.parametrize(("words", "probes"), [("Odd question", 1), ("Content Exists Risk", 0), ("prompt too long", 0)])
def test_a_bad_question_fails_at_once(project, model, words, probes):
    model.respond = lambda request: error(400, words) if request.question == "q1" else says("OK")
    project("run", project.questions(4), code=3)
    assert sum(request.question == "q1" for request in model.requests) == 1
    assert sum(request.is_probe for request in model.requests) == probes


def test_a_provider_that_objects_to_the_probe_for_another_reason_is_up(project, model):
    model.respond = lambda r: error(400, "max_tokens must be above 1024" if r.is_probe else "Odd question")
    project("run", project.questions(1), code=3)


def test_throttling_is_known_under_any_status():
    body = '{"message": "ThrottlingException: Too many tokens, please wait before trying again."}'
    assert classify(400, {}, body, "").kind == "throttled"


def test_a_pause_after_failed_jobs_does_not_say_that_nothing_is_lost(project, model):
    model.respond = lambda _: error(400, "Content Exists Risk")
    said = project("run", project.questions(200), "--concurrency", 4, "--processes", 1, code=4).stderr
    assert "reactq retry" in said
    assert "Nothing is lost" not in said
