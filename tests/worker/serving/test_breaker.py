"""The breaker trips when nearly every job fails the same way, and not before."""

import contextlib

from reactq.trail.steps import Answer, Failure
from reactq.worker.serving.breaker import FAILURES_BEFORE_PAUSE, FailureBreaker

OUT_OF_STEPS = Failure("No answer.", "max_steps")
REFUSED = Failure("The provider refused it.", "filtered")


def after(endings):
    breaker = FailureBreaker()
    for ending in endings:
        breaker.count(ending)
    return breaker


def test_it_trips_only_once_enough_jobs_have_failed():
    assert not after([OUT_OF_STEPS] * (FAILURES_BEFORE_PAUSE - 1)).trips(OUT_OF_STEPS, resumes=0)
    assert after([OUT_OF_STEPS] * FAILURES_BEFORE_PAUSE).trips(OUT_OF_STEPS, resumes=0)


def test_failures_of_another_cause_do_not_trip_it():
    assert not after([OUT_OF_STEPS] * 100).trips(REFUSED, resumes=0)


def test_one_answer_in_ten_keeps_it_from_tripping():
    endings = ([Answer("4")] + [OUT_OF_STEPS] * 9) * 50
    assert not after(endings).trips(OUT_OF_STEPS, resumes=0)


def test_it_takes_more_failures_after_a_resume():
    assert not after([OUT_OF_STEPS] * FAILURES_BEFORE_PAUSE).trips(OUT_OF_STEPS, resumes=1)


def test_refusals_do_not_trip_it_while_many_replies_are_awaited():
    breaker = after([REFUSED] * FAILURES_BEFORE_PAUSE)
    with contextlib.ExitStack() as in_flight:
        for _ in range(FAILURES_BEFORE_PAUSE):
            in_flight.enter_context(breaker.awaiting_reply())
        assert not breaker.trips(REFUSED, resumes=0)
    assert breaker.trips(REFUSED, resumes=0)
