"""Arguments that reactq gives to a tool in the model's place: an idempotency key, and the row's columns."""

from chains import check_chains
from project import until
from simulated import calls, says

TOOLS = """
import time
from pathlib import Path
from reactq.tools import tool

@tool(idempotent=True)
def pay(amount: int, idempotency_key: str) -> str:
    "Pay an invoice."
    with open("paid", "a") as log:
        print(idempotency_key, file=log)
    while Path("hang").exists():
        time.sleep(0.05)
    return "paid"

@tool(read_only=True, from_row=["id"])
def orders(id: int) -> str:
    "List the customer's orders."
    return f"orders of {id}"
"""


def test_an_idempotent_tool_is_rerun_unasked_with_the_same_key_after_one_approval(project, model):
    project.write("t.py", TOOLS)
    project.write("hang", "")
    project.configure('tools = ["t.py:pay"]\napproval = ["pay"]')
    model.script(calls(("pay", {"amount": 5})), says("ok"))
    project("run", project.questions(3), "--concurrency", 1, code=4)
    assert not project.read("paid")
    assert 'pay({"amount":5}) needs approval' in project.json("jobs")[2]["error"]
    assert list(model.requests[0].body["tools"][0]["function"]["parameters"]["properties"]) == ["amount"]

    project("approve", 1, 2)
    project("deny", "b1")
    run = project.start("run", "q.csv")
    until(lambda: len(project.read("paid").split()) == 2)
    run.crash()
    (project.folder / "hang").unlink()
    project("run", "q.csv")
    keys = project.read("paid").split()
    assert len(keys) == 4
    assert set(keys[:2]) == set(keys[2:])
    assert len(set(keys)) == 2
    check_chains(project)


def test_a_tool_reads_its_row_and_the_model_cannot_forge_it(project, model):
    project.write("t.py", TOOLS)
    project.configure('tools = ["t.py:orders"]')
    model.respond = lambda r: [calls(("orders", {"id": 9})), calls(("orders", {})), says(r.last)][r.turn]
    for ids in ([1, 2], [1, 3]):
        project.write("q.csv", "id,question\n" + "".join(f"{n},My orders?\n" for n in ids))
        project("run", "q.csv", "-o", "out.csv")
        assert [row["agent_answer"] for row in project.results()] == [f"orders of {n}" for n in ids]
    assert len(model.requests) == 9
    assert "--row id=VALUE" in project("ask", "Mine?", code=2).stderr
