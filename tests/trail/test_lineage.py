"""The rules for which steps a job inherits, on trails that are built by hand or at random."""

import json
import random

import pytest

from reactq.trail import lineage
from reactq.trail.lineage import Trail


def step(kind, **payload):
    return {"kind": kind, "payload": json.dumps(payload), "salt": "salt"}


def question(text):
    return step("question", text=text, date="2027-01-05", snapshot="digest")


def answer(text):
    return step("answer", text=text)


def feedback():
    return step("feedback", by="ann")


def retried(job):
    return step("retried", by="ann", details={"job": job})


def forked(job, **link):
    return step("forked", by="ann", details={"job": job, **link})


def family(*jobs):
    """Each job is what it continues, and its steps. Jobs are numbered from 1."""
    return {job: Trail.of_stored_steps(job, continues, steps) for job, (continues, steps) in enumerate(jobs, 1)}


def test_a_fork_inherits_its_original_as_it_was_when_forked():
    original = [question("q"), step("notice", text="before", about="x"), answer("after the fork")]
    trails = family((None, original), (1, [forked(1, keep=1, seq=1, length=2)]))
    assert lineage.inheritance(trails[2], trails.get) == (original[:2], True)


@pytest.mark.parametrize(("keep", "is_complete"), [(0, True), (2, False)])
def test_only_a_fork_that_keeps_nothing_can_do_without_its_original(keep, is_complete):
    fork = [forked(1, keep=keep, seq=keep, length=3), question("q")]
    trails = family((None, []), (1, fork), (2, [retried(2)]))
    del trails[1]
    assert lineage.inheritance(trails[3], trails.get) == (fork, is_complete)


def test_erased_feedback_on_an_earlier_job_does_not_stop_a_replay():
    trails = family((None, [question("q"), feedback() | {"salt": None}]), (1, [retried(1)]))
    assert lineage.recorded_job(trails[1], trails.get, None).own is None
    assert [each.kind for each in lineage.recorded_job(trails[2], trails.get, None).own] == ["retried"]


def test_an_erased_step_of_an_earlier_job_stops_a_replay():
    trails = family((None, [question("[erased]") | {"salt": None}]), (1, [retried(1)]))
    assert lineage.recorded_job(trails[2], trails.get, None).own is None


def test_jobs_that_continue_each_other_in_a_circle_are_incomplete():
    trails = family((2, [retried(2)]), (1, [retried(1)]))
    assert not lineage.inheritance(trails[2], trails.get).is_complete
    assert lineage.steps_to_show(trails[2], trails.get) == [retried(2), retried(1)]


class RandomFamily:
    """Grows jobs at random. It notes what each new job inherits and is shown at the moment when the job is made."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.continues = {}
        self.own = {}
        self.inherited = {}
        self.in_force_before = {}  # the inherited steps that no fork has gone back on
        self.shown_before = {}
        self.ended = set()
        self.add_job(None, [], [], [self.numbered(question)])
        for _ in range(40):
            grow = self.random.choice([self.work, self.work, self.rate, self.retry, self.fork, self.next_turn])
            grow(self.random.choice(list(self.own)))

    def numbered(self, make):
        return make(str(self.random.random()))

    def add_job(self, continues, in_force, shown, steps):
        job = len(self.own) + 1
        self.continues[job] = continues
        self.inherited[job] = self.inherited[continues] + without_feedback(self.own[continues]) if continues else []
        self.in_force_before[job] = without_feedback(in_force)
        self.shown_before[job] = shown
        self.own[job] = steps

    def work(self, job):
        if job not in self.ended:
            self.own[job].append(self.numbered(answer))

    def rate(self, job):
        self.own[job].append(feedback())

    def retry(self, job):
        self.ended.add(job)
        own = self.own[job]
        self.add_job(job, self.in_force_before[job] + own, self.shown_before[job] + own, [retried(job)])

    def next_turn(self, job):
        self.ended.add(job)
        self.add_job(job, self.in_force_before[job] + self.own[job], [], [self.numbered(question)])

    def fork(self, job):
        own = self.own[job]
        kept = own[: self.random.randint(0, len(own))]
        if not kept:
            self.add_job(job, [], [], [forked(job, keep=0, seq=0, length=len(own)), self.numbered(question)])
            return
        keep = lineage.count_inheritable(lineage.decode_steps(self.inherited[job] + kept))
        link = forked(job, keep=keep, seq=len(kept), length=len(own))
        self.add_job(job, self.in_force_before[job] + kept, self.shown_before[job] + kept, [link])


def without_feedback(steps):
    return [each for each in steps if each["kind"] != "feedback"]


def test_what_a_job_inherits_is_fixed_when_it_is_made():
    for seed in range(100):
        made = RandomFamily(seed)
        trails = {job: Trail.of_stored_steps(job, made.continues[job], own) for job, own in made.own.items()}
        for job, trail in trails.items():
            assert lineage.inheritance(trail, trails.get) == (made.inherited[job], True), (seed, job)
            in_force = lineage.steps_in_force(lineage.decode_steps(made.inherited[job] + made.own[job]))
            assert in_force == lineage.decode_steps(made.in_force_before[job] + made.own[job]), (seed, job)
            # Feedback may have been added to an earlier try since.
            shown = without_feedback(lineage.steps_to_show(trail, trails.get))
            assert shown == without_feedback(made.shown_before[job] + made.own[job]), (seed, job)
