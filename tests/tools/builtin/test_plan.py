"""The `plan` tool."""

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
