"""The `plan` tool."""

import pytest
from simulated import calls, says


def test_open_items_of_a_plan_are_pointed_out_once(project, model):
    def plan(*done):
        return calls(("plan", {"items": [{"text": "Look", "done": True}, {"text": "Check", "done": bool(done)}]}))

    model.script(plan(), says("early"), plan(True), says("complete"))
    assert project.json("ask", "q", "--tools", "plan")["answer"] == "complete"
    assert "open items: Check." in model.requests[2].last
    assert project.texts("observation") == ["[x] Look\n[ ] Check", "[x] Look\n[x] Check"]
    model.script(plan(), says("stubborn"))
    job = project.json("ask", "q", "--tools", "plan")
    assert (job["answer"], job["warnings"], job["steps"]) == ("stubborn", ["the plan has open items"], 3)


@pytest.mark.parametrize(
    "items",
    [
        ["[X] Look", "[ ] Check  it"],
        '[{"text": "Look", "done": true}, "Check it"]',
        [{"text": "Look", "done": "true"}, {"text": "Check it", "done": "false"}],
        [{"text": "Look", "done": 1}, {"text": "Check it", "done": None}],
    ],
)
def test_the_open_items_are_those_that_the_tool_shows_however_they_were_written(project, model, items):
    model.script(calls(("plan", {"items": items})), says("early"))
    project("ask", "q", "--tools", "plan")
    assert project.texts("observation") == ["[x] Look\n[ ] Check it"]
    assert "open items: Check it." in model.requests[2].last
