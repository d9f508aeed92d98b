"""Conversations, and the history that each turn is sent."""

from chains import check_chains
from simulated import error, says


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
