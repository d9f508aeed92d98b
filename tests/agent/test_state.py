"""Folding a trail into a job's state."""

from reactq.agent.state import State
from reactq.trail.steps import Action, Forked, Observation, Question, Thought


def test_a_fork_of_forks_folds_each_step_a_bounded_number_of_times(monkeypatch):
    steps = [Question("q", "2027-01-01", "")]
    for depth in range(16):
        steps.append(Forked("user", details={"job": depth, "keep": len(steps), "reuse": []}))
        steps += [Thought("", "lab:m", "", {}), Action("look", {}, str(depth)), Observation("x", "look", str(depth))]
    added, add = [], State.add
    monkeypatch.setattr(State, "add", lambda state, step: (added.append(step), add(state, step)))
    assert len(State(steps).observations) == 16
    assert len(added) <= 17 * len(steps)
