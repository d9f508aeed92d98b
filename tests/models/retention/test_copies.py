"""Erasing follows values to the places that repeat a job's text."""

from simulated import calls, says

from reactq.models import batches
from reactq.trail.reasons import Reason


def test_a_recalled_note_is_erased_where_the_model_read_on_in_it(project, model, client):
    project.configure('tools = ["remember", "recall"]\nmax_observation_chars = 100')
    model.script(calls(("remember", {"text": "tea " * 30 + "for Dmitri"})), says("Noted"))
    project("ask", "Note it")

    def respond(request):
        if request.turn == 1:
            return calls(("read_more", {"result": request.messages[-1]["tool_call_id"], "start": 100}))
        return says("Found") if request.turn else calls(("recall", {"query": "tea"}))

    model.respond = respond
    project("ask", "Recall it")
    assert "Dmitri" in project.texts("observation", 2)[1]
    client().erase(1)
    assert project.texts("observation", 2) == ["[erased]", "[erased]"]


def test_a_pause_is_erased_with_the_job_that_met_it_and_with_no_other(client):
    reactq = client()
    reactq.submit(["first", "second", "third"])
    reason = Reason("account", detail="Alice's card was refused, as for job 1.", job=2)
    reactq.servers.run(batches.pause_for, 1, reason, 0, reactq.redactor)
    reactq.erase(1)
    assert "Alice" in reactq.batch("b1").paused
    reactq.erase(2)
    assert reactq.batch("b1").paused == "[erased]"
    assert "Alice" not in str(reactq.acts("b1"))
