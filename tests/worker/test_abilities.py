"""Approval, idempotent tools, rows, plans, memory, learning, the choice of tools, and conversations."""

import pytest
from chains import check_chains
from project import until
from simulated import calls, error, says

from reactq.agent.ranking import rank, terms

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

@tool(read_only=True)
def weather(city: str) -> str:
    "查询城市的天气"
    return "晴"
"""


def test_an_idempotent_tool_is_rerun_unasked_with_the_same_key_after_one_approval(project, model):
    project.write("t.py", TOOLS)
    project.write("hang", "")
    project.configure('tools = ["t.py:pay"]\napproval = ["pay"]')
    model.script(calls(("pay", {"amount": 5})), says("ok"))
    project("run", project.questions(3), "--concurrency", 1, code=4)
    assert not project.read("paid") and 'pay({"amount":5}) needs approval' in project.json("jobs")[2]["error"]
    assert list(model.requests[0].body["tools"][0]["function"]["parameters"]["properties"]) == ["amount"]

    project("approve", 1, 2)
    project("deny", "b1")
    run = project.start("run", "q.csv")
    until(lambda: len(project.read("paid").split()) == 2)
    run.crash()
    (project.folder / "hang").unlink()
    project("run", "q.csv")
    keys = project.read("paid").split()
    assert len(keys) == 4 and set(keys[:2]) == set(keys[2:]) and len(set(keys)) == 2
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


def test_memory_outlasts_a_job_within_its_namespace(project, model):
    project.configure('tools = ["remember", "recall"]\nmemory = "customer {template}"')
    notes = [
        ("remember", {"text": text}) for text in ("客户住在武汉", "客户对花生过敏\x00", "客户住在武汉", "Likes trains")
    ]
    model.respond = lambda r: (
        says(r.last) if r.turn else calls(*notes) if r.question == "tell" else calls(("recall", {"query": r.question}))
    )
    project.write("a.csv", "template,question\n1,tell\n,tell\n")
    project.write("b.csv", "template,question\n1,客户有什么过敏吗\n2,客户有什么过敏吗\n1,a train\n,a train\n")
    project("run", "a.csv")
    project("run", "b.csv")
    own, other, english, nameless = (job["answer"] for job in project.json("jobs"))
    assert [line[2:8] for line in own.split("\n")] == ["客户对花生过", "客户住在武汉"]
    assert other.startswith("Nothing") and english.startswith("- Likes trains (job 1, ")
    assert nameless == "Error: This question has no template, so it has no memory."


def test_rated_cases_become_examples_and_scores_flag_their_own(project, model):
    project.configure("learn = 1")
    model.script(says("3"))
    project.write("q.csv", "question,answer\n退货要几天,7\nHow long is shipping?,3\n")
    project("run", "q.csv")
    project("feedback", 1, "--correct", "7", "--reason", "政策改了")
    project("feedback", 2, "--good")
    assert project.trail()[-1]["details"] == {"rating": "bad", "correction": "7"}

    project.write("r.csv", "question,answer\n怎么退货,3\nhow long is shipping?,3\nUnrelated,3\n")
    project("run", "r.csv")
    assert [project.trail(job)[1]["jobs"] for job in (3, 4, 5)] == [[1], [2], []]
    prompt = next(request.messages[0]["content"] for request in model.requests if request.question == "怎么退货")
    assert prompt.endswith("Question: 退货要几天\nA good answer: 7\n政策改了")
    assert project.json("score", "b2", "--expected", "answer")["saw_own_answer"] == [4]
    check_chains(project)


@pytest.mark.parametrize("protocol", ["native", "text"])
def test_only_the_most_relevant_tools_are_shown(project, model, protocol):
    project.write("t.py", TOOLS)
    project.configure(f'tools = ["calculator", "t.py:pay", "t.py:weather"]\nmax_tools = 1\nprotocol = "{protocol}"')
    model.script(says("Final Answer: ok"))
    project.write("q.txt", "明天北京天气怎么样\nHas the invoice been paid?\n")
    project("run", "q.txt", "--concurrency", 1)
    assert [project.trail(job)[1]["tools"] for job in (1, 2)] == [["weather"], ["pay"]]
    assert [(b"city" in request.raw, b"amount" in request.raw) for request in model.requests] == [
        (True, False),
        (False, True),
    ]


def test_ranking_prefers_rare_words_and_reads_chinese_and_identifiers():
    documents = [terms(text) for text in ("the order of orders", "cancelOrder", "查询火车票价格", "查询天气")]
    assert rank(terms("Cancelling my order"), documents) == [1, 0]
    assert rank(terms("帮我查一下火车票"), documents) == [2, 3]
    assert rank(terms("what is the"), documents) == rank(["x"], []) == []


def history(request):
    return [message["content"] for message in request.messages[1:]]


def test_a_conversation_has_history_and_is_picked_up_later(project, model):
    model.respond = lambda request: says(request.last.upper())
    assert project("chat", "--name", "trip", stdin="one\n\ntwo\nquit\nnever\n").stdout == "ONE\nTWO\n"
    project("chat", "--resume", "--model", "lab:other", stdin="three\nclear\n")
    project("chat", "--name", "trip", "--model", "lab:other", stdin="four\nfive\n")
    assert list(map(history, model.requests)) == [
        ["one"],
        ["one", "ONE", "two"],
        ["one", "ONE", "two", "TWO", "three"],
        ["four"],
        ["four", "FOUR", "five"],
    ]
    assert [step["kind"] for step in project.json("show", 2)] == ["question", "thought", "answer"]
    check_chains(project)


def test_long_histories_are_kept_within_the_context(project, model):
    project.configure("max_history_tokens = 100")
    model.respond = lambda r: (
        error(400, "prompt is too long") if r.last == "last" and len(r.messages) > 4 else says("x" * 100)
    )
    project("chat", stdin="1\n2\n3\n4\nlast\n")
    assert [history(request)[::2] for request in model.requests[3:]] == [
        ["2", "3", "4"],
        ["3", "4", "last"],
        ["4", "last"],
    ]
    assert [step["left_out"] for step in project.trail(5) if step["kind"] == "history"] == [2, 3]


def test_a_cleared_turn_stays_out_of_the_history_when_it_is_retried(client):
    reactq = client()
    with reactq.chat(fleet=True) as chat:
        reactq.cancel(first := chat.send("one"))
        chat.clear()
        reactq.retry(first)
        reactq.cancel(chat.id)
        assert chat.send("two").continues is None
