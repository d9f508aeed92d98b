"""Batches that have really run, for the tests that check, report, export, replay or fork one."""

import pytest
from simulated import calls, error, says

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!-- 长江 \x00\ud83d"
TEAM = '[agents.helper]\nmodel = "lab:helper"\ntools = ["calculator"]\n[prices."lab:m"]\ninput = 1\noutput = 2'


@pytest.fixture
def ran(project, model, client):
    """Job 1 delegates to job 3, which miscopies a product. Job 2 fails."""

    def respond(request):
        if request.question == "refused":
            return error(400, "Private words", code="content_filter")
        if request.body["model"] == "helper":
            return says("It is 56,121.") if request.turn else calls(("calculator", {"expression": "123 * 457"}))
        return says(f"{request.last} Call 5550123.") if request.turn else calls(("helper", {"question": "Multiply."}))

    model.respond = respond
    project.configure('tools = ["agent:helper"]\ninstructions = "Our number is 5550123."', more=TEAM)
    opened = client()
    opened.run([{"question": MARKUP}, {"question": "refused"}], processes=1)
    return opened


@pytest.fixture
def batch(client):
    return client().submit(["a question"])


TOOLS = """
from reactq.tools import tool

def note(line):
    with open("ran", "a") as log:
        print(line, file=log)

@tool(read_only=True)
def look(what: str) -> str:
    note(f"look {what}")
    return f"saw {what}"

@tool
def send(text: str) -> str:
    note(f"send {text}")
    return "sent"
"""


@pytest.fixture
def recorded(project, model):
    """Three jobs of ten steps: a look (observed at 4), a send (started at 7), and an answer."""

    def respond(request):
        new = request.body["model"] == "new"
        seen = [message["content"] for message in request.messages if message["role"] == "tool"]
        if not seen:
            return calls(("look", {"what": "else" if new and request.question == "q1" else request.question}))
        return calls(("send", {"text": seen[0]})) if len(seen) == 1 else says(seen[0])

    model.respond = respond
    project.write("t.py", TOOLS)
    project.configure('tools = ["t.py:look", "t.py:send"]')
    project.write("q.csv", "question,right\nq0,saw q0\nq1,saw else\nq2,saw q2\n")
    project("run", "q.csv", "--token-budget", 10**6)
    project.write("ran", "")
